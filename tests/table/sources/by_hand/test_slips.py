"""Mistakes in dealing, and the questions that they lead to."""

import pytest

from dealer.mat.geometry import Edge
from dealer.table.dialogs.topics import PlayTopic, Stage
from dealer.table.sources.mat_questions import MatTopic
from rigs.harness import DEAL, NO, PLUS, YES
from tests.mat.scripted import Lying, ScriptedMat
from tests.table.sources.by_hand.table import (
    BEN_LOSES,
    BEN_WINS,
    EVEN,
    FIRST,
    ByHand,
    quick_with_two_bets,
    stood_but_dealt,
)


@pytest.mark.parametrize("up", [True, False])
def test_where_a_press_and_the_mat_differ_either_answer_is_taken(clock, up):
    drew, stood = stood_but_dealt(ByHand(clock), up), stood_but_dealt(ByHand(clock), up)
    assert drew.says == "The answer was to stand, but field 1 has a third card. Which was meant?"
    drew.pick("draw")
    stood.pick("stand")
    stood.mat.take_off(1)
    assert (drew.showdown().points, stood.showdown().points) == (BEN_WINS, BEN_LOSES)
    assert drew.questions == stood.questions == [MatTopic.UNASKED_THIRD]


def test_a_stray_card_is_never_taken_for_the_second_that_still_lies_face_down(at):
    stood_but_dealt(at).pick("stand")
    at.bankers_turn().wait(30)
    assert (at.points, at.shown[1]) == (EVEN, "2S -")


def test_nor_for_the_second_that_is_in_somebodys_hand(at):
    stood_but_dealt(at).pick("stand")
    at.mat.change(1, 1, held=True)
    at.bankers_turn().wait(30)
    assert at.points == EVEN


@pytest.mark.parametrize("reflex", [NO, DEAL, YES])
def test_no_reflex_settles_a_hand_in_doubt(at, reflex):
    stood_but_dealt(at).press(reflex)
    at.showdown().press(*[reflex] * 6)
    assert at.points == EVEN


def test_no_leads_to_what_the_hand_holds_and_the_camera_says_when_it_disagrees(at):
    stood_but_dealt(at).press(NO)
    at.showdown().press(NO)
    assert at.says == "What does field 1 hold?"
    at.key_in("2", "3")
    at.press(DEAL)
    assert (at.prompt.note.key, at.points) == ("mat.holds.camera", EVEN)
    at.pick("all")
    assert at.points == BEN_LOSES
    assert at.notices == ["The camera sees 2, 3, 4 on field 1, but it counts as you said: 2, 3."]


def test_a_draw_that_got_no_card_is_asked_about_once_play_has_gone_on(at):
    at.dealt().decide(draw=True)
    at.mat.turn_up(0)
    at.until(MatTopic.NO_THIRD).pick("stand")
    assert at.showdown().points == BEN_LOSES


def test_so_is_the_bankers_though_no_field_had_a_card_to_turn_up(at):
    at.first_cards().bet(1, 10)
    at.mat.lay({2: "5H", 3: "4C"}, up=False)
    at.mat.lay({1: "3D"})
    at.mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.press(YES, DEAL)
    at.mat.turn_up(0)
    at.until(MatTopic.NO_THIRD).pick("stand")
    assert at.points == BEN_LOSES


def test_a_third_card_on_the_wrong_field_is_followed_when_it_is_moved(counters):
    counters.dealt().mat.lay({2: "4H"})
    counters.mat.take_off(2)
    counters.mat.lay({1: "4H"})
    assert (counters.shown[1], counters.shown[2]) == ("2S - 4H", "7H -")
    assert (counters.showdown(1, 2).calls, counters.questions) == ({1: "field", 2: "banker"}, [])


def test_so_is_a_second_card(counters):
    counters.first_cards().second_cards({1: "3D"}).mat.lay({1: "5H"}, up=False)
    counters.mat.take_off(1)
    counters.second_cards({2: "5H", 3: "4C", 4: "7C"})
    assert (counters.showdown(1, 2).calls, counters.questions) == ({1: "banker", 2: "banker"}, [])


