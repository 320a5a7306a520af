"""A stand-in for pixels and reader, for runs too long to afford them: a card is a shade of grey."""

import numpy as np

from dealer.cards import Card, pack_of
from dealer.sim.pictures import Drawings
from dealer.vision.frame_type import Frame

_CARDS = pack_of(52)
_DARKEST, _GRAIN = 40, 4


def _shade(step: int) -> Frame:
    return np.full((8, 8, 3), _DARKEST + _GRAIN * step, np.uint8)


class Shades(Drawings):
    def card(self, face: Card | None, pick: int) -> Frame:
        return _shade(1 + _CARDS.index(face) if face else 0)

    def back(self) -> Frame:
        return _shade(0)

    blank = ceiling = back

    def empty(self) -> Frame:
        return np.zeros((8, 8, 3), np.uint8)


def read_shade(frame: Frame) -> Card | None:
    step = (int(frame[0, 0, 0]) - _DARKEST) // _GRAIN
    return _CARDS[step - 1] if 1 <= step <= len(_CARDS) else None
