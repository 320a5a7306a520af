import pytest

from dealer.errors import DealerError
from dealer.rules.events import (
    Bet,
    Corrected,
    Decided,
    Done,
    Ended,
    IllegalMove,
    Joined,
    Left,
    Opened,
    Showdown,
    ToppedUp,
    Voided,
)
from dealer.rules.game import Game
from dealer.rules.hands import BANKER
from tests.rules.playing import NAMES, card, play, rules


def new_game(people=3, first="Aki", **changes):
    game = Game(rules(**changes), NAMES[:people])
    return play(game, Opened(), " ".join("A" if name == first else "5" for name in game.seats))


def one_round(game, *bets):
    """Field 1 holds 9 and wins; the other fields hold 7 and lose. Returns who banked."""
    round_ = play(game, Opened()).round
    others = len(round_.fields) - 1
    play(game, "5 " + "3 " * others + "6", *bets, *map(Done, round_.betting.players))
    if bets:
        play(game, "4 " * (others + 1))
        play(game, *[Decided(by, field, False) for field, by in sorted(round_.betting.deciders().items())])
        play(game, "2", Decided(round_.banker, BANKER, False), Showdown())
    return round_.banker


def bankers_to_the_end(game):
    bankers = []
    while not game.ending:
        bankers.append(one_round(game))
    return bankers


@pytest.mark.parametrize("people", [1, 10])
def test_a_game_seats_two_to_nine(people):
    with pytest.raises(DealerError, match="2 to 9"):
        Game(rules(), [f"P{seat}" for seat in range(people)])


def test_the_bank_goes_round_twice_from_whoever_drew_lowest():
    game = new_game(first="Ben")
    assert bankers_to_the_end(game) == ["Ben", "Chie", "Aki"] * 2
    assert (game.ending, game.played) == ("laps", 6)
    with pytest.raises(IllegalMove, match="over"):
        game.apply(Opened())


def test_someone_with_no_points_is_passed_over():
    game = new_game(points=10)
    one_round(game, Bet("Ben", 2, 10))
    assert bankers_to_the_end(game) == ["Chie", "Aki", "Chie"]


def test_so_is_someone_who_could_not_cover_the_least_bet():
    game = new_game(points=10, min_bet=5)
    one_round(game, Bet("Ben", 2, 7))
    assert game.bank.holder == "Chie"


def test_laps_are_counted_though_the_first_banker_has_nothing():
    game = new_game(points=10)
    one_round(game, Bet("Ben", 1, 10))
    assert bankers_to_the_end(game) == ["Ben", "Chie"] * 2


def test_a_bank_that_never_passes_does_so_only_when_it_is_broken():
    game = new_game(bank_passes="never", points=10)
    assert [one_round(game, Bet("Ben", 1, 5)) for _ in range(2)] == ["Aki", "Aki"]
    assert game.bank.holder == "Ben"


def test_a_bank_that_passes_on_losing_to_every_field():
    game = new_game(bank_passes="on_losing_all")
    one_round(game)
    one_round(game, Bet("Ben", 1, 5), Bet("Chie", 2, 1))
    assert game.bank.holder == "Aki"
    one_round(game, Bet("Ben", 1, 5))
    assert game.bank.holder == "Ben"


def test_a_bank_that_is_drawn_for_each_round():
    game = new_game(people=2, bank_passes="by_draw")
    bankers = [one_round(game)]
    for cards in ("9 2", "7 3", "2 8"):
        assert game.bank.holder is None
        bankers.append(one_round(play(game, Opened(), cards)))
    assert bankers == ["Aki", "Ben", "Ben", "Aki"]
    assert game.ending == "laps"


def test_a_game_may_end_after_so_many_rounds():
    game = new_game(laps=0, rounds=7)
    assert len(bankers_to_the_end(game)) == 7
    assert game.ending == "rounds"


def test_a_game_may_end_at_a_target():
    game = new_game(target=110)
    one_round(game, Bet("Ben", 1, 9))
    assert game.ending is None
    one_round(game, Bet("Chie", 2, 1))
    assert game.ending == "target"


def test_a_game_ends_when_one_holds_all_unless_someone_takes_new_points():
    game = new_game(people=2, points=10)
    one_round(game, Bet("Ben", 2, 10))
    assert game.ending == "one_holds_all"
    game.apply(ToppedUp("Ben"))
    assert (game.ending, game.points, game.given) == (None, {"Aki": 20, "Ben": 10}, {"Aki": 10, "Ben": 20})


