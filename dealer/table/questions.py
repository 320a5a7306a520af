"""The kinds of question, and what each of the five buttons does to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, Literal, TypeVar

from dealer.devices.buttons import Button
from dealer.table.view import Choice, Kind, Number
from dealer.text import Text, say

# A new question ignores DEAL for this long, so that a double press cannot answer it.
GUARD_SECONDS = 0.5
FOLLOW_UP_GUARD_SECONDS = 0.35

A = TypeVar("A")
_STEP = {Button.MINUS: -1, Button.PLUS: 1}


class Pending(Enum):
    """What a press gives when it is not the answer."""

    OPEN = auto()
    TWO_CARDS = auto()


class Refused(Exception):
    def __init__(self, why: Text) -> None:
        self.why = why


@dataclass(kw_only=True)
class Question(Generic[A]):
    """By itself an instruction, which no button answers."""

    kind: Kind
    text: Text
    note: Text | None = None
    who: str | None = None
    place: int | str | None = None
    guard: float = GUARD_SECONDS
    two_cards: bool = False  # NO reports a misfeed
    choices: Sequence[Choice] = ()
    cursor: int | None = None
    number: Number | None = None
    answered: bool = False
    typing: Literal["name", "rank", "number"] | None = None

    def buttons(self) -> dict[Button, Text]:
        labels = {button: say(f"button.{label}") for button, label in self._labels().items()}
        return ({Button.NO: say("button.two_cards")} if self.two_cards else {}) | labels

    def press(self, button: Button, stride: int = 1) -> A | Pending:
        if button in self._labels():
            return self._press(button, stride)
        return Pending.TWO_CARDS if self.two_cards and button is Button.NO else Pending.OPEN

    def choose(self, value: str) -> A | Pending:
        return Pending.OPEN

    def type(self, text: str) -> A | Pending:
        return Pending.OPEN

    def _labels(self) -> dict[Button, str]:
        return {}

    def _press(self, button: Button, stride: int) -> A | Pending:
        return Pending.OPEN

    def _point_at(self, value: str) -> bool:
        values = [choice.value for choice in self.choices]
        if value in values:
            self.cursor = values.index(value)
        return value in values

    def _move_cursor(self, button: Button) -> Pending:
        self.cursor = ((self.cursor or 0) + _STEP[button]) % len(self.choices)
        return Pending.OPEN


@dataclass(kw_only=True)
class Press(Question[Button]):
    """Answered by one of a few buttons."""

    labels: dict[Button, str] = field(default_factory=lambda: {Button.DEAL: "go_on"})

    def _labels(self) -> dict[Button, str]:
        return self.labels

    def _press(self, button: Button, stride: int) -> Button:
        return button


@dataclass(kw_only=True)
class Pick(Question[str | None]):
    """One of the choices, or None for back. With no cursor at first, DEAL alone picks nothing."""

    cursor: int | None = 0
    back: bool = False
    final: bool = False  # cannot be taken back, so a touch only selects
    from_typed: Callable[[str], str] | None = None  # may raise Refused

    def choose(self, value: str) -> str | Pending:
        return value if self._point_at(value) and not self.final else Pending.OPEN

    def type(self, text: str) -> str | Pending:
        if not self.from_typed:
            return Pending.OPEN
        return self.choose(self.from_typed(text)) if self.final else self.from_typed(text)

    def _labels(self) -> dict[Button, str]:
        labels = {Button.MINUS: "previous", Button.PLUS: "next"}
        if self.cursor is not None:
            labels[Button.DEAL] = "confirm" if self.final else "choose"
        return labels | ({Button.NO: "back"} if self.back else {})

    def _press(self, button: Button, stride: int) -> str | Pending | None:
        if button not in _STEP:
            return self.choices[self.cursor or 0].value if button is Button.DEAL else None
        if self.cursor is None and button is Button.PLUS:
            self.cursor = -1
        return self._move_cursor(button)


@dataclass(kw_only=True)
class Tick(Question[list[str] | None]):
    """Any of the choices, in the order ticked, or None for back."""

    cursor: int | None = 0
    back: bool = False
    ticked: list[str] = field(default_factory=list)
    from_typed: Callable[[str], Choice] | None = None  # may raise Refused
    summary: Callable[[list[str]], Text] | None = None

    def __post_init__(self) -> None:
        self.choices = [choice._replace(marked=choice.value in self.ticked) for choice in self.choices]
        if self.summary:
            self.note = self.summary(self.ticked)

    def choose(self, value: str) -> Pending:
        if self._point_at(value):
            (self.ticked.remove if value in self.ticked else self.ticked.append)(value)
            self.__post_init__()
        return Pending.OPEN

    def type(self, text: str) -> Pending:
        if not self.from_typed or (new := self.from_typed(text)).value in self.ticked:
            return Pending.OPEN
        if not self._point_at(new.value):
            self.choices = [new, *self.choices]
        return self.choose(new.value)

    def _labels(self) -> dict[Button, str]:
        labels = {Button.MINUS: "previous", Button.PLUS: "next", Button.YES: "mark", Button.DEAL: "confirm"}
        return labels | ({Button.NO: "back"} if self.back else {})

    def _press(self, button: Button, stride: int) -> list[str] | Pending | None:
        if button is Button.YES:
            return self.choose(self.choices[self.cursor or 0].value)
        if button in _STEP:
            return self._move_cursor(button)
        return self.ticked if button is Button.DEAL else None


@dataclass(kw_only=True)
class Stake(Question[int | None]):
    """A number, or None for back."""

    def type(self, text: str) -> Pending:
        assert self.number
        least, most, _ = self.number
        text = text.strip()
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise Refused(say("refused.bet", least=least, most=most))
        self.number = Number(least, most, int(text))
        return Pending.OPEN

    def _labels(self) -> dict[Button, str]:
        return {Button.MINUS: "less", Button.PLUS: "more", Button.NO: "back", Button.DEAL: "bet"}

    def _press(self, button: Button, stride: int) -> int | Pending | None:
        assert self.number
        least, most, value = self.number
        if button not in _STEP:
            return value if button is Button.DEAL else None
        stride = min(stride, max(1, most // 20))
        self.number = Number(least, most, max(least, min(most, value + _STEP[button] * stride)))
        return Pending.OPEN


@dataclass(kw_only=True)
class DrawOrStand(Question[bool]):
    """True to draw. Which was chosen is never shown: a forbidden answer would give the hand away."""

    choices: Sequence[Choice] = (Choice("draw", say("decide.draw")), Choice("stand", say("decide.stand")))
    _draw: bool | None = None

    def choose(self, value: str) -> Pending:
        if value in ("draw", "stand"):
            self._draw, self.answered = value == "draw", True
        return Pending.OPEN

    def _labels(self) -> dict[Button, str]:
        return {Button.YES: "draw", Button.NO: "stand"} | ({Button.DEAL: "confirm"} if self.answered else {})

    def _press(self, button: Button, stride: int) -> bool | Pending:
        if button is Button.DEAL:
            return bool(self._draw)
        if button is Button.NO and self._draw is False and self.two_cards:
            return Pending.TWO_CARDS
        return self.choose("draw" if button is Button.YES else "stand")


@dataclass(kw_only=True)
class Sure(Question[bool]):
    """Three different buttons in order, and any other backs out: more than a stray hand will press."""

    note: Text | None = field(default_factory=lambda: say("menu.sure.yes"))
    _left: list[Button] = field(default_factory=lambda: [Button.YES, Button.PLUS, Button.DEAL])

    def press(self, button: Button, stride: int = 1) -> bool | Pending:
        if button is not self._left[0]:
            return False
        if not (left := self._left[1:]):
            return True
        self._left, self.note = left, say(f"menu.sure.{left[0]}")
        return Pending.OPEN

    def _labels(self) -> dict[Button, str]:
        return {self._left[0]: "confirm", Button.NO: "back"}
