import pytest

from dealer.rules.betting import Betting
from dealer.rules.events import Bet, Done, IllegalMove
from tests.rules.playing import NAMES, play, rules


def betting(preset="home", points=(100, 100, 100), banker="Aki", **changes):
    return Betting(rules(preset, **changes), dict(zip(NAMES, points, strict=False)), banker, 4)


def test_at_home_anyone_bets_until_done():
    table = play(betting(), Bet("Chie", 1, 5), Bet("Ben", 1, 5), Bet("Chie", 2, 5), Done("Ben"))
    assert table.to_bet() == ("Chie",)
    assert table.deciders() == {1: "Chie", 2: "Chie"}
    assert table.most("Chie") == 10


def test_turns_start_after_the_banker_and_skip_those_with_nothing():
    table = betting("doumae", points=(100, 100, 0, 100), banker="Ben")
    assert table.to_bet() == ("Dan",)
    assert play(table, Bet("Dan", 1, 5)).to_bet() == ("Aki",)
    assert play(table, Done("Aki")).to_bet() == ()


@pytest.mark.parametrize(("banker_holds", "stake"), [(100, 50), (12, 12)])
def test_in_doumae_a_full_table_shuts_later_players_out(banker_holds, stake):
    assert play(betting("doumae", points=(banker_holds, 100, 100)), Bet("Ben", 1, stake)).to_bet() == ()


def test_at_home_a_player_with_no_room_left_still_says_done():
    table = play(betting(points=(10, 100, 100)), Bet("Ben", 1, 10))
    assert table.most("Chie") == 0
    assert table.to_bet() == ("Ben", "Chie")


@pytest.mark.parametrize(
    ("points", "bet", "cause"),
    [
        ((100, 100), Bet("Ben", 1, 21), "at most 20"),
        ((100, 7), Bet("Ben", 1, 8), "at most 7"),
        ((6, 100), Bet("Ben", 1, 7), "at most 6"),
        ((100, 100), Bet("Ben", 1, 1), "the least is 2"),
        ((100, 100), Bet("Ben", 5, 2), "no field 5"),
        ((100, 100), Bet("Ben", 0, 2), "no field 0"),
        ((100, 100), Bet("Aki", 1, 2), "is the banker"),
        ((100, 0, 100), Bet("Ben", 1, 2), "Ben has no points"),
    ],
)
def test_a_bet_is_refused_and_never_trimmed(points, bet, cause):
    table = betting(points=points, min_bet=2)
    with pytest.raises(IllegalMove, match=cause):
        table.apply(bet)
    assert table.bets == []
