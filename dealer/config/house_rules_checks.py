"""Finds rules that contradict each other."""

import functools
import itertools
from collections.abc import Iterator

from dealer.cards import RANKS
from dealer.errors import DealerError
from dealer.rules.hands import BANKER, forced_draw, value_of
from dealer.rules.ruleset import RuleSet, Special

_PLACES = {"banker": (BANKER,), "field": (1,), "either": (BANKER, 1)}

Holding = tuple[tuple[int, ...], int]  # ranks in the order dealt, and the place


@functools.lru_cache(maxsize=64)
def check(rules: RuleSet) -> None:
    for problem in itertools.chain(_of_the_table(rules), _of_the_specials(rules)):
        raise DealerError(problem)


def holdings(rules: RuleSet, special: Special) -> set[Holding]:
    """Every way to hold a special hand."""
    if special.alike:
        hands = [(rank,) * special.alike for rank in range(1, rules.pack // 4 + 1)]
    else:
        hands = [special.cards] if special.ordered else list(itertools.permutations(special.cards))
    return set(itertools.product(hands, _PLACES[special.holder]))


def _of_the_table(rules: RuleSet) -> Iterator[str]:
    # Three cards for each field and for the banker, and the bottom card, which is set aside.
    served = (rules.pack - 1) // 3 - 1
    if rules.fields[1] > served:
        yield (
            f"fields is {rules.fields[1]}, but a pack of {rules.pack} serves at most {served}; "
            f"set fields to {served} or fewer"
        )
    if both := sorted(rules.must_draw & rules.must_stand):
        yield f"must_draw and must_stand both have {both}; leave each total in only one of them"
    for key, most in (("limit", rules.limit), ("points", rules.points)):
        if rules.min_bet > most:
            yield (
                f"min_bet is {rules.min_bet} and {key} is {most}, so nobody could bet; "
                f"lower min_bet or raise {key}"
            )
    if 0 < rules.target <= rules.points:
        yield (
            f"target is {rules.target}, but everyone starts with points = {rules.points}; "
            "raise target, or set it to 0 for none"
        )


def _of_the_specials(rules: RuleSet) -> Iterator[str]:
    ways = {special: holdings(rules, special) for special in rules.specials}
    for one, other in itertools.combinations(ways, 2):
        if one.rank == other.rank and (shared := ways[one] & ways[other]):
            yield (
                f"{_key(one)} and {_key(other)} both take {_spelled(min(shared)[0])} at rank {one.rank}; "
                "give one a higher rank, or other cards"
            )
    for special, held in ways.items():
        if not all(map(rules.has_rank, special.cards)):
            yield (
                f"{_key(special)}.cards has {RANKS[max(special.cards) - 1]}, which a pack of {rules.pack} "
                "lacks; change the cards, or set pack = 52"
            )
        yield from _if_never_held(rules, special, sorted(held))


def _if_never_held(rules: RuleSet, special: Special, held: list[Holding]) -> Iterator[str]:
    counted = [holding for holding in held if value_of(rules, *holding).special == special]
    if not counted:
        higher = value_of(rules, *held[0]).special or special
        yield (
            f"{_key(special)} would never count, as {_key(higher)} takes the same cards; "
            f"set its rank above {higher.rank}, or give it other cards"
        )
    elif all(len(ranks) == 3 and forced_draw(rules, ranks[:2], place) is False for ranks, place in counted):
        yield (
            f"{_key(special)} could never be drawn, as {_spelled(counted[0][0][:2])} must stand; "
            "change its cards, or must_stand"
        )


def _key(special: Special) -> str:
    return f"specials.{special.name.romaji}"


def _spelled(ranks: tuple[int, ...]) -> str:
    return "-".join(RANKS[rank - 1] for rank in ranks)
