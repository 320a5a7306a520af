"""All that one picture of the terminal is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from dealer.cards import Card
from dealer.table.view import TableView
from dealer.text import Text
from dealer.vision.frame import Frame


class Peek(NamedTuple):
    cards: Mapping[int, Card]
    hint: tuple[Text, ...]


@dataclass(frozen=True)
class Scene:
    view: TableView
    peeker: str | None = None
    peek: Peek | None = None
    typed: str | None = None  # None unless something is being typed
    refusal: Text | None = None
    help_open: bool = False
    page: int = 0
    picture: Frame | None = field(default=None, compare=False)
