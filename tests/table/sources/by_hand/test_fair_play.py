"""People who make no mistake, and do not wait for the screen."""

from dealer.mat.geometry import Edge
from dealer.table.dialogs.topics import PlayTopic, Stage
from dealer.table.sources.mat_questions import MatTopic
from rigs.harness import DEAL, NO, YES
from tests.mat.scripted import Lying
from tests.table.sources.by_hand.table import (
    BEN_LOSES,
    BEN_WINS,
    EVEN,
    FIRST,
    SECOND,
    ByHand,
    quick_with_two_bets,
)


def test_with_points_only_the_bet_is_pressed(at):
    at.first_cards().bet(1, 10)
    at.presses = 0
    at.mat.lay(SECOND, up=False)
    at.mat.lay({1: "4H"})
    at.showdown()
    assert (at.points, at.presses, at.questions) == (BEN_WINS, 0, [])
    assert at.shown == {0: "8S 10S", 1: "2S 3D 4H", 2: "7H -", 3: "5C -", 4: "10D -"}


def test_with_counters_round_follows_round_with_no_press(counters):
    for banker in ("Aki", "Ben", "Aki"):
        counters.dealt().showdown(4, 2, 3, 1)
        assert (counters.view.banker, counters.prompt.topic) == (banker, PlayTopic.RESULT)
        assert counters.calls == {1: "banker", 2: "banker", 3: "field", 4: "banker"}
        counters.mat.sweep()
    assert (counters.presses, counters.questions) == (0, [])


def test_each_field_is_called_within_a_second_and_may_be_swept_at_once(counters):
    counters.dealt().bankers_turn()
    counters.mat.turn_up(3)
    assert counters.calls == {3: "field"}
    counters.mat.sweep(3)
    counters.mat.turn_up(1)
    counters.mat.sweep(1, 2, 4, 0)
    assert (counters.prompt.topic, counters.calls) == (PlayTopic.RESULT, {1: "banker", 3: "field"})
    assert counters.questions == []


def test_the_next_deal_is_known_although_the_mat_was_never_seen_bare(counters):
    counters.dealt().showdown(3)
    counters.mat.covered = True
    counters.mat.sweep()
    counters.mat.lay({1: "9S", 2: "9H"})
    counters.mat.covered = False
    counters.wait(3)
    assert (counters.view.round_number, counters.shown[1], counters.shown[3]) == (2, "9S", "")


def test_cards_show_as_they_land_in_any_order(at):
    at.mat.lay({4: "10D", 2: "7H"})
    assert at.shown == {0: "", 1: "", 2: "7H", 3: "", 4: "10D"}
    assert at.says == "Field 1, face up"


def test_people_may_deal_on_before_the_bets_are_keyed_in(at):
    at.first_cards().mat.lay(SECOND, up=False)
    at.mat.lay({1: "4H"})
    at.showdown()
    assert at.points == EVEN
    at.bet(1, 10)
    assert at.until(Stage.RESULT).points == BEN_WINS


def test_a_third_card_is_read_while_the_second_is_in_its_players_hand(at):
    at.dealt().mat.change(1, 1, held=True)
    at.mat.lay({1: "4H"})
    assert at.shown[1] == "2S -"  # for all that the camera knows, it is the second, in fingers that it missed
    at.wait(2)
    assert at.shown[1] == "2S - 4H"
    at.bankers_turn().wait(20)
    assert (at.points, at.questions) == (EVEN, [])
    at.mat.turn_up(1)
    assert (at.points, at.questions) == (BEN_WINS, [])


def test_a_third_card_face_down_is_a_draw_and_stays_secret(at):
    at.dealt().mat.lay({1: "4H"}, up=False)
    assert at.shown[1] == "2S - -"
    assert (at.showdown().points, at.questions) == (BEN_WINS, [])


def test_a_hand_may_be_laid_out_afresh_as_it_is_turned_up(at):
    at.dealt().mat.lay({1: "4H"})
    at.bankers_turn()
    at.mat.touch(1, lambda lane: [vars(card).update(up=True, nth=2 - card.nth) for card in lane])
    assert (at.points, at.shown[1], at.questions) == (BEN_WINS, "2S 3D 4H", [])


def test_the_banker_may_turn_and_deal_in_one_motion(at):
    at.dealt()
    at.mat.touched[0] = Edge.NONE
    at.mat.lanes[0][0].up = True
    at.mat.lay({0: "10S"}, up=False)
    assert at.shown[0] == "8S -"
    at.mat.turn_up(0, 1)
    assert (at.points, at.questions) == (BEN_LOSES, [])


def test_the_bankers_first_card_is_known_again_after_a_mere_glimpse(at):
    at.dealt().press(NO, DEAL)
    at.mat.pause = 0.2
    at.mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False, nth=0.55)
    at.wait(1)
    assert at.shown[0] == "8S -"


def test_a_banker_may_turn_up_two_cards_and_then_draw(at):
    at.first_cards(banker="AS").second_cards().bankers_turn("4S")
    at.mat.lay({0: "9S"})
    at.mat.turn_up(1)
    assert (at.points, at.questions) == (BEN_WINS, [])


def test_fields_without_bets_may_be_gathered_or_get_no_second_card(at):
    at.first_cards().second_cards({1: "3D", 2: "5H"}).mat.sweep(2, 3)
    assert (at.showdown().points, at.questions) == (BEN_LOSES, [])


