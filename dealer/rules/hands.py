"""What a hand is worth, and which of two wins."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dealer.rules.ruleset import Name, RuleSet, Special

BANKER = 0  # the banker's place; fields are numbered from 1

Winner = Literal["field", "banker", "push"]


class Value(NamedTuple):
    total: int
    special: Special | None

    @property
    def strength(self) -> tuple[int, int]:
        return (self.special.rank if self.special else 0, self.total)

    @property
    def pays(self) -> int:
        return self.special.pays if self.special else 1

    def name(self, rules: RuleSet) -> Name:
        return self.special.name if self.special else rules.total_names[self.total]


def value_of(rules: RuleSet, ranks: Sequence[int], place: int) -> Value:
    barred = "field" if place == BANKER else "banker"
    best = None
    for special in rules.specials:
        if special.holder != barred and _is(special, ranks) and (best is None or special.rank > best.rank):
            best = special
    return Value(sum(map(rules.count_of, ranks)) % 10, best)


def _is(special: Special, ranks: Sequence[int]) -> bool:
    if special.alike:
        return len(ranks) == special.alike == ranks.count(ranks[0])
    if len(ranks) != len(special.cards):
        return False
    return tuple(ranks) == special.cards if special.ordered else sorted(ranks) == sorted(special.cards)


def forced_draw(rules: RuleSet, ranks: Sequence[int], place: int) -> bool | None:
    """True if two cards must draw, False if they must stand, None if the holder may choose."""
    total, special = value_of(rules, ranks, place)
    if (special and place == BANKER) or total in rules.must_stand:
        return False
    # A field may always keep a special hand, whatever it totals.
    return True if total in rules.must_draw and not special else None


def winner_of(rules: RuleSet, field: Value, banker: Value) -> Winner:
    ours, theirs = field.strength, banker.strength
    if ours == theirs:
        return rules.ties
    return "field" if ours > theirs else "banker"
