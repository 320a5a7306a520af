"""Playing for counters, a phone says which fields are its person's, and then peeks and decides."""

import pytest

from dealer.table.dialogs.topics import PlayTopic
from dealer.translator import translate
from rigs.harness import DEAL, NO, PLUS, AtTable, KeyedTable
from tests.table.phones import Phone
from tests.table.sources.by_hand.table import ByHand

NAMES = "Aki Ben Chie"
PACK = "2 3 4 5 8  3 2 A 9  10"  # the banker holds 8, fields 1 to 3 hold 5, and field 4 holds 4


def phones_at(at):
    return [Phone(at, name) for name in NAMES.split()]


@pytest.fixture
def at(clock):
    return AtTable(clock, NAMES, counters=True).opened(PACK).until("bet")


def test_a_phone_sees_and_decides_for_the_fields_that_it_claimed_and_no_others(at):
    aki, ben, chie = phones_at(at)
    assert ben.says == "Which fields have your counters?"
    chie.claim(3, 1)
    aki.press(DEAL)
    at.until("decide")
    assert (aki.cards, ben.cards, chie.cards) == ([], [], [3, 1])
    assert (at.says, ben.says) == ("Chie: look at field 1. Draw or stand?", "Chie is deciding for field 1")
    chie.choose("stand")
    assert (at.says, chie.says, chie.prompt) == (
        "Look at field 2. Draw or stand?",
        "Field 2 is deciding",
        None,
    )
    at.play_until("result")
    assert chie.note == "Your counters: field 1 loses, field 3 loses."


def test_the_first_to_claim_a_field_decides_and_the_others_only_look(at):
    _, ben, chie = phones_at(at)
    ben.claim(1)
    chie.claim(1)
    ben.claim(1)  # a doubled message
    assert at.view.holders[1] == ("Ben", "Chie")
    ben.claim(1, has_counters=False)
    ben.claim(1)
    at.play_until("decide")
    assert (ben.prompt, chie.prompt.place, ben.cards, chie.cards) == (None, 1, [3], [3])


@pytest.mark.parametrize(("name", "when"), [("Ben", "decide"), ("Aki", "bet")])
def test_a_claim_after_the_second_cards_or_by_the_banker_is_refused_and_shows_nothing(at, name, when):
    phone = Phone(at.play_until(when), name)
    phone.claim(2)
    assert [translate(text, "en") for text in phone.view.notices] == [
        "It is too late to change field 2, so nothing was changed."
    ]
    at.play_until("decide")
    assert phone.cards == []


def test_a_field_that_the_table_is_told_has_no_counters_is_not_shown_and_its_claimant_learns_why(at):
    ben = Phone(at, "Ben")
    ben.claim(1)
    at.press(NO, DEAL)
    at.until("decide")
    assert ben.cards == []
    assert ben.note == "The table was told that field 1 has no counters, so it is not played."


def test_claims_survive_a_restart_and_end_with_their_round(at):
    Phone(at, "Chie").claim(1)
    at = at.play_until("decide").pull_the_plug()().until("decide")
    assert (Phone(at, "Chie").prompt.place, Phone(at, "Chie").cards) == (1, [3])
    at.play_until("result").play_until("bet")
    assert not any(at.view.holders.values())


def test_a_voided_round_takes_its_claims_with_it(at):
    Phone(at, "Chie").claim(1)
    at.menu("menu.void")
    at.press("yes", PLUS, DEAL)
    at.play_until("decide")
    assert Phone(at, "Chie").cards == []


def test_the_next_fields_claimant_decides_a_blind_draw_without_seeing_it(clock):
    at = AtTable(clock, NAMES, "doumae", counters=True).opened("8 2 3 4 5  3 2 A 9").until("bet")
    ben = Phone(at, "Ben")
    ben.claim(2)
    at.press(NO, DEAL)
    at.until("decide")
    assert (ben.prompt.topic, ben.cards) == (PlayTopic.DECIDE_BLIND, [2])


@pytest.mark.parametrize("is_claimed", [False, True])
def test_the_shared_screen_still_peeks_at_the_field_that_is_asked(clock, is_claimed):
    at = AtTable(clock, NAMES, counters=True, peeking=True).opened(PACK).until("bet")
    Phone(at, "Chie").claim(*[1] * is_claimed)
    at.play_until("decide").press(PLUS)
    assert [card.rank for card in at.view.private.cards.values()] == [3]
    assert Phone(at, "Ben").cards == []


def test_by_hand_claims_are_open_until_the_banker_says_that_the_second_cards_are_dealt(clock):
    at = KeyedTable(clock, NAMES, counters=True).opened().key_in("2", "3", "4", "5")
    aki, ben, _ = phones_at(at)
    aki.press(DEAL)
    aki.press(DEAL)
    ben.claim(2)
    aki.press(DEAL)
    aki.choose("stand")
    assert (ben.view.claimable, ben.prompt.place, aki.says) == ((), 2, "Ben is deciding for field 2")


def test_under_the_camera_nothing_waits_for_a_phone_that_has_claimed_a_field(clock):
    at = ByHand(clock, NAMES, counters=True).first_cards()
    ben = Phone(at, "Ben")
    ben.claim(1, 3)
    at.second_cards()
    assert (ben.prompt.place, ben.view.claimable) == (1, ())
    at.bankers_turn().mat.turn_up(3)
    assert ben.note == "Your counters: field 3 wins."
    at.mat.turn_up(1, 2, 4)
    assert (at.until("result").presses, at.questions) == (0, [])
