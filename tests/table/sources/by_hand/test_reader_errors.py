"""A reader that overlooks cards, or sees some that are not there."""

import pytest

from dealer.mat.geometry import Edge
from dealer.table.dialogs.topics import Stage
from dealer.table.sources.mat_questions import MatTopic
from tests.mat.scripted import Lying
from tests.table.sources.by_hand.table import (
    BEN_LOSES,
    BEN_WINS,
    EVEN,
    SECOND,
    ByHand,
    quick_with_two_bets,
    was_ever_shown,
)


def test_a_first_card_that_the_others_cover_still_counts(at):
    at.dealt().mat.lanes[1][0].held = True
    at.bankers_turn().mat.change(1, 1, up=True)
    assert (at.points, at.questions) == (BEN_LOSES, [])


def test_two_cards_that_must_have_drawn_are_a_question(at):
    at.first_cards(banker="AS").second_cards().bankers_turn("2H").mat.turn_up(1)
    assert at.until(MatTopic.UNSURE).points == EVEN
    at.pick("as_it_lies")
    assert at.points == BEN_WINS


def test_a_face_that_has_rested_is_not_forgotten_when_another_hides_it(at):
    at.first_cards(banker="AS").second_cards().bankers_turn("4S")
    at.mat.lanes[0][1].held = True
    at.mat.lay({0: "9S"})
    at.mat.turn_up(1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_back_that_is_seen_for_a_moment_is_no_third_card(at):
    at.dealt().mat.lanes[1].append(Lying("4H", 2, up=False))
    at.wait(0.3)
    at.mat.lanes[1].pop()
    assert (at.showdown().points, at.questions) == (BEN_LOSES, [])


def test_a_bankers_card_that_was_laid_face_up_and_turned_over_is_still_one_card(clock):
    at = ByHand(clock, counters=True)
    at.mat.lay({1: "2S", 2: "3S", 3: "4S", 4: "5S", 0: "8D"})
    at.mat.change(0, 0, up=False)
    assert [len(at.shown[place].split()) for place in range(5)] == [1] * 5


def test_a_third_card_that_goes_unseen_once_the_hand_is_up_is_a_question_despite_a_press_of_stand(at):
    at.dealt().decide(draw=False)
    at.mat.lay({1: "4H"})
    at.mat.turn_up(1)
    at.mat.take_off(1)
    assert at.bankers_turn().until(MatTopic.UNSURE).points == EVEN


@pytest.mark.parametrize(("up", "seconds"), [(False, 0), (True, 3)])
def test_a_third_card_that_came_while_the_second_was_held_is_missed_if_it_goes_unseen(at, up, seconds):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.lay({1: "4H"}, up=up)
    at.mat.change(1, 1, held=False)
    at.wait(seconds)
    at.mat.pick_up(1)
    at.bankers_turn()
    at.mat.change(1, 0, held=False)
    at.mat.change(1, 1, held=False, up=True)
    assert at.until(MatTopic.UNSURE).points == EVEN


def test_two_cards_that_come_as_the_bankers_first_are_a_question(at):
    at.mat.lay({1: "2S", 2: "3S", 3: "4S", 4: "5S"})
    at.mat.touch(0, lambda lane: lane.extend([Lying("8S", 0, up=False), Lying("5C", 1, up=False)]))
    at.second_cards().bankers_turn().mat.turn_up(1)
    assert at.until(MatTopic.UNSURE).points == EVEN


@pytest.mark.parametrize("nth", [1.4, 1.9])
def test_a_third_card_that_hides_the_second_is_not_taken_for_it_even_if_the_banker_is_quick(at, nth):
    at.dealt().mat.touched[1] = Edge.NONE
    at.mat.lanes[1][1].held = True  # as far as the camera can tell
    at.mat.pause = 0.5
    at.mat.lay({1: "4H"}, nth=nth)
    at.bankers_turn().wait(10)
    assert (at.calls, at.points) == ({}, EVEN)


def test_a_press_of_draw_does_not_account_for_a_card_that_covers_a_known_one(at):
    at.dealt().decide(draw=True)
    at.mat.lay({1: "4H"})
    at.mat.change(1, 0, name="9C", nth=0.3)
    at.bankers_turn().mat.turn_up(1)
    assert at.until(MatTopic.UNSURE).points == EVEN


def test_the_last_of_the_second_cards_may_be_a_third_if_it_comes_face_up(at):
    at.first_cards().second_cards({place: SECOND[place] for place in (2, 3, 4)})
    at.mat.touch(1, lambda lane: None)  # the second card was laid and taken up at once
    at.mat.lay({1: "4H"})
    assert (at.bankers_turn().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_two_cards_of_one_rank_that_changed_places_stay_with_their_hands(at):
    at.first_cards({1: "2S", 2: "2H", 3: "4S", 4: "5S"})
    at.mat.change(1, 0, name="2H")
    at.mat.change(2, 0, name="2S")
    at.second_cards().mat.change(1, 0, held=True)
    at.mat.change(1, 0, held=False)
    assert (at.showdown().points, at.questions) == (BEN_LOSES, [])


def turn_the_bankers_two_up(at, marks, seconds):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.touched[0] = Edge.NONE
    at.wait(seconds)
    for card, nth in zip(at.mat.lanes[0], marks, strict=True):
        card.nth = nth
    at.mat.turn_up(0, 1)


@pytest.mark.parametrize("marks", [(0, 2), (1, 2), (2, 1)])
def test_a_bankers_hand_with_time_and_room_for_an_unseen_draw_is_asked_about(at, marks):
    turn_the_bankers_two_up(at, marks, seconds=2)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


@pytest.mark.parametrize(("marks", "seconds"), [((0, 2), 0.3), ((1, 0), 2)])
def test_a_bankers_hand_with_no_time_or_no_room_for_a_draw_is_counted(at, marks, seconds):
    turn_the_bankers_two_up(at, marks, seconds)
    at.wait(3)
    assert (at.points, at.questions) == (BEN_LOSES, [])


def test_a_bankers_second_card_that_the_third_covers_is_not_forgotten(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "2H"})
    at.mat.touch(0, lambda lane: lane.__setitem__(1, Lying("AD", 1.8, up=True)))
    at.mat.turn_up(1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_press_of_draw_does_not_say_which_of_four_faces_are_the_hand(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.decide(draw=True)
    at.mat.touch(0, lambda lane: lane.extend([Lying("AD", 2, up=True), Lying("7D", 2.5, up=True)]))
    at.mat.change(0, 2, held=True)
    at.mat.change(0, 1, up=True)
    at.mat.turn_up(1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_first_card_that_has_gone_is_not_thought_to_lie_under_the_card_on_its_mark(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.change(1, 0, name="6S")
    at.bankers_turn().mat.turn_up(1)
    at.wait(10)
    assert (at.questions, at.points) == ([MatTopic.UNSURE], EVEN)


def test_a_face_that_was_seen_for_a_moment_is_not_taken_for_the_card_that_covers_it(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "2H"}, up=False)
    at.mat.lanes[0][1].up = True
    at.wait(0.2)
    at.mat.touch(0, lambda lane: lane.__setitem__(1, Lying("AD", 1.5, up=True)))
    at.mat.turn_up(1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_two_faces_that_come_as_a_third_card_are_not_taken_for_it_and_the_held_second(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.touch(1, lambda lane: lane.extend([Lying("4H", 1.2, up=True), Lying("3S", 2, up=True)]))
    assert (at.bankers_turn().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_face_that_was_glimpsed_in_a_hand_must_be_among_its_cards_at_the_showdown(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.lay({1: "4H"}, nth=1)
    at.mat.touch(1, lambda lane: (lane.pop(), vars(lane[1]).update(held=False)))  # the back covers it
    at.showdown().until(MatTopic.UNSURE)
    assert (at.points, at.calls) == (EVEN, {})
    assert not was_ever_shown(at, "4H")


def test_an_unread_card_that_comes_to_a_counted_hand_is_asked_for(counters):
    counters.dealt().showdown()
    counters.mat.lay({1: "4H"}, legible=False)
    assert counters.until(MatTopic.WHAT_IT_HOLDS).prompt.place == 1


def test_two_backs_that_come_while_the_bankers_first_card_is_overlooked_are_not_taken_for_it(at):
    at.dealt().mat.touched[0] = Edge.NONE
    vars(at.mat.lanes[0][0]).update(up=True, held=True)
    at.mat.touch(0, lambda lane: lane.extend([Lying("10S", 1, up=False), Lying("5S", 1.8, up=False)]))
    at.mat.change(0, 0, held=False)
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_card_that_is_found_close_by_another_with_no_arm_to_lay_it_may_have_come_with_it(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.turn_up(1)
    at.bankers_turn().mat.lanes[1].append(Lying("4H", 1.6, up=True))
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_third_card_beyond_its_mark_is_asked_about_although_the_first_is_overlooked(at):
    at.dealt().mat.lay({1: "4H"}, nth=2.7)
    at.bankers_turn().mat.touch(
        1, lambda lane: (vars(lane[0]).update(held=True), vars(lane[1]).update(up=True))
    )
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_an_edge_that_peeps_from_under_a_card_at_the_showdown_is_a_question(at):
    at.dealt().mat.lay({1: "4H"}, nth=1.1, legible=False, only_peeps_out=True)
    assert (at.showdown().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_an_edge_that_peeped_out_after_two_visits_is_remembered_though_it_is_overlooked_in_the_end(at):
    at.dealt().mat.lay({1: "4H"}, nth=0, legible=False, only_peeps_out=True)
    at.mat.change(1, 1, nth=1.1)
    at.mat.take_off(1)
    assert (at.showdown().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_an_edge_that_seemed_to_peep_out_once_is_forgotten(at):
    at.dealt().mat.lay({1: "4H"}, nth=0, legible=False, only_peeps_out=True)
    at.mat.take_off(1)
    assert (at.showdown().points, at.questions) == (BEN_LOSES, [])


def test_a_press_of_draw_does_not_account_for_two_faces_that_part_and_hide_the_second_card(at):
    at.dealt().decide(draw=True)
    pair = [Lying("9D", 1.3, up=True), Lying("4H", 1.9, up=True)]
    at.mat.touch(1, lambda lane: (vars(lane[1]).update(held=True), lane.extend(pair)))
    assert (at.bankers_turn().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_first_card_that_is_overlooked_is_not_taken_for_a_back_that_moved_to_another_field(counters):
    counters.first_cards()
    counters.mat.touch(1, lambda lane: lane.extend([Lying("3D", 1, up=False), Lying("6C", 2, up=False)]))
    counters.mat.change(1, 0, held=True)
    counters.mat.lay({2: "5H"}, up=False)
    assert counters.shown[1] == "2S - -"


def test_a_back_that_is_found_before_the_second_card_was_there_already_and_is_no_draw(at):
    at.first_cards().bet(1, 10)
    at.mat.lay({1: "8D"}, up=False, nth=1.9)
    at.mat.lay({2: "5H", 3: "4C", 4: "7C"}, up=False)
    at.mat.lay({1: "3D"}, up=False, nth=1)
    assert (at.showdown().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_back_that_seems_to_jump_to_the_third_mark_may_be_hiding_the_second_card(at):
    at.dealt().mat.touch(1, lambda lane: lane.__setitem__(1, Lying("4H", 1.9, up=False)))
    assert (at.showdown().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_two_cards_that_are_spread_out_as_they_are_shown_are_no_question(at):
    at.dealt().bankers_turn().mat.change(1, 1, up=True, nth=2)
    assert (at.points, at.questions) == (BEN_LOSES, [])


def test_a_hand_that_had_four_cards_is_not_counted_just_because_one_goes_unseen(at):
    at.dealt().mat.lay({1: "4H"}, up=False)
    at.mat.lay({1: "6S"}, up=False)
    at.wait(1)
    at.mat.take_off(1, 1)
    assert (at.showdown().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_third_card_that_is_picked_up_with_its_hand_at_once_is_not_forgotten(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.pause = 0.3
    at.mat.lay({0: "9S"}, nth=1.4)
    at.mat.pick_up(0)
    at.mat.lanes[0].pop(1)
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


@pytest.mark.parametrize("third_up", [True, False])
def test_a_first_card_that_is_buried_between_the_others_still_counts(at, third_up):
    at.dealt().mat.lay({1: "4H"}, up=third_up)
    at.bankers_turn().mat.pick_up(1)
    at.mat.touch(1, lambda lane: lane.__setitem__(slice(3), [Lying("4H", 0, True), Lying("3D", 2, True)]))
    at.wait(3)
    assert (at.points, at.questions) == (BEN_WINS, [])


def test_a_bankers_unseen_draw_that_is_laid_first_is_not_taken_for_a_pile_on_a_finished_hand(at):
    at.dealt().bankers_turn("7S").mat.touched[0] = Edge.NONE
    at.wait(2)
    at.mat.lanes[0].append(Lying("AD", 2, up=True))
    at.mat.touch(0, lambda lane: [vars(card).update(held=card.name != "AD") for card in lane])
    at.mat.turn_up(1)
    assert at.calls == {}


def test_the_challenge_is_still_asked_when_the_bankers_draw_may_be_hiding_a_card(clock):
    at = quick_with_two_bets(clock)
    at.mat.lay({1: "3D", 2: "5H", 3: "4C", 0: "AH"}, up=False)
    at.mat.turn_up(0)
    at.until(Stage.CHALLENGE).mat.change(0, 1, name="6H", nth=1.4)
    at.mat.turn_up(1, 3)
    at.wait(1)
    assert at.prompt.stage is Stage.CHALLENGE
