"""Decides, frame by frame, whether one lane needs reading, and reads no more of it than has changed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2

from dealer.mat.backs import KnownBack, with_backs_kept
from dealer.mat.geometry import Edge, Homography
from dealer.mat.lane import FaceFinder, FoundFace, Hand, flatten, flatten_coarsely, hand_of
from dealer.mat.layout import Footprint, LayoutFinder
from dealer.mat.motion import Change, Glance
from dealer.vision.frame_type import Frame

POOLED = 4  # still frames that are averaged, at most, for a hand that is hard to read
LIFELESS = 100  # looks for which no real hand keeps perfectly still
_PATIENCE = 3  # looks for which a reading may be put off


class LaneReader:
    """One lane from frame to frame, with what was last read there."""

    def __init__(
        self, place: int, glance: Glance, layouts: LayoutFinder, finder: FaceFinder, back: KnownBack
    ) -> None:
        self._place, self._layouts, self._finder, self._back = place, layouts, finder, back
        self._first = self._last = glance
        self._handled: Glance | None = None  # when a hand was last found on it
        self._unmoved = 0  # looks for which nothing at all has changed since
        self._read: Glance | None = None  # when it was last read
        self._stirred = False  # since then
        self._waited = 0  # looks for which a reading has been put off
        self._seen = _Seen([])
        self._sharp: Glance | None = None  # when that was seen
        self._picture: Frame | None = None  # in which its cards were found
        self._pooled = 0  # frames that have been averaged since

    def see(
        self, frame: Frame, pose: Homography, glance: Glance, doubted: bool, expected: Collection[int]
    ) -> Hand | None:
        """The lane's cards, or None while it moves or is in someone's hand."""
        last, self._last = self._last, glance
        change = glance.change_since(self._read)
        if change is Change.NONE:
            self._waited = 0
            if self._seen.hand and self._pooled <= POOLED and (doubted or self._seen.has_unread()):
                self._pool(flatten(frame, pose, self._place), doubted, expected)
            return self._seen.hand
        if glance.change_since(last) is Change.STIR:
            self._stirred, self._waited = True, 0
            return None
        self._unmoved = self._unmoved + 1 if glance.change_since(self._handled) is Change.NONE else 0
        if 0 < self._unmoved != LIFELESS:
            return None
        # Most arms are gone in a moment, and it costs far less to wait than to make sure with the net.
        if self._waited < _PATIENCE and not self._unmoved:
            self._waited += 1
            if change is Change.STIR and self.edges_crossed():
                self._stirred = True
                return None
            if change is Change.SPECK and not self._stirred:
                return self._seen.hand
        self._waited = 0
        layout = self._layouts.find(picture := flatten_coarsely(frame, pose, self._place))
        # What is hardly like a hand, and never moves at all, is a heap of counters or some such thing.
        if layout.plainly_in_hand if self._unmoved else layout.in_hand:
            self._handled, self._stirred = glance, True
            return None
        # If nothing has stirred and the focus has slipped, the sharper reading stands.
        if self._stirred or not self._sharp or not glance.is_softer_than(self._sharp):
            cards = self._back.recognised(picture, layout.cards)
            if self._picture is not None:
                cards = with_backs_kept(picture, cards, self._picture, self._seen.footprints)
            self._seen = self._with_faces(cards, frame, pose, expected)
            self._pooled, self._sharp, self._picture = 1, glance, picture
        self._read, self._handled, self._stirred = glance, None, False
        return self._seen.hand

    def edges_crossed(self) -> Edge:
        """Where an arm seems to cross into the lane in the last frame, and has not merely left its margin."""
        if self._read is None:
            return Edge.NONE
        return self._last.edges_crossed_since(self._read) & self._last.edges_crossed_since(self._first)

    def _with_faces(
        self, footprints: list[Footprint], frame: Frame, pose: Homography, expected: Collection[int]
    ) -> "_Seen":
        """Faces whose print has not changed are not read again."""
        seen, before = _Seen(footprints), self._seen.flat
        if not seen.lacks_faces():
            return seen
        flat = flatten(frame, pose, self._place)
        kept = [
            face
            for face in self._seen.sure_faces()
            if before is not None and face.shows_in_both(before, flat)
        ]
        seen = _Seen(footprints, kept, flat)
        return self._searched(footprints, kept, flat, expected) if seen.lacks_faces() else seen

    def _pool(self, flat: Frame, afresh: bool, expected: Collection[int]) -> None:
        self._pooled += 1
        seen, share = self._seen, 1 / self._pooled
        pool = flat if seen.flat is None else cv2.addWeighted(seen.flat, 1 - share, flat, share, 0)
        again = self._searched(seen.footprints, [] if afresh else seen.sure_faces(), pool, expected)
        self._seen = replace(seen, flat=pool) if again.is_worse_than(seen) else again

    def _searched(
        self, footprints: list[Footprint], known: Sequence[FoundFace], flat: Frame, expected: Collection[int]
    ) -> "_Seen":
        """Look harder and harder, until every card is read."""
        for faces in self._finder.attempts(flat, footprints, known, expected):
            seen = _Seen(footprints, faces, flat)
            if not (seen.has_unread() or seen.may_hide_a_face()):
                break
        return seen


@dataclass(frozen=True)
class _Seen:
    """What one reading of a lane found, with the picture in which its faces were read."""

    footprints: list[Footprint]
    faces: Sequence[FoundFace] = ()
    flat: Frame | None = None

    @cached_property
    def hand(self) -> Hand:
        return hand_of(self.footprints, self.faces)

    def sure_faces(self) -> list[FoundFace]:
        return [face for face in self.faces if face.spot.card]

    def has_unread(self) -> bool:
        return any(spot.unread and not spot.only_peeps_out for spot in self.hand)

    def may_hide_a_face(self) -> bool:
        """Whether only one face has been found where two cards may lie almost squarely on each other."""
        stacks = (card for card in self.footprints if card.may_be_on_a_face() and not card.is_back())
        return any(sum(face.is_at(card) for face in self.faces) < 2 for card in stacks)

    def lacks_faces(self) -> bool:
        """Whether a search for faces might find another."""
        return (
            self.has_unread()
            or self.may_hide_a_face()
            or any(
                card.may_be_a_face() and not any(face.is_at(card) for face in self.faces)
                for card in self.footprints
            )
        )

    def is_worse_than(self, other: "_Seen") -> bool:
        return self._legibility() < other._legibility()

    def _legibility(self) -> tuple[int, int]:
        return sum(not spot.unread for spot in self.hand), sum(bool(spot.likely_rank) for spot in self.hand)
