"""Finds house rules that are each valid but cannot be played together."""

import functools
import itertools
from collections.abc import Iterator

from dealer.cards import RANKS
from dealer.rules.hands import BANKER, forced_draw, hands_of, value_of
from dealer.rules.ruleset import RuleSet
from dealer.text import Text, say


@functools.lru_cache(maxsize=64)
def first_contradiction(rules: RuleSet) -> Text | None:
    """What to tell whoever wrote the rules, or None if they can be played."""
    return next(itertools.chain(_contradictions_of_play(rules), _contradictions_of_specials(rules)), None)


def _contradictions_of_play(rules: RuleSet) -> Iterator[Text]:
    # Three cards for each field and for the banker, and the bottom card, which is set aside.
    if rules.fields[1] > (served := (rules.pack - 1) // 3 - 1):
        yield say("mistake.fields", fields=rules.fields[1], pack=rules.pack, most=served)
    if both := sorted(rules.must_draw & rules.must_stand):
        yield say("mistake.draw_and_stand", totals=str(both))
    for key, most in (("limit", rules.limit), ("points", rules.points)):
        if rules.least_bet > most:
            low = "min_bet" if rules.min_bet > most else "bet_step"
            yield say("mistake.no_bet", low=low, least=getattr(rules, low), high=key, most=most)
    if 0 < rules.target <= rules.points:
        yield say("mistake.target", target=rules.target, points=rules.points)


def _contradictions_of_specials(rules: RuleSet) -> Iterator[Text]:
    places = {"banker": (BANKER,), "field": (1,), "either": (BANKER, 1)}
    ways = {
        hand: set(itertools.product(hands_of(rules, hand), places[hand.holder])) for hand in rules.specials
    }
    for one, other in itertools.combinations(ways, 2):
        if one.rank == other.rank and (shared := ways[one] & ways[other]):
            names = {"name": one.name.romaji, "other": other.name.romaji}
            yield say("mistake.same_cards", **names, cards=_spelled(min(shared)[0]), rank=one.rank)
    for special, held in ways.items():
        name = special.name.romaji
        if not all(map(rules.has_rank, special.cards)):
            yield say("mistake.outside_pack", name=name, card=RANKS[max(special.cards) - 1], pack=rules.pack)
        counted = sorted(way for way in held if value_of(rules, *way).special == special)
        if not counted:
            higher = value_of(rules, *min(held)).special or special
            yield say("mistake.never_counts", name=name, other=higher.name.romaji, rank=higher.rank)
        elif special.size == 3 and all(forced_draw(rules, ranks[:2], at) is False for ranks, at in counted):
            yield say("mistake.never_drawn", name=name, cards=_spelled(counted[0][0][:2]))


def _spelled(ranks: tuple[int, ...]) -> str:
    return "-".join(RANKS[rank - 1] for rank in ranks)