def test_after_an_agreed_end_nothing_more_happens():
    game = play(new_game(), Ended())
    assert game.ending == "agreement"
    with pytest.raises(IllegalMove, match="over"):
        game.apply(Joined("Dan"))


@pytest.mark.parametrize("event", [Opened(), Ended(), Joined("Dan"), Left("Ben"), ToppedUp("Ben")])
def test_these_wait_until_the_round_is_over(event):
    with pytest.raises(IllegalMove, match="must wait"):
        play(new_game(), Opened(), event)


def test_a_newcomer_takes_the_last_seat_and_a_turn_at_the_bank():
    game = new_game(people=2)
    one_round(game)
    assert bankers_to_the_end(play(game, Joined("Chie"))) == ["Ben", "Chie", "Aki", "Ben", "Chie"]


def test_someone_who_leaves_loses_their_turn_and_comes_back_to_their_seat_and_points():
    game = new_game()
    one_round(game, Bet("Ben", 1, 5))
    assert one_round(play(game, Left("Ben"))) == "Chie"
    assert list(game.round.points) == ["Aki", "Chie"]
    game.apply(Joined("Ben"))
    assert (game.seats, game.points["Ben"], game.given["Ben"]) == (["Aki", "Ben", "Chie"], 105, 100)


@pytest.mark.parametrize(
    ("people", "event"),
    [(2, Left("Ben")), (3, Left("Zen")), (3, ToppedUp("Zen")), (3, Joined("Ben")), (9, Joined("Zen"))],
)
def test_seats_that_cannot_be(people, event):
    with pytest.raises(IllegalMove):
        new_game(people).apply(event)


def test_voiding_returns_the_stakes_and_the_same_banker_deals_again():
    game = play(new_game(), Opened(), "5 2 3 4 6", Bet("Ben", 1, 10), Voided())
    assert (game.need, game.played, game.points["Ben"]) == (None, 0, 100)
    assert one_round(game) == "Aki"


def test_a_settled_round_can_be_voided_without_losing_new_points():
    game = new_game()
    one_round(game, Bet("Ben", 1, 10))
    play(game, ToppedUp("Chie"), Voided())
    assert (game.points, game.played, game.bank.holder) == ({"Aki": 100, "Ben": 100, "Chie": 200}, 0, "Aki")
    with pytest.raises(IllegalMove, match="no round"):
        game.apply(Voided())


def test_a_correction_can_take_back_the_end_of_the_game():
    game = new_game(people=2, points=10, ties="push")
    one_round(game, Bet("Ben", 1, 10))
    assert game.ending == "one_holds_all"
    game.apply(Corrected(0, card("4")))
    assert (game.ending, game.points) == (None, {"Aki": 10, "Ben": 10})


def test_a_round_cannot_be_corrected_once_the_next_is_dealt():
    game = new_game()
    one_round(game, Bet("Ben", 1, 10))
    with pytest.raises(IllegalMove, match="face-up"):
        play(game, Opened(), Corrected(0, card("4")))


def test_the_chart_has_the_start_and_each_round():
    game = new_game(people=2)
    one_round(game, Bet("Ben", 1, 10))
    one_round(game, Bet("Aki", 1, 3))
    assert [points["Ben"] for points in game.chart] == [100, 110, 107]
    assert [points["Ben"] for points in play(game, Opened()).chart] == [100, 110, 107]


def test_new_points_do_not_count_towards_the_target_or_show_as_a_win():
    game = new_game(target=110)
    one_round(game, Bet("Ben", 1, 5))
    one_round(play(game, ToppedUp("Ben")))
    assert (game.ending, game.points["Ben"]) == (None, 205)
    assert [points["Ben"] for points in game.net_chart] == [100, 105, 105]
    one_round(game, Bet("Ben", 1, 5))
    assert game.ending == "target"


def test_a_game_that_too_few_can_go_on_with_says_so_beforehand():
    game = new_game(points=10)
    one_round(game, Bet("Ben", 2, 10))
    assert [game.ending_without(name) for name in game.seats] == ["too_few", None, "too_few"]
    assert (game.ending, len(game.seats)) == (None, 3)
    assert play(game, Left("Chie")).ending == "too_few"


def test_someone_who_holds_less_than_the_least_bet_still_holds_something():
    game = new_game(people=2, points=20, min_bet=5)
    one_round(game, Bet("Ben", 2, 17))
    assert (game.points, game.ending) == ({"Aki": 37, "Ben": 3}, "too_few")
