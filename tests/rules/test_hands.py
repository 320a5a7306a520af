from collections import Counter
from itertools import permutations

import pytest

from dealer.cards import pack_of
from dealer.rules.hands import BANKER, forced_draw, value_of, winner_of
from tests.rules.playing import card, rules, special

FIELD = 1


def ranks(text):
    return [card(each).rank for each in text.split()]


def value(house, text, place=FIELD):
    return value_of(house, ranks(text), place)


@pytest.mark.parametrize(
    ("hand", "total", "kana"),
    [
        ("10 10", 0, "ブタ"),
        ("A 10", 1, "ピン"),
        ("9 9", 8, "オイチョ"),
        ("9 5 5", 9, "カブ"),
        ("J Q K", 6, "ロッポウ"),
    ],
)
def test_a_total_is_the_last_digit(hand, total, kana):
    assert value(rules(), hand).total == total
    assert value(rules(), hand).name(rules()).kana == kana


def test_a_house_says_what_the_courts_count():
    assert value(rules(courts=(0, 0, 5)), "J Q K").total == 5


def test_every_two_card_hand_of_the_40():
    hands = permutations(pack_of(40), 2)
    totals = Counter(value_of(rules(), [a.rank, b.rank], FIELD).total for a, b in hands)
    # An even total loses the eight pairs of a card with itself.
    assert totals == {total: 160 if total % 2 else 152 for total in range(10)}


@pytest.mark.parametrize(
    ("hand", "place", "name"),
    [
        ("9 A", BANKER, "kuppin"),
        ("A 9", BANKER, "kuppin"),
        ("A 4", BANKER, "shippin"),
        ("9 A", FIELD, "buta"),
        ("4 A", FIELD, "goke"),
        ("9 J", BANKER, "buta"),
        ("9 A 10", BANKER, "buta"),
        ("2 2 2", FIELD, "arashi"),
        ("2 2 2", BANKER, "arashi"),
        ("2 2", FIELD, "yotsuya"),
        ("A A J", FIELD, "santa"),
    ],
)
def test_special_hands_go_by_rank_and_holder(hand, place, name):
    doumae = rules("doumae")
    assert value(doumae, hand, place).name(doumae).romaji == name


def test_an_ordered_hand_needs_its_order():
    house = rules(specials=(special("kuppin", 9, 1, ordered=True),))
    assert value(house, "9 A").special
    assert not value(house, "A 9").special


def test_of_two_specials_that_fit_the_higher_counts():
    house = rules(specials=(special("arashi", alike=3), special("threes", 3, 3, 3, rank=2)))
    assert value(house, "3 3 3").name(house).romaji == "threes"


@pytest.mark.parametrize(
    ("field", "banker", "winner"),
    [
        ("5 4", "5 3", "field"),
        ("5 3", "6 2", "banker"),
        ("5 4", "9 A", "banker"),
        ("10 10 10", "9 A", "field"),
        ("5 4", "10 10 10", "banker"),
        ("3 3 3", "6 6 6", "field"),
        ("4 4 4", "2 2 2", "banker"),
    ],
)
def test_which_hand_wins(field, banker, winner):
    doumae = rules("doumae")
    assert winner_of(doumae, value(doumae, field), value(doumae, banker, BANKER)) == winner


def test_ties_may_be_pushed():
    house = rules(ties="push")
    assert winner_of(house, value(house, "5 3"), value(house, "6 2", BANKER)) == "push"


def test_draw_limits():
    def limits(house):
        return [forced_draw(house, [10, total or 10], FIELD) for total in range(10)]

    assert limits(rules()) == [True] * 4 + [None] * 3 + [False] * 3
    assert limits(rules("quick")) == [None] * 10


def test_a_banker_stands_on_kuppin_where_a_field_must_draw():
    assert forced_draw(rules("doumae"), ranks("9 A"), BANKER) is False
    assert forced_draw(rules("doumae"), ranks("9 A"), FIELD) is True


def test_a_field_may_keep_a_special_hand_that_would_have_to_draw():
    assert forced_draw(rules(specials=(special("aces", 1, 1),)), ranks("A A"), FIELD) is None
