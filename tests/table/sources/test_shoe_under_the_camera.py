"""The shoe under a table camera. The camera is the stand-in, except where a test says pixels."""

import logging

import pytest

from dealer.cards import Card
from dealer.cli.tables import aiming_between_rounds
from dealer.rules.events import HandSeen
from dealer.rules.hands import BANKER
from dealer.sim.state import SimCard
from dealer.sim.table_camera import through_pixels
from dealer.table.commands import Typed
from dealer.table.dialogs.topics import PlayTopic, Stage
from dealer.table.sources.mat_questions import MatTopic
from dealer.text import say
from dealer.translator import translate
from rigs.harness import DEAL, NO, PLUS, YES, AtTable
from rigs.stand_ins import ILLEGIBLE, StandInSensor
from tests.mat.tables import CARDS, western_faces

# Fields 1 to 4 and the banker, their second cards, and the banker's: 7+2, 2+5, 5+3, 10+7 against 8+10.
DEAL_ORDER = "7 2 5 10 8  2 5 3 7  10"
pixels = through_pixels(CARDS, lambda pack: western_faces())


def seated(clock, camera=StandInSensor, order=DEAL_ORDER, **options):
    return AtTable(clock, table_camera=camera, **options).opened(order)


def at_the_first_decision(clock, camera=StandInSensor, order=DEAL_ORDER):
    at = seated(clock, camera, order)
    at.bet(1, 10, several=True)
    at.bet(2, 5)
    at.done()
    return at.until(Stage.DECIDE)


def to_the_showdown(at):
    for _ in range(3):
        at.decide(draw=False)
    return at.until(Stage.RESULT, Stage.TROUBLE, Stage.RANK)


def lying(at, place, nth):
    return at.state.laid_at(place)[nth - 1]


def swap(at, one, other):
    one.cards, other.cards = other.cards, one.cards
    at.world.changed()


def mat_prompts(at):
    return [view.prompt.topic for view in at.views if view.prompt.stage in (Stage.TROUBLE, Stage.RANK)]


@pytest.mark.parametrize("camera", [StandInSensor, pixels], ids=["stand-in", "pixels"])
def test_when_all_agree_it_costs_no_press(clock, camera):
    at = to_the_showdown(at_the_first_decision(clock, camera))
    assert at.points == {"Aki": 95, "Ben": 105}
    assert mat_prompts(at) == []


@pytest.mark.parametrize("camera", [StandInSensor, pixels], ids=["stand-in", "pixels"])
def test_swapped_cards_are_named_before_points_move_and_count_as_they_lie(clock, camera):
    at = at_the_first_decision(clock, camera)
    swap(at, lying(at, 1, 2), lying(at, 2, 2))
    at = to_the_showdown(at)
    assert at.says == "A card of field 1 and one of field 2 are swapped"
    assert at.points == {"Aki": 100, "Ben": 100}
    at.pick("as_it_lies")
    assert at.until(Stage.RESULT).points == {"Aki": 115, "Ben": 85}


def slipped(clock, slip):
    """At the first question that the camera has, after this slip among the second cards."""
    at = at_the_first_decision(clock)
    slip(at)
    at.world.changed()
    for _ in range(3):
        at.decide(draw=False)
    at.until(PlayTopic.SHOWDOWN).press(DEAL)
    return at.until(Stage.RESULT, Stage.TROUBLE, Stage.RANK)


@pytest.mark.parametrize(("camera", "asked"), [(StandInSensor, MatTopic.LACKING), (None, PlayTopic.SHOWDOWN)])
def test_a_restart_does_not_settle_a_round_that_lacks_a_card(clock, camera, asked):
    at = slipped(clock, lambda at: at.state.mat.remove(lying(at, 1, 2)))
    again = at.pull_the_plug()(table_camera=camera)
    again.wait(15)
    if camera:
        again.press(DEAL)
    assert (again.prompt.topic, again.points) == (asked, {"Aki": 100, "Ben": 100})


def test_no_settles_nothing_but_asks_what_the_hand_holds(clock):
    at = slipped(clock, lambda at: swap(at, lying(at, 1, 2), lying(at, 2, 2)))
    at.press(NO)
    assert (at.says, at.points) == ("What does field 1 hold?", {"Aki": 100, "Ben": 100})


