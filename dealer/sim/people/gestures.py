"""What people's hands do to the cards on the mat. Each gesture takes time, and an arm comes with it."""

import asyncio
import contextlib
import math
from collections.abc import AsyncIterator, Sequence

from dealer.rules.hands import BANKER
from dealer.sim.people.habits import Habit
from dealer.sim.people.party import Party
from dealer.sim.state import LanePosition, Placed
from dealer.sim.tabletop import Reach

_MARKS = (0, 1, 2, 2.8, -0.8)  # in the order in which they are filled; the last two are in the margins
FILLS_THE_GAP = 0.4  # the chance that a card is laid on the mark of one that somebody is holding


class Gestures:
    def __init__(self, party: Party) -> None:
        self._party = party

    def pose_on(self, mark: float, with_care: bool = False) -> LanePosition:
        """How a card comes to lie that is meant for that mark."""
        rng, turned = self._party.rng, self._party.rng.choice((0, math.pi))
        if self._party.has(Habit.OFF_THE_MARK) and not with_care:
            return LanePosition(
                mark + rng.uniform(-0.33, 0.33), rng.uniform(-13, 13), turned + rng.uniform(-0.2, 0.2)
            )
        return LanePosition(mark + rng.gauss(0, 0.06), rng.gauss(0, 4), turned + rng.gauss(0, 0.05))

    def free_pose(self, lane: int) -> LanePosition:
        """How the next card that is laid in a lane comes to lie."""
        forgets = self._party.chance(FILLS_THE_GAP)
        there = [one for one in self._party.tabletop.placed_in(lane) if not (one.lifted and forgets)]
        return self.pose_on(_free_mark(there))

    @contextlib.asynccontextmanager
    async def touching(self, lane: int, by_the_banker: bool = False) -> AsyncIterator[Reach]:
        """An arm comes over a lane, changes it in the body, and goes."""
        party = self._party
        with party.tabletop.reaching(lane, by_the_banker or lane == BANKER) as reach:
            await party.pause(0.1, 0.3)
            yield reach
            party.world.changed()
            await party.pause(0.1, 0.35)
            await self.linger()

    async def linger(self) -> None:
        if self._party.has(Habit.LINGERING) and self._party.chance(0.25):
            await self._party.pause(0.5, 2.5)

    async def look_at(self, lane: int, placed: Placed) -> None:
        """A peek at a face-down card. Half of the time it goes back on top of the others."""
        party = self._party
        async with self.touching(lane) as reach:
            if party.has(Habit.OPEN_PEEKS) and not placed.lifted:
                placed.lifted, reach.card, reach.shows_face = True, placed.cards[0], True
                party.world.changed()
                await party.pause(0.5, 1.5)
                reach.card = None
                self._put_back(lane, placed)
            else:
                await party.pause(0.3, 1.0)

    async def pick_up(self, lane: int, placed: Placed) -> None:
        """The card stays in its player's hand, away from the mat."""
        async with self.touching(lane) as reach:
            placed.lifted, reach.card = True, placed.cards[0]
            reach.shows_face = self._party.has(Habit.OPEN_PEEKS)

    async def lay_face_down(self, lane: int, placed: Placed) -> None:
        """A card that was being held, or that lay face up by mistake."""
        async with self.touching(lane):
            self._put_back(lane, placed)
            for card in placed.cards:
                card.face_up = False

    def turn(self, lane: int, placed: Placed, on_top: bool = False) -> None:
        """Lays a card face up, for an arm that is there already."""
        self._put_back(lane, placed, on_top)
        for card in placed.cards:
            card.face_up = True
            if dealt := self._party.account.find(card.tag):
                dealt.is_secret, dealt.is_known = False, True
        self._party.world.changed()

    async def turn_up(self, lane: int, cards: Sequence[Placed], on_top: bool = False) -> None:
        """One by one, and often with the arm gone between two of them."""
        party, left = self._party, [one for one in cards if one.lifted or not one.cards[0].face_up]
        while left:
            async with self.touching(lane):
                self.turn(lane, left.pop(0), on_top)
                while left and party.chance(0.5):
                    await party.pause(0.2, 0.5)
                    self.turn(lane, left.pop(0), on_top)
            if left:
                await party.pause(0.2, 1.2)

    async def lay_afresh(self, lane: int) -> None:
        """The whole hand is picked up, and laid out face up in any order, from either end of the lane."""
        party, cards = self._party, self._party.tabletop.placed_in(lane)
        async with self.touching(lane):
            for placed in cards:
                placed.lifted = True
        await party.pause(0, 1.0)
        party.rng.shuffle(cards)
        marks = sorted(_MARKS[: len(cards)], reverse=party.chance(0.5))
        for placed, mark in zip(cards, marks, strict=False):
            placed.pose = LanePosition(mark)
        await self.turn_up(lane, cards, on_top=True)

    async def straighten(self, lane: int) -> None:
        """Puts the cards of a lane neatly on their marks, in the order in which they lie."""
        async with self.touching(lane):
            cards = sorted(self._party.tabletop.placed_in(lane), key=_mark_of)
            for placed, mark in zip(cards, _MARKS, strict=False):
                placed.pose = self.pose_on(mark, with_care=True)
                self._put_on_top(placed)

    async def sweep(self, lane: int) -> None:
        state = self._party.state
        if cards := self._party.tabletop.placed_in(lane):
            async with self.touching(lane, by_the_banker=True):
                state.aside += [card for placed in cards for card in placed.cards]
                state.mat = [placed for placed in state.mat if not any(placed is one for one in cards)]
        self._party.account.swept.add(lane)

    async def gather(self) -> None:
        """Clears the whole mat."""
        party = self._party
        lanes = [lane for lane in party.tabletop.lanes() if party.tabletop.placed_in(lane)]
        if lanes and party.has(Habit.PILING) and not party.account.is_for_the_bank:
            await self._pile_up(party.rng.sample(lanes, len(lanes)))
        if party.chance(0.5):
            await asyncio.gather(*map(self.sweep, lanes))
        for lane in party.rng.sample(lanes, len(lanes)):
            await self.sweep(lane)
        party.state.aside += party.state.cards_on_mat()
        party.state.mat = []
        party.world.changed()

    async def _pile_up(self, lanes: Sequence[int]) -> None:
        """Moves each hand onto one lane, where only the top card of the pile shows."""
        party, pile = (
            self._party,
            Placed(lanes[0], [], self.pose_on(self._party.rng.uniform(1, 2)), stuck=True),
        )
        for lane in lanes[party.chance(0.5) :]:  # half of the time it is put on a hand that is still there
            if cards := [card for placed in party.tabletop.placed_in(lane) for card in placed.cards]:
                with party.tabletop.reaching(lanes[0], is_the_bankers=True):
                    await self.sweep(lane)
                    party.state.aside = party.state.aside[: -len(cards)]
                    party.state.mat += [] if pile.cards else [pile]
                    pile.cards[:0] = cards
                    party.world.changed()
                await party.pause(0, 0.5)
        await party.pause(0.3, 2)

    def _put_back(self, lane: int, placed: Placed, on_top: bool = False) -> None:
        """Unless it must go `on_top`, half of the time a card is slid back under those that covered it."""
        others = [one for one in self._party.tabletop.placed_in(lane) if one is not placed and not one.lifted]
        mark = min(_MARKS, key=lambda one: abs(one - _mark_of(placed)))
        if placed.lifted and any(abs(_mark_of(other) - mark) < 0.5 for other in others):
            mark = _free_mark(others)
        placed.lifted, placed.pose = False, self.pose_on(mark)
        if on_top or self._party.chance(0.5):
            self._put_on_top(placed)

    def _put_on_top(self, placed: Placed) -> None:
        self._party.state.mat.sort(key=lambda one: one is placed)


def _mark_of(placed: Placed) -> float:
    return placed.pose.mark if placed.pose else 0.0


def _free_mark(there: Sequence[Placed]) -> float:
    return next((mark for mark in _MARKS if all(abs(_mark_of(one) - mark) >= 0.5 for one in there)), 3.2)
