"""What phones and the coach can do, through the table's own door."""

import gc
import weakref

import pytest

from dealer.cards import Card
from dealer.rules.events import Bet, Decided, Done, Voided
from dealer.table.commands import AskToJoin, Choose, SeatGoesOn, SeatMove
from tests.table.harness import DEAL, MINUS, NO, PLUS, AtTable


@pytest.fixture
def at(clock):
    return AtTable(clock, "Aki Ben Chie", coach=True).opened("A 2 5 10 8  A 4 A 9  4  10").until("bet")


def send(at, move):
    refusal = at.table.send(SeatMove(at.table.turn_of(move.by), move))
    at.wait(0.1)
    return refusal and refusal.key


def test_a_phone_bets_out_of_seat_order_without_disturbing_the_buttons(at):
    at.press(DEAL, PLUS)
    assert send(at, Bet("Chie", 2, 7)) is None
    assert (at.prompt.who, at.prompt.number.value) == ("Ben", 6)


def test_a_doubled_tap_bets_once(at):
    tap = SeatMove(at.table.turn_of("Chie"), Bet("Chie", 2, 7))
    assert (at.table.send(tap), at.table.send(tap).key) == (None, "refused.stale")


def test_the_banker_has_no_turn_while_others_bet(at):
    assert at.table.turn_of("Aki") is None
    assert send(at, Bet("Aki", 1, 1)) == "refused.stale"


def test_a_bet_that_is_too_large_is_refused(at):
    assert send(at, Bet("Ben", 1, 21)) == "refused.bet"


def test_a_bet_at_the_buttons_is_refused_if_a_phone_has_taken_the_room(clock):
    at = AtTable(clock, "Aki Ben Chie", {"preset": "home", "points": 20}).opened("A 2 5 10 8").until("bet")
    at.press(DEAL)
    send(at, Bet("Chie", 2, 17))
    at.press(DEAL)
    assert (at.notices, at.prompt.who) == (["A bet must be from 1 to 3."], "Ben")


def test_phones_wait_while_the_menu_is_open(at):
    at.hold(MINUS, PLUS, seconds=0.1)
    assert send(at, Done("Ben")) == "refused.paused"


def test_a_round_from_phones_alone(at):
    for move in (Bet("Ben", 1, 7), Done("Chie"), Done("Ben")):
        send(at, move)
    at.until("decide")
    assert at.table.seat_view("Ben").peeks == {5: Card(1, "H")}
    assert at.table.seat_view("Chie").peeks == at.table.seat_view("Aki").peeks == {}
    assert at.table.hint("Ben")
    assert not at.table.hint("Chie")
    send(at, Decided("Ben", 1, draw=False))
    assert at.view.round.hands[1].drew
    at.until("decide")
    send(at, Decided("Aki", 0, draw=False))
    at.table.send(SeatGoesOn(at.table.turn_of("Aki"), "Aki"))
    assert at.until("result").points == {"Aki": 107, "Ben": 93, "Chie": 100}


def test_a_newcomer_is_seated_when_the_round_is_over(at):
    assert at.table.send(AskToJoin("Dai")) is None
    assert at.table.send(AskToJoin("Dai")).key == "refused.name_taken"
    assert "Dai" not in at.play_until("decide").points
    assert at.play_until("result").points["Dai"] == 100


def test_the_tenth_person_is_refused(at):
    refusals = [at.table.send(AskToJoin(f"P{number}")) for number in range(7)]
    assert [refusal and refusal.key for refusal in refusals] == [None] * 6 + ["refused.full"]


def test_a_shared_screen_peeks_only_for_the_person_asked(at, clock):
    assert at.table.peeker() == "Ben"
    assert AtTable(clock, "Aki", bots=2).opened("A 2 5 10 8").table.peeker() == "Aki"


def test_a_double_tap_on_pass_does_not_pass_for_the_next_person(at):
    for _ in range(2):
        at.table.send(Choose(at.prompt.id, "done"))
        at.wait(0.15)
    assert at.prompt.who == "Chie"
    at.wait(0.5)
    at.table.send(Choose(at.prompt.id, "done"))
    assert at.until("result").says == "Everyone passed"


def test_no_pressed_just_as_the_round_is_voided_reports_nothing(at):
    at.table.desk.sitting.record(Voided())
    at.press(NO)
    assert not at.prompt.overlay


def test_steps_that_were_started_again_are_not_kept_for_ever(at):
    oldest = weakref.ref(at.table._flow)
    for _ in range(3):
        at.table.interrupt()
        at.wait(0.1)
    gc.collect()
    assert oldest() is None
