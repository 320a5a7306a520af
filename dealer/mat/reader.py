"""Frames in, hands out. A lane is read only when it has changed and come to rest."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import cv2
import numpy as np

from dealer.mat import geometry
from dealer.mat.geometry import SHEETS, Homography, sheet_of
from dealer.mat.lane import FaceFinder, Hand, flatten, read_lane
from dealer.mat.sheets import SheetFinder, pixels_per_mm
from dealer.text import Text, say
from dealer.vision.frame import Frame

POOLED = 4  # still frames that are averaged, at most, for a hand that is hard to read
_THUMBNAIL_SCALE, _THUMBNAIL_CELL = 0.5, 2  # samples to a millimetre, and samples each way in a cell
_CHANGE, _CELLS = 22, 2  # grey levels, in more than so many cells
_OVERVIEW_STEP = 24  # pixels between the samples that show whether anything at all has moved
_STEADY_MARKERS = 2  # with fewer in place, a sheet may have been turned about one of them
_FINE_ENOUGH = 2.0  # pixels to a millimetre
_DIM, _BURNT = 80, 0.3  # the paper's grey level; the share of a lane that is pure white


class Problem(StrEnum):
    NO_CAMERA = "no_camera"
    NO_MAT = "no_mat"
    OUT_OF_VIEW = "out_of_view"
    TOO_FAR = "too_far"
    TOO_DARK = "too_dark"
    GLARE = "glare"


class Advice(NamedTuple):
    """Something to put right in the set-up."""

    problem: Problem
    sheet: int = 0

    @property
    def text(self) -> Text:
        return say(f"mat.advice.{self.problem}", sheet=self.sheet)


@dataclass(frozen=True)
class MatReading:
    """`hands` has the lanes that are in view and at rest. It may hold a glimpsed card, so never log it."""

    hands: Mapping[int, Hand] = field(default_factory=dict)
    moving: frozenset[int] = frozenset()
    advice: tuple[Advice, ...] = ()


@dataclass
class _Lane:
    last: Frame  # the thumbnail of the frame before
    read: Frame | None = None  # the thumbnail when it was read
    hand: Hand = ()
    pool: Frame | None = None
    pooled: int = 0


class MatReader:
    """For one thread at a time."""

    def __init__(self, faces: FaceFinder) -> None:
        self._faces, self._sheets = faces, SheetFinder()
        self._lanes: dict[int, _Lane] = {}
        self._searched: Frame | None = None  # an overview of the frame that was last searched for sheets
        self._placed: set[int] = set()
        self.poses: dict[int, Homography] = {}  # of the sheets in view

    def see(self, frame: Frame, fields: int, doubted: Collection[int] = ()) -> MatReading:
        """Take the camera's next frame. Further still frames are pooled for the `doubted` hands."""
        needed = range(1, sheet_of(min(fields, geometry.MOST_FIELDS)) + 1)
        self._find_sheets(frame, needed)
        places = [place for sheet in self.poses for place in SHEETS[sheet] if self._in_frame(frame, place)]
        hands = {}
        for place in places:
            if (hand := self._follow(frame, place, place in doubted)) is not None:
                hands[place] = hand
        return MatReading(hands, frozenset(places) - set(hands), self._advice(frame, needed, places, fields))

    def read_picture(self, frame: Frame) -> MatReading:
        """One picture by itself, with whichever sheets it shows."""
        self._sheets, self._lanes, self._searched = SheetFinder(), {}, None
        self._find_sheets(frame, SHEETS)
        fields = max((max(SHEETS[sheet]) for sheet in self.poses), default=1)
        self.see(frame, fields)
        return self.see(frame, fields)

    def _find_sheets(self, frame: Frame, needed: Collection[int]) -> None:
        finder = self._sheets
        steady = {sheet for sheet in SHEETS if finder.markers_in_place(frame, sheet) >= _STEADY_MARKERS}
        if steady.issuperset(needed):
            self._searched, self._placed = None, set()
        else:
            overview = frame[::_OVERVIEW_STEP, ::_OVERVIEW_STEP, 1].copy()
            if _differ(overview, self._searched):
                self._searched, self._placed = overview, finder.search(frame)
        self.poses = {sheet: pose for sheet, pose in finder.poses.items() if sheet in steady | self._placed}

    def _in_frame(self, frame: Frame, place: int) -> bool:
        corners = geometry.project(self.poses[sheet_of(place)], geometry.lane_corners(place))
        return bool((corners >= 0).all() and (corners < frame.shape[1::-1]).all())

    def _follow(self, frame: Frame, place: int, doubted: bool) -> Hand | None:
        pose = self.poses[sheet_of(place)]
        samples = cv2.extractChannel(flatten(frame, pose, place, _THUMBNAIL_SCALE), 1)
        thumbnail = cv2.blur(samples, (_THUMBNAIL_CELL, _THUMBNAIL_CELL))
        if place not in self._lanes:
            self._lanes[place] = _Lane(thumbnail)
            return None
        lane = self._lanes[place]
        moving, lane.last = _differ(thumbnail, lane.last), thumbnail
        if moving:
            return None
        if _differ(thumbnail, lane.read):
            flat = flatten(frame, pose, place)
            lane.read, lane.pool, lane.pooled = thumbnail, flat, 1
            lane.hand = read_lane(flat, self._faces)
        elif (
            lane.pool is not None
            and lane.pooled < POOLED
            and (doubted or any(spot.unread for spot in lane.hand))
        ):
            lane.pooled += 1
            share = 1 / lane.pooled
            lane.pool = cv2.addWeighted(lane.pool, 1 - share, flatten(frame, pose, place), share, 0)
            lane.hand = max(read_lane(lane.pool, self._faces, thorough=True), lane.hand, key=_legibility)
        return lane.hand

    def _advice(
        self, frame: Frame, needed: Collection[int], places: list[int], fields: int
    ) -> tuple[Advice, ...]:
        thumbnails = {place: self._lanes[place].last for place in places if place <= fields}
        paper = max((int(thumbnail.max()) for thumbnail in thumbnails.values()), default=None)
        if paper is None:
            dark = frame[::_OVERVIEW_STEP, ::_OVERVIEW_STEP].max() < _DIM
            return (Advice(Problem.TOO_DARK if dark else Problem.NO_MAT),)
        unseen = {
            sheet_of(place) for place in range(min(fields, geometry.MOST_FIELDS) + 1) if place not in places
        }
        advice = [Advice(Problem.OUT_OF_VIEW, sheet) for sheet in sorted(unseen)]
        if any(pixels_per_mm(pose) < _FINE_ENOUGH for sheet, pose in self.poses.items() if sheet in needed):
            advice.append(Advice(Problem.TOO_FAR))
        if paper < _DIM:
            advice.append(Advice(Problem.TOO_DARK))
        burnt = {sheet_of(place) for place, lane in thumbnails.items() if (lane > 252).mean() > _BURNT}
        return (*advice, *(Advice(Problem.GLARE, sheet) for sheet in sorted(burnt)))


def _differ(new: Frame, old: Frame | None) -> bool:
    if old is None or old.shape != new.shape:
        return True
    # The threshold follows the light, so that a card laid in a dim room still shows.
    threshold = _CHANGE * max(0.4, int(new.max()) / 255)
    return int(np.count_nonzero(cv2.absdiff(new, old) > threshold)) > _CELLS


def _legibility(hand: Hand) -> tuple[int, int]:
    return sum(spot.card is not None for spot in hand), sum(spot.likely_rank is not None for spot in hand)
