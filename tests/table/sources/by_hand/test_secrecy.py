"""A face that the camera glimpses stays secret."""

import logging

import pytest

from dealer.mat.geometry import Edge
from rigs.harness import DEAL, NO
from tests.mat.scripted import Lying
from tests.table.sources.by_hand.table import (
    BEN_LOSES,
    BEN_WINS,
    SECOND,
    ByHand,
    was_ever_shown,
)


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("third", [None, "up", "down"])
def test_a_glimpse_changes_nothing_that_is_shown_stored_or_logged(clock, caplog, place, third):
    def evening(face):
        at = ByHand(clock).dealt()
        at.mat.lay({1: "4H"} if third else {}, up=third == "up")
        caplog.clear()
        card = at.mat.lanes[place][place]
        at.mat.touch(place, lambda lane: None)
        # A field's card may even lie there for long; the banker's would then have been turned up.
        card.name, card.up = face or card.name, bool(face)
        at.wait(10 if place else 0.3)
        card.up = False
        at.wait(3)
        at.running.cancel()
        return at.views, at.table.state.current.entries, caplog.messages

    caplog.set_level(logging.INFO, "dealer")
    assert evening("9C") == evening("AD") == evening(None)


def test_a_card_that_is_peeked_at_over_another_field_is_not_read(at):
    at.dealt().mat.change(2, 1, held=True)
    shown = len(at.views)
    at.mat.touched[1] = Edge.NONE
    at.wait(10)
    assert (len(at.views), at.shown[1]) == (shown, "2S -")


def test_a_peek_whose_arm_hides_the_bankers_first_card_is_not_taken_for_that_card(at):
    at.dealt().press(NO, DEAL)
    at.mat.pause = 0.2
    at.mat.turn_up(0)
    at.mat.touch(0, lambda lane: lane.__setitem__(0, Lying("10S", 0.7, up=True)))
    at.wait(1)
    assert "10S" not in at.shown[0]


def test_a_card_that_is_turned_up_early_is_secret_until_the_showdown(at):
    at.dealt().mat.turn_up(1)
    at.mat.turn_up(0)
    assert at.shown[1] == "2S -"
    at.bankers_turn().wait(2)  # with no field turned after it, the banker's card may be a peek at first
    assert at.points == BEN_LOSES


@pytest.mark.parametrize("nth", [0, 1])
def test_the_bankers_peek_stays_secret_although_the_fingers_are_missed(at, nth):
    at.dealt()
    if nth:
        at.mat.turn_up(0)
        at.mat.lay({0: "10S"}, up=False)
    card = at.mat.lanes[0][nth]
    card.up = True
    at.wait(1.5)
    card.up = False
    at.wait(3)
    assert not was_ever_shown(at, card.name)


def test_so_does_a_players_that_is_held_over_the_third_mark(at):
    card = at.dealt().mat.lanes[1][1]
    at.mat.change(1, 1, held=True)
    vars(card).update(held=False, up=True, nth=2)
    at.wait(1.5)
    at.mat.change(1, 1, up=False, nth=1)
    assert not was_ever_shown(at, "3D")
    assert (at.showdown().points, at.questions) == (BEN_LOSES, [])


def test_the_bankers_peek_is_not_shown_because_the_first_card_was_read_late(at):
    at.dealt().mat.touched[0] = Edge.NONE
    at.mat.lanes[0][0].up = True
    at.mat.pause = 0.1
    at.mat.lay({0: "10S"}, up=False)
    at.mat.lanes[0][1].up = True  # the reader has missed the fingers that hold it
    at.wait(1.2)
    at.mat.change(0, 1, up=False)
    assert not was_ever_shown(at, "10S")