def test_a_third_card_that_has_gone_by_the_showdown_is_a_question(at):
    at.dealt().mat.lay({1: "4H"})
    at.mat.take_off(1)
    assert (at.showdown().prompt.topic, at.points) == (MatTopic.UNSURE, EVEN)
    at.mat.sweep()
    at.pick("as_it_lies")
    assert at.points == BEN_LOSES


def test_two_cards_that_came_as_one_are_no_draw(at):
    at.dealt().bankers_turn()
    at.mat.touched[1] = Edge.NONE
    at.mat.lanes[1][1].up = True
    at.mat.lay({1: "4H"})
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_third_card_on_the_mark_of_a_held_second_does_not_make_a_whole_hand(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.lay({1: "4H"}, nth=1)
    assert (at.bankers_turn().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_fourth_card_is_a_question_and_its_field_is_not_called(counters):
    counters.dealt().mat.lay({1: "4H"})
    counters.mat.lay({1: "6H"})
    counters.showdown(1, 2, 3, 4).mat.sweep()
    assert (list(counters.calls), counters.questions) == ([2, 3, 4], [MatTopic.TOO_MANY])
    assert counters.prompt.topic is PlayTopic.RESULT


def test_two_first_cards_on_one_field_are_pointed_out(at):
    at.mat.lay({1: "2S", 2: "7H"})
    at.mat.lay({2: "5C"})
    at.until(MatTopic.TOO_MANY).mat.take_off(2, 0)
    assert (at.says, at.shown[2]) == ("Field 3, face up", "5C")


def test_a_card_that_came_with_a_first_card_and_was_taken_off_does_not_count(counters):
    at = counters
    at.mat.lay({2: "7H"})
    at.mat.lanes[1] = [Lying("2S", 0, up=True)]
    at.wait(0.2)
    at.mat.lanes[1].append(Lying("4H", -0.5, up=True))
    at.wait(1)
    at.mat.take_off(1)
    at.first_cards({3: "5C", 4: "10D"}).second_cards().showdown()
    assert (at.shown[1], at.calls) == ("2S 3D", {1: "banker"})


def test_a_third_card_that_has_slid_past_its_mark_may_be_hiding_the_real_one(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "5S"}, up=False)
    at.mat.lay({0: "4H"}, nth=2.55)
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})
    at.mat.change(0, 2, nth=2)
    assert at.points == BEN_LOSES


def test_a_back_that_comes_out_from_under_the_second_card_is_no_draw(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "4H"}, up=False, nth=1.55)
    at.mat.lay({0: "10S"}, up=False, nth=1)
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_hand_that_is_spread_evenly_but_widely_is_no_question(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "5S"}, up=False, nth=1.25)
    at.mat.lay({0: "4H"}, nth=2.5)
    at.mat.turn_up(0, 1)
    assert (at.points, at.questions) == (BEN_LOSES, [])


def test_a_card_that_comes_after_the_result_changes_it_only_when_a_person_agrees(at):
    at.dealt().showdown().mat.lay({1: "4H"})
    assert at.until(MatTopic.UNSURE).points == BEN_LOSES
    at.pick("as_it_lies")
    assert at.until(Stage.RESULT).points == BEN_WINS


def test_a_pile_of_gathered_cards_is_no_question(at):
    at.dealt().showdown().mat.sweep(0)
    at.mat.lay({1: "8S"})
    at.wait(5)
    assert (at.prompt.topic, at.questions) == (PlayTopic.RESULT, [])


def test_a_field_that_is_swept_unseen_is_asked_for(at):
    at.dealt().bankers_turn().mat.sweep(1)
    at.until(MatTopic.LACKING).press(NO)
    at.key_in("2", "7")
    at.press(DEAL)
    assert at.points == BEN_WINS


def test_an_unread_card_is_keyed_in_and_never_guessed(at):
    at.dealt().mat.lanes[1][1].legible = False
    assert (at.showdown().says, at.prompt.cursor) == ("What does field 1 hold?", None)
    at.key_in("7")
    at.press(DEAL)
    assert at.points == BEN_WINS


def test_nobody_bets_until_every_first_card_is_known(at):
    at.mat.lay({1: "2S"}, legible=False)
    at.first_cards({2: "7H", 3: "5C", 4: "10D"}).wait(2)
    assert (at.says, at.prompt.note.key) == ("Field 1, face up", "mat.note.unread")
    at.key_in("2")
    assert at.prompt.stage is Stage.BET


