"""A game together with its journal: nothing happens in one that is not stored in the other."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dealer.errors import DealerError
from dealer.rules.events import Bet, Done
from dealer.rules.game import Game
from dealer.rules.ruleset import RuleSet
from dealer.shoe.feed_events import FeedEvent
from dealer.storage.entries import Entry
from dealer.storage.journal import Journal, StoredGame
from dealer.strategy.bots import Style

_STEPS_A_GAME = 10**7


class Lineup(NamedTuple):
    names: Sequence[str]
    bots: Mapping[str, Style]


class JournaledGame:
    def __init__(
        self, journal: Journal, number: int, rules: RuleSet, lineup: Lineup, entries: Iterable[Entry] = ()
    ) -> None:
        self._journal, self.number, self._rules, self._lineup = journal, number, rules, lineup
        self.bots = lineup.bots
        self.entries = list(entries)
        self._fold()

    @classmethod
    def of(cls, journal: Journal, stored: StoredGame) -> "JournaledGame":
        return cls(journal, stored.id, stored.rules, Lineup(stored.names, stored.bots), stored.entries())

    @property
    def lineup(self) -> Lineup:
        seats = self.game.seats
        return Lineup(seats, {name: style for name, style in self.bots.items() if name in seats})

    def record(self, entry: Entry) -> None:
        """Raises IllegalMove, CannotSave or Damaged, and then nothing has changed."""
        if not isinstance(entry, FeedEvent):
            self.game.apply(entry)
        try:
            self._journal.append(self.number, len(self.entries), entry)
        except DealerError:
            self._fold()
            raise
        self.entries.append(entry)

    def last_bet(self, name: str) -> Bet | None:
        return next((e for e in reversed(self.entries) if isinstance(e, Bet) and e.by == name), None)

    def turn_of(self, name: str) -> int:
        """Changes whenever this seat's question may have. Other people's bets do not count."""
        step = len(self.entries)
        while step and isinstance(entry := self.entries[step - 1], Bet | Done) and entry.by != name:
            step -= 1
        return self.number * _STEPS_A_GAME + step

    def _fold(self) -> None:
        self.game = Game(self._rules, self._lineup.names)
        for entry in self.entries:
            if not isinstance(entry, FeedEvent):
                self.game.apply(entry)
