"""Which indices are corners of the same card. Two packs may be mixed, so equal ranks are not enough."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations

from dealer.vision.index import Place
from dealer.vision.voting import Index, sure_suit

_DIAGONAL = 5.3 + 7.4j  # from an index to the opposite one on a usual card, in index sizes
_FURTHEST = 20  # for a small index, seen at a slant


def by_card(indices: Sequence[Index]) -> list[list[Index]]:
    groups = [[number] for number in range(len(indices))]
    places, suits = [index.place for index in indices], [sure_suit([index]) for index in indices]
    pairs = [(a, b) for a, b in combinations(range(len(indices)), 2) if _alike(indices[a], indices[b])]
    # An index without a sure suit would fit any card of its rank, so it comes last.
    pairs.sort(key=lambda pair: (not all(suits[n] for n in pair), _misfit(*(places[n] for n in pair))))
    # Opposite corners are paired first: two side by side may be two cards in a fan.
    for pairing in (True, False):
        for a, b in pairs:
            first, second = groups[a], groups[b]
            these, those = [places[n] for n in first], [places[n] for n in second]
            wanted = len(first + second) == 2 and _opposed(places[a], places[b]) if pairing else True
            one_suit = len({suits[n] for n in first + second} - {None}) < 2
            if wanted and one_suit and first is not second and _one_card(these, those):
                first += second
                for number in second:
                    groups[number] = first
    return [[indices[n] for n in group] for number, group in enumerate(groups) if number == group[0]]


def _alike(a: Index, b: Index) -> bool:
    near = abs(a.place.rank - b.place.rank) < _FURTHEST * max(a.place.size, b.place.size)
    return near and a.rank == b.rank


def _turn(a: Place, b: Place) -> float:
    return abs(cmath.phase(b.down / a.down))


def _opposed(a: Place, b: Place) -> bool:
    return _turn(a, b) > math.pi / 2


def _misfit(a: Place, b: Place) -> float:
    there = a.local(b.rank)
    off = (complex(abs(there.real), there.imag) + 1e-9) / _DIAGONAL
    return abs(cmath.phase(off)) + abs(math.log(abs(off))) / 2 + math.pi - _turn(a, b)


def _one_card(these: list[Place], those: list[Place]) -> bool:
    places = these + those
    far_end = sum(_opposed(places[0], place) for place in places)
    if max(far_end, len(places) - far_end) > 2 or not all(_fit(a, b) for a in these for b in those):
        return False
    if len(these) == len(those) == 2:
        (a, b), (c, d) = these, those
        if abs(a.local(b.rank).real) > 0.4 * abs(a.local(b.rank).imag):
            return _cross(a, b, c, d)
        return _cross(a, b, c, d) or _cross(a, c, b, d) or _cross(a, d, b, c)  # a and b may be a side
    return True


def _cross(a: Place, b: Place, c: Place, d: Place) -> bool:
    """A card's diagonals, a to b and c to d, meet in its middle."""
    return abs(a.rank + b.rank - c.rank - d.rank) / 2 < 0.2 * abs(a.rank - b.rank)


def _fit(a: Place, b: Place) -> bool:
    """Generous, because a slant moves everything and a card counted twice is a wrong card."""
    there = a.local(b.rank)
    if not 0.45 < b.size / a.size < 2.2:
        return False
    if _opposed(a, b):
        return _turn(a, b) > math.pi - 0.8 and there.imag > -1 and abs(there) > 2.2
    return _turn(a, b) < 0.8 and abs(there.real) > max(1.8, 0.7 * abs(there.imag))
