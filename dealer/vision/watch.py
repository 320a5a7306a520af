"""From a stream of frames to the cards that were shown, each once."""

from dataclasses import dataclass

from dealer.cards import Card
from dealer.vision.frame import Frame
from dealer.vision.voting import CardReader, Reading

HOLD = 0.4  # seconds for which a card must be shown
FRAMES = 3  # and in so many frames at least
GONE = 0.9  # seconds without any index, after which the same card is a new showing
_FLICKER = 0.2  # seconds unread that do not interrupt a showing
_STALE = 1.0  # seconds between frames that do


@dataclass
class _Showing:
    card: Card
    since: float
    last: float
    read: int = 0
    unread: int = 0
    with_suit: int = 0

    def counts(self) -> bool:
        return self.read >= max(FRAMES, self.unread) and self.last - self.since >= HOLD - 1e-6

    def agreed(self) -> Card:
        """A suit, too, must be seen more than once."""
        return self.card if self.with_suit >= 2 else Card(self.card.rank)


class Watcher:
    def __init__(self, reader: CardReader):
        self._reader = reader
        self._showing: _Showing | None = None
        self._counted: Card | None = None
        self._empty_since: float | None = None
        self.reading = Reading(None, 0.0)  # of the latest frame

    def see(self, frame: Frame, at: float) -> Card | None:
        """Take a frame from `at` seconds. Returns a card at the moment that it counts."""
        self.reading = self._reader.one(frame)
        self._note_absence(at)
        showing = self._follow(self.reading.card, at)
        if showing is None or not showing.counts():
            return None
        card, counted = showing.agreed(), self._counted
        if counted and _may_be(card, counted):
            self._counted = card if card.suit else counted
            return None
        self._counted = card
        return card

    def _note_absence(self, at: float) -> None:
        # A card that has only blurred still shows an index, and so has not gone.
        if self.reading.card or self.reading.confidence >= 0.5:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = at
        elif at - self._empty_since >= GONE:
            self._counted = None

    def _follow(self, card: Card | None, at: float) -> _Showing | None:
        showing = self._showing
        if showing and at - showing.last > (_STALE if card else _FLICKER):
            showing = self._showing = None
        if card is None:
            if showing:
                showing.unread += 1
            return None
        if showing is None or not _may_be(card, showing.card):
            showing = self._showing = _Showing(card, since=at, last=at)
        showing.last, showing.read = at, showing.read + 1
        if card.suit:
            showing.card, showing.with_suit = card, showing.with_suit + 1
        return showing


def _may_be(a: Card, b: Card) -> bool:
    return a.rank == b.rank and (a.suit == b.suit or None in (a.suit, b.suit))
