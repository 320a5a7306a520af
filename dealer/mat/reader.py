"""Frames in, hands out. A lane is read only when it has changed, come to rest and been left alone."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from dealer.mat import geometry
from dealer.mat.advice import Advice, Adviser
from dealer.mat.backs import KnownBack
from dealer.mat.geometry import SHEETS, Edge, Homography, Outline, sheet_of
from dealer.mat.lane import FaceFinder, Hand, Spot
from dealer.mat.lane_reader import LaneReader
from dealer.mat.layout import LayoutFinder
from dealer.mat.sheets import SheetFinder
from dealer.vision.frame_type import Frame

_TOUCHING = geometry.CARD_WIDTH + 12  # mm between the middles of crooked cards that lie side by side


@dataclass(frozen=True)
class Wanted:
    """What the table wants read in a frame."""

    fields: int
    pack: str | None = None  # the learnt pack in use
    doubted: Collection[int] = ()  # hands that are worth pooling still frames for
    expected: Mapping[int, Collection[int]] = field(default_factory=dict)  # ranks by place; never secret ones


@dataclass(frozen=True)
class MatReading:
    """What the lanes show now. It may hold a card that was glimpsed, so never log it.

    `hands` has the lanes that are in view, at rest and left alone. `moving` has the other lanes in view:
    those in which something moves, and those with a hand on or over their cards, however still it keeps.
    It gives the edges of the mat over which arms reach into each.
    """

    hands: Mapping[int, Hand] = field(default_factory=dict)
    moving: Mapping[int, Edge] = field(default_factory=dict)
    advice: tuple[Advice, ...] = ()
    step: float = geometry.STEP  # mm between the marks of successive cards, for the pack in use
    outlines: Mapping[int, Outline] = field(default_factory=dict)  # by place, and only in a preview


class MatReader:
    """Reads successive frames of one camera. For one thread at a time."""

    def __init__(self, faces: FaceFinder) -> None:
        self._faces, self._layouts = faces, LayoutFinder()
        self._step = geometry.step_for(faces.card_size[1])
        self.poses: dict[int, Homography] = {}  # of the sheets in view
        self._forget()

    def see(self, frame: Frame, wanted: Wanted) -> MatReading:
        """Take the camera's next frame."""
        frame = np.ascontiguousarray(frame)
        sheets = self._sheets.in_view(frame, range(1, sheet_of(min(wanted.fields, geometry.MOST_FIELDS)) + 1))
        self.poses = {sheet.sheet: sheet.pose for sheet in sheets}
        glances = {place: lane.glance(frame) for sheet in sheets for place, lane in sheet.lanes.items()}
        if not glances:
            return MatReading(advice=(self._adviser.on_lost_mat(frame),), step=self._step)
        hands = {}
        for place, glance in glances.items():
            if place not in self._lanes:
                self._lanes[place] = LaneReader(place, glance, self._layouts, self._faces, self._back)
                continue
            doubted, expected = place in wanted.doubted, wanted.expected.get(place, ())
            hand = self._lanes[place].see(frame, self.poses[sheet_of(place)], glance, doubted, expected)
            if hand is not None:
                hands[place] = hand
        self._hands |= hands
        hands = {place: self._without_shared_faces(place) for place in hands}
        advice = self._adviser.on_mat(frame, sheets, glances, hands, wanted.fields)
        moving = {place: self._lanes[place].edges_crossed() for place in glances if place not in hands}
        return MatReading(hands, moving, advice, self._step)

    def read_picture(self, frame: Frame) -> MatReading:
        """One picture by itself, with whichever sheets it shows."""
        self._forget()
        sheets = self._sheets.in_view(frame, SHEETS)
        wanted = Wanted(max((max(SHEETS[sheet.sheet]) for sheet in sheets), default=1))
        self.see(frame, wanted)
        return self.see(frame, wanted)

    def _without_shared_faces(self, place: int) -> Hand:
        """Where cards of two lanes overlap, both may claim one index, and then neither is named by it."""
        others = [
            (spot.card, spot.middle + geometry.lane_middle(other) - geometry.lane_middle(place))
            for other in SHEETS[sheet_of(place)]
            if other != place
            for spot in self._hands.get(other, ())
            if spot.card and spot.card.suit
        ]

        def is_shared(spot: Spot) -> bool:
            return any(card == spot.card and abs(middle - spot.middle) < _TOUCHING for card, middle in others)

        return tuple(Spot(spot.middle) if is_shared(spot) else spot for spot in self._hands[place])

    def _forget(self) -> None:
        self._sheets, self._adviser, self._back = SheetFinder(), Adviser(), KnownBack()
        self._lanes: dict[int, LaneReader] = {}
        self._hands: dict[int, Hand] = {}  # as each lane was last read
