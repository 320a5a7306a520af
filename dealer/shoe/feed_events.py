"""What the shoe writes in the journal, so that it can pick up after a power cut."""

from collections.abc import Iterable
from dataclasses import dataclass

from dealer.cards import Card
from dealer.rules.events import Dealt, Opened


@dataclass(frozen=True, slots=True)
class Feeding:
    """Written before the servo moves: this card is on its way out."""

    card: Card | None  # None when the camera is dead, or the card is to be set aside
    aside: bool = False


@dataclass(frozen=True, slots=True)
class SetAside:
    pass


FeedEvent = Feeding | SetAside

NEXT_GOES_ASIDE = Feeding(None, aside=True)


def on_its_way(newest_first: Iterable[object]) -> Feeding | None:
    """What the shoe was in the middle of when the journal ends."""
    for entry in newest_first:
        match entry:
            case Feeding():
                return entry
            case Opened():
                return NEXT_GOES_ASIDE
            case SetAside() | Dealt():
                return None
    return None
