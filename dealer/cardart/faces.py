"""What the shoe's camera sees from below: the corner of the bottom card, by the light of a lamp."""

import cmath
from functools import cache, lru_cache
from random import Random

import cv2
import numpy as np

from dealer.cardart.glyphs import Lettering, glyph
from dealer.cardart.pips import LAYOUTS, PipStyle, pip, resized, stamp
from dealer.cards import JACK, RANKS, Card
from dealer.vision.frame_type import Frame

WIDTH, HEIGHT = 640, 480
# Lengths on a card are in its own pixels, about ten to a millimetre. Only its upper end is ever seen.
_CARD_WIDTH, _CARD_HEIGHT, _SEEN = 620, 870, 480
_CORNER = 150 + 60j  # where the card's corner lies in the frame
_INDEX_X = 56
_PAPER, _DARK = (238, 246, 250), (11, 12, 13)
_RED, _BLACK, _BLUE, _GOLD = (44, 32, 200), (34, 30, 30), (140, 72, 30), (60, 186, 236)


def draw_card(card: Card, rng: Random) -> Frame:
    return _in_the_window(_face(card), rng)


def draw_back(rng: Random) -> Frame:
    return _in_the_window(_back(), rng)


def draw_joker(rng: Random) -> Frame:
    return _in_the_window(_joker(), rng)


def draw_empty(rng: Random) -> Frame:
    """The matte underside of the weight."""
    return _lit(np.full((HEIGHT, WIDTH, 3), _DARK[1], np.uint8), rng)


def _in_the_window(card: Frame, rng: Random) -> Frame:
    turn = cmath.rect(1, rng.uniform(-0.025, 0.025))
    corner = _CORNER + complex(*rng.choices(range(-8, 9), k=2))
    matrix = np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]])
    return _lit(cv2.warpAffine(card, matrix, (WIDTH, HEIGHT), borderValue=_DARK), rng)


def _lit(scene: Frame, rng: Random) -> Frame:
    row = rng.randrange(len(_grain()) - HEIGHT)
    return cv2.add(cv2.multiply(scene, _lamp(), scale=1 / 255), _grain()[row : row + HEIGHT])


@cache
def _lamp() -> Frame:
    x, y = np.meshgrid(np.linspace(-0.9, 1.1, 32), np.linspace(-0.6, 0.9, 24))
    glow = (1 - 0.2 * (x * x + y * y))[..., None] * (226, 240, 250)
    return cv2.resize(glow.astype(np.uint8), (WIDTH, HEIGHT))


@cache
def _grain() -> Frame:
    return np.random.default_rng(0).integers(0, 6, (HEIGHT + 64, WIDTH, 3), np.uint8)


def _blank() -> Frame:
    card, radius = np.empty((_SEEN, _CARD_WIDTH, 3), np.uint8), 34
    cv2.rectangle(card, (0, 0), (_CARD_WIDTH, _SEEN), _DARK, -1)
    inner = np.array([(radius, _SEEN), (radius, radius), (_CARD_WIDTH, radius), (_CARD_WIDTH, _SEEN)]) + 2
    cv2.fillPoly(card, [inner], _PAPER)
    return cv2.polylines(card, [inner], False, _PAPER, 2 * radius, cv2.LINE_AA)


@lru_cache(maxsize=2)  # the camera looks at each card more than once
def _face(card: Card) -> Frame:
    suit = card.suit or "S"
    face, colour = _blank(), _RED if suit in "HD" else _BLACK
    stamp(face, _letter(RANKS[card.rank - 1], 66 if card.rank == 10 else 58, 96), _INDEX_X + 86j, colour)
    stamp(face, _pip(suit, 56, 66), _INDEX_X + 182j, colour)
    if card.rank >= JACK:
        _court(face, colour)
        stamp(face, _pip(suit, 96, 114), 176 + 150j, colour)
    else:
        for spot in LAYOUTS[card.rank]:
            where = complex(_CARD_WIDTH / 2 + spot.real * 132, _CARD_HEIGHT / 2 + spot.imag * 270)
            stamp(face, _pip(suit, 116, 138), where, colour)
    return face


@cache
def _letter(sign: str, width: int, height: int) -> Frame:
    return resized(glyph(sign, Lettering(pen=0.11 if sign == "10" else 0.13)), width, height)


@cache
def _pip(suit: str, width: int, height: int) -> Frame:
    soft = cv2.GaussianBlur(cv2.resize(np.pad(pip(suit, PipStyle()), 2), None, fx=2, fy=2), (5, 5), 0)
    return resized(soft, width, height)


def _court(face: Frame, colour: tuple[int, int, int]) -> None:
    """A crowned head and a robe, in a frame."""
    cv2.rectangle(face, (112, 72), (_CARD_WIDTH - 112, _SEEN + 9), _BLUE, 3)
    robe = [(114, 480), (140, 360), (290, 300), (400, 300), (506, 370), (506, 480)]
    sash = [(230, 324), (290, 300), (420, 480), (340, 480)]
    hair = [(280, 170), (420, 170), (440, 310), (262, 310)]
    crown = [(282, 176), (262, 92), (312, 132), (350, 84), (388, 132), (438, 92), (418, 176)]
    for outline, paint in ((robe, colour), (sash, _GOLD), (hair, _BLUE), (crown, _GOLD)):
        cv2.fillPoly(face, [np.array(outline)], paint)
        cv2.polylines(face, [np.array(outline)], True, _BLACK, 2, cv2.LINE_AA)
    cv2.ellipse(face, (350, 200), (54, 104), 0, -12, 192, _PAPER, -1, cv2.LINE_AA)
    for x in (328, 372):
        cv2.ellipse(face, (x, 214), (10, 5), 0, 0, 360, _BLUE, -1, cv2.LINE_AA)
    cv2.ellipse(face, (350, 258), (16, 8), 0, 10, 170, _RED, 3, cv2.LINE_AA)


@cache
def _joker() -> Frame:
    face = _blank()
    for row, sign in enumerate("J0KER"):
        stamp(face, _letter(sign, 42, 56), complex(_INDEX_X, 66 + 70 * row), _BLACK)
    _court(face, _RED)
    return face


@cache
def _back() -> Frame:
    back = _blank()
    field = back[40:, 40:]
    field[:] = _BLUE
    for x in range(-_SEEN, _CARD_WIDTH + _SEEN, 36):
        for lean in (_SEEN, -_SEEN):
            cv2.line(field, (x, 0), (x + lean, _SEEN), _PAPER, 2, cv2.LINE_AA)
    return back
