"""Which indices are corners of the same card. Two packs may be mixed, so equal ranks are not enough."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations

from dealer.vision.evidence import Index, sure_suit
from dealer.vision.index import Place

_DIAGONAL = 2.3 + 7.5j  # of a usual card, in index sizes: the opposite corner is never far from here
_WIDEST, _LONGEST = 13, 17  # in index sizes, for a small index seen at a slant


def by_card(indices: Sequence[Index]) -> list[list[Index]]:
    groups = [[index] for index in indices]
    pairs = [(a, b) for a, b in combinations(indices, 2) if _alike(a, b)]
    for a, b in sorted(pairs, key=lambda pair: _misfit(pair[0].place, pair[1].place)):
        first, second = (next(g for g in groups if any(i is index for i in g)) for index in (a, b))
        if first is not second and _one_card([index.place for index in first + second]):
            groups = [g for g in groups if g is not first and g is not second] + [first + second]
    return groups


def _alike(a: Index, b: Index) -> bool:
    return a.rank == b.rank and len({sure_suit([a]), sure_suit([b])} - {None}) < 2


def _opposed(a: Place, b: Place) -> bool:
    return abs(cmath.phase(b.down / a.down)) > math.pi / 2


def _misfit(a: Place, b: Place) -> float:
    """Corners at opposite ends are paired first: two side by side may be two cards in a fan."""
    turn = abs(cmath.phase(b.down / a.down))
    return abs(a.local(b.rank) - _DIAGONAL) / 10 + math.pi - turn if _opposed(a, b) else 10 + turn


def _one_card(places: list[Place]) -> bool:
    same_end = [place for place in places if not _opposed(places[0], place)]
    if len(same_end) > 2 or len(places) - len(same_end) > 2:
        return False
    if not all(_fit(a, b) and _fit(b, a) for a, b in combinations(places, 2)):
        return False
    if len(places) < 4:
        return True
    # Four corners make a parallelogram, but so do two cards in a row: on one card, each has another below it.
    below = [
        min(abs(a.local(b.rank).real) / a.local(b.rank).imag for b in places if _opposed(a, b))
        for a in places
    ]
    return max(below) < 0.45


def _fit(a: Place, b: Place) -> bool:
    there, turn = a.local(b.rank), abs(cmath.phase(b.down / a.down))
    if not 0.55 < b.size / a.size < 1.8:
        return False
    if _opposed(a, b):
        return turn > math.pi - 0.6 and 2.2 < there.imag < _LONGEST and abs(there.real) < _WIDEST
    return turn < 0.5 and 1.8 < abs(there.real) < _WIDEST and abs(there.imag) < 0.7 * abs(there.real)
