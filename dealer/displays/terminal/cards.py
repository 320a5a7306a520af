"""Cards, drawn in characters."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from dealer.cards import RANKS, Card
from dealer.displays.terminal import look
from dealer.displays.terminal.lines import Line

PIPS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", None: ""}
CORNER = 3  # the columns of a card that show when the next lies on it


class Blank(Enum):
    DOWN = auto()
    UNREAD = auto()  # face up, and its rank not yet known
    COMING = auto()  # where the next card goes


class Peeked(NamedTuple):
    card: Card


Face = Card | Peeked | Blank


class Size(NamedTuple):
    width: int
    height: int


def card_name(card: Card) -> str:
    return RANKS[card.rank - 1] + PIPS[card.suit]


def _ink(card: Card) -> str:
    return look.RED_CARD if card.suit in ("H", "D") else look.BLACK_CARD


def chip(face: Face) -> Line:
    """A card in one line of five columns."""
    match face:
        case Card():
            return Line(f"[{card_name(face):>3}]", _ink(face))
        case Peeked(card):
            return Line(f"({card_name(card):>3})", look.CHOSEN)
        case Blank.DOWN:
            return Line("[░░░]", look.CARD_BACK)
        case Blank.UNREAD:
            return Line("[ ? ]", look.BLACK_CARD)
    return Line("[ ▼ ]", look.GOLD)


def fan(faces: Sequence[Face], size: Size, step: int) -> list[Line]:
    """Each card lies `step` columns on from the last."""
    rows = [Line() for _ in range(size.height)]
    for nth, face in enumerate(faces, start=1):
        for row, drawn in zip(rows, _drawn(face, size), strict=True):
            row.append(drawn if nth == len(faces) else Line.assemble(drawn, " ")[:step])
    return rows


def _drawn(face: Face, size: Size) -> list[Line]:
    width, height = size.width - 2, size.height - 2
    match face:
        case Card():
            return _framed(_front(face, width, height), _ink(face), look.CARD_EDGE)
        case Peeked(card):
            return _framed(_front(card, width, height), _ink(card), look.PEEKED_EDGE, "╔═╗║╚╝")
        case Blank.DOWN:
            return _framed(["░" * width] * height, look.CARD_BACK, look.CARD_BACK)
        case Blank.UNREAD:
            return _framed(["?".ljust(width)] + [" " * width] * (height - 1), look.BLACK_CARD, look.CARD_EDGE)
    inside = [("▼" if row == (height - 1) // 2 else "").center(width) for row in range(height)]
    return _framed(inside, look.GOLD, look.GOLD, "╭╌╮╎╰╯")


def _front(card: Card, width: int, height: int) -> list[str]:
    rank, pip = RANKS[card.rank - 1], PIPS[card.suit]
    rows = [rank.ljust(width), pip.ljust(width), *[" " * width] * (height - 2)]
    if height > 2:
        rows[-1] = rank.rjust(width)
    if height > 3:
        rows[-2] = pip.rjust(width)
    return rows


def _framed(inside: list[str], ink: str, edge: str, frame: str = "╭─╮│╰╯") -> list[Line]:
    top_left, across, top_right, side, bottom_left, bottom_right = tuple(frame)
    bar = across * len(inside[0])
    return [
        Line.assemble((top_left + bar + top_right, edge)),
        *(Line.assemble((side, edge), (row, ink), (side, edge)) for row in inside),
        Line.assemble((bottom_left + bar + bottom_right, edge)),
    ]