def test_a_card_on_the_wrong_field_is_moved_and_looked_at_again(clock):
    at = slipped(clock, lambda at: setattr(lying(at, 1, 2), "place", 4))
    assert at.says == "Move the 2 from field 4 to field 1, where it was dealt"
    at.press(DEAL)
    assert at.until(Stage.RESULT, Stage.TROUBLE).prompt.topic is MatTopic.STRAYED
    lying(at, 4, 2).place = 1
    at.world.changed()
    at.press(DEAL)
    assert at.until(Stage.RESULT).points == {"Aki": 95, "Ben": 105}


def test_a_card_that_the_shoe_never_read_is_set_aside(clock):
    at = slipped(clock, lambda at: lying(at, 1, 2).cards.append(SimCard(Card(9, "C"), 2**31)))
    assert at.says == "The 9 on field 1 is one too many. Set it aside"


def test_a_lost_card_voids_the_round_only_after_saying_so(clock):
    at = slipped(clock, lambda at: at.state.mat.remove(lying(at, 2, 2)))
    assert at.says == "A card of field 2 is missing. Find it and lay it there"
    at.pick("void")
    at.press(YES, DEAL)
    assert at.view.round
    at.press(PLUS, DEAL)
    assert at.view.round is None
    assert at.points == {"Aki": 100, "Ben": 100}


@pytest.mark.parametrize(("answer", "ben"), [("2", 105), ("6", 85)])
def test_an_unreadable_card_is_asked_about_and_never_guessed(clock, answer, ben):
    at = slipped(clock, lambda at: setattr(lying(at, 1, 2).cards[0], "picture", ILLEGIBLE))
    at.press(DEAL)
    assert (at.says, at.prompt.note.key) == ("What does field 1 hold?", "mat.holds.unread")
    at.pick(answer)
    at.press(DEAL)
    assert at.until(PlayTopic.RESULT).points["Ben"] == ben


def test_a_hand_left_face_down_is_asked_for(clock):
    at = at_the_first_decision(clock)
    at.rig.hands.turn_up = lambda cards: None
    for _ in range(3):
        at.decide(draw=False)
    at.until(PlayTopic.SHOWDOWN).press(DEAL)
    assert at.until(MatTopic.FACE_DOWN).says == "Turn up the cards of the banker"


def test_the_question_goes_away_when_the_card_is_straightened(clock):
    at = slipped(clock, lambda at: setattr(lying(at, 1, 2).cards[0], "picture", ILLEGIBLE))
    lying(at, 1, 2).cards[0].picture = 2**31
    at.until(Stage.RESULT, within=2)


@pytest.mark.parametrize("trouble", [{"plugged": False}, {"covered": True}], ids=["lost", "covered"])
def test_with_a_camera_that_sees_nothing_people_compare_the_mat_before_points_move(clock, trouble):
    at = slipped(clock, lambda at: vars(at.rig.tabletop).update(trouble))
    at.press(DEAL)
    assert at.points == {"Aki": 100, "Ben": 100}
    assert translate(at.prompt.note, "en") == "Compare: the banker (8, 10), field 1 (7, 2), field 2 (2, 5)."
    at.pick("as_dealt")
    assert at.points == {"Aki": 95, "Ben": 105}


def test_a_face_up_card_is_checked_before_anyone_bets_on_it(clock):
    at = seated(clock)
    at.wait_for(lambda: len(at.state.mat) == 2)
    lying(at, 2, 1).cards = [SimCard(Card(9, "C"), 2**31, face_up=True)]
    assert at.until(Stage.TROUBLE).says == "The camera sees 9 on field 2, and not the 2"
    at.pick("as_it_lies")
    assert at.until(Stage.BET).ranks == "7 9 5 10 8"
    assert at.table.state.current.entries[-1] == HandSeen(2, (Card(9, "C"),), keyed=True)


def bankers_card(view):
    return getattr(view.hands[BANKER][0], "card", None)


def test_the_bankers_card_is_shown_once_it_has_been_turned_up_and_not_before(clock):
    at = at_the_first_decision(clock)
    turn_up, at.rig.hands.turn_up = at.rig.hands.turn_up, lambda cards: None
    for _ in range(2):
        at.decide(draw=False)
    assert bankers_card(at.until(PlayTopic.DECIDE_BANKER).view) is None
    turn_up(lying(at, BANKER, 1).cards)
    at.wait(2)
    assert bankers_card(at.view).rank == 8


