"""Bet steps, the first banker, a bank held for several rounds, pairs, runs and hands that pay nothing."""

import pytest

from dealer.rules.bank_draw import BankDraw
from dealer.rules.counters import rules_for_counters
from dealer.rules.events import (
    BankerChosen,
    Bet,
    Decided,
    Done,
    Ended,
    IllegalMove,
    Joined,
    Left,
    Opened,
    Showdown,
    Voided,
)
from dealer.rules.game import Game
from dealer.rules.hands import BANKER, forced_draw, hands_of, value_of
from dealer.rules.needs import ChooseBanker, NeedCard
from dealer.rules.round import Round
from tests.rules.playing import NAMES, new_round, play, rules, special
from tests.rules.test_game import bankers_to_the_end, new_game, one_round


@pytest.mark.parametrize(
    ("points", "cause"), [(5, "least is 10"), (12, "multiples of 5"), (25, "at most 20")]
)
def test_bets_are_multiples_of_the_step(points, cause):
    round_ = play(new_round(bet_step=5, min_bet=7, limit=23), "5 2 3 4 6")
    with pytest.raises(IllegalMove, match=cause):
        round_.apply(Bet("Ben", 1, points))
    assert play(round_, Bet("Ben", 1, 10)).betting.most("Ben") == 10


def test_betting_in_turn_ends_when_no_step_fits_under_the_limit():
    round_ = new_round("doumae", points=(100, 100, 100), bet_step=20)
    assert isinstance(play(round_, "5 2 3 4 6", Bet("Ben", 1, 40)).need, NeedCard)


@pytest.mark.parametrize(
    ("way", "cards", "winner"),
    [
        ("lowest", "K 9 A", "Chie"),
        ("highest", "K 9 A", "Aki"),
        ("nearest_nine", "K 9 10", "Ben"),
        ("nearest_nine", "K 10 3 2 8", "Chie"),  # a king counts 3, and so ties
    ],
)
def test_the_draw_for_the_first_banker(way, cards, winner):
    assert play(BankDraw(rules(first_banker=way, pack=52), NAMES[:3]), cards).winner == winner


def test_a_chosen_first_banker_needs_no_cards():
    game = play(Game(rules(first_banker="chosen"), NAMES[:2]), Joined("Chie"))
    assert game.need == ChooseBanker(("Aki", "Ben", "Chie"))
    for event in (Opened(), BankerChosen("Zen")):
        with pytest.raises(IllegalMove):
            game.apply(event)
    game.apply(BankerChosen("Ben"))
    with pytest.raises(IllegalMove, match="not to be chosen"):
        game.apply(BankerChosen("Aki"))
    assert bankers_to_the_end(play(game, Opened(), Voided())) == ["Ben", "Chie", "Aki"] * 2


def test_a_game_can_end_before_its_banker_is_chosen():
    game = play(Game(rules(first_banker="chosen"), NAMES[:2]), Ended())
    assert (game.need, game.ending) == (None, "agreement")


def test_only_the_first_banker_is_chosen_where_the_bank_is_drawn_for():
    game = play(Game(rules(first_banker="chosen", bank_passes="by_draw"), NAMES[:2]), BankerChosen("Ben"))
    assert one_round(game) == "Ben"
    assert one_round(play(game, Opened(), "5 5", Voided(), Opened(), "2 9")) == "Aki"


def test_the_bank_passes_after_so_many_rounds():
    assert bankers_to_the_end(new_game(2, bank_passes=3, laps=1)) == ["Aki"] * 3 + ["Ben"] * 3


def test_a_void_round_does_not_count_and_a_new_banker_starts_afresh():
    game = new_game(4, bank_passes=2, laps=1)
    bankers = [one_round(game), one_round(play(game, Opened(), Voided())), one_round(game)]
    bankers += bankers_to_the_end(play(game, Left("Ben")))
    assert bankers == ["Aki", "Aki", "Ben", "Chie", "Chie", "Dan", "Dan"]


@pytest.mark.parametrize("place", [BANKER, 1])
def test_a_pair_may_draw_on_any_total(place):
    house = rules("doumae", pair_may_draw=True)
    hands = [(4, 4), (9, 9), (3, 5), (1, 1)]
    assert [forced_draw(house, hand, place) for hand in hands] == [None, None, False, True]
    assert forced_draw(rules("doumae"), (4, 4), place) is False


@pytest.mark.parametrize(
    ("run", "count", "made", "missed"),
    [
        ("up", 11, [(1, 2, 3), (10, 11, 12)], [(3, 2, 1), (12, 13, 1), (2, 3)]),
        ("down", 11, [(3, 2, 1), (13, 12, 11)], [(1, 2, 3), (2, 1, 13), (3, 1, 2)]),
        ("any", 66, [(2, 3, 1), (11, 9, 10)], [(13, 1, 2), (1, 2, 4), (2, 2, 3)]),
    ],
)
def test_runs(run, count, made, missed):
    hand = special("run", run=run)
    house = rules(pack=52, specials=(hand,))
    assert [ranks for ranks in made + missed if value_of(house, ranks, 1).special] == made
    assert len(hands_of(house, hand)) == count


@pytest.mark.parametrize(
    ("field", "banker", "gain", "called_off"),
    [("4 6", "4 5", 0, True), ("4 5", "6 4", 0, True), ("4 6", "4 6", 0, True), ("4 6", "9 A", -10, False)],
)
def test_a_hand_that_pays_nothing_returns_the_stakes_where_it_would_win(field, banker, gain, called_off):
    hands = (special("kuppin", 9, 1, rank=2), special("shiroku", 4, 6, pays=0))
    (up, down), (first, second) = field.split(), banker.split()
    round_ = play(new_round(fields=(1, 1), specials=hands), up, first, Bet("Ben", 1, 10), Done("Ben"), down)
    play(round_, Decided("Ben", 1, False), second, Decided("Aki", BANKER, False), Showdown())
    contest = round_.settlement.contests[1]
    assert round_.points_after["Ben"] == 100 + gain
    assert (contest.winner == "push", contest.called_off_by == hands[1]) == (called_off, called_off)


def test_for_counters_each_field_wins_loses_or_ties_at_its_odds():
    house = rules_for_counters(rules("traditional", ties="push", min_bet=10, bet_step=5), people=5)
    round_ = play(Round(house, {"bank": house.points, "all": house.points}, "bank"), "4 2 3 5 6")
    play(round_, *(Bet("all", field, 1) for field in (1, 2, 3)), Done("all"), "2 4 3 6")
    play(round_, Decided("all", 1, True), "2", Decided("all", 2, False), Decided("all", 3, False))
    play(round_, "4", Decided("bank", BANKER, False), Showdown())
    results = [(contest.winner, contest.odds) for contest in round_.settlement.contests.values()]
    assert results == [("field", 2), ("banker", 1), ("push", 0)]
    assert rules_for_counters(rules(), people=7).fields_for(2) == 6
