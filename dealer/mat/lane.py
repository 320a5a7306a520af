"""One hand's lane, flattened: what covers it, and which of that is face down.

Points are complex numbers in millimetres: x from the lane's middle, and y as on the sheet.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from dealer.cards import Card
from dealer.mat import geometry
from dealer.mat.geometry import LANE, STRIPE_PERIOD, STRIPED_BOTTOM, STRIPED_TOP, Homography, Points, step_for
from dealer.vision.frame_type import Frame

SCALE, QUICK_SCALE = 3, 2  # pixels to a millimetre in a flattened lane: to read cards, and to confirm them
# What is flattened, in millimetres. It is wider than the lane, because an index may lie over the line.
WIDTH, TOP, LENGTH = 104, 17, 176
_OVERHANG = (WIDTH - LANE) // 2  # on each side

_STRIPE_WINDOW = (2 * STRIPE_PERIOD, 5)
_MOSTLY_STRIPES = 0.5  # the stripes' share of the variance, where the mat is bare
_INK, _DEEP_INK, _UNEVEN = 168, 90, 28  # levels, with the paper at 255
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_INDEX_STRIP = 22  # mm of a face that show if its index does
_BACK_STRIP = 7  # mm of a back that must show
_THICKER_THAN_PRINT = 15  # mm: the lane's own labels hide the stripes for less
# Steps between two cards at which a third may lie between them, and at which one is taken to.
_ROOM_FOR_A_CARD, _GAP_OF_A_CARD = 1.3, 1.6
_STICKS_OUT = 19  # mm beyond the cards that were found; less may be one of them, lying crooked


class Spot(NamedTuple):
    """A card on the mat, or something of that size. `card` is None unless it is sure."""

    middle: complex
    card: Card | None = None
    confidence: float = 0.0
    likely_rank: int | None = None  # enough to confirm an expected card, never to name one
    face_down: bool = False

    @property
    def unread(self) -> bool:
        return self.card is None and not self.face_down


Hand = tuple[Spot, ...]  # in the order dealt
Cover = Callable[[Points], float]  # the share of these points at which the stripes are hidden


class FaceFinder(Protocol):
    """Finds the face-up cards in a flattened lane, given what is covered."""

    card_size: tuple[float, float]

    def attempts(self, flat: Frame, cover: Cover, expected: Collection[int]) -> Iterator[list[Spot]]:
        """At least one answer. Each further one costs more."""


def flatten(frame: Frame, pose: Homography, place: int, scale: float = SCALE) -> Frame:
    """A lane as if seen from straight above."""
    to_frame = pose @ geometry.from_pixels(geometry.lane_middle(place) - WIDTH / 2, TOP, scale)
    size = round(WIDTH * scale), round(LENGTH * scale)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(frame, to_frame, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def scale_of(flat: Frame) -> int:
    """The pixels to a millimetre of a flattened lane."""
    return int(flat.shape[1] // WIDTH)


def from_flat(pixel: complex, scale: float) -> complex:
    """The point that a pixel of a flattened lane shows."""
    return (pixel + 0.5 + 0.5j) / scale + complex(-WIDTH / 2, TOP)


def read_lane(flat: Frame, finder: FaceFinder, expected: Collection[int] = ()) -> Iterator[Hand]:
    """Every card whose body lies in the lane, at least once and then with more and more care.

    The `expected` ranks are confirmed more quickly than others are read.
    """
    small = cv2.resize(flat, (WIDTH, LENGTH), interpolation=cv2.INTER_AREA)
    covered = _covered(small)
    width, height = finder.card_size
    rows = _rows_that_fit(covered[:, _OVERHANG:-_OVERHANG], 0.7 * width, _THICKER_THAN_PRINT)
    if not rows.any():
        yield ()
        return

    def cover(points: Points) -> float:
        y, x = np.rint(points.imag).astype(int), np.rint(points.real + WIDTH / 2).astype(int)
        known = (y > STRIPED_TOP + 2) & (y < STRIPED_BOTTOM - 2) & (x >= 0) & (x < WIDTH)
        return float(covered[y[known] - TOP, x[known]].mean()) if known.any() else 1.0

    for found in finder.attempts(flat, cover, expected):
        faces = [spot for spot in found if abs(spot.middle.real) < LANE / 2]
        spots = faces
        if _unexplained(rows, faces, height, _ROOM_FOR_A_CARD):
            spots = [*faces, *_backs(small, covered, rows, faces, finder.card_size)]
            spots += _unexplained(rows, spots, height, _GAP_OF_A_CARD)
        yield tuple(sorted(spots, key=lambda spot: spot.middle.imag))


def may_hold_more(hand: Hand, card_height: float) -> bool:
    """Whether a closer look might find another card."""
    gaps = (second.middle.imag - first.middle.imag for first, second in pairwise(hand))
    return any(spot.unread for spot in hand) or any(
        gap > _ROOM_FOR_A_CARD * step_for(card_height) for gap in gaps
    )


def _covered(small: Frame) -> Frame:
    """Where the stripes do not show. It goes by their period alone, so shadows and colours do not matter."""
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32)
    phase = np.arange(WIDTH, dtype=np.float32) * np.float32(2 * np.pi / STRIPE_PERIOD)
    mean, square, real, imaginary = (
        cv2.blur(grey * factor, _STRIPE_WINDOW) for factor in (1, grey, np.cos(phase), np.sin(phase))
    )
    variance = square - mean * mean + 2  # the 2 keeps faint noise on a white card from counting
    covered: Frame = (2 * (real * real + imaginary * imaginary) < _MOSTLY_STRIPES * variance).astype(np.uint8)
    covered[: STRIPED_TOP - TOP + 2] = covered[STRIPED_BOTTOM - TOP - 2 :] = 0
    return cv2.morphologyEx(covered, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))


def _backs(
    small: Frame, covered: Frame, rows: Frame, faces: list[Spot], size: tuple[float, float]
) -> Iterator[Spot]:
    """A back is inked from side to side; so may a face be, so those that were read are left out."""
    width, height = size
    inked = (covered & rows[:, None] & _inked(small, width))[:, _OVERHANG:-_OVERHANG]
    for face in faces:
        top = face.middle.imag - height / 2 - TOP
        overlapped = step_for(height) == geometry.STEP and (
            rows[round(top + height + _STICKS_OUT / 2) :][:1].any()
            or any(other.middle.imag > face.middle.imag for other in faces)
        )
        inked[max(0, round(top)) : max(0, round(top + (_INDEX_STRIP if overlapped else height)))] = 0
    runs: list[list[int]] = []
    for top, bottom in _runs(_rows_that_fit(inked, 0.72 * width, _BACK_STRIP)):
        if runs and top - runs[-1][0] < 0.8 * height:  # glare, a counter or a white border has broken the run
            runs[-1][1] = bottom
        else:
            runs.append([top, bottom])
    for top, bottom in runs:
        count = 1 + max(0, round((bottom - top - 0.95 * height) / step_for(height)))
        for y in np.linspace(top, max(top, bottom - 0.9 * height), count) + 0.45 * height:
            yield Spot(complex(0, y), face_down=True)


def _inked(small: Frame, card_width: float) -> Frame:
    """Where it is darker than the paper nearby. A shadow is too, but is grey, smooth and not very dark."""
    paper = cv2.dilate(small, np.ones((9, round(card_width) | 1), np.uint8))
    blue, green, red = cv2.split(cv2.divide(small, paper, scale=255))
    least, most = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
    darkest, lightest = cv2.erode(least, _NEIGHBOURS), cv2.dilate(most, _NEIGHBOURS)
    return np.asarray((darkest < _DEEP_INK) | ((darkest < _INK) & (lightest - darkest > _UNEVEN)))


def _unexplained(rows: Frame, spots: Sequence[Spot], height: float, room: float) -> list[Spot]:
    """A card that could not be read still covers the mat beyond the others, or leaves a gap between them."""
    unread, step = [], step_for(height)
    for top, bottom in _runs(rows):
        first, last = top + height / 2, bottom - height / 2
        middles = [spot.middle.imag for spot in spots if top < spot.middle.imag < bottom]
        if not middles and bottom - top > 0.7 * height:
            middles = [min(first, (top + bottom) / 2)]
            unread += middles
        if middles and first < min(middles) - _STICKS_OUT:
            unread.append(first)
        if middles and last > max(middles) + _STICKS_OUT:
            unread.append(last)
        unread += [(a + b) / 2 for a, b in pairwise(sorted(middles)) if b - a > room * step]
    return [Spot(complex(0, y)) for y in unread]


def _rows_that_fit(mask: Frame, width: float, height: float) -> Frame:
    """Row by row, whether a rectangle of this size fits in the mask there."""
    box = np.ones((round(height) | 1, round(width) | 1), np.uint8)
    opened = cv2.morphologyEx(mask, cv2.MORPH_OPEN, box, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    return np.asarray(opened.any(axis=1))


def _runs(rows: Frame) -> list[list[int]]:
    """The y at which each run of true rows starts and ends."""
    ends = np.flatnonzero(np.diff(rows, prepend=False, append=False)) + TOP
    runs: list[list[int]] = ends.reshape(-1, 2).tolist()
    return runs
