"""The engine's verdict on every hand, as tables. Ranks are counted from 0 here, to serve as indices."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealer.rules.hands import BANKER, Value, forced_draw, hands_of, value_of, winner_of
from dealer.rules.ruleset import RuleSet
from dealer.rules.settlement import Contest

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

FIELD = 1  # any field's place


class Side(NamedTuple):
    """The hands of the banker or of a field, by first, second and third card."""

    values: tuple[Value, ...]
    two: Ints  # indices into `values`
    three: Ints
    must_draw: Flags
    must_stand: Flags

    @property
    def free(self) -> Flags:
        return ~(self.must_draw | self.must_stand)

    @property
    def totals(self) -> Ints:
        return np.array([value.total for value in self.values])[self.two]

    @property
    def special(self) -> Flags:
        return np.array([value.special is not None for value in self.values])[self.two]

    def within_limits(self, wish: Flags) -> Flags:
        """Where it draws, if it wishes to draw there and the draw limits have the last word."""
        return (wish | self.must_draw) & ~self.must_stand


@dataclass(frozen=True, slots=True, eq=False)
class HandTables:
    ranks: int
    field: Side
    banker: Side
    gain: Ints  # of a point on the field, by the field's value and the banker's


@functools.lru_cache(maxsize=16)
def tables_of(rules: RuleSet) -> HandTables:
    field, banker = _side(rules, FIELD), _side(rules, BANKER)
    if rules.challenge:  # by challenging every field, the banker can stand on anything
        banker = banker._replace(must_draw=np.zeros_like(banker.must_draw))
    gain = [
        [Contest(ours, theirs, winner_of(rules, ours, theirs)).multiplier for theirs in banker.values]
        for ours in field.values
    ]
    return HandTables(rules.pack // 4, field, banker, np.array(gain, np.int64))


def _side(rules: RuleSet, place: int) -> Side:
    ranks = range(1, rules.pack // 4 + 1)
    counts = np.array([rules.count_of(rank) for rank in ranks], np.int64)
    two = np.add.outer(counts, counts) % 10
    three = np.add.outer(two, counts) % 10
    index_of = {Value(total, None): total for total in range(10)}
    for special in rules.specials:
        for hand in sorted(hands_of(rules, special)):
            index = index_of.setdefault(value_of(rules, hand, place), len(index_of))
            (two if len(hand) == 2 else three)[tuple(rank - 1 for rank in hand)] = index
    forced = [[forced_draw(rules, (first, second), place) for second in ranks] for first in ranks]
    must_draw, must_stand = (np.array([[f is draw for f in row] for row in forced]) for draw in (True, False))
    return Side(tuple(index_of), two, three, must_draw, must_stand)