def test_a_second_card_that_is_laid_face_up_is_simply_known(at):
    at.first_cards().second_cards({2: "5H", 3: "4C", 4: "7C"}).mat.lay({1: "3D"})
    assert at.shown[1] == "2S 3D"
    assert (at.showdown().points, at.questions) == (BEN_LOSES, [])


def test_nine_people_have_eight_fields(clock):
    at = ByHand(clock, "Aki B C D E F G H I", counters=True)
    fields = range(1, 9)
    at.first_cards({n: f"{n + 1}H" for n in fields}).second_cards({n: f"{n + 1}C" for n in fields}).showdown(
        *fields
    )
    assert (set(at.calls.values()), len(at.calls), at.presses) == ({"banker"}, 8, 0)


def test_cards_without_suits_are_followed_although_two_are_alike(counters):
    counters.first_cards(dict.fromkeys(FIRST, "3?"), "4?").second_cards({1: "6?", 2: "6?", 3: "2?", 4: "2?"})
    counters.mat.lay({3: "2?"})
    counters.bankers_turn("4?").mat.turn_up(1, 2, 3, 4)
    assert counters.calls == {1: "field", 2: "field", 3: "banker", 4: "banker"}
    assert (counters.shown[3], counters.questions) == ("3? 2? 2?", [])


def test_in_doumae_a_field_without_bets_is_turned_up_before_the_showdown(clock):
    at = ByHand(clock, rules={"preset": "doumae"}).dealt()
    at.mat.turn_up(0, 2, 1)
    assert (at.shown[2], at.shown[1]) == ("7H 5H", "2S -")
    at.bankers_turn().wait(2)
    assert at.points == BEN_LOSES


def quick(clock):
    at = quick_with_two_bets(clock)
    at.mat.lay({1: "3D", 2: "5H", 3: "AC", 0: "3S"}, up=False)
    at.mat.turn_up(0)
    return at.until(Stage.CHALLENGE)


def test_the_challenge_is_asked_and_its_fields_meet_the_bankers_first_two_cards(clock):
    at = quick(clock)
    at.press(YES, DEAL)
    at.mat.turn_up(1)
    at.mat.sweep(1)
    at.mat.lay({0: "5S"})
    at.mat.turn_up(3)
    assert (at.calls, at.questions) == ({1: "field", 3: "banker"}, [])


def test_the_challenge_needs_no_answer_from_a_banker_who_draws_nothing(clock):
    at = quick(clock)
    at.mat.turn_up(1, 3)
    assert at.points == {"Aki": 85, "Ben": 115}


def test_challenged_fields_meet_the_first_two_cards_though_the_third_hid_one_for_a_while(clock):
    at = quick(clock)
    at.press(YES, DEAL)
    at.mat.turn_up(1)
    second = at.mat.lanes[0][1]
    at.mat.touch(0, lambda lane: lane.__setitem__(1, Lying("5S", 1.4, up=True)))
    at.mat.touch(0, lambda lane: lane.append(second))
    at.mat.turn_up(3)
    assert at.until(MatTopic.UNSURE).prompt.note.key == "mat.unsure.order"
    at.pick("as_it_lies")
    assert (at.shown[0], at.calls) == ("AS 3S 5S", {1: "field", 3: "banker"})


def test_a_third_card_does_not_take_the_turn_of_a_stray_that_was_taken_off(clock):
    at = ByHand(clock, rules={"preset": "quick"}).first_cards({1: "2S", 2: "7H", 3: "5C"}, "AS")
    at.bet(1, 10)
    at.mat.lay({1: "3D", 2: "5H", 3: "AC", 0: "9S"}, up=False)
    at.mat.lanes[0][1].legible = False
    at.mat.turn_up(0)
    at.mat.lay({0: "3S"}, nth=1.5)
    at.wait(3)
    at.mat.take_off(0, 1)
    at.mat.lay({0: "5S"}, nth=2.2)
    at.mat.turn_up(1)
    at.until(MatTopic.UNSURE).pick("as_it_lies")
    assert at.shown[0] == "AS 3S 5S"


def test_a_card_that_is_taken_off_the_bankers_hand_just_before_the_last_field_is_shown_is_asked_about(at):
    at.dealt().bankers_turn(third="5D").mat.take_off(0)
    at.mat.turn_up(1)
    assert (at.until(MatTopic.UNSURE).points, at.calls) == (EVEN, {})


def test_an_answer_does_not_cover_a_card_that_comes_after_it(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "5S"}, up=False, legible=False)
    at.mat.turn_up(0)
    at.until(MatTopic.WHAT_IT_HOLDS).key_in("5")
    at.press(DEAL)
    at.mat.lay({0: "4D"})
    at.mat.turn_up(1)
    at.wait(3)
    assert (at.prompt.place, at.prompt.stage, at.points) == (0, Stage.RANK, EVEN)


def test_a_third_card_that_the_banker_lays_on_two_faces_is_called_on_at_once(at):
    at.dealt().mat.turn_up(1, 0)
    at.mat.lay({0: "4S"}, up=False)
    at.mat.turn_up(0)
    at.mat.lay({0: "7S"})
    assert at.points == BEN_LOSES
