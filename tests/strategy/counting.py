"""Odds counted the slow way, card by card with the engine's own functions, to check the quick way."""

from fractions import Fraction

from dealer.rules.hands import BANKER, value_of, winner_of
from dealer.rules.settlement import Contest


def over_the_next_card(left, worth):
    """The mean of worth(rank, cards left after it)."""
    total = sum(
        count * worth(at + 1, (*left[:at], count - 1, *left[at + 1 :]))
        for at, count in enumerate(left)
        if count
    )
    return Fraction(total, sum(left))


def without(rules, *ranks):
    return tuple(4 - ranks.count(rank) for rank in range(1, rules.pack // 4 + 1))


def gain(rules, field, banker):
    ours, theirs = value_of(rules, field, 1), value_of(rules, banker, BANKER)
    return Contest(ours, theirs, winner_of(rules, ours, theirs)).multiplier


def worth(rules, field, left, plan, banker=()):
    """Of a field that has all its cards, against a banker who follows the plan."""
    third = field[2] - 1 if len(field) == 3 else -1
    if len(banker) < 2 or (len(banker) == 2 and plan.banker[third, banker[0] - 1, banker[1] - 1]):
        return over_the_next_card(left, lambda rank, rest: worth(rules, field, rest, plan, (*banker, rank)))
    return gain(rules, field, banker)


def worth_of_drawing(rules, field, left, plan):
    return over_the_next_card(left, lambda rank, rest: worth(rules, (*field, rank), rest, plan))
