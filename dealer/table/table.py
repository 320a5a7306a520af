"""The table: the one loop that changes the game, and the door that displays use."""

import asyncio
import logging
import random
from collections.abc import Callable, Coroutine
from typing import Any

from dealer.clock import Clock
from dealer.errors import DealerError
from dealer.rules.events import Bet, Done, IllegalMove, Move, Showdown
from dealer.rules.needs import NeedBets
from dealer.rules.ruleset import MOST_SEATS
from dealer.rules.views import SeatView, seat_view
from dealer.shoe.pack_check import PackReport
from dealer.storage.journal import Journal, Kind
from dealer.strategy.coach import hint
from dealer.table.commands import AskToJoin, Choose, Command, OpenMenu, SeatGoesOn, SeatMove, Typed
from dealer.table.dealing import Dealing
from dealer.table.desk import Desk
from dealer.table.evening import Evening
from dealer.table.keypad import Keypad
from dealer.table.menu import Menu, Parting
from dealer.table.outlook import outlook
from dealer.table.prompts import Prompts
from dealer.table.questions import Question, Refused
from dealer.table.setup import Wishes, typed_name
from dealer.table.turns import Turn, asked_of, made_legal, refusal, usual_stake
from dealer.table.view import TableView
from dealer.text import Text, say

log = logging.getLogger(__name__)


