"""A stored game, read back one deal at a time."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import BankerChosen, Ended, Joined, Left, Opened, RoundEvent, ToppedUp, Voided
from dealer.rules.game import Game
from dealer.rules.round import Round
from dealer.rules.standings import Standings, standings_of
from dealer.storage.journal import StoredGame

State = Literal["finished", "unfinished", "voided"]


class Deal(NamedTuple):
    """A round, or the draw for the bank before it. One dealt again after a void has the same number."""

    number: int
    state: State
    mat: Round | BankDraw  # it knows the face-down cards: show it only through a view or `steps_of`
    events: list[RoundEvent]  # with all that was undone

    @property
    def finished_round(self) -> Round | None:
        return self.mat if isinstance(self.mat, Round) and self.state == "finished" else None


class SeatChange(NamedTuple):
    after: int  # rounds played
    what: Literal["joined", "left", "topped_up"]
    name: str


class PastGame:
    """Iterate over it once. `game` then stands where the journal ends."""

    def __init__(self, stored: StoredGame) -> None:
        self.stored = stored
        self.game = Game(stored.rules, stored.names)
        self._deal: Deal | None = None
        self._changes: list[SeatChange] = []

    def __iter__(self) -> Iterator[Deal | SeatChange]:
        """A settled round is given only when it can no longer be corrected, or the journal ends."""
        game = self.game
        for event in self.stored.events():
            game.apply(event)
            match event:
                case Opened():
                    yield from self._close("finished")
                    assert game.deal
                    self._deal = Deal(game.played + 1, "unfinished", game.deal, [])
                case Voided():
                    yield from self._close("voided")
                case Joined(name):
                    self._changes.append(SeatChange(game.played, "joined", name))
                case Left(name):
                    self._changes.append(SeatChange(game.played, "left", name))
                case ToppedUp(name):
                    self._changes.append(SeatChange(game.played, "topped_up", name))
                case _ if self._deal and not isinstance(event, Ended | BankerChosen):
                    self._deal.events.append(event)
        yield from self._close("unfinished" if game.need else "finished")

    def _close(self, state: State) -> Iterator[Deal | SeatChange]:
        deal, changes, self._deal, self._changes = self._deal, self._changes, None, []
        if deal:
            yield deal._replace(state=state)
        yield from changes

    def deals(self) -> Iterator[Deal]:
        return (item for item in self if isinstance(item, Deal))

    def read_through(self) -> None:
        for _ in self:
            pass

    @property
    def standings(self) -> Standings:
        return standings_of(self.game, self.stored.bots)
