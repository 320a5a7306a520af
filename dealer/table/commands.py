"""All that buttons, keys and phones can say to the table."""

from dataclasses import dataclass

from dealer.devices.buttons import Button


@dataclass(frozen=True, slots=True)
class Press:
    """One of the five buttons, at the prompt with this id."""

    prompt: int
    button: Button


@dataclass(frozen=True, slots=True)
class Choose:
    """A touch on an option. One that cannot be taken back is only selected, unless `confirm` is set."""

    prompt: int
    option: str
    confirm: bool = False


@dataclass(frozen=True, slots=True)
class Typed:
    """A name, a rank (A, 2 … K) or a whole stake, as the prompt's `typing` says."""

    prompt: int
    text: str


@dataclass(frozen=True, slots=True)
class ToggleMenu:
    pass


@dataclass(frozen=True, slots=True)
class Peek:
    """While it is held, the view carries the private cards of `TableView.peeker`."""

    held: bool


@dataclass(frozen=True, slots=True)
class Join:
    """A newcomer, who is seated when the round in play is over."""

    name: str


@dataclass(frozen=True, slots=True)
class Withdraw:
    """Takes back a Join. It does nothing once that person has played."""

    name: str


Input = Press | Choose | Typed
Command = Input | ToggleMenu | Peek | Join | Withdraw
