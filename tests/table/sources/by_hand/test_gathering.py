"""Turning the hands up, and gathering them."""

import pytest

from dealer.mat.geometry import Edge
from dealer.table.dialogs.topics import PlayTopic, Stage
from dealer.table.sources.mat_questions import MatTopic
from rigs.harness import DEAL
from tests.mat.scripted import Lying
from tests.table.sources.by_hand.table import BEN_LOSES, BEN_WINS, EVEN, ByHand, quick_with_two_bets


def test_everyone_may_pick_up_their_cards_at_once_to_lay_them_afresh(clock):
    at = ByHand(clock, counters=True).dealt()
    at.mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.pick_up(1, 2, 3, 4, 0)
    at.mat.turn_up(0, 3)
    assert (at.calls, at.questions) == ({3: "field"}, [])


def test_the_banker_may_lay_a_third_card_and_turn_the_second_in_one_motion(at):
    at.first_cards(banker="AS").second_cards().mat.turn_up(0)
    at.mat.lay({0: "4S"}, up=False)
    at.mat.touched[0] = Edge.NONE
    at.mat.lanes[0][1].up = True
    at.mat.lay({0: "9S"})
    at.mat.turn_up(1)
    assert (at.points, at.questions) == (BEN_WINS, [])


def test_but_two_cards_that_part_as_the_banker_turns_them_are_a_question(at):
    at.first_cards(banker="AS").second_cards().mat.turn_up(0)
    at.mat.lay({0: "4S"}, up=False)
    at.mat.touched[0] = Edge.NONE
    at.mat.lanes[0][1].up = True
    at.mat.lay({0: "9S"}, nth=1.5)
    at.mat.turn_up(1)
    assert at.until(MatTopic.UNSURE).points == EVEN


def test_a_field_that_is_swept_before_the_bankers_cards_are_read_still_counts(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.turn_up(1)
    at.mat.sweep(1)
    at.mat.turn_up(0)
    assert at.until(Stage.RESULT, within=4).points == BEN_LOSES


def test_a_question_outlasts_the_pile_that_its_hand_goes_into(at):
    at.dealt().mat.lay({1: "4H"})
    at.mat.take_off(1)
    at.bankers_turn().mat.turn_up(1)
    at.mat.touch(1, lambda lane: lane.__setitem__(slice(None), [Lying("8S", 1.5, up=True)]))
    at.until(MatTopic.UNSURE)
    assert at.labels == ["Count 2, 3", "Count 2, 3, 4"]


def test_in_quick_a_field_that_shows_early_does_not_end_the_bankers_turn(clock):
    at = ByHand(clock, rules={"preset": "quick"}).first_cards({1: "2S", 2: "7H", 3: "5C"}, "AS")
    at.bet(1, 10)
    at.mat.lay({1: "6D", 2: "5H", 3: "AC", 0: "3S"}, up=False)
    at.mat.turn_up(1, 0)
    at.until(Stage.CHALLENGE).press(DEAL)
    at.wait(5)
    assert at.points == EVEN
    at.mat.lay({0: "5S"})
    assert (at.until(Stage.RESULT, within=2).points, at.questions) == (BEN_LOSES, [])


def test_a_pile_and_a_back_that_is_not_there_do_not_open_a_round(at):
    at.dealt().showdown().mat.sweep(2, 3, 4, 0)
    at.mat.touch(1, lambda lane: lane.__setitem__(slice(None), [Lying("8S", 1.5, up=True)]))
    at.mat.lay({0: "9C"}, up=False)
    at.wait(3)
    assert (at.view.round_number, at.prompt.topic) == (1, PlayTopic.RESULT)


@pytest.mark.parametrize("top", ["10S", "10?"])
def test_a_pile_that_is_put_on_a_hand_is_not_taken_for_a_card_that_was_held(at, top):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.change(1, 1, held=False)
    at.bankers_turn(second=top).wait(3)
    at.mat.pause = 0.5
    at.mat.turn_up(1)
    at.mat.sweep(0)
    at.mat.lay({1: top})
    at.mat.sweep()
    at.wait(5)
    assert at.shown[1] != f"2S 3D {top}"
    assert at.points != BEN_WINS


def test_a_question_about_a_hand_that_was_paid_outlasts_a_pile_on_it(at):
    at.dealt().showdown().mat.lay({1: "4H"})
    at.until(MatTopic.UNSURE).mat.change(1, 2, name="10S")
    at.mat.sweep()
    at.wait(5)
    at.pick("as_it_lies")
    assert at.points == BEN_WINS


def test_a_pile_that_is_gathered_onto_a_hand_is_not_its_third_card(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.change(1, 1, held=False)
    at.bankers_turn().mat.turn_up(1)
    at.mat.lanes[2].clear()
    at.mat.lay({1: "7H"}, nth=1.3)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_in_quick_the_challenge_is_still_asked_when_the_last_field_had_been_shown_early(clock):
    at = quick_with_two_bets(clock)
    at.mat.lay({1: "6D", 2: "5H", 3: "AC", 0: "3S"}, up=False)
    at.mat.turn_up(1, 0, 3)
    at.wait(5)
    assert (at.prompt.stage, at.points) == (Stage.CHALLENGE, EVEN)
    at.mat.sweep()
    assert at.until(Stage.RESULT, Stage.SHUFFLE).points == {"Aki": 85, "Ben": 115}
