"""The mat as it looks from above: the cards in each lane, and the arms that reach over them."""

import contextlib
import math
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from dealer.mat.geometry import MOST_FIELDS, SHEETS, Edge, sheet_of
from dealer.sim.state import LanePosition, Placed, SimCard
from dealer.sim.world import World
from dealer.table.views.view import TableView

REACH_SECONDS = 0.4  # that an arm is over a lane in which a card has been moved in an instant
APART = (0.05, 0.7)  # the least and most marks between two cards that came as one, once they lie face up


@dataclass(eq=False)
class Reach:
    """An arm over a lane."""

    lane: int
    is_the_bankers: bool
    edge: Edge  # that it comes over
    since: float
    luck: int  # decides whose arm it is, and how it moves
    until: float = math.inf
    card: SimCard | None = None  # in its fingers
    shows_face: bool = False


class ShowingCard(NamedTuple):
    """A card that shows from above."""

    card: SimCard
    pose: LanePosition


class Tabletop:
    def __init__(self, world: World) -> None:
        self._world, self.rng = world, Random(world.rng.getrandbits(64))
        self.plugged, self.covered = True, False
        self.sheets, self.position = 2, self.rng.getrandbits(32)  # of camera, lamp and sheets
        self.backed: list[int] = []  # the fields on which counters lie
        self.bankers_edge = Edge.NEAR  # the players sit at the other
        self.beside_the_banker: Collection[int] = ()  # the fields whose players do not
        self.touches: Counter[int] = Counter()  # how many arms have come over each lane
        self._reaches: list[Reach] = []
        self._lanes: dict[int, list[object]] = {}
        world.watchers.append(self._notice_moves)

    def follow(self, view: TableView) -> None:
        """People lay as many sheets as the game needs, and counters on the fields that they bet on."""
        round_ = view.round
        fields = len(round_.hands) - 1 if round_ and round_.need else view.rules.fields_for(len(view.seats))
        self.sheets = sheet_of(min(fields, MOST_FIELDS))
        self.backed = [hand.place for hand in round_.hands if hand.bets] if round_ else []

    def now(self) -> float:
        return self._world.clock.now()

    def lanes(self) -> list[int]:
        return [lane for sheet in range(1, self.sheets + 1) for lane in SHEETS[sheet]]

    def reaches(self) -> list[Reach]:
        """The arms that are over the mat now."""
        if self._reaches:
            now = self.now()
            self._reaches = [reach for reach in self._reaches if now < reach.until]
        return self._reaches

    @contextlib.contextmanager
    def reaching(self, lane: int, is_the_bankers: bool) -> Iterator[Reach]:
        """Keeps an arm over a lane."""
        reach = self._reach(lane, is_the_bankers)
        try:
            yield reach
        finally:
            reach.until = self.now()

    def placed_in(self, lane: int) -> list[Placed]:
        """All that belongs in a lane, lifted or not."""
        return [placed for placed in self._world.state.mat if lane_of(placed) == lane]

    def cards(self, lane: int) -> list[ShowingCard]:
        """Those that show, from the bottom up. Two that came as one show as two when they lie face up."""
        shown: list[ShowingCard] = []
        for placed in self.placed_in(lane):
            top, *under = placed.cards
            if placed.lifted:
                continue
            pose = placed.pose or _neatly(top, len(shown))
            for card in under if top.face_up and not placed.stuck else ():
                rng = Random(card.picture)
                slid = pose._replace(mark=pose.mark + rng.choice((-1, 1)) * rng.uniform(*APART))
                shown.append(ShowingCard(card, slid if placed.pose else _neatly(card, len(shown) + 1)))
            shown.append(ShowingCard(top, pose))
        return shown

    def _reach(self, lane: int, is_the_bankers: bool) -> Reach:
        self.touches[lane] += 1
        edge = self.bankers_edge if is_the_bankers or lane in self.beside_the_banker else ~self.bankers_edge
        self._reaches.append(Reach(lane, is_the_bankers, edge, self.now(), self.rng.getrandbits(32)))
        return self._reaches[-1]

    def _notice_moves(self) -> None:
        lanes: dict[int, list[object]] = {}
        for placed in self._world.state.mat:
            if isinstance(lane := lane_of(placed), int):
                looks = [(id(card), card.face_up, placed.pose, placed.lifted) for card in placed.cards]
                lanes.setdefault(lane, []).extend(looks)
        if lanes == self._lanes:
            return
        busy, now = {reach.lane for reach in self.reaches() if reach.until == math.inf}, self.now()
        for lane in sorted({*lanes, *self._lanes} - busy):
            if lanes.get(lane) != self._lanes.get(lane):
                self._reach(lane, is_the_bankers=True).until = now + REACH_SECONDS
        if not lanes:  # the mat is turned to the next banker
            self.position = self.rng.getrandbits(32)
        self._lanes = lanes


def lane_of(placed: Placed) -> int | str:
    """A name means that the card lies before that person, off the mat."""
    return placed.place if placed.lane is None else placed.lane


def _neatly(card: SimCard, nth: int) -> LanePosition:
    rng = Random(card.picture)
    mark = min(nth, 2) + 0.8 * max(0, nth - 2) + rng.gauss(0, 0.07)
    return LanePosition(mark, rng.gauss(0, 4), math.radians(rng.gauss(0, 3)) + rng.choice((0, math.pi)))
