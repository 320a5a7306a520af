"""A game: who sits where, who holds the bank, and when it is over."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dealer.errors import DealerError
from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import Ended, Event, IllegalMove, Joined, Left, Opened, ToppedUp, Voided
from dealer.rules.needs import Need
from dealer.rules.round import Round
from dealer.rules.ruleset import FEWEST_SEATS, MOST_SEATS, RuleSet

Ending = Literal["agreement", "one_holds_all", "laps", "rounds", "target"]


class Bank(NamedTuple):
    holder: str | None  # None: it is to be drawn for
    laps: int = 0


def check_seats(names: Sequence[str]) -> None:
    if not FEWEST_SEATS <= len(names) <= MOST_SEATS:
        raise DealerError(f"a game needs {FEWEST_SEATS} to {MOST_SEATS} people, not {len(names)}")


class Game:
    """A settled round stays open to correction, so it is booked only when the next one opens."""

    def __init__(self, rules: RuleSet, names: Sequence[str]) -> None:
        check_seats(names)
        self.rules = rules
        self.deal: Round | BankDraw | None = None  # what lies on the mat
        self.given = dict.fromkeys(names, rules.points)  # to all who ever sat, in seat order
        self._held = dict(self.given)
        self._away: set[str] = set()
        self._chart = [dict(self._held)]
        self._bank = Bank(None)
        self._first_banker = ""
        self._agreed = False

    @property
    def seats(self) -> list[str]:
        return [name for name in self._held if name not in self._away]

    @property
    def round(self) -> Round | None:
        return self.deal if isinstance(self.deal, Round) else None

    @property
    def need(self) -> Need | None:
        """None between rounds."""
        return self.deal.need if self.deal else None

    @property
    def points(self) -> dict[str, int]:
        """Also of those who have left."""
        points = dict(self._held)
        if round_ := self.round:
            for name, after in round_.points_after.items():
                points[name] += after - round_.points[name]
        return points

    @property
    def played(self) -> int:
        return len(self._chart) - 1 + bool(self.round and self.round.settlement)

    @property
    def chart(self) -> list[dict[str, int]]:
        """Everyone's points at the start and after each round."""
        return [*self._chart[: self.played], self.points]

    @property
    def bank(self) -> Bank:
        """During a round its own; between rounds, that of the next."""
        if self.need:
            return self._bank
        bank = self._bank._replace(holder=self.deal.winner) if isinstance(self.deal, BankDraw) else self._bank
        if self.round and self.rules.bank_passes == "by_draw":
            return Bank(None, self.played // len(self.seats))
        if bank.holder and (self._passes() or bank.holder not in self._solvent()):
            return self._passed(bank.holder, bank.laps)
        return bank

    @property
    def ending(self) -> Ending | None:
        rules = self.rules
        if self._agreed:
            return "agreement"
        if self.need:
            return None
        if len(self._solvent()) < 2:
            return "one_holds_all"
        if rules.target and max(self.points[name] for name in self.seats) >= rules.target:
            return "target"
        if rules.rounds and self.played >= rules.rounds:
            return "rounds"
        return "laps" if rules.laps and self.bank.laps >= rules.laps else None

    def _solvent(self) -> list[str]:
        """Those who could make or cover a bet. With anyone else as banker, no round could be played."""
        points = self.points
        return [name for name in self.seats if points[name] >= self.rules.min_bet]

    def _passes(self) -> bool:
        if not (self.round and self.round.settlement):
            return False
        if self.rules.bank_passes == "on_losing_all":
            return {contest.winner for contest in self.round.settlement.contests.values()} == {"field"}
        return self.rules.bank_passes == "each_round"

    def _passed(self, holder: str, laps: int) -> Bank:
        names, solvent = list(self._held), self._solvent()
        after = names.index(holder) + 1
        for name in names[after:] + names[:after]:
            laps += name == self._first_banker
            if name in solvent:
                return Bank(name, laps)
        return Bank(holder, laps)

    def apply(self, event: Event) -> None:
        if self._agreed:
            raise IllegalMove("the game is over")
        match event:
            case Voided():
                if not self.deal:
                    raise IllegalMove("there is no round to void")
                self.deal = None
            case Opened() | Joined() | Left() | ToppedUp() | Ended():
                if self.need:
                    raise IllegalMove("that must wait until the round is over")
                self._between_rounds(event)
            case _:
                if not self.deal:
                    raise IllegalMove("no round has been dealt")
                self.deal.apply(event)

    def _between_rounds(self, event: Opened | Joined | Left | ToppedUp | Ended) -> None:
        match event:
            case Opened():
                self._open()
            case Ended():
                self._agreed = True
            case Joined(name):
                if name in self.seats or len(self.seats) == MOST_SEATS:
                    raise IllegalMove(f"{name} has a seat already, or all {MOST_SEATS} are taken")
                self._away.discard(name)
                self._held.setdefault(name, self.rules.points)
                self.given.setdefault(name, self.rules.points)
            case Left(name) if name in self.seats:
                if len(self.seats) == FEWEST_SEATS:
                    raise IllegalMove(f"a game needs {FEWEST_SEATS} people")
                self._away.add(name)
            case ToppedUp(name) if name in self.seats:
                self._held[name] += self.rules.points
                self.given[name] += self.rules.points
            case _:
                raise IllegalMove(f"{event.name} has no seat")

    def _open(self) -> None:
        if self.ending:
            raise IllegalMove("the game is over")
        self._bank, self._held = self.bank, self.points
        if self.round:
            self._chart.append(dict(self._held))
        self.deal = None
        if banker := self._bank.holder:
            self._first_banker = self._first_banker or banker
            self.deal = Round(self.rules, {name: self._held[name] for name in self.seats}, banker)
        else:
            self.deal = BankDraw(self.rules, self._solvent())
