from dealer.rules.events import Bet
from dealer.rules.hands import Value
from dealer.rules.settlement import Contest, settle
from tests.rules.playing import special

PLAIN, TRIPLE = Value(5, None), Value(9, special("arashi", alike=3, pays=3))
FIELD_TRIPLES, BANKER_TRIPLES = Contest(TRIPLE, PLAIN, "field"), Contest(PLAIN, TRIPLE, "banker")
BANKER_WINS = Contest(PLAIN, PLAIN, "banker")


def settled(points, bets, contests):
    """Ben banks, so Chie is paid before Aki."""
    held = dict(zip(["Aki", "Ben", "Chie"], points, strict=True))
    return settle(held, "Ben", ["Chie", "Aki"], bets, contests)


def test_the_winners_multiplier_applies_on_either_side():
    result = settled(
        (100, 100, 100), [Bet("Aki", 1, 5), Bet("Chie", 2, 2)], {1: FIELD_TRIPLES, 2: BANKER_TRIPLES}
    )
    assert result.points == {"Aki": 115, "Ben": 91, "Chie": 94}


def test_the_losers_multiplier_does_not():
    result = settled((100, 100, 100), [Bet("Aki", 1, 5)], {1: Contest(TRIPLE, PLAIN, "banker")})
    assert result.points["Aki"] == 95


def test_a_player_pays_no_more_than_they_hold():
    result = settled((12, 100, 100), [Bet("Aki", 1, 10)], {1: BANKER_TRIPLES})
    assert result.points == {"Aki": 0, "Ben": 112, "Chie": 100}
    assert [(payment.due, payment.paid) for payment in result.payments] == [(-30, -12)]


def test_the_banker_collects_first_then_pays_from_the_next_seat():
    bets = [Bet("Aki", 1, 5), Bet("Chie", 1, 5), Bet("Aki", 2, 4)]
    result = settled((100, 14, 100), bets, {1: FIELD_TRIPLES, 2: BANKER_WINS})
    assert [(payment.player, payment.paid) for payment in result.payments] == [
        ("Aki", -4),
        ("Chie", 15),
        ("Aki", 3),
    ]
    assert result.points == {"Aki": 99, "Ben": 0, "Chie": 115}


def test_two_bets_on_a_field_are_one_stake_and_a_push_returns_it():
    result = settled(
        (100, 100, 100), [Bet("Aki", 1, 5), Bet("Aki", 1, 2)], {1: Contest(PLAIN, PLAIN, "push")}
    )
    assert result.payments == (("Aki", 1, 7, 0, 0),)


def test_it_says_who_went_short():
    plain, rich = Value(5, None), Value(1, special("10-10-A", 10, 10, 1, pays=20))
    contests = {1: Contest(rich, plain, "field"), 2: Contest(plain, rich, "banker")}
    bets = [Bet("Ben", 1, 1), Bet("Chie", 1, 10), Bet("Dan", 2, 5)]
    points = {"Aki": 100, "Ben": 100, "Chie": 100, "Dan": 25}
    settlement = settle(points, "Aki", ["Ben", "Chie", "Dan"], bets, contests)
    assert settlement.shortfalls("Aki") == (("Dan", "Aki", 100, 25), ("Aki", "Chie", 200, 105))
