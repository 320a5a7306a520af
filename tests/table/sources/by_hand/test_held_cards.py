"""A second card in its player's hand, which a third may be taken for."""

import pytest

from dealer.mat.geometry import Edge
from dealer.table.dialogs.topics import Stage
from dealer.table.sources.mat_questions import MatTopic
from dealer.translator import translate
from tests.mat.scripted import Lying, ScriptedMat
from tests.table.sources.by_hand.table import BEN_LOSES, BEN_WINS, EVEN, SECOND, ByHand


@pytest.mark.parametrize("up", [True, False])
def test_a_third_card_in_the_gap_of_a_held_second_costs_no_question(at, up):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.lay({1: "4H"}, nth=1, up=up)
    at.bankers_turn().mat.change(1, 2, up=True)
    assert at.calls == {}
    at.mat.change(1, 1, held=False, up=True, nth=2)
    assert (at.points, at.questions) == (BEN_WINS, [])


def test_a_held_card_that_was_put_back_is_called_once_nothing_more_has_come(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.change(1, 1, held=False)
    assert (at.showdown().points, at.questions) == (BEN_LOSES, [])


def likely(at):
    return {field: call.winner for field, call in at.view.likely_calls.items()}


def shown_after_a_card_came_to_the_gap(at, name):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.touch(1, lambda lane: lane.append(Lying(name, 1, up=False)))
    at.bankers_turn().mat.change(1, 2, up=True)


def test_while_a_call_waits_for_a_card_that_may_be_held_the_screen_says_what_is_likely(at):
    shown_after_a_card_came_to_the_gap(at, "3D")
    assert (likely(at), at.calls, at.points) == ({1: "banker"}, {}, EVEN)
    assert translate(at.prompt.note, "en") == "Unless another card comes, field 1 loses."
    at.wait(2)
    assert (likely(at), at.points) == ({}, BEN_LOSES)


def test_what_was_likely_pays_nothing_and_gives_way_to_the_card_that_comes(at):
    shown_after_a_card_came_to_the_gap(at, "4H")
    at.mat.change(1, 1, held=False, up=True, nth=2)
    assert (likely(at), at.points) == ({}, BEN_WINS)


def test_a_press_of_stand_does_not_make_a_stray_card_the_held_second(at):
    at.dealt().mat.change(1, 1, held=True)
    at.decide(draw=False)
    at.mat.lay({1: "4H"}, nth=1)
    assert (at.bankers_turn().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_press_of_draw_says_that_the_next_face_is_the_third_card(at):
    at.dealt().mat.change(1, 1, held=True)
    at.decide(draw=True)
    at.mat.lay({1: "4H"}, nth=1)
    assert at.shown[1] == "2S - 4H"


def test_a_second_card_may_be_taken_up_before_it_was_ever_seen(at):
    at.first_cards().second_cards({place: SECOND[place] for place in (2, 3, 4)}).wait(3)
    at.mat.lay({1: "4H"})
    at.bankers_turn().wait(2)
    assert at.calls == {}
    at.mat.lay({1: "3D"})
    assert (at.points, at.questions) == (BEN_WINS, [])


def test_a_face_that_follows_an_unseen_second_card_may_be_a_third_although_the_batch_is_unfinished(counters):
    counters.first_cards().second_cards({2: "5H", 3: "4C"})
    counters.mat.touch(1, lambda lane: lane.append(Lying("3D", 1, up=False, held=True)))
    counters.mat.lay({1: "4H"}, nth=1)
    assert counters.bankers_turn().until(MatTopic.UNSURE).calls == {}


def test_two_faces_that_come_as_the_third_card_do_not_stand_in_for_a_second_that_is_held_long(counters):
    counters.dealt()
    for is_held in (True, False, True):
        counters.mat.change(1, 1, held=is_held)
    counters.mat.touch(1, lambda lane: lane.extend([Lying("4H", 1.9, up=True), Lying("6C", 2.8, up=True)]))
    counters.wait(3)
    counters.bankers_turn().wait(3)
    assert counters.calls == {}


def test_a_third_card_that_fingers_hide_until_the_banker_has_gone_on_is_not_taken_for_the_second(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.touched[1] = Edge.NONE
    at.mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.lay({1: "4H"})
    at.mat.turn_up(0)
    at.wait(3)
    assert at.calls == {}
    at.mat.turn_up(1)
    assert at.until(Stage.RESULT, within=1).points == BEN_WINS


def test_a_third_card_that_was_asked_for_may_come_after_the_banker_has_gone_on(at):
    at.dealt().mat.change(1, 1, held=True)
    at.decide(draw=True)
    at.mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.lay({1: "4H"})
    assert at.shown[1] == "2S - 4H"


def test_a_face_on_the_third_mark_is_not_the_held_second_although_the_banker_has_gone_on(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.lay({1: "4H"})
    at.mat.turn_up(0)
    assert at.calls == {}


# Where the arms come from


def seated(clock, banker=Edge.NEAR, players=Edge.FAR):
    return ByHand(clock, counters=True, mat=ScriptedMat(bankers_edge=banker, players_edge=players))


def hold_the_second(at, field):
    at.dealt().mat.change(field, 1, held=True)
    return at.mat


@pytest.mark.parametrize("banker", [Edge.NEAR, Edge.FAR])
def test_a_card_that_its_player_put_back_is_called_at_once_whichever_way_the_mat_lies(clock, banker):
    hold_the_second(at := seated(clock, banker, ~banker), 1).change(1, 1, held=False)
    at.bankers_turn().mat.turn_up(1)
    assert (at.calls, at.questions) == ({1: "banker"}, [])


@pytest.mark.parametrize("players", [Edge.NEAR, Edge.NONE, Edge.EITHER])
def test_the_call_waits_if_that_arm_may_have_been_the_bankers(clock, players):
    hold_the_second(at := seated(clock, players=players), 1).change(1, 1, held=False)
    at.bankers_turn().mat.turn_up(1)
    assert at.calls == {}
    at.wait(2)
    assert (at.calls, at.questions) == ({1: "banker"}, [])


def test_a_good_hand_that_its_player_held_and_shows_early_is_no_question(clock):
    hold_the_second(at := seated(clock), 3).turn_up(3)
    at.bankers_turn().wait(2)
    assert (at.calls, at.questions) == ({3: "field"}, [])


@pytest.mark.parametrize("up", [True, False])
def test_a_card_that_the_banker_lays_in_the_gap_is_a_third_however_long_the_second_is_held(clock, up):
    hold_the_second(at := seated(clock), 1).lay({1: "4H"}, nth=1, up=up)
    at.wait(3)
    assert at.shown[1] == ("2S - 4H" if up else "2S - -")
    at.bankers_turn().mat.change(1, 2, up=True)
    at.wait(2)
    at.mat.change(1, 1, held=False, up=True, nth=2)
    assert (at.calls, at.questions) == ({1: "field"}, [])


def lay_their_own(at, field, name, nth):
    at.mat.touch(field, lambda lane: lane.append(Lying(name, nth, up=True)))


def test_a_poor_hand_is_not_shown_early_so_its_second_card_may_still_be_held(clock):
    hold_the_second(at := seated(clock), 1)
    lay_their_own(at, 1, "4H", nth=1)
    assert at.bankers_turn().until(MatTopic.UNSURE).calls == {}


@pytest.mark.parametrize("seen_over", [Edge.NEAR, Edge.NONE])
def test_a_third_card_that_is_handed_across_the_mat_is_not_taken_for_the_held_second(clock, seen_over):
    hold_the_second(at := seated(clock), 1).touch(1, lambda lane: None, seen_over)
    lay_their_own(at, 1, "7D", nth=1)
    assert at.bankers_turn().until(MatTopic.UNSURE).calls == {}


def test_nor_is_one_that_is_handed_out_of_sight_at_a_table_where_that_has_been_seen(clock):
    (at := seated(clock)).dealt()
    lay_their_own(at, 2, "AH", nth=2)
    at.showdown(1, 2, 3, 4).mat.sweep()
    hold_the_second(at, 1)
    lay_their_own(at, 1, "7D", nth=1)
    assert at.bankers_turn().until(MatTopic.UNSURE).calls == {}


def test_fingers_that_linger_on_a_second_card_do_not_make_it_a_late_one(counters):
    counters.first_cards().second_cards({place: SECOND[place] for place in (2, 3, 4)})
    counters.mat.touched[1] = Edge.NONE
    counters.wait(2)
    counters.mat.lay({1: "3D"}, up=False)
    counters.bankers_turn().mat.turn_up(1)
    assert counters.calls == {1: "banker"}


@pytest.mark.parametrize(("edge", "calls"), [(Edge.NEAR, {1: "banker"}), (Edge.FAR, {})])
def test_a_hand_that_may_have_more_is_called_when_the_banker_takes_it_but_not_its_player(clock, edge, calls):
    hold_the_second(at := seated(clock), 1).touch(1, lambda lane: vars(lane[1]).update(held=False), Edge.NONE)
    at.bankers_turn().mat.turn_up(1)
    at.mat.touch(1, list.clear, edge)
    assert at.calls == calls


def test_a_players_arm_that_takes_a_card_up_is_believed_even_where_cards_are_handed_across(clock):
    (at := seated(clock)).dealt()
    lay_their_own(at, 2, "AH", nth=2)
    at.showdown(1, 2, 3, 4).mat.sweep()
    hold_the_second(at, 1).lay({1: "4H"}, nth=1, up=False)
    assert at.shown[1] == "2S - -"


def test_a_face_that_follows_an_unseen_second_card_stays_in_doubt_when_the_batch_goes_on(counters):
    counters.first_cards().second_cards({3: "4C", 4: "7C"})
    counters.mat.touch(1, lambda lane: None)
    counters.mat.lay({1: "4H"})
    counters.mat.lay({2: "5H"}, up=False)
    assert counters.bankers_turn().until(MatTopic.UNSURE).calls == {}


def test_a_back_that_the_banker_dealt_beside_a_held_card_is_missed_when_it_has_gone(clock):
    hold_the_second(at := seated(clock), 1).lay({1: "4H"}, nth=2, up=False)
    at.wait(1)
    at.mat.take_off(1)
    assert at.showdown().until(MatTopic.UNSURE).calls == {}


def test_the_top_of_a_pile_does_not_pass_for_a_card_that_may_be_held(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.lay({1: "4H"})
    at.bankers_turn().mat.sweep(4)
    at.mat.lay({1: "10D"}, nth=1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_banker_who_shows_a_poor_hand_has_time_to_think_although_a_field_was_shown_early(at):
    at.dealt().mat.turn_up(1)
    at.wait(3)
    at.bankers_turn("6S").wait(3.5)
    assert (likely(at), at.points) == ({1: "field"}, EVEN)
    at.mat.lay({0: "4D"})
    assert (at.points, at.questions) == (BEN_LOSES, [])


def test_a_banker_who_does_nothing_more_has_stood(at):
    at.dealt().mat.turn_up(1)
    at.wait(3)
    at.bankers_turn("6S").wait(6)
    assert (at.points, at.questions) == (BEN_WINS, [])
