"""Who pays whom."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dealer.rules.events import Bet
from dealer.rules.hands import Value, Winner
from dealer.rules.ruleset import Special


class Contest(NamedTuple):
    """One field against the banker, who held only two cards if the field was challenged."""

    field: Value
    banker: Value
    winner: Winner

    @property
    def multiplier(self) -> int:
        """What a point bet on the field gains, or loses if negative."""
        return {"field": self.field.pays, "banker": -self.banker.pays, "push": 0}[self.winner]

    @property
    def odds(self) -> int:
        """The winner is paid this many to 1; 0 when the stakes go back."""
        return abs(self.multiplier)

    @property
    def called_off_by(self) -> Special | None:
        """The special hand that pays nothing, if that is why the stakes go back."""
        higher = self.field if self.field.strength > self.banker.strength else self.banker
        return None if higher.pays else higher.special


class Payment(NamedTuple):
    player: str
    field: int
    stake: int
    due: int  # to the player; negative when they lose
    paid: int  # less than was due only when the payer ran out


class Shortfall(NamedTuple):
    """Someone ran out of points, and `payee` went short."""

    payer: str
    payee: str
    due: int
    paid: int


class Settlement(NamedTuple):
    contests: Mapping[int, Contest]
    payments: tuple[Payment, ...]
    points: Mapping[str, int]

    def shortfalls(self, banker: str) -> tuple[Shortfall, ...]:
        """One for each person who was paid less than another owed them, over all fields."""
        debts: dict[tuple[str, str], Shortfall] = {}
        for payment in self.payments:
            people = (banker, payment.player) if payment.due > 0 else (payment.player, banker)
            _, _, due, paid = debts.get(people, (*people, 0, 0))
            debts[people] = Shortfall(*people, due + abs(payment.due), paid + abs(payment.paid))
        return tuple(debt for debt in debts.values() if debt.paid < debt.due)


def settle(
    points: Mapping[str, int],
    banker: str,
    players: Sequence[str],
    bets: Sequence[Bet],
    contests: Mapping[int, Contest],
) -> Settlement:
    """The banker collects first, then pays `players` in their order. Nobody pays more than they hold."""
    stakes: dict[tuple[int, int], int] = {}
    for bet in bets:
        key = (players.index(bet.by), bet.field)
        stakes[key] = stakes.get(key, 0) + bet.points
    owed = [(contests[field].multiplier, seat, field, stake) for (seat, field), stake in stakes.items()]
    owed.sort(key=lambda debt: (debt[0] > 0, debt[1], debt[2]))

    held = dict(points)
    payments = []
    for multiplier, seat, field, stake in owed:
        player, due = players[seat], stake * multiplier
        paid = max(-held[player], min(due, held[banker]))
        held[player] += paid
        held[banker] -= paid
        payments.append(Payment(player, field, stake, due, paid))
    return Settlement(contests, tuple(payments), held)