def test_a_king_that_is_dealt_face_up_is_set_aside(at):
    at.mat.lay({2: "7H", 1: "KS"})
    assert (
        at.until(Stage.TROUBLE).says == "The K on field 1 is not in this pack. Set it aside and deal another"
    )
    at.mat.take_off(1)
    at.mat.lay({1: "2S"})
    assert at.shown[1] == "2S"


def test_a_king_that_turns_up_at_the_showdown_voids_the_round_when_people_say_so(at):
    at.dealt().bankers_turn("KS").until(Stage.TROUBLE)
    assert at.says == "The K of the banker is not in this pack, and has been played on"
    at.pick("void")
    at.press(YES, PLUS, DEAL)
    assert (at.view.round, at.points) == (None, EVEN)


def test_a_keyed_card_that_came_as_two_is_not_read_again_while_it_lies_there(at):
    at.press(DEAL)
    at.key_in("2")
    at.mat.lay({1: "2S"})
    at.menu("menu.two_cards")
    at.pick(at.ids[0])
    at.wait(5)
    assert at.shown[1] == ""
    at.mat.take_off(1)
    at.mat.lay({1: "6H"})
    assert at.shown[1] == "6H"


def test_two_backs_that_come_as_one_are_no_draw_even_where_a_card_had_left(at):
    at.dealt().mat.take_off(1)
    at.mat.touch(1, lambda lane: lane.extend([Lying("3D", 1, up=False), Lying("4H", 1.9, up=False)]))
    assert at.showdown().until(MatTopic.UNSURE).points == EVEN


def test_a_card_that_is_taken_off_a_counted_hand_is_asked_about(at):
    at.dealt().mat.lay({1: "4H"})
    assert at.showdown().points == BEN_WINS
    at.mat.take_off(1)
    at.until(MatTopic.UNSURE).pick("as_it_lies")
    assert at.until(Stage.RESULT).points == BEN_LOSES


def test_no_goes_back_from_what_a_hand_holds_to_the_question_before(at):
    at.dealt().mat.lay({1: "4H"})
    at.mat.take_off(1)
    at.showdown().press(NO)
    assert at.prompt.topic is MatTopic.WHAT_IT_HOLDS
    at.press(NO)
    assert (at.prompt.topic, at.points) == (MatTopic.UNSURE, EVEN)


def test_a_back_that_comes_with_the_bankers_second_card_is_no_draw_though_that_is_turned_up_at_once(at):
    at.dealt().mat.turn_up(0)
    at.mat.touch(0, lambda lane: lane.extend([Lying("10S", 0.8, up=True), Lying("4S", 1.9, up=False)]))
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_two_first_cards_of_the_banker_are_not_taken_for_one_and_a_stray_that_had_left(at):
    at.first_cards().mat.lay({0: "3D"}, up=False)
    at.mat.take_off(0)
    at.second_cards().mat.touch(
        0, lambda lane: (vars(lane[0]).update(up=True), lane.append(Lying("9S", 0.6, True)))
    )
    at.mat.lay({0: "3C"}, up=False)
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_field_that_loses_a_card_while_it_waits_for_the_bankers_hand_is_not_called_on_it(at):
    at.dealt().mat.lay({1: "4H"})
    at.mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.lay({0: "10H"}, legible=False)
    at.mat.turn_up(0, 1)
    at.mat.take_off(1)
    at.mat.change(0, 2, legible=True)
    assert (at.calls, at.until(MatTopic.UNSURE).points) == ({}, EVEN)


def test_a_bankers_card_that_was_laid_face_up_and_turned_over_is_not_a_second_one_later_on(counters):
    counters.mat.lay(FIRST | {0: "8S"})
    counters.mat.change(0, 0, up=False)
    counters.second_cards().mat.change(0, 0, nth=0.1)
    assert counters.shown[0] == "8S"