def test_a_card_that_the_shoe_read_for_the_banker_is_not_named_while_it_lies_face_down_on_a_field(clock):
    at = at_the_first_decision(clock)
    swap(at, lying(at, BANKER, 1), lying(at, 1, 2))
    for _ in range(2):
        at.decide(draw=False)
    at.until(MatTopic.UNSURE).pick("as_it_lies")
    assert {
        card.rank for view in at.views if view.round and view.hands[BANKER] if (card := bankers_card(view))
    } == {2}
    at.decide(draw=False)
    at.until(MatTopic.DIFFERENT).pick("as_it_lies")
    assert at.until(Stage.RESULT).points == {"Aki": 85, "Ben": 115}


def test_a_card_too_many_does_not_give_away_a_second_card_of_its_rank(clock):
    at = seated(clock)
    at.wait_for(lambda: len(at.state.mat) == 3)
    lying(at, 3, 1).cards.append(SimCard(Card(3, "C"), 2**31, face_up=True))
    at.world.changed()
    at.until(Stage.TROUBLE).press(NO)
    at.bet(1, 10)
    at.until(Stage.DECIDE, Stage.TROUBLE).wait(5)
    assert not hasattr(at.view.hands[3][1], "card")


def test_a_card_that_was_swapped_for_one_of_its_rank_is_shown_as_it_lies(clock):
    at = at_the_first_decision(clock, order="7 2 5 10 8  3 5 3 7  10")
    swap(at, lying(at, 1, 2), lying(at, 3, 2))
    there = lying(at, 1, 2).cards[0].face
    to_the_showdown(at)
    called = next(view for view in at.views if view.round and 1 in view.round.calls)
    assert called.hands[1][1].card == there


def test_a_card_that_was_never_seen_does_not_keep_a_banker_who_shows_two_cards_from_deciding(clock):
    at = seated(clock)
    at.bet(1, 10)
    at.wait_for(lambda: len(at.state.laid_at(1)) == 2)
    lying(at, 1, 2).lifted = True
    at.world.changed()
    at.until(Stage.DECIDE).decide(draw=False)
    at.until(PlayTopic.DECIDE_BANKER).rig.hands.turn_up(at.state.hand(BANKER))
    at.wait(10)
    assert at.prompt.topic is PlayTopic.DECIDE_BANKER


def challenged_after_a_swap(clock):
    at = seated(clock, order="7 2 5 8  2 5 3 10", rules="quick")
    at.bet(1, 10)
    at.decide(draw=False)
    swap(at, lying(at, 1, 2), lying(at, 2, 2))
    at.until(Stage.CHALLENGE).press(YES, DEAL)
    return at


def test_a_challenge_to_every_field_is_checked_too(clock):
    at = challenged_after_a_swap(clock)
    at.until(MatTopic.SWAPPED).pick("as_it_lies")
    assert at.until(Stage.RESULT).points == {"Aki": 110, "Ben": 90}


def test_a_banker_who_has_challenged_every_field_is_not_asked_again_after_a_restart(clock):
    at = challenged_after_a_swap(clock)
    again = at.until(MatTopic.SWAPPED).pull_the_plug()(table_camera=StandInSensor)
    again.until(MatTopic.SWAPPED).pick("as_it_lies")
    assert again.until(Stage.RESULT).points == {"Aki": 110, "Ben": 90}


@pytest.mark.parametrize("lane", [1, 3], ids=["in place", "over another field"])
@pytest.mark.parametrize("face", [Card(3, "S"), Card(9, "C")], ids=["as dealt", "after a slip"])
def test_a_glimpse_changes_nothing_that_is_shown_stored_or_logged(clock, caplog, lane, face):
    def evening(glimpsed):
        caplog.clear()
        at = at_the_first_decision(clock, order="2 2 5 10 8  3 5 3 7  4 10")
        at.decide(draw=True)  # a third card keeps the camera looking
        at.wait_for(lambda: len(at.state.laid_at(1)) == 3)
        second = lying(at, 1, 2)
        second.place, second.cards = (lane if glimpsed else 1), [SimCard(face, 2**31, face_up=glimpsed)]
        at.wait(8)
        at.running.cancel()
        return at.views, at.table.state.current.entries, caplog.messages

    caplog.set_level(logging.INFO, "dealer.table")
    caplog.set_level(logging.INFO, "dealer.mat")
    assert evening(glimpsed=True) == evening(glimpsed=False)


