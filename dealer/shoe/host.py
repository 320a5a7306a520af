"""How the shoe speaks to people and to the journal, without knowing either."""

from enum import Enum, auto
from typing import Protocol

from dealer.shoe.feed_events import FeedEvent


class Step(Enum):
    """None of these says why a card cannot be played: that could give away which card it is."""

    EMPTY_IT = auto()
    NOT_EMPTIED = auto()  # has the pack been shuffled all the same?
    LOAD = auto()
    STILL_EMPTY = auto()
    COMING = auto()
    TAKE = auto()
    TAKEN_ALREADY = auto()  # the beam is still broken long after
    BURN = auto()
    SET_ASIDE = auto()
    TAKE_BACK = auto()  # a card that has been taken turns out to be in doubt
    DID_IT_LEAVE = auto()
    BLOCKED = auto()
    NO_CARD = auto()
    JAM = auto()
    EMPTY = auto()
    FACE_UP = auto()
    TWICE = auto()
    NO_CAMERA = auto()  # no means: go on without it
    CHECK_LOAD = auto()
    CHECK_TAKE = auto()


class Host(Protocol):
    def tell(self, step: Step) -> None:
        """Show an instruction that needs no answer."""

    async def ask(self, step: Step, cause: str = "") -> bool:
        """True to go on, or for yes."""

    async def note(self, note: FeedEvent) -> None:
        """Returns once the note is stored."""

    async def doubt_last_card(self) -> None:
        """The last card dealt may have gone back into the shoe, not onto the mat."""
