"""The four suit signs, where they stand on each card, and how ink is put on paper."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dealer.cardart.glyphs import trimmed
from dealer.vision.frame_type import Frame

_SIDE = 96  # pixels, before scaling
_T = np.linspace(0, 1, 12)

# x and y from -1 to 1 across the field of pips.
_FOUR = [complex(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_FOUR, -1, 1]
_EIGHT = _FOUR + [complex(x, y / 3) for x in (-1, 1) for y in (-1, 1)]
LAYOUTS: dict[int, Sequence[complex]] = {
    1: [0],
    2: [-1j, 1j],
    3: [-1j, 0, 1j],
    4: _FOUR,
    5: [*_FOUR, 0],
    6: _SIX,
    7: [*_SIX, -0.5j],
    8: [*_SIX, -0.5j, 0.5j],
    9: [*_EIGHT, 0],
    10: [*_EIGHT, -0.67j, 0.67j],
}


class PipStyle(NamedTuple):
    """How a maker cuts the pips. Each runs from 0 to 1."""

    plump: float = 0.5
    cleft: float = 0.5
    stem: float = 0.5
    foot: float = 0.5
    taper: float = 0.5


def pip(suit: str, style: PipStyle) -> Frame:
    """The ink of a suit sign, 0 to 255, cut close."""
    ink = np.zeros((_SIDE + 16, _SIDE + 16), np.uint8)
    for outline in {"S": _spade, "H": _heart, "D": _diamond, "C": _club}[suit](style):
        for side in (1, -1):
            points = np.stack([side * outline.real + 0.5, outline.imag], axis=1) * _SIDE + 8
            cv2.fillPoly(ink, [(points * 8).astype(np.int32)], (255,), cv2.LINE_8, 3)
    return trimmed(ink)


def resized(ink: Frame, width: float, height: float) -> Frame:
    return cv2.resize(ink, (max(1, round(width)), max(1, round(height))), interpolation=cv2.INTER_AREA)


def stamp(paper: Frame, ink: Frame, centre: complex, colour: Sequence[float]) -> complex:
    """Print `ink` on `paper`. Returns its centre, which has moved to a whole pixel."""
    height, width = ink.shape
    x, y = round(centre.real - (width - 1) / 2), round(centre.imag - (height - 1) / 2)
    under = paper[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
    if under.size:
        cover = ink[max(-y, 0) :, max(-x, 0) :][: under.shape[0], : under.shape[1]] * np.float32(1 / 255)
        solid = cv2.rectangle(under.copy(), (0, 0), (width, height), colour, -1)
        under[:] = cv2.blendLinear(solid, under, cover, 1 - cover)
    return complex(x + (width - 1) / 2, y + (height - 1) / 2)


# Outlines are right halves: x from 0 to 0.5, y from 0 to 1.


def _curve(a: complex, b: complex, c: complex, d: complex) -> Frame:
    points: Frame = a * (1 - _T) ** 3 + 3 * b * _T * (1 - _T) ** 2 + 3 * c * _T**2 * (1 - _T) + d * _T**3
    return points


def _heart(style: PipStyle) -> list[Frame]:
    widest = complex(0.5, 0.32 - 0.12 * style.taper)
    lobe = _curve((0.1 + 0.2 * style.cleft) * 1j, 0.07 - 0.09j, 0.5 - 0.08j, widest)
    shoulder = complex(0.5, 0.6 - 0.18 * style.taper)
    flank = _curve(widest, shoulder, complex(0.08 + 0.18 * style.plump, 0.8 - 0.17 * style.taper), 1j)
    return [np.concatenate([lobe, flank])]


def _stem(style: PipStyle, top: float) -> Frame:
    neck, foot = 0.01 + 0.05 * style.stem, 0.07 + 0.1 * (style.foot + style.stem)
    return np.append(_curve(complex(neck, top), neck + 0.8j, neck + 0.93j, foot + 1j), [1j, top * 1j])


def _spade(style: PipStyle) -> list[Frame]:
    leaf = _heart(style)[0]
    return [leaf.real + 1j * (1 - leaf.imag) * (0.9 - 0.16 * style.foot), _stem(style, 0.5)]


def _diamond(style: PipStyle) -> list[Frame]:
    hollow = (0.06 - 0.065 * style.plump) * (-1 + 1j)
    edge = _curve(0, (1 + 1j) / 6 + hollow, (1 + 1j) / 3 + hollow, 0.5 + 0.5j)
    return [np.concatenate([edge, edge[::-1].conj() + 1j])]


def _club(style: PipStyle) -> list[Frame]:
    radius = 0.175 + 0.08 * style.plump
    leaf = radius * np.exp(2j * np.pi * np.linspace(0, 1, 24))
    level, joint = 0.54 + 0.08 * style.cleft, 0.025 + 0.1 * (1 - style.cleft) ** 2
    arm = np.array([0.3j, joint + 0.3j, complex(joint, level - joint), complex(0.3, level - joint)])
    arm = np.append(arm, [complex(0.3, level + joint / 2), (level + joint / 2) * 1j])
    return [leaf + radius * 1j, leaf + complex(0.5 - radius, level), arm, _stem(style, 0.4)]
