"""Rounds of `traditional` and `arcade`, worked by hand. Aki has the bank."""

import pytest

from dealer.config.house_rules import rules_from
from dealer.rules.events import Bet, Dealt, Decided, Done, IllegalMove, Showdown
from dealer.rules.hands import BANKER
from dealer.rules.needs import NeedBets, NeedCard, NeedDecision
from dealer.rules.round import Round
from tests.rules.playing import NAMES, card


def played(preset, banker, fields, bets, points=(100, 100), **keys):
    """Everyone's points after a round in which each hand comes to hold the cards given."""
    rules = rules_from({"preset": preset, "fields": len(fields), **keys})
    round_ = Round(rules, dict(zip(NAMES, points, strict=False)), "Aki")
    hands, bets = [hand.split() for hand in (banker, *fields)], list(bets)
    while need := round_.need:
        match need:
            case NeedCard(place):
                round_.apply(Dealt(card(hands[place].pop(0))))
            case NeedBets(by):
                round_.apply(Bet(*bets.pop(0)) if bets else Done(by[0]))
            case NeedDecision(by, place):
                round_.apply(Decided(by, place, draw=bool(hands[place])))
            case _:
                round_.apply(Showdown())
    assert not hands[BANKER]
    return tuple(round_.settlement.points.values())


def gain(preset, field, banker, **keys):
    """Of Ben, for 2 points."""
    return played(preset, banker, [field], [("Ben", 1, 2)], **keys)[1] - 100


@pytest.mark.parametrize(
    ("field", "banker", "points"),
    [
        ("4 5", "9 A", -2),  # kuppin beats a nine
        ("3 3 3", "9 A", -2),  # and arashi, at 1 to 1
        ("3 3 3", "4 A", -2),
        ("4 5", "A 4", 2),  # with the ace first it is a plain 5
        ("3 3 3", "A 9 9", 4),  # or a 0, which draws; arashi wins 2 to 1
        ("10 10 10", "4 5", 4),
        ("4 3", "2 2 2", 2),  # the banker's three alike are a plain 6
        ("10 10 10", "3 3 3", 4),
        ("4 A", "3 3", -2),  # a field has no shippin
    ],
)
def test_traditional(field, banker, points):
    assert gain("traditional", field, banker) == points


@pytest.mark.parametrize(
    ("field", "banker", "points"),
    [
        ("10 10 A", "3 3 3", 40),
        ("A 10 10", "9 A", 40),
        ("3 3 3", "10 A 10", -40),
        ("10 10 A", "A 10 10", -40),  # a tie
        ("2 2 2", "A 9", 6),
        ("4 A", "5 5 5", -6),
        ("3 3 3", "2 2 2", 6),  # 9 against 6
        ("5 5 5", "2 2 2", -6),  # 5 against 6
        ("4 A", "9 A", -4),
        ("A 4", "4 5", 4),
        ("A 4 2", "4 4", -2),  # shippin is lost by drawing
        ("3 3", "4 A", 2),  # the banker has no shippin
        ("9 A 8", "3 4", 2),  # nor a field kuppin
    ],
)
def test_arcade(field, banker, points):
    assert gain("arcade", field, banker) == points


def test_like_hands_that_tie_follow_the_rule_for_ties():
    assert gain("arcade", "10 10 A", "A 10 10", ties="push") == 0


@pytest.mark.parametrize(("preset", "banker"), [("traditional", "A 9"), ("arcade", "9 A 5")])
def test_only_a_kuppin_stands_on_0_and_it_must(preset, banker):
    with pytest.raises(IllegalMove, match="Aki must"):
        gain(preset, "4 5", banker)


def test_a_player_pays_no_more_than_they_hold():
    assert played("arcade", "10 10 A", ["4 5"], [("Ben", 1, 10)], points=(100, 30)) == (130, 0)


def test_the_banker_collects_first_then_pays_in_seat_order():
    # Dan's 10 bring the bank to 50. Ben is due 30 and has them; Chie, who bet first, is due 200 and has 20.
    bets = [("Chie", 1, 10), ("Dan", 2, 10), ("Ben", 3, 10)]
    after = played("arcade", "3 4", ["10 10 A", "2 4", "5 5 5"], bets, points=(40, 100, 100, 100))
    assert after == (0, 130, 120, 90)


def test_a_house_can_make_a_pair_of_aces_special():
    hands = {"kuppin": {"cards": ["A", "A"]}}
    assert gain("doumae", "4 5", "A A", specials=hands) == -2
    assert gain("doumae", "4 5", "9 A 8", specials=hands) == 2


def test_a_house_can_count_the_courts_as_nothing():
    assert gain("home", "K 6", "3 4", pack=52) == 2
    assert gain("home", "K 6", "3 4", pack=52, courts={"K": 0}) == -2