def test_a_bankers_draw_that_got_no_card_is_asked_about_once_a_field_in_doubt_has_been_swept(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.turn_up(1, 0)
    at.mat.lay({0: "10S"}, up=False)
    at.decide(draw=True)
    at.mat.turn_up(0)
    at.mat.sweep(1)
    assert at.until(MatTopic.NO_THIRD, within=10).prompt.place == 0


def test_a_card_that_came_with_the_first_is_no_second_card_although_another_field_got_two_as_well(counters):
    counters.first_cards({3: "5C", 4: "10D"})
    for place, names in {2: ("7H", "6C"), 1: ("2S", "4H")}.items():
        pair = [Lying(name, nth, up=True) for nth, name in enumerate(names)]
        counters.mat.touch(place, lambda lane, pair=pair: lane.extend(pair))
        counters.wait(6)
    counters.mat.take_off(2)
    counters.second_cards().showdown()
    assert counters.until(MatTopic.UNSURE).calls == {}


def test_a_question_about_a_hand_that_was_paid_is_not_dropped_when_another_card_goes_unseen(at):
    at.dealt().mat.lay({1: "4H"})
    at.showdown().mat.take_off(1)
    at.until(MatTopic.UNSURE).mat.change(1, 0, held=True)
    at.wait(5)
    at.pick("as_it_lies")
    assert at.until(Stage.RESULT).points == BEN_LOSES


def test_nor_is_one_about_a_fourth_card(at):
    at.dealt().mat.lay({1: "4H"})
    at.showdown().mat.lay({1: "6S"})
    at.until(MatTopic.UNREAD).mat.touch(1, lambda lane: lane.__delitem__(slice(1, 3)))
    at.wait(5)
    assert at.prompt.topic is MatTopic.UNREAD


def test_no_field_is_called_against_a_banker_whose_third_card_has_been_taken_off(counters):
    counters.dealt().bankers_turn("6S", third="4D").mat.turn_up(2)
    counters.mat.take_off(0)
    counters.mat.turn_up(1)
    assert list(counters.calls) == [2]
    counters.until(MatTopic.UNSURE).pick("as_it_lies")
    assert counters.calls == {1: "field", 2: "banker"}


def test_a_stray_on_the_bankers_hand_does_not_make_two_backs_a_second_card_and_a_draw(at):
    at.dealt().mat.lay({0: "6S"})
    at.wait(0.5)
    at.mat.take_off(0)
    at.mat.lay({2: "6S"})
    at.mat.turn_up(0)
    at.wait(3)
    at.mat.touch(0, lambda lane: lane.extend([Lying("10S", 1, up=False), Lying("4S", 1.8, up=False)]))
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_back_that_was_left_on_the_bankers_hand_does_not_make_the_second_card_a_draw(at):
    at.dealt().mat.lay({0: "6S"}, up=False)
    at.mat.change(0, 0, up=True)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_banker_may_take_the_second_card_with_the_fields_and_draw_face_up(at):
    at.dealt().mat.lay({0: "6S"}, up=False)
    at.mat.change(0, 0, up=True)
    at.mat.lay({0: "4S"})
    at.mat.turn_up(0, 1)
    at.wait(3)
    assert (at.points, at.questions) == (BEN_LOSES, [])


def test_a_bankers_draw_that_got_no_card_is_asked_about_although_the_field_was_shown_early(at):
    at.first_cards().bet(1, 10)
    at.mat.lay({2: "5H", 3: "4C", 4: "7C"}, up=False)
    at.wait(3)
    at.mat.lay({1: "3D"})
    at.wait(3)
    at.decide(draw=False)
    at.mat.turn_up(0)
    at.mat.lay({0: "7S"}, up=False)
    at.decide(draw=True)
    at.mat.turn_up(0)
    assert at.until(MatTopic.NO_THIRD).points == EVEN


@pytest.mark.parametrize(("miss", "questions"), [(0, [MatTopic.UNSURE]), (0.25, [])])
def test_how_far_a_third_card_may_slide_depends_on_how_neatly_the_others_were_laid(at, miss, questions):
    at.first_cards().second_cards({1: "3D", 2: "5H", 3: "4C"})
    at.mat.lay({4: "7C"}, up=False, nth=1 + miss)
    at.mat.lay({1: "4H"}, nth=2.3)
    assert at.showdown().questions == questions


def test_two_backs_that_come_as_one_are_no_draw_although_one_is_not_known_for_a_back(at):
    at.dealt().mat.turn_up(0)
    at.mat.touch(0, lambda lane: lane.extend([Lying("10S", 1, False), Lying("4S", 1.9, True, legible=False)]))
    at.mat.change(0, 2, up=False, legible=True)
    at.mat.turn_up(0, 1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_face_that_slides_from_under_the_second_card_is_not_a_third_that_was_taken_off(at):
    at.dealt().mat.lay({1: "4H"}, up=False)
    at.mat.take_off(1)
    at.bankers_turn().mat.lanes[1].append(Lying("9D", 1.6, up=False, held=True))
    at.mat.turn_up(1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_bankers_draw_that_is_fetched_from_the_wrong_field_counts_although_a_field_was_called(counters):
    counters.dealt().bankers_turn("6S").mat.turn_up(2)
    counters.wait(3)
    counters.mat.lay({4: "4D"})
    counters.mat.take_off(4)
    counters.mat.lay({0: "4D"})
    counters.until(MatTopic.UNSURE).pick("as_it_lies")
    counters.mat.turn_up(1)
    assert counters.calls == {1: "banker", 2: "banker"}


def test_a_press_of_draw_does_not_make_the_top_of_a_pile_the_third_card(at):
    at.dealt().decide(draw=True)
    at.bankers_turn().mat.turn_up(1, 4)
    at.wait(3)
    at.mat.take_off(4, 0)
    at.mat.lay({1: "10D"})
    at.wait(5)
    assert (at.points, at.calls) == (EVEN, {})


def test_a_hand_that_was_swept_is_not_promised_the_card_that_it_drew(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "7S"}, up=False)
    at.decide(draw=True)
    at.mat.turn_up(0, 1)
    at.mat.sweep(0)
    assert at.until(MatTopic.UNSURE).ids == ["as_it_lies"]


def test_two_backs_are_no_draw_where_a_player_has_taken_a_stray_off(clock):
    at = ByHand(clock, mat=ScriptedMat(bankers_edge=Edge.NEAR, players_edge=Edge.FAR)).dealt()
    at.mat.take_off(1)
    at.mat.touch(1, lambda lane: lane.extend([Lying("7S", 0.8, False), Lying("8C", 1.7, False)]), Edge.NEAR)
    at.wait(3)
    assert (at.showdown().until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_face_that_slides_from_under_the_first_card_as_a_hand_is_laid_afresh_is_no_held_card(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.change(1, 1, held=False)
    at.bankers_turn().mat.pick_up(1)
    at.mat.change(1, 1, held=False, up=True)
    at.mat.lanes[1].append(Lying("4H", 0.5, up=True, held=True))
    at.mat.turn_up(1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_question_about_a_missing_third_card_that_is_waved_away_does_not_hold_up_the_challenge(clock):
    at = quick_with_two_bets(clock)
    at.mat.lay({1: "3D", 2: "5H", 3: "4C", 0: "7S"}, up=False)
    at.decide(draw=True)
    at.mat.turn_up(0)
    at.until(MatTopic.NO_THIRD).press(NO)
    assert at.until(Stage.CHALLENGE).points == EVEN


def test_half_of_a_pair_that_is_picked_up_is_not_taken_for_the_next_fields_second_card(at):
    at.first_cards().bet(1, 10)
    at.mat.touch(1, lambda lane: lane.extend([Lying("3D", 1, False), Lying("4H", 2, False)]))
    at.mat.change(1, 1, held=True)
    at.mat.lay({2: "5H", 3: "4C", 4: "7C"}, up=False)
    at.mat.change(1, 1, held=False, up=True)
    at.bankers_turn().mat.turn_up(1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_a_third_card_that_had_slid_past_its_mark_is_still_in_doubt_when_it_seems_a_little_nearer(at):
    at.dealt().mat.lay({1: "4H"}, nth=2.3)
    at.mat.change(1, 2, nth=2.2)
    assert at.showdown().questions == [MatTopic.UNSURE]


def test_a_field_that_waits_for_the_bankers_hand_is_not_called_once_a_back_has_come_to_light(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "AS"}, up=False)
    at.mat.change(0, 1, up=True, legible=False)
    at.mat.turn_up(1)
    at.mat.touch(1, lambda lane: lane.__setitem__(1, Lying("4H", 1.9, up=False)))
    at.mat.change(0, 1, legible=True)
    at.wait(3)
    assert (at.points, at.calls) == (EVEN, {})
