"""How the cards lie in a lane, which way up they are, and whether a hand is on them.

A small net finds this in a coarse picture of the lane and its surroundings. It reads no ranks. Training
imports this module, so the net learns from exactly what it is later shown. Points are complex numbers in
millimetres: x from the lane's middle, and y as on the sheet.
"""

import cmath
import math
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dealer.mat.geometry import CARD_HEIGHT, CARD_WIDTH, HEIGHT, LANE
from dealer.vision.frame_type import Frame
from dealer.vision.nets import Net

MODEL = Path(__file__).parent / "layout.onnx"

# What the net sees, at a pixel to a millimetre. It reaches beyond the sheet, because that is where arms
# come from.
WIDTH, TOP, LENGTH = 128, -23, 256
CELL = 8  # mm: the net answers once for each cell
CELLS = (np.arange(WIDTH // CELL) + 0.5) * CELL - WIDTH / 2
CELLS = CELLS + 1j * ((np.arange(LENGTH // CELL)[:, None] + 0.5) * CELL + TOP)
REACH = 9  # mm from the middle of a card's end within which the cells answer for that card
_SURE = 0.8  # the chance from which the net is believed about a back
_PLAINLY_A_BACK = 0.995
_PEEPS_OUT = 0.8  # the chance from which it is believed about a card beneath another
_STACKED = 9  # mm along the lane within which two cards are found as one card with another beneath it

_WHERE_CARDS_LIE = (abs(CELLS.real) < 32) & (abs(CELLS.imag - HEIGHT / 2) < 66)
_WHERE_ENDS_LIE = abs(CELLS.real) < LANE / 2
_IN_HAND, _PLAINLY_IN_HAND, _CELLS_IN_HAND = 0.35, 0.8, 2  # chances, in so many cells
_DOUBT, _NO_DOUBT = 0.3, 0.97  # the chances between which a second look is worth its cost
_FAINT = 0.1  # the least chance of a cell that votes
_TOGETHER = 22 + 4.7j  # mm across and along the lane between votes for one end
_ONE_CARD = 0.2  # the share of a card's height between the middles that its two ends imply
_ALL_VOTES = math.pi * (REACH / CELL) ** 2
_FAR_END, _NEAR_END = 0.38, 0.55  # the shares of those that make an end; near ends are more often half hidden


class Plane(IntEnum):
    """What the net says of the cards' ends: an overlapped card shows at least one, wherever its middle is.

    Its first plane says which cells show an arm, or a card that an arm touches. These planes follow for the
    ends that are far from the banker, and again for the near ones. Chances are log odds.
    """

    END = 0  # the middle of a card's end is within reach; the other planes are about that card
    FACE_DOWN = 1
    ON_ANOTHER = 2  # another card peeps from under this end
    OTHER_FACE_DOWN = 3
    RIGHT = 4  # cells from this one to the middle of the end
    DOWN = 5
    TURN = 6  # radians, up to an eighth of a circle; a card that lies across the lane is wider than high
    WIDTH = 7  # logarithms, against a poker card
    HEIGHT = 8


class Footprint(NamedTuple):
    """Where a card lies, with the chances of what it is."""

    middle: complex
    turn: float
    size: tuple[float, float]
    face_down: float
    on_another: float  # that it lies almost squarely on another card
    other_face_down: float

    def is_back(self) -> bool:
        return self.face_down > _SURE

    def may_be_on_a_face(self) -> bool:
        """A worn edge or a shadow looks the same, so this is only a reason to search for a second face."""
        return self.on_another > _DOUBT and self.other_face_down < _SURE

    def is_on_a_face(self) -> bool:
        """Whether a card that lies face up plainly peeps from under it."""
        return self.on_another > _PEEPS_OUT and self.other_face_down < _DOUBT

    def may_be_a_face(self) -> bool:
        """Whether it is worth looking for a face on it."""
        return self.face_down < _PLAINLY_A_BACK

    def at(self, local: complex) -> complex:
        """The point so many millimetres right (real) and down (imaginary) of its middle."""
        return self.middle + local * cmath.rect(1, self.turn)

    def local(self, point: complex) -> complex:
        return (point - self.middle) * cmath.rect(1, -self.turn)

    def is_wholly_seen(self) -> bool:
        """Whether fingers on either end of it would show to the net."""
        return all(TOP + CELL / 2 < corner.imag < TOP + LENGTH - CELL / 2 for corner in self.corners())

    def corners(self) -> list[complex]:
        width, height = self.size
        return [self.at(complex(x * width, y * height) / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


class LaneLayout(NamedTuple):
    """`cards` are those whose middles lie in the lane, from the first mark on."""

    in_hand: bool  # on the least sign of one
    plainly_in_hand: bool
    cards: list[Footprint]


class LayoutFinder(Net):
    """The layout net. For one thread at a time."""

    file = MODEL.name

    def __init__(self) -> None:
        super().__init__(MODEL.parent)

    def find(self, picture: Frame) -> LaneLayout:
        """The layout in a picture of `WIDTH` by `LENGTH` pixels. In doubt, it is looked at mirrored too."""
        planes = for_net(picture)
        answer = self.run(planes).copy()
        if _is_a_close_call(layout := layout_of(answer), answer):
            return layout_of((answer + mirrored(self.run(planes[..., ::-1].copy()))) / 2)
        return layout


def for_net(picture: Frame) -> Frame:
    """Channels first, with the lamp's strength and tint taken out by the paper."""
    samples = picture[20:-20:7, ::7].reshape(-1, 3)
    paper = np.sort(samples, axis=0)[len(samples) * 9 // 10].astype(np.float32) + 4
    planes = picture.transpose(2, 0, 1).astype(np.float32, order="C")
    planes *= (4 / paper)[:, None, None]
    planes -= 3
    return planes.clip(-3, 3, out=planes)


def mirrored(answer: Frame) -> Frame:
    """The net's planes as they would be for the picture with left and right exchanged."""
    answer = answer[..., ::-1].copy()
    for plane in (Plane.RIGHT, Plane.TURN):
        answer[1 + plane :: len(Plane)] *= -1
    return answer


def are_stacked(one: complex, other: complex, width: float) -> bool:
    """Whether cards of this width with these middles lie almost squarely on each other."""
    return abs((one - other).imag) < _STACKED and abs((one - other).real) < 0.45 * width


def layout_of(answer: Frame) -> LaneLayout:
    """What the net's planes come to."""
    in_hand = float(np.sort(_chances(answer[0][_WHERE_CARDS_LIE]))[-_CELLS_IN_HAND])
    far, near = answer[1:].reshape(2, len(Plane), *CELLS.shape)
    by_far_end, cards = _cards_by_end(far, 1, _FAR_END), []
    for card in _cards_by_end(near, -1, _NEAR_END):
        other = min(by_far_end, key=lambda other: abs(other.middle - card.middle), default=None)
        if other and _are_one_card(card, other):
            by_far_end.remove(other)
            card = _merged(card, other)
        cards.append(card)
    cards += by_far_end
    in_lane = [c for c in cards if abs(c.middle.real) < LANE / 2 and 0 < c.middle.imag < HEIGHT + 5]
    in_lane.sort(key=lambda card: card.middle.imag)
    return LaneLayout(in_hand > _IN_HAND, in_hand > _PLAINLY_IN_HAND, in_lane)


def _is_a_close_call(layout: LaneLayout, answer: Frame) -> bool:
    if layout.plainly_in_hand:
        return False
    chances = [chance for card in layout.cards for chance in (card.face_down, card.on_another)]
    far_ends = _chances(answer[1 + Plane.END][_WHERE_ENDS_LIE])
    unexplained = abs(far_ends[far_ends > _FAINT].sum() / _ALL_VOTES - len(layout.cards))
    return layout.in_hand or unexplained > _DOUBT or any(_DOUBT < chance < _NO_DOUBT for chance in chances)


def _cards_by_end(planes: Frame, inwards: int, share_needed: float) -> list[Footprint]:
    """Each cell votes for the middle of an end, and votes that fall together are one card."""
    voting = _chances(planes[Plane.END]) > _FAINT
    votes = planes[:, voting]
    votes[: Plane.RIGHT] = _chances(votes[: Plane.RIGHT])
    ends = CELLS[voting] + CELL * (votes[Plane.RIGHT] + 1j * votes[Plane.DOWN])
    weights, cards = votes[Plane.END].copy(), []
    apart = ends - ends[:, None]
    distances = np.hypot(apart.real / _TOGETHER.real, apart.imag / _TOGETHER.imag)
    while len(weights):
        # The densest votes lie on an end, and not between two that are close together.
        together = distances[((np.exp(-4 * distances**2) @ weights) * (weights > 0)).argmax()] < 1
        if together @ weights < share_needed * _ALL_VOTES:
            break
        share = together * weights**2
        end, mean = complex(ends @ share / share.sum()), (votes @ share / share.sum()).tolist()
        size = CARD_WIDTH * math.exp(mean[Plane.WIDTH]), CARD_HEIGHT * math.exp(mean[Plane.HEIGHT])
        middle = end + 1j * cmath.rect(inwards * size[1] / 2, mean[Plane.TURN])
        cards.append(Footprint(middle, mean[Plane.TURN], size, *mean[Plane.FACE_DOWN : Plane.RIGHT]))
        weights[together] = 0
    return cards


def _are_one_card(by_near_end: Footprint, by_far_end: Footprint) -> bool:
    """Ends that are further apart than a card is long belong to two, whose inner edge went unseen."""
    apart = by_near_end.middle - by_far_end.middle
    return abs(apart) < _ONE_CARD * by_near_end.size[1] and apart.imag < _STACKED


def _merged(one: Footprint, other: Footprint) -> Footprint:
    """A card from what its two ends say. One beneath it may show at either end alone."""
    width, height = (np.add(one.size, other.size) / 2).tolist()
    # The surer end counts for more, since the other may be half hidden.
    for_back = math.sqrt(one.face_down * other.face_down) + 1e-6
    for_face = math.sqrt(abs((1 - one.face_down) * (1 - other.face_down))) + 1e-6
    return max(one, other, key=lambda card: card.on_another)._replace(
        middle=(one.middle + other.middle) / 2,
        turn=(one.turn + other.turn) / 2,
        size=(width, height),
        face_down=for_back / (for_back + for_face),
    )


def _chances(log_odds: Frame) -> Frame:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
