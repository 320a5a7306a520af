"""How a game begins when the cards come first."""

import pytest

from dealer.table.dialogs.topics import PlayTopic, SetupTopic, Stage
from rigs.harness import DEAL, PLUS, YES
from tests.table.sources.by_hand.table import BEN_LOSES, FIRST, ByHand


def test_the_draw_for_the_bank_is_laid_along_the_fields(clock):
    at = ByHand(clock, banker=None)
    at.mat.lay({1: "4S", 2: "4H", 3: "9C", 4: "2D"})
    assert at.until(PlayTopic.FIRST_BANKER).prompt.seat == "Ben"
    at.mat.sweep()
    assert (at.first_cards().view.banker, at.prompt.stage, at.presses) == ("Ben", Stage.BET, 0)


def test_the_banker_may_begin_to_deal_before_the_last_card_of_the_draw_has_been_gathered(clock):
    at = ByHand(clock, banker=None)
    at.mat.lay({1: "4S", 2: "4H", 3: "9C", 4: "2D"})
    at.until(PlayTopic.FIRST_BANKER).mat.sweep(1, 2, 3)
    at.mat.lay({0: "8S"}, up=False)
    at.mat.sweep(4)
    at.mat.lay(FIRST)
    assert (at.until(Stage.BET).view.banker, at.shown[1], at.shown[4]) == ("Ben", "2S", "10D")


@pytest.mark.parametrize("names", ["Aki Ben", "Aki Ben C D E"])
def test_people_who_deal_without_a_draw_are_asked_who_has_the_bank(clock, names):
    at = ByHand(clock, names, banker=None, counters=True).dealt()
    at.until(SetupTopic.BANKER).pick("Ben")
    assert (at.showdown(3).view.banker, at.calls) == ("Ben", {3: "field"})


def test_a_round_that_was_left_on_the_mat_is_not_played_again(at):
    at.dealt().showdown().press(DEAL, DEAL)
    at.wait(10)
    assert (at.says, at.ranks, at.points) == ("Field 1, face up", "", BEN_LOSES)


def test_an_opening_that_is_gathered_before_any_bet_is_dealt_again(at):
    at.first_cards().mat.sweep()
    assert (at.ranks, at.view.round_number) == ("", 1)
    assert at.dealt().showdown().points == BEN_LOSES


def test_the_cards_of_a_void_round_do_not_open_another_although_one_can_no_longer_be_read(at):
    at.dealt().mat.change(4, 0, legible=False)
    at.menu("menu.void")
    at.press(YES, PLUS, DEAL)
    at.wait(3)
    assert at.prompt.stage is Stage.SHUFFLE