def test_the_picture_is_given_only_between_rounds(clock):
    at = AtTable(clock, table_camera=pixels)
    preview = aiming_between_rounds(at.table, at.rig.watcher)
    at.wait_for(preview)
    assert preview().picture.shape == (540, 960, 3)
    at.opened(DEAL_ORDER)
    assert preview() is None


def test_advice_is_announced_during_the_shuffle_until_it_is_followed(clock):
    at = AtTable(clock, table_camera=StandInSensor)
    at.rig.tabletop.plugged = False
    at.wait(6)
    assert at.notices == ["The table camera gives no picture. Check its cable."]
    at.rig.tabletop.plugged = True
    at.wait(1)
    assert at.notices == []


def asked_to_turn_up(clock):
    at = at_the_first_decision(clock)
    at.rig.hands.turn_up = lambda cards: None
    for _ in range(3):
        at.decide(draw=False)
    at.until(PlayTopic.SHOWDOWN).press(DEAL)
    return at.until(MatTopic.FACE_DOWN)


def test_deal_may_be_pressed_while_a_hand_is_turning_the_cards_up(clock):
    at = asked_to_turn_up(clock)
    for placed in at.state.mat:
        placed.cards[0].face_up = True
    at.world.changed()
    at.wait(0.25)
    at.press(DEAL)
    assert at.until(Stage.RESULT).points == {"Aki": 95, "Ben": 105}


def test_a_camera_that_is_lost_in_mid_question_does_not_block_play(clock):
    at = asked_to_turn_up(clock)
    at.rig.tabletop.plugged = False
    at.wait(1)
    at.until(MatTopic.OUT_OF_SIGHT, within=6).pick("as_dealt")
    assert at.until(Stage.RESULT, within=6).points == {"Aki": 95, "Ben": 105}


def test_what_people_put_right_in_the_menu_is_not_asked_about_afterwards(clock):
    at = seated(clock)
    at.wait_for(lambda: len(at.state.mat) == 5)
    lying(at, 2, 1).cards = [SimCard(Card(9, "C"), 2**31, face_up=True)]
    at.wait_for(lambda: at.is_at(Stage.BET))
    at.menu("menu.correct")
    at.pick("1")
    at.pick("9")
    assert at.until(Stage.BET, Stage.TROUBLE).ranks == "7 9 5 10 8"
    assert mat_prompts(at) == []


@pytest.mark.parametrize(("pack", "highest"), [(40, "10"), (52, "K")])
def test_a_mistyped_rank_of_an_unreadable_card_is_refused(clock, pack, highest):
    at = seated(clock, rules={"preset": "home", "pack": pack})
    at.bet(1, 10)
    at.until(Stage.DECIDE)
    lying(at, 1, 2).cards[0].picture = ILLEGIBLE
    at.play_until(MatTopic.WHAT_IT_HOLDS)
    assert at.table.send(Typed(at.prompt.id, "X")) == say("refused.rank", highest=highest)


RUNS = {"preset": "home", "specials": {"nobori": {"cards": "run_up", "holder": "either"}}}


@pytest.mark.parametrize(("rules", "questions", "ben"), [(RUNS, 1, 110), ("home", 0, 90)])
def test_the_order_of_a_hand_is_asked_about_only_where_it_makes_a_run(clock, rules, questions, ben):
    at = seated(clock, order="2 7 5 10 8  4 5 3 7  3 A", rules=rules)
    at.until(Stage.BET).rig.tabletop.covered = True
    at.bet(1, 10)
    at.decide(draw=True)
    at.until(PlayTopic.DECIDE_BANKER).wait(2)
    swap(at, lying(at, 1, 2), lying(at, 1, 3))
    at.decide(draw=False)
    at.rig.tabletop.covered = False
    if at.until(Stage.RESULT, Stage.TROUBLE).is_at(Stage.TROUBLE):
        at.pick("as_it_lies")
    assert at.until(Stage.RESULT).points["Ben"] == ben
    assert len({view.prompt.id for view in at.views if view.prompt.stage is Stage.TROUBLE}) == questions


def test_a_hand_that_was_keyed_in_is_not_asked_about_again_for_the_card_that_another_lacks(clock):
    at = slipped(clock, lambda at: setattr(lying(at, 1, 2), "place", BANKER))
    assert (at.prompt.topic, at.prompt.place) == (MatTopic.STRAYED, BANKER)
    at.press(NO)
    for option in ("8", "10", "all"):
        at.pick(option)
    at.wait(10)
    assert (at.prompt.topic, at.prompt.place) == (MatTopic.LACKING, 1)
