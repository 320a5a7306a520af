"""What a screen or terminal is plugged into."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from dealer.cards import Card
from dealer.devices.buttons import Button
from dealer.table.table import Table
from dealer.vision.frame import Frame


class MachineState(NamedTuple):
    cards: int  # in the hopper
    servo: Literal["stopped", "forward", "reverse"]
    beam_broken: bool
    held: frozenset[Button]
    lcd: tuple[str, ...]
    last_read: Card | None  # the last card dealt face up


class Workings(Protocol):
    """The simulated machine, for a drawer beside the table."""

    def state(self) -> MachineState: ...

    def picture(self) -> Frame | None:
        """What the camera saw of `last_read`."""

    def watch(self, changed: Callable[[], None]) -> None: ...


@dataclass(frozen=True)
class Station:
    table: Table
    press: Callable[[Button, bool], None]  # a button goes down (True) or up
    peeking: bool = False  # there are no real cards, so a held key shows a seat its own
    workings: Workings | None = None
    webcam: Callable[[], Frame | None] | None = None  # the live picture to aim by, when dealing by hand
