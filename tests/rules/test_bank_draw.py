import pytest

from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import Corrected, Done, IllegalMove, Read, Retracted
from dealer.rules.needs import NeedCard, NeedRank
from tests.rules.playing import card, play, rules


def draw(*steps):
    return play(BankDraw(rules("quick"), ["Aki", "Ben", "Chie"]), *steps)


@pytest.mark.parametrize(("cards", "winner"), [("5 A 2", "Ben"), ("10 J 9", "Chie"), ("10 J Q", "Aki")])
def test_the_lowest_rank_has_the_bank_whatever_it_counts(cards, winner):
    assert draw(cards).winner == winner


def test_only_those_who_tie_for_lowest_draw_again():
    assert draw("9 9 3").winner == "Chie"
    tied = draw("3 9 3")
    assert (tied.winner, tied.need) == (None, NeedCard("Aki", up=True))
    assert play(tied, "8 8 7 2").winner == "Chie"


def test_a_rank_may_come_late():
    late = draw("5 6 -")
    assert late.need == NeedRank("Chie", 2)
    assert play(late, Read(2, card("A"))).winner == "Chie"


def test_a_correction_changes_the_winner_or_makes_a_tie():
    assert draw("5 A 2", Corrected(1, card("4"))).winner == "Chie"
    assert draw("5 A 2", Corrected(1, card("2"))).need == NeedCard("Ben", up=True)


def test_a_correction_drops_the_cards_of_a_tie_that_never_was():
    corrected = draw("3 9 3 8 2", Corrected(2, card("8")))
    assert (corrected.winner, len(corrected.layout.cards)) == ("Aki", 3)


def test_a_correction_keeps_those_of_a_tie_that_stands():
    assert draw("3 9 3 8 2", Corrected(1, card("6"))).winner == "Chie"


def test_a_retracted_card_is_drawn_again():
    assert draw("5 6 A", Retracted(), "9").winner == "Aki"


@pytest.mark.parametrize("steps", [[Done("Ben")], [Retracted()], ["5 6 7 8"], ["5", Corrected(1, card("2"))]])
def test_nothing_else_belongs_in_it(steps):
    with pytest.raises(IllegalMove):
        draw(*steps)
