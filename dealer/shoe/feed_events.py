"""What the shoe has stored in the journal, so that it can pick up after a power cut."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from dealer.cards import Card
from dealer.rules.events import Dealt, Opened, Retracted


@dataclass(frozen=True, slots=True)
class Feeding:
    """Stored before the servo moves: this card is on its way out."""

    card: Card | None  # None when the camera is dead, or the card is to be set aside
    aside: bool = False


@dataclass(frozen=True, slots=True)
class SetAside:
    """The card that was to be set aside has been taken from the slot."""


FeedEvent = Feeding | SetAside

NEXT_GOES_ASIDE = Feeding(None, aside=True)


class Unfinished(NamedTuple):
    """What the shoe was in the middle of when the journal ends."""

    feeding: Feeding | None = None
    stray: bool = False  # a card that was to be set aside may lie on the mat
    just_loaded: bool = False
    last_dealt: Card | None = None


def unfinished(newest_first: Iterable[object]) -> Unfinished:
    """Read a game's entries back to the last card whose fate is known."""
    feeding, stray = None, False
    for entry in newest_first:
        match entry:
            case Feeding():
                feeding, stray = feeding or entry, stray or entry.aside
            case Retracted():
                stray = True
            case Opened():
                return Unfinished(feeding or NEXT_GOES_ASIDE, stray, just_loaded=True)
            case Dealt(card):
                return Unfinished(feeding, stray, last_dealt=None if stray else card)
            case SetAside():
                break
    return Unfinished(feeding, stray)
