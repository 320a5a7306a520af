"""Round after round: the shuffle, the draw for the bank, and the next game when one ends."""

import asyncio
import contextlib
from collections.abc import Callable

from dealer.cards import pack_of
from dealer.devices.buttons import Button
from dealer.mat.geometry import Edge
from dealer.sim.people import menu
from dealer.sim.people.account import Account, DealtCard
from dealer.sim.people.gestures import Gestures
from dealer.sim.people.habits import Habit, habits_for_a_round
from dealer.sim.people.laying import Laying
from dealer.sim.people.mending import CardLost
from dealer.sim.people.party import Effort, Mind, Party
from dealer.sim.people.playing import Playing
from dealer.sim.people.screen import REACTION_SECONDS, round_key
from dealer.sim.people.waiting import Waiting
from dealer.table.dialogs.topics import PlayTopic, Stage


class People:
    def __init__(self, party: Party, judge: Callable[[], None]) -> None:
        """`judge` is called when people have finished with a round, before its account is closed."""
        self._party, self._screen, self._account, self._judge = party, party.screen, party.account, judge
        self._gestures, self._laying, self._waiting = Gestures(party), Laying(party), Waiting(party)

    async def play(self) -> None:
        """Plays until cancelled."""
        account = self._account
        await self._waiting.until(
            lambda: not self._screen.is_dark and self._screen.prompt.stage is not Stage.SETUP
        )
        if not account.is_open and self._party.state.mat:
            self._join_the_round_on_the_mat()
        while True:
            with contextlib.suppress(menu.RoundVoided):
                if not account.is_open:
                    await self._shuffle()
                await self._play_out()
            self._judge()
            account.is_open = False
            self._party.world.changed()

    async def _play_out(self) -> None:
        while not (self._account.is_void and not self._screen.view.hands):
            try:
                if self._account.is_void:
                    raise CardLost
                if self._account.is_for_the_bank:
                    return await self._draw_for_the_bank()
                if not self._party.leads:
                    await self._open()
                return await Playing(self._party, self._waiting).play()
            except CardLost:
                await self._waiting.until(lambda: not self._screen.is_dark)
                await menu.void(self._party)

    def _join_the_round_on_the_mat(self) -> None:
        """The cards of a round that nobody here saw dealt are taken to lie rightly."""
        view = self._screen.view
        if view.round.need if view.round else view.bank_draw and not view.banker:
            cards = [(placed.place, placed.cards[0]) for placed in self._party.state.mat]
            dealt = [DealtCard(place, card.tag, not card.face_up, card.face_up) for place, card in cards]
            self._account.begin(Account(is_open=True, is_for_the_bank=not view.round, cards=dealt))

    async def _shuffle(self) -> None:
        party, screen = self._party, self._screen
        await self._gestures.gather()
        await party.pause(0, 1)
        if party.by_hand:
            party.state.aside, party.state.floor = [], []
            party.world.load(party.rng.sample(pack_of(party.rules.pack), party.rules.pack))
        else:
            self._party.hands.gather()
        if party.leads and not screen.view.ending:
            runs_ahead = party.has(Habit.AHEAD)
            await self._waiting.until(
                lambda: screen.prompt.stage is Stage.SHUFFLE, at_most=0.01 if runs_ahead else 10
            )
        else:
            await self._go_on_to_the_shuffle()
        view = screen.view
        # A camera may have opened a round on stray cards. People deal into it, unless it has bets.
        is_the_last = view.round and (
            view.round.settlement
            or any(hand.bets if party.leads else hand.cards for hand in view.round.hands)
        )
        habits = habits_for_a_round(party.habits, party.is_watched, party.rng)
        draws = not view.banker and not (view.round and view.round.need)
        is_chosen = draws and party.leads and screen.prompt.layout and party.chance(0.5)
        if is_chosen:
            await screen.pick(party.rng.choice(screen.prompt.layout[1:]))
        after = round_key(view) if is_the_last else None
        self._account.begin(Account(True, draws and not is_chosen, after=after, habits=habits))
        party.effort, party.mind = Effort(), Mind()
        party.tabletop.bankers_edge = Edge.FAR if party.has(Habit.MAT_BACKWARDS) else Edge.NEAR
        outermost = party.fields[0], party.fields[-1]
        party.tabletop.beside_the_banker = outermost if party.has(Habit.SIDE_BY_SIDE) else ()
        party.world.changed()

    async def _go_on_to_the_shuffle(self) -> None:
        screen = self._screen
        while screen.is_dark or screen.prompt.stage is not Stage.SHUFFLE:
            await self._waiting.until(
                lambda: not screen.is_dark and screen.prompt.stage in (Stage.SHUFFLE, Stage.RESULT)
            )
            if screen.prompt.stage is Stage.RESULT:
                await asyncio.sleep(screen.prompt.guard - screen.age)
                await screen.press(Button.DEAL)
        await asyncio.sleep(REACTION_SECONDS)

    async def _open(self) -> None:
        """Tells a screen that leads that the pack is ready."""
        screen = self._screen
        while screen.is_dark or (screen.prompt.stage is Stage.SHUFFLE and not self._account.cards):
            if screen.is_dark or not self._party.by_hand:
                await self._waiting.until(
                    lambda: not screen.is_dark and screen.prompt.stage is not Stage.SHUFFLE
                )
            else:
                await asyncio.sleep(REACTION_SECONDS)
                await screen.press(Button.DEAL)

    async def _draw_for_the_bank(self) -> None:
        party, screen, account = self._party, self._screen, self._account
        await self._open()

        def is_due() -> bool:
            shown = sum(map(len, screen.view.hands.values()))
            return (
                party.by_hand and screen.prompt.topic is PlayTopic.SHOW_CARD and shown >= len(account.cards)
            )

        while not screen.view.banker:
            await self._waiting.until(lambda: screen.view.banker or is_due())
            await party.pause(0.3, 1.0)
            if is_due() and isinstance(name := screen.prompt.place, str):
                self._laying.lay_for_the_bank([party.state.hopper.pop(0)], name, party.is_watched)
        await party.pause(1, 3)
        await self._gestures.gather()
        await party.pause(2, 10)
