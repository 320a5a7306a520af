"""Who pays whom."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dealer.rules.events import Bet
from dealer.rules.hands import Value, Winner


class Contest(NamedTuple):
    """One field against the banker, who held only two cards if the field was challenged."""

    field: Value
    banker: Value
    winner: Winner

    @property
    def multiplier(self) -> int:
        """What a point bet on the field gains, or loses if negative."""
        return {"field": self.field.pays, "banker": -self.banker.pays, "push": 0}[self.winner]


class Payment(NamedTuple):
    player: str
    field: int
    stake: int
    due: int  # to the player; negative when they lose
    paid: int  # less than was due only when the payer ran out


class Settlement(NamedTuple):
    contests: Mapping[int, Contest]
    payments: tuple[Payment, ...]
    points: Mapping[str, int]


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
