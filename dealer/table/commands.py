"""What a display may send to the table, besides button presses."""

from dataclasses import dataclass

from dealer.rules.events import Move


@dataclass(frozen=True, slots=True)
class Choose:
    """A touch on a choice. One that cannot be taken back is only selected, and waits for DEAL."""

    prompt: int
    value: str


@dataclass(frozen=True, slots=True)
class Typed:
    """A name to add, a rank (A, 2 … K) to key in, or a stake to set, as `Prompt.typing` says."""

    prompt: int
    text: str


@dataclass(frozen=True, slots=True)
class OpenMenu:
    pass


@dataclass(frozen=True, slots=True)
class SeatMove:
    """From a phone, which has confirmed it. `turn` is what `Table.turn_of` gave for the seat."""

    turn: int
    move: Move


@dataclass(frozen=True, slots=True)
class SeatGoesOn:
    """The banker's phone calls the showdown."""

    turn: int
    name: str


@dataclass(frozen=True, slots=True)
class AskToJoin:
    """A newcomer's phone. The seat is given when the round in play is over."""

    name: str


Command = Choose | Typed | OpenMenu | SeatMove | SeatGoesOn | AskToJoin
