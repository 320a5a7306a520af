"""The question on show, and the presses that answer it."""

import asyncio
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from dealer.clock import Clock
from dealer.devices.buttons import Button
from dealer.table.commands import Choose, Typed
from dealer.table.questions import Pending, Question, Refused
from dealer.table.view import Notice, Number, Prompt
from dealer.text import Text, say

A = TypeVar("A")

NOTICE_SECONDS = 7.0
MOST_NOTICES = 3
DRUMMING_SECONDS = 0.2  # a button that comes again this soon is drummed, or its key repeats


@dataclass
class _Asked:
    id: int
    question: Question[Any]
    answer: asyncio.Future[Any] | None


class Layer:
    """A place for one question at a time. It stays on show until the next, so that nothing flickers."""

    def __init__(self, prompts: "Prompts") -> None:
        self._prompts = prompts
        self.asked: _Asked | None = None

    def tell(self, question: Question[Any]) -> None:
        if not (self.asked and self.asked.answer is None and self.asked.question == question):
            self._show(question, None)

    async def ask(self, question: Question[A]) -> A:
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._show(question, answer)
        return await answer

    def clear(self) -> None:
        self.asked = None
        self._prompts.turned_over()

    def _show(self, question: Question[Any], answer: asyncio.Future[Any] | None) -> None:
        self.asked = _Asked(next(self._prompts.ids), question, answer)
        self._prompts.turned_over()


class Prompts:
    """The menu covers the game, and an alarm covers both."""

    def __init__(self, clock: Clock, changed: Callable[[], None], two_cards: Callable[[], None]) -> None:
        self._clock, self.changed, self._two_cards = clock, changed, two_cards
        self.ids = itertools.count(1)
        self.game, self.menu, self.alarm = Layer(self), Layer(self), Layer(self)
        self.notices: tuple[Notice, ...] = ()
        self._pressed_at = dict.fromkeys(Button, -1.0)
        self._answered_by: Button | Choose | None = None
        self._guarded_until = 0.0
        self._before_step: tuple[_Asked, int | None, Number | None] | None = None
        self._on_show: _Asked | None = None
        self.game.tell(Question(kind="setup", text=say("setup.start")))

    @property
    def _top(self) -> _Asked:
        asked = self.alarm.asked or self.menu.asked or self.game.asked
        assert asked
        return asked

    def turned_over(self) -> None:
        if self._top is not self._on_show:
            self._on_show = self._top
            self._guarded_until = self._clock.now() + self._top.question.guard
            self.changed()

    def current(self) -> Prompt:
        asked = self._top
        question = asked.question
        return Prompt(
            id=asked.id,
            kind=question.kind,
            text=question.text,
            note=question.note,
            who=question.who,
            place=question.place,
            choices=tuple(question.choices),
            cursor=question.cursor,
            number=question.number,
            answered=question.answered,
            typing=question.typing,
            buttons=question.buttons(),
            overlay=asked is self.menu.asked,
        )

    def press(self, button: Button, stride: int = 1) -> None:
        asked, now = self._top, self._clock.now()
        if button in (Button.MINUS, Button.PLUS):
            self._before_step = (asked, asked.question.cursor, asked.question.number)
        else:
            drummed, self._pressed_at[button] = now - self._pressed_at[button] < DRUMMING_SECONDS, now
            if drummed or (now < self._guarded_until and button in (Button.DEAL, self._answered_by)):
                return
        if button in asked.question.buttons():
            self._guarded_until = now  # another button came first, so a DEAL after it is meant
        self._settle(asked, lambda: asked.question.press(button, stride), button)

    def take_step_back(self) -> None:
        """The last − or + turns out to have been half of the menu's chord."""
        if self._before_step:
            asked, cursor, number = self._before_step
            asked.question.cursor, asked.question.number = cursor, number

    def send(self, command: Choose | Typed) -> Text | None:
        asked = self._top
        if command.prompt != asked.id:
            return say("refused.stale")
        question = asked.question
        try:
            if isinstance(command, Choose):
                if self._is_double_tap(command):
                    return None
                self._settle(asked, lambda: question.choose(command.value), command)
            else:
                self._settle(asked, lambda: question.type(command.text))
        except Refused as refusal:
            return refusal.why
        if self._top is asked:
            self._guarded_until = self._clock.now()
        return None

    def _is_double_tap(self, tap: Choose) -> bool:
        """Its second half lands on the same choice of the next question."""
        last = self._answered_by
        return (
            isinstance(last, Choose) and last.value == tap.value and self._clock.now() < self._guarded_until
        )

    def _settle(self, asked: _Asked, act: Callable[[], object], by: Button | Choose | None = None) -> None:
        if asked.answer and asked.answer.done():
            return
        outcome = act()
        if outcome is Pending.OPEN:
            self.changed()
            return
        self._answered_by = by
        if outcome is Pending.TWO_CARDS:
            self._two_cards()
        elif asked.answer:
            asked.answer.set_result(outcome)

    def announce(self, text: Text, seconds: float | None = NOTICE_SECONDS) -> Notice:
        notice = Notice(next(self.ids), text)
        self.notices = (*(old for old in self.notices if old.text != text), notice)[-MOST_NOTICES:]
        if seconds:
            self._clock.loop.call_later(seconds, self.withdraw, notice)
        self.changed()
        return notice

    def withdraw(self, notice: Notice) -> None:
        self.notices = tuple(other for other in self.notices if other is not notice)
        self.changed()