def test_a_peek_is_not_shown_when_the_bankers_hand_then_seems_to_be_swept(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.mat.change(0, 1, up=True)  # the reader has missed the fingers that hold it
    at.mat.touch(0, lambda lane: [vars(lane[0]).update(held=True), vars(lane[1]).update(up=False)])
    at.wait(5)
    assert not was_ever_shown(at, "10S")


def test_a_third_card_that_is_looked_at_as_soon_as_it_lands_stays_secret(at):
    at.dealt().mat.lanes[1].append(third := Lying("4H", 2, up=False))
    for seconds, how in [(0.6, {"held": True}), (0.2, {"held": False, "up": True}), (1, {"up": False})]:
        at.wait(seconds)
        vars(third).update(how)
    at.wait(3)
    assert not was_ever_shown(at, "4H")
    assert (at.showdown().points, at.questions) == (BEN_WINS, [])


def test_the_bankers_third_card_stays_secret_while_the_arm_that_holds_it_hides_the_rest(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.decide(draw=True)
    at.mat.lay({0: "AS"}, up=False)
    at.wait(1)
    second, third = at.mat.lanes[0][1:]
    second.held, third.up, third.nth = True, True, 1.2
    at.wait(1.5)
    second.held, third.up, third.nth = False, False, 2
    at.wait(3)
    assert not was_ever_shown(at, "AS")


def test_a_peek_at_a_card_whose_back_was_not_known_for_one_stays_secret(at):
    at.first_cards().bet(1, 10)
    at.mat.lay({1: "3D"}, legible=False)
    at.mat.lay({place: SECOND[place] for place in (2, 3, 4)}, up=False)
    card = at.mat.lanes[1][1]
    card.legible = True
    at.wait(1.5)
    card.up = False
    at.wait(3)
    assert not was_ever_shown(at, "3D")


def test_a_peek_that_was_laid_back_face_down_is_not_shown_when_the_banker_stands(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    first, second = at.mat.lanes[0]
    second.up = True
    at.wait(0.6)
    first.held, second.up = True, False
    at.wait(1)
    at.decide(draw=False)
    at.wait(3)
    assert not was_ever_shown(at, "10S")


def test_a_peek_at_the_bankers_first_card_is_told_from_turning_it_up_by_where_it_is_held(at):
    at.dealt().decide(draw=False)
    at.mat.change(0, 0, up=True, nth=1.5)
    at.mat.change(0, 0, up=False, nth=0)
    assert not was_ever_shown(at, "8S")


def test_a_peek_at_the_bankers_second_card_is_told_by_the_first_that_the_arm_hides(at):
    at.dealt().mat.turn_up(0)
    at.mat.lay({0: "10S"}, up=False)
    at.decide(draw=False)
    first, second = at.mat.lanes[0]
    first.held, second.up = True, True
    at.wait(1.5)
    first.held, second.up = False, False
    at.wait(3)
    assert not was_ever_shown(at, "10S")


def test_a_second_card_that_is_peeked_at_before_it_was_ever_seen_is_not_shown_as_a_third(at):
    at.first_cards().second_cards({2: "5H", 3: "4C", 4: "7C"})
    at.mat.lay({1: "3D"}, nth=1.8)
    at.mat.change(1, 1, up=False, nth=1)
    assert not was_ever_shown(at, "3D")


@pytest.mark.parametrize(("nth", "hides_the_first"), [(1.3, False), (2, True)])
def test_a_peek_at_a_third_card_that_was_never_seen_face_down_is_told_by_the_others(at, nth, hides_the_first):
    at.dealt().decide(draw=True)
    first = at.mat.lanes[1][0]
    first.held = hides_the_first
    at.mat.lay({1: "4H"}, nth=nth)
    first.held = False
    at.mat.change(1, 2, up=False, nth=2)
    assert not was_ever_shown(at, "4H")


def test_a_stray_that_left_the_bankers_hand_does_not_make_a_peek_look_like_the_showdown(at):
    at.dealt().mat.lay({0: "6S"}, up=False)
    at.mat.take_off(0)
    at.mat.touch(0, lambda lane: lane.__setitem__(slice(2), [Lying("8S", 0, True), Lying("9H", 1, False)]))
    at.mat.change(0, 1, up=True)
    at.mat.change(0, 1, up=False)
    assert not was_ever_shown(at, "9H")
