"""The table from outside: commands go in, and views come out."""

import logging
import random
from collections.abc import Callable
from typing import assert_never

from dealer.clock import Clock
from dealer.devices.buttons import Button
from dealer.names import find_name
from dealer.rules.ruleset import MOST_SEATS
from dealer.storage.journal import Journal
from dealer.storage.rows import Kind
from dealer.table.actions import AddNewcomer, ClaimField, RemoveNewcomer
from dealer.table.commands import (
    Choose,
    Command,
    Erase,
    Join,
    Key,
    Peek,
    Press,
    Select,
    ToggleMenu,
    Typed,
    Withdraw,
)
from dealer.table.dialogs.keypad import Keypad
from dealer.table.dialogs.prompt_board import PromptBoard
from dealer.table.dialogs.prompts import refusal_of_name
from dealer.table.loop.game_loop import GameLoop
from dealer.table.loop.next_step import Steps
from dealer.table.sources.card_source import CardSource
from dealer.table.sources.deal_words import chores_seat
from dealer.table.state import ExitAction, TableOptions, TableState
from dealer.table.views.peeking import Peeking
from dealer.table.views.ports import SeatPort, TablePort
from dealer.table.views.view import TableView
from dealer.table.views.view_builder import build_view
from dealer.text import Text, say

log = logging.getLogger(__name__)


class Table:
    """The whole table. Use it on the clock's loop; only a keypad's `edge` may come from another thread."""

    def __init__(
        self,
        clock: Clock,
        journal: Journal,
        kind: Kind,
        source: CardSource,
        options: TableOptions,
        rng: random.Random,
    ) -> None:
        self._clock, self._source = clock, source
        self._watchers: list[Callable[[TableView], None]] = []
        self._view: TableView | None = None
        self._publishing = False
        self._board = board = PromptBoard(
            clock,
            self._changed,
            lambda which: self._loop.open_shortcut(which),
            lambda: chores_seat(self.state),
        )
        self._peeking = Peeking(board)
        self._loop: GameLoop = GameLoop(
            journal, kind, source, options, board, Steps(clock, board, source, rng)
        )
        self.announce, self.forget_overruled_flags = board.announce, self._loop.forget_overruled_flags

    async def run(self) -> ExitAction:
        """Play until somebody quits from the menu."""
        return await self._loop.run()

    @property
    def state(self) -> TableState:
        """All that the table knows. That includes face-down cards, so no display may have it."""
        return self._loop.state

    @property
    def view(self) -> TableView:
        if not self._view:
            state, peeking = self.state, self._peeking
            private = peeking.shared_view(state)
            self._view = build_view(state, self._board, self._source, peeking.peeker(state), private)
        return self._view

    def watch(self, show: Callable[[TableView], None]) -> None:
        """Have `show` called with the view, now and after each change."""
        self._watchers.append(show)
        self._changed()

    def keypad(self) -> Keypad:
        """A keypad for one more set of five buttons."""
        return Keypad(self._clock, self._board, self._loop.toggle_menu)

    def port(self, set_button: Callable[[Button, bool], None] | None = None) -> TablePort:
        """A display's port. Its buttons get a keypad of their own, unless `set_button` works real ones."""
        return TablePort(lambda: self.view, self.watch, self.send, set_button or self.keypad().edge)

    def seat_port(self) -> SeatPort:
        """The port through which phones see and answer for their seats."""
        return SeatPort(
            lambda name: self._peeking.own_view(self.state, name),
            lambda name: self._peeking.hint(self.state, name),
            self._board.send,
            lambda name, field, has_counters: self._loop.request(ClaimField(name, field, has_counters)),
        )

    def send(self, command: Command) -> Text | None:
        """Take a command from a shared display. Returns why, if it is refused."""
        match command:
            case Press() | Select() | Choose() | Typed() | Key() | Erase():
                return self._board.send(command)
            case ToggleMenu():
                self._loop.toggle_menu()
            case Peek():
                self._peeking.hold(self.state, command)
                self._changed()
            case Join(name):
                return self._join(name)
            case Withdraw(name):
                self._loop.request(RemoveNewcomer(name))
            case _:
                assert_never(command)
        return None

    def _join(self, typed: str) -> Text | None:
        state = self.state
        queued = [request.name for request in self._loop.requests if isinstance(request, AddNewcomer)]
        taken = tuple(dict.fromkeys([*state.lineup.names, *state.preferences.newcomers, *queued]))
        if refusal := refusal_of_name(typed, taken):
            return refusal.why
        if bot := find_name(typed, state.bots):
            return say("refused.name_taken", name=bot)
        if len(taken) >= MOST_SEATS:
            return say("refused.full")
        self._loop.request(AddNewcomer(typed))
        return None

    def _changed(self) -> None:
        self._view = None
        if not self._publishing:
            self._publishing = True
            self._clock.loop.call_soon(self._publish)

    def _publish(self) -> None:
        self._publishing = False
        self._loop.before_showing()
        for show in self._watchers:
            try:
                show(self.view)
            except Exception:  # one broken display must not blank the others
                log.exception("a display failed")
