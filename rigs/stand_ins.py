"""Stand-ins for pixels and readers, for runs that are too long to afford them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from dealer.cards import Card, pack_of
from dealer.mat.geometry import CARD_HEIGHT, STEP, Edge, card_middle
from dealer.mat.lane import Hand, Spot
from dealer.mat.reader import MatReading, Wanted
from dealer.mat.watcher import NO_PICTURE
from dealer.sim.pictures import Drawings
from dealer.sim.tabletop import Reach, ShowingCard, Tabletop
from dealer.vision.frame_type import Frame

ILLEGIBLE = 1  # the `picture` of a card that StandInSensor cannot read

_CARDS = pack_of(52)
_DARKEST, _GRAIN = 40, 4


def _shade(step: int) -> Frame:
    return np.full((8, 8, 3), _DARKEST + _GRAIN * step, np.uint8)


class Shades(Drawings):
    """For the shoe's camera, where each card is a shade of grey."""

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


class StandInSensor:
    """A table camera that sees just what is there, for tests that say what that is."""

    def __init__(self, tabletop: Tabletop) -> None:
        self._tabletop = tabletop

    def read(self, wanted: Wanted) -> MatReading:
        tabletop = self._tabletop
        if not tabletop.plugged or tabletop.covered:
            return NO_PICTURE
        moving: dict[int, Edge] = {}
        for reach in tabletop.reaches():
            moving[reach.lane] = moving.get(reach.lane, Edge.NONE) | reach.edge
        still = (lane for lane in tabletop.lanes() if lane not in moving)
        return MatReading({lane: _in_order(map(_as_it_is, tabletop.cards(lane))) for lane in still}, moving)

    def preview(self, wanted: Wanted) -> tuple[MatReading, Frame | None]:
        return self.read(wanted), None


def _as_it_is(lying: ShowingCard) -> Spot:
    card, middle = lying.card, complex(lying.pose.side, card_middle(lying.pose.mark))
    return Spot(
        middle, card.face if card.face_up and card.picture != ILLEGIBLE else None, face_down=not card.face_up
    )


def _in_order(spots: Iterator[Spot]) -> Hand:
    return tuple(sorted(spots, key=lambda spot: spot.middle.imag))


@dataclass(frozen=True)
class Flaws:
    """How often a reader errs. An error lasts until the lane is touched again, as the real reader's do."""

    unread: float = 0.01  # of faces
    read_when_doubted: float = 0.5  # of those, once the table asks for another look
    back_unread: float = 0.005  # of backs, which then pass for faces that cannot be read
    overlooked: float = 0.004  # of cards that another lies on
    overlooked_on_top: float = 0.0002  # of the others
    overlooked_backwards: float = 0.02  # of the middle cards of hands that were laid from the third mark on
    overlooked_buried: float = 0.85  # of cards that have another on each end
    phantom: float = 0.0005  # of readings of a lane, which have a back that is not there
    arm_missed: float = 0.02  # of arms that keep still, so that the lane is read with the arm in it
    stirs_next_lane: float = 0.25  # of arms
    edge_missed: float = 0.1  # of arms, which are not seen to cross the edge of the mat
    both_edges: float = 0.05  # of arms, which seem to cross the other edge too
    flickers_a_second: float = 0.2  # looks in which a still lane seems to move
    hidden_index: float = 0.4 * STEP  # mm: a face is unread if a card that lies on it is nearer than this
    # The share of cards that are missed if one on top is nearer than so many mm. Each share is somewhat
    # above what benchmarks.close_cards measures.
    taken_for_one: tuple[tuple[float, float], ...] = ((3, 1.0), (8.5, 0.35), (14.5, 0.18), (20, 0.04))
    stacked: float = 9  # mm: a face that is nearer than this to the card on top only peeps out
    extra_edge: float = 0.002  # of readings of a lane, in which a face seems to peep out that is not there
    noise: float = 1.5  # mm in each position
    frame_seconds: float = 0.1  # from one picture to the next; a lane is at rest once two are alike


class _Arm(NamedTuple):
    """What the reader makes of an arm."""

    is_missed: bool
    stirred: int  # the next lane, or else its own
    edges: Edge


