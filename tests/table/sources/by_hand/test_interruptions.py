"""A covered camera, and restarts."""

from dealer.table.commands import ToggleMenu
from dealer.table.dialogs.topics import PlayTopic, Stage
from dealer.table.sources.mat_questions import MatTopic
from rigs.harness import DEAL
from tests.table.sources.by_hand.table import BEN_LOSES, BEN_WINS, EVEN


def test_with_the_camera_covered_every_key_counts_and_a_whole_round_can_be_keyed_in(at):
    at.mat.covered = True
    at.press(DEAL)
    at.key_in("7", "2", "5", "9")
    assert at.ranks == "7 2 5 9"
    at.press(DEAL)
    at.bet(1, 10)
    assert at.until(Stage.DEAL).says == "Fields 1 to 4, face down"
    at.press(DEAL)
    at.decide(draw=False)
    at.key_in("8")
    at.press(DEAL)
    at.decide(draw=False)
    at.until(PlayTopic.SHOWDOWN).press(DEAL)
    for rank in ("10", "2"):
        at.key_in(rank)
        at.press(DEAL)
    assert at.points == BEN_WINS


def test_a_keyed_card_counts_once_when_the_camera_is_back(at):
    at.mat.covered = True
    at.press(DEAL)
    at.mat.lay({1: "2S"})
    at.key_in("2")
    at.mat.covered = False
    at.mat.lay({2: "2H"})
    assert (at.ranks, at.says, at.questions) == ("2 2", "Field 3, face up", [])


def test_a_mistyped_card_is_pointed_out_when_the_camera_sees_it(at):
    at.press(DEAL)
    at.key_in("3")
    at.mat.lay({1: "2S"})
    assert at.until(MatTopic.DIFFERENT).says == "The camera sees 2 on field 1, and not the 3"
    at.pick("as_it_lies")
    assert at.shown[1] == "2S"


def test_a_restart_picks_the_mat_up_as_it_lies(at):
    at.dealt().running.cancel()
    at.mat.lay({1: "4H"})
    at.mat.turn_up(0)
    again = at.restarted()
    again.wait(1)
    assert (again.shown[1], again.shown[0]) == ("2S - 4H", "8S")
    assert (again.showdown().points, again.questions) == (BEN_WINS, [])


def test_a_field_that_was_called_and_swept_stays_called_through_a_restart(counters):
    counters.dealt().bankers_turn().mat.turn_up(3)
    counters.mat.sweep(3)
    again = counters.restarted()
    again.mat.turn_up(1, 2, 4)
    assert (again.prompt.topic, again.calls[3]) == (PlayTopic.RESULT, "field")


def test_a_restart_at_the_result_does_not_play_the_round_again(at):
    again = at.dealt().showdown().restarted()
    again.wait(10)
    assert (again.prompt.topic, again.points) == (PlayTopic.RESULT, BEN_LOSES)


def test_the_mat_is_followed_under_the_open_menu(counters):
    counters.dealt().bankers_turn().table.send(ToggleMenu())
    counters.mat.turn_up(3)
    counters.mat.sweep(3)
    counters.mat.turn_up(1)
    assert (counters.prompt.stage, counters.calls) == (Stage.MENU, {1: "banker", 3: "field"})


def test_ranks_that_are_being_keyed_in_are_kept_when_the_camera_comes_back(at):
    at.dealt().mat.lay({1: "4H"}, up=False)
    at.bankers_turn().wait(3)
    at.mat.covered = True
    at.mat.sweep(1)
    at.until(PlayTopic.SHOWDOWN).press(DEAL)
    at.until(MatTopic.WHAT_IT_HOLDS).key_in("3")
    at.mat.covered = False
    at.wait(5)
    at.key_in("4")
    at.pick("all")
    assert at.points == BEN_WINS


def test_a_restart_does_not_settle_a_hand_that_was_in_doubt(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.lay({1: "4H"}, nth=1)
    at = at.bankers_turn().restarted()
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_face_that_came_while_the_camera_was_covered_may_be_a_third_card(at):
    at.dealt().mat.covered = True
    at.mat.change(1, 1, held=True)
    at.mat.lay({1: "4H"}, nth=1)
    at.mat.covered = False
    at.wait(1)
    assert (at.bankers_turn().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})
