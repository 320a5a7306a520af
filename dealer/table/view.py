"""All that a display is given. Nothing here can hold a face-down card."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dealer.devices.buttons import Button
from dealer.rules.ruleset import RuleSet
from dealer.rules.standings import Seat, Standings
from dealer.rules.views import FaceDown, FaceUp, RoundView
from dealer.shoe.pack_check import PackReport
from dealer.text import Language, Text

Kind = Literal[
    "setup",
    "shuffle",
    "deal",
    "rank",
    "bet",
    "decide",
    "challenge",
    "showdown",
    "result",
    "standings",
    "trouble",
    "check",
    "help",
    "menu",
]


class Choice(NamedTuple):
    value: str
    label: Text
    marked: bool | None = None  # None where it is not a thing to tick


class Number(NamedTuple):
    least: int
    most: int
    value: int


@dataclass(frozen=True, slots=True)
class Prompt:
    """The one thing to do next. The id changes with the question, not with the cursor."""

    id: int
    kind: Kind
    text: Text
    note: Text | None
    who: str | None
    place: int | str | None  # the hand that it is about
    choices: tuple[Choice, ...]
    cursor: int | None
    number: Number | None
    # Draw or stand never has a cursor: a forbidden answer, shown, would give the hand away.
    answered: bool
    typing: Literal["name", "rank", "number"] | None  # what a keyboard may send
    buttons: Mapping[Button, Text]  # those that do something now
    overlay: bool  # part of the table menu, which phones are never shown


class Notice(NamedTuple):
    id: int
    text: Text


@dataclass(frozen=True, slots=True)
class TableView:
    language: Language
    rules: RuleSet
    prompt: Prompt
    seats: tuple[Seat, ...]
    banker: str | None
    round_number: int  # of the round on the mat; 0 before the first
    round: RoundView | None  # stays on the mat until the next is dealt
    bank_draw: Mapping[str, tuple[FaceUp | FaceDown, ...]] | None
    verdicts: Mapping[int, Text]  # after the showdown, who won each field with bets and why
    remarks: tuple[Text, ...]  # after the showdown: draw limits, and payments that fell short
    review: tuple[Text, ...]  # after the showdown, with a coach: how close each decision was
    standings: Standings | None
    pack: PackReport | None  # while a pack is being checked
    notices: tuple[Notice, ...]  # each is withdrawn after a few seconds
    accepted: int  # goes up when the webcam accepts a card, for a sound
    coach: bool