class HarshSensor(StandInSensor):
    """A table camera with the flaws of a real one. It misses cards and arms, but names no rank wrongly."""

    def __init__(self, tabletop: Tabletop, flaws: Flaws = Flaws(), has_suits: bool = True) -> None:
        super().__init__(tabletop)
        self._flaws, self._has_suits, self._rng = flaws, has_suits, Random(tabletop.rng.getrandbits(64))
        self._hands: dict[int, tuple[object, Hand]] = {}  # by lane, with what they were read from
        self._settled_at: dict[int, float] = {}
        self._arms: dict[Reach, _Arm] = {}
        self._looked_again: dict[int, object] = {}
        self._flicker_at = self._next_frame = 0.0
        self._reading, self._holds_for, self._holds_until = NO_PICTURE, None, 0.0

    def read(self, wanted: Wanted) -> MatReading:
        tabletop, now = self._tabletop, self._tabletop.now()
        if not tabletop.plugged or tabletop.covered:
            return NO_PICTURE
        scene = tabletop.touches.total(), tabletop.sheets, tuple(wanted.doubted)
        if (scene != self._holds_for or now >= self._holds_until) and now >= self._next_frame:
            self._next_frame = now + self._flaws.frame_seconds - 0.01
            reading = self._look(now, wanted)
            self._reading = self._reading if reading == self._reading else reading
            self._holds_for, self._holds_until = (
                scene,
                now if reading.moving or self._arms else self._flicker_at,
            )
        return self._reading

    def _look(self, now: float, wanted: Wanted) -> MatReading:
        tabletop, flaws, rng = self._tabletop, self._flaws, self._rng
        lanes, missed, edges = tabletop.lanes(), {}, defaultdict(lambda: Edge.NONE)
        self._arms = {reach: self._arms.get(reach) or self._arm(reach) for reach in tabletop.reaches()}
        for reach, (is_missed, stirred, crossed) in self._arms.items():
            if is_missed and now > reach.since + 0.2:
                missed[reach.lane] = reach
            else:
                self._settled_at[reach.lane] = self._settled_at[stirred] = (
                    now + flaws.frame_seconds * rng.uniform(0.5, 2.5)
                )
                edges[reach.lane] |= crossed
                edges[stirred] |= crossed
        if now >= self._flicker_at:
            flickers = rng.choice(lanes)
            self._settled_at[flickers] = max(self._settled_at.get(flickers, 0), now + 0.05)
            self._flicker_at = now + rng.expovariate(flaws.flickers_a_second or 1e-9)
        moving = {lane: edges[lane] for lane in lanes if now < self._settled_at.get(lane, 0)}
        still = (lane for lane in lanes if lane not in moving)
        return MatReading({lane: self._hand(lane, missed.get(lane), wanted) for lane in still}, moving)

    def _arm(self, reach: Reach) -> _Arm:
        rng, flaws = self._rng, self._flaws
        beside = rng.choice((-1, 1)) * (rng.random() < flaws.stirs_next_lane)
        edges = Edge.EITHER if rng.random() < flaws.both_edges else reach.edge
        edges = Edge.NONE if rng.random() < flaws.edge_missed else edges
        return _Arm(rng.random() < flaws.arm_missed, reach.lane + beside, edges)

    def _hand(self, lane: int, reach: Reach | None, wanted: Wanted) -> Hand:
        tabletop, flaws = self._tabletop, self._flaws
        source = tabletop.touches[lane], reach and (id(reach.card), repr(tabletop.cards(lane)))
        if self._hands.get(lane, (None,))[0] != source:
            self._hands[lane] = source, _in_order(self._spots(lane, reach, flaws.unread))
        elif lane in wanted.doubted and self._looked_again.get(lane) != source:
            self._looked_again[lane] = source
            if self._rng.random() < flaws.read_when_doubted:
                self._hands[lane] = source, _in_order(self._spots(lane, reach, unread=0))
        return self._hands[lane][1]

    def _spots(self, lane: int, reach: Reach | None, unread: float) -> Iterator[Spot]:
        flaws, rng = self._flaws, self._rng
        cards = self._tabletop.cards(lane)
        spots = [_as_it_is(lying) for lying in cards]
        for at, spot in enumerate(spots):
            nearest = min((abs(spot.middle - above.middle) for above in spots[at + 1 :]), default=math.inf)
            taken_for_one = next((share for mm, share in flaws.taken_for_one if nearest < mm), 0)
            if rng.random() < max(self._overlooked(spots, at), taken_for_one, 0.5 * bool(reach)):
                continue
            if nearest < flaws.stacked and not spot.face_down:
                yield Spot(spot.middle, only_peeps_out=True)
                continue
            is_clear = rng.random() >= (flaws.back_unread if spot.face_down else unread)
            yield self._blurred(spot, is_clear and (spot.face_down or nearest >= flaws.hidden_index))
        if reach and reach.card:
            middle = complex(rng.gauss(0, 8), card_middle(rng.uniform(0.3, 2.3)))
            held = Spot(middle, reach.card.face) if reach.shows_face else Spot(middle, face_down=True)
            yield self._blurred(held, is_clear=rng.random() < 0.7)
        if spots and not spots[-1].face_down and rng.random() < flaws.extra_edge:
            yield Spot(spots[-1].middle, only_peeps_out=True)
        if rng.random() < flaws.phantom:
            yield Spot(complex(rng.gauss(0, 8), card_middle(rng.uniform(0, 2.5))), face_down=True)

    def _overlooked(self, spots: list[Spot], at: int) -> float:
        """The chance of missing one of a lane's cards, which are given from the bottom up."""
        offsets = [spot.middle.imag - spots[at].middle.imag for spot in spots]
        above = [offset for offset in offsets[at + 1 :] if abs(offset) < CARD_HEIGHT]
        if not above:
            return self._flaws.overlooked_on_top
        if any(before < 0 < after < before + CARD_HEIGHT for before in above for after in above):
            return self._flaws.overlooked_buried
        is_backwards = min(above) < 0 and any(0 < offset < CARD_HEIGHT for offset in offsets[:at])
        return self._flaws.overlooked_backwards if is_backwards else self._flaws.overlooked

    def _blurred(self, spot: Spot, is_clear: bool) -> Spot:
        rng, card = self._rng, spot.card
        middle = spot.middle + complex(rng.gauss(0, self._flaws.noise), rng.gauss(0, self._flaws.noise))
        if not is_clear:
            return Spot(middle, likely_rank=card.rank if card and rng.random() < 0.5 else None)
        if not card:
            return spot._replace(middle=middle)
        return Spot(middle, card if self._has_suits else Card(card.rank), 1.0, card.rank)