class Table:
    """Use it on the clock's loop. Only a keypad's `edge` may be called from another thread."""

    def __init__(
        self, clock: Clock, journal: Journal, kind: Kind, dealing: Dealing, wishes: Wishes, rng: random.Random
    ) -> None:
        self._clock, self._wishes = clock, wishes
        self._watchers: list[Callable[[TableView], None]] = []
        self._view: TableView | None = None
        self._publishing = False
        self._pack: PackReport | None = None
        self._flow: asyncio.Task[None] | None = None
        self._overlay: asyncio.Task[None] | None = None
        self._parted: asyncio.Future[Parting] = clock.loop.create_future()
        self._prompts = Prompts(clock, self._changed, lambda: self._cover(self._menu.two_cards))
        self.desk = desk = Desk(clock, self._prompts, wishes.usual_language, wishes.usual_rules)
        desk.menu_closed.set()
        self._evening = Evening(desk, journal, kind, dealing, wishes, rng)
        parting: Parting = "shut_down" if wishes.can_shut_down else "quit"
        self._menu = Menu(desk, dealing, self._evening.setup, self, parting)

    async def run(self) -> Parting:
        self._flow = self._start(self._follow())
        try:
            return await self._parted
        finally:
            self._parted.cancel()
            if tasks := [task for task in (self._flow, self._overlay) if task and task.cancel()]:
                await asyncio.wait(tasks)

    # What displays use

    @property
    def view(self) -> TableView:
        if not self._view:
            self._view = outlook(self.desk, self._evening, self._pack, self._wishes.coach)
        return self._view

    def watch(self, show: Callable[[TableView], None]) -> None:
        self._watchers.append(show)
        self._changed()

    def keypad(self) -> Keypad:
        return Keypad(self._clock, self._prompts, self._toggle_menu)

    def send(self, command: Command) -> Text | None:
        """Returns why, if the command is refused."""
        match command:
            case Choose() | Typed():
                return self._prompts.send(command)
            case OpenMenu():
                self._toggle_menu()
                return None
            case SeatMove(turn, move):
                return self._from_seat(move.by, turn, move)
            case SeatGoesOn(turn, name):
                return self._from_seat(name, turn, Showdown())
            case AskToJoin(name):
                return self._welcome(name)

    def seat_view(self, name: str) -> SeatView | None:
        round_ = self.desk.round
        return seat_view(round_, name) if round_ and name in round_.points else None

    def turn_of(self, name: str) -> int | None:
        """None unless this seat may move now."""
        sitting = self.desk.sitting
        if not sitting or name in sitting.bots or not isinstance(need := sitting.game.need, Turn):
            return None
        return (
            sitting.turn_of(name) if name in (need.by if isinstance(need, NeedBets) else [need.by]) else None
        )

    def last_stake(self, name: str) -> int:
        return usual_stake(self.desk, name)

    def hint(self, name: str) -> tuple[Text, ...]:
        view = self.seat_view(name)
        return hint(view) if view and self._wishes.coach and self.turn_of(name) is not None else ()

    def peeker(self) -> str | None:
        """Whose cards a shared screen may show: the person who is asked, or the only one who is no bot."""
        people = [seat.name for seat in self.view.seats if not seat.bot]
        if self.view.prompt.who in people:
            return self.view.prompt.who
        return people[0] if len(people) == 1 else None

    def expects(self, name: str) -> bool:
        return name in self._evening.newcomers or any(seat.name == name for seat in self.view.seats)

    # What the menu uses

    def interrupt(self) -> None:
        """Start the current step again, once the menu has closed."""
        if self._flow and not self._parted.done():
            self._flow.cancel()
            self._flow = self._start(self._follow(after=self._flow))

    def show_result_again(self) -> None:
        self._evening.result_seen = False

    def show_pack(self, report: PackReport | None) -> None:
        if report and self._pack and report.read != self._pack.read:
            self.desk.accepted += 1
        self._pack = report
        self._changed()

    def part(self, how: Parting) -> None:
        self._prompts.alarm.tell(Question(kind="setup", text=say("goodbye")))
        if not self._parted.done():
            self._parted.set_result(how)

    async def _follow(self, after: asyncio.Task[None] | None = None) -> None:
        if after:
            await asyncio.wait([after])
            del after  # its traceback holds the one before it, and so on for the whole evening
        while True:
            await self.desk.menu_closed.wait()
            await self._evening.step()

    def _start(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._clock.loop.create_task(job)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()) and not self._parted.done():
            self._parted.set_exception(error)

    def _toggle_menu(self) -> None:
        if not self._overlay:
            self._cover(self._menu.open)
        elif not self._prompts.alarm.asked:
            self._overlay.cancel()

    def _cover(self, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Hold the game while `job` runs."""
        if self._overlay or self._prompts.alarm.asked:
            return
        self.desk.menu_closed.clear()
        self._overlay = self._start(job())
        self._overlay.add_done_callback(self._uncover)

    def _uncover(self, _: asyncio.Task[None]) -> None:
        self._overlay = None
        self._prompts.menu.clear()
        self.desk.menu_closed.set()

    def _from_seat(self, name: str, turn: int, move: Move | Showdown) -> Text | None:
        sitting, round_ = self.desk.sitting, self.desk.round
        if not sitting or not round_ or (due := self.turn_of(name)) is None or due != turn:
            return say("refused.stale")
        if self._overlay or self._prompts.alarm.asked:
            return say("refused.paused")
        assert isinstance(round_.need, Turn)
        asked = asked_of(round_.need)
        played = move if isinstance(move, Showdown) else made_legal(round_, move)
        try:
            sitting.record(played)
        except IllegalMove:
            return say("refused.move") if isinstance(move, Showdown) else refusal(round_, move)
        except DealerError:  # it waits for the disk, as a move at the buttons would
            self.interrupt()
            self._cover(lambda: self.desk.record(played))
            return None
        # Someone else's bet must not snatch the buttons from the person who is using them.
        need = round_.need
        if not (isinstance(move, Bet | Done) and isinstance(need, NeedBets) and name != asked == need.by[0]):
            self.interrupt()
        self._changed()
        return None

    def _welcome(self, typed: str) -> Text | None:
        try:
            name = typed_name(typed)
        except Refused as refused:
            return refused.why
        sitting, newcomers = self.desk.sitting, self._evening.newcomers
        if self.expects(name) or (sitting and name in sitting.bots):
            return say("refused.name_taken", name=name)
        if len(self.view.seats) + len(newcomers) >= MOST_SEATS:
            return say("refused.full")
        newcomers.append(name)
        if sitting and sitting.game.need:
            self._prompts.announce(say("notice.will_join", name=name))
        elif not self._prompts.alarm.asked:
            self.interrupt()
        self._changed()
        return None

    def _changed(self) -> None:
        self._view = None
        if not self._publishing:
            self._publishing = True
            self._clock.loop.call_soon(self._publish)

    def _publish(self) -> None:
        self._publishing = False
        for show in self._watchers:
            try:
                show(self.view)
            except Exception:  # one broken display must not blank the others
                log.exception("a display failed")
