"""Everything that differs from house to house. The field names are the keys of a house-rule file."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

FEWEST_SEATS, MOST_SEATS = 2, 9


class Name(NamedTuple):
    kana: str
    romaji: str


@dataclass(frozen=True, slots=True)
class Special:
    """A hand that beats every total."""

    name: Name
    cards: tuple[int, ...]  # ranks; empty with `alike` or `run`
    alike: int = 0  # this many cards of any one rank
    ordered: bool = False
    holder: Literal["banker", "field", "either"] = "either"
    rank: int = 1  # the higher beats the lower; between equals, totals decide
    pays: int = 1  # 0: where it would win, the stakes go back
    run: Literal["up", "down", "any"] | None = None  # three consecutive ranks, in this order of dealing

    @property
    def size(self) -> int:
        """How many cards make it."""
        return 3 if self.run else self.alike or len(self.cards)


@dataclass(frozen=True, slots=True)
class RuleSet:
    preset: str
    pack: int
    courts: tuple[int, int, int]  # what J, Q and K count
    fields: tuple[int, int]  # one for each player, but at least and at most these
    points: int
    banker_first: bool  # the opening deal starts with the banker's card
    betting: Literal["free", "in_turn"]
    min_bet: int
    limit: int
    limit_on: Literal["player", "table"]
    must_draw: frozenset[int]
    must_stand: frozenset[int]
    blind_draw: bool
    show_empty_fields: bool  # fields without bets are turned up at the banker's turn
    challenge: bool  # the banker is dealt two cards with the fields, shows both, and may challenge
    ties: Literal["banker", "push"]
    bank_passes: Literal["each_round", "never", "on_losing_all", "by_draw"] | int  # or after so many rounds
    laps: int  # each of these three ends the game; 0 is no such end
    rounds: int
    target: int
    total_names: tuple[Name, ...]
    specials: tuple[Special, ...]
    name: str = ""  # what the table calls these rules
    bet_step: int = 1  # bets are multiples of this
    first_banker: Literal["lowest", "highest", "nearest_nine", "chosen"] = "lowest"
    pair_may_draw: bool = False  # `must_stand` does not bind two cards of one rank

    @property
    def least_bet(self) -> int:
        """The first multiple of `bet_step` that reaches `min_bet`."""
        return self.min_bet + -self.min_bet % self.bet_step

    def fields_for(self, seats: int) -> int:
        least, most = self.fields
        return max(least, min(most, seats - 1))

    def count_of(self, rank: int) -> int:
        return rank % 10 if rank <= 10 else self.courts[rank - 11]

    def has_rank(self, rank: int) -> bool:
        return 1 <= rank <= self.pack // 4
