"""Putting several cards right in one step."""

import pytest

from dealer.config.records import record_of, round_of
from dealer.rules.events import Bet, CardsCorrected, Decided, Done, IllegalMove, Showdown
from dealer.rules.hands import BANKER
from dealer.strategy.coach import review
from tests.rules.playing import card, new_round, play


def corrected(*changes):
    return CardsCorrected(tuple((index, card(text)) for index, text in changes))


def before_the_decision(seconds="4S 2D"):
    """Ben has bet on field 1, which holds 5 and 4. The second cards have the indices 3 and 4."""
    return play(new_round(fields=(2, 2)), "5S 3H 6C", Bet("Ben", 1, 10), Done("Ben"), seconds)


def at_the_showdown(seconds="4S 2D", bankers="2C"):
    return play(
        before_the_decision(seconds), Decided("Ben", 1, False), bankers, Decided("Aki", BANKER, False)
    )


SWAP = corrected((3, "2D"), (4, "4S"))


@pytest.mark.parametrize("steps", [(SWAP, Showdown()), (Showdown(), SWAP)])
def test_a_swap_is_one_event_before_or_after_the_cards_are_turned_up(steps):
    assert play(at_the_showdown(), Showdown()).points_after["Ben"] == 110
    round_ = play(at_the_showdown(), *steps)
    written = record_of(round_)
    assert (written["unchecked"], written["cards"][3:5]) == (True, ["2D", "4S"])
    assert round_.points_after == round_of(written).points_after == {"Aki": 110, "Ben": 90}
    assert review(round_) == ()


def test_a_face_down_card_waits_for_the_showdown():
    round_ = before_the_decision()
    with pytest.raises(IllegalMove, match="face-up"):
        round_.apply(SWAP)
    assert play(round_, corrected((0, "3H"), (1, "5S"))).layout.ranks(1) == [3, 4]


@pytest.mark.parametrize(
    "changes",
    [[], [(3, "9S"), (4, "5S")], [(3, "9S"), (3, "8S")], [(3, "9S"), (4, "KS")], [(6, "9S")], [(-1, "9S")]],
)
def test_a_bad_correction_changes_nothing(changes):
    round_ = at_the_showdown()
    with pytest.raises(IllegalMove):
        round_.apply(corrected(*changes))
    assert record_of(play(round_, Showdown())) == record_of(play(at_the_showdown(), Showdown()))


def test_cards_dealt_unread_can_all_be_named_at_once():
    round_ = play(at_the_showdown("- -", "-"), Showdown(), corrected((3, "4S"), (4, "2D"), (5, "2C")))
    assert (round_.need, round_.points_after["Ben"]) == (None, 110)
