import pytest

from dealer.devices.buttons import Button
from dealer.displays.terminal.controls import PEEK_SECONDS
from dealer.displays.terminal.keys import ends_mid_key, keys_in
from tests.rules.playing import card, rules

UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1bOC"


def test_keys_and_their_sequences():
    assert keys_in(f"a\r\n{UP}{RIGHT}\x1b[15~\x1b[[A\x7f桜\x01\x1b") == [
        "a",
        "enter",
        "up",
        "right",
        "backspace",
        "桜",
        "escape",
    ]
    assert [ends_mid_key(text) for text in ("\x1b", "a\x1b[1", UP)] == [True, True, False]


@pytest.mark.parametrize(
    ("keys", "bet"),
    [
        ("\n\n", (1, 5)),
        ("++ --\r", (3, 3)),
        (f"{DOWN}\n{UP}{RIGHT}\n", (2, 7)),
        ("412\n", (4, 12)),
        ("４１２\n", (4, 12)),
        ("219\x7f5\n", (2, 15)),
        ("2n3\n", (3, 5)),
    ],
)
def test_ways_to_bet(bench, keys, bet):
    table = bench().play_until("bet").type(keys)
    assert [(each.field, each.points) for each in table.table.desk.round.betting.bets] == [bet]


def test_a_stake_too_large_is_refused_and_nothing_is_bet(bench):
    table = bench().play_until("bet").type("121\n")
    assert "A bet must be from 1 to 20." in table.screen()
    assert table.table.desk.round.betting.bets == []


def test_a_name_may_hold_any_key_that_would_be_a_command(bench):
    table = bench(names=()).type("\ntQ my?さくらx\x7f")
    assert "Q my?さくら_" in table.screen()
    assert not table.controls.quit
    assert "[x] Q my?さくら" in table.type("\n").screen()


@pytest.mark.parametrize(
    ("keys", "rank"), [("10\n", "10"), ("a\n", "A"), ("57\n", "7"), ("q\n", "Q"), ("5\x1b+\n", "A")]
)
def test_a_rank_is_keyed_in_and_confirmed(bench, keys, rank):
    table = bench(cards="AS 9S -", house=rules("quick")).play_until("rank").type(keys)
    assert table.table.view.round.hands[1].cards[0].card == card(rank)
    assert not table.controls.quit


@pytest.mark.parametrize("key", ["q", "Q", "ｑ", "\x04"])
def test_quitting(bench, key):
    assert bench().type(key).controls.quit


def test_a_peek_shows_the_seats_own_card_for_a_moment_or_while_the_key_repeats(bench):
    table = bench(coach=True).play_until("decide")
    assert "Ben peeks" in table.screen()
    hidden = table.screen()
    for _ in range(5):
        table.type("p").clock.advance(PEEK_SECONDS / 2)
        assert list(table.controls.scene().peek.cards.values()) == [card("3D")]
    assert "オイチョ" in table.screen()
    assert "This hand must stand." in table.screen()
    table.clock.advance(PEEK_SECONDS)
    assert table.screen() == hidden


def test_any_other_key_ends_a_peek(bench):
    table = bench().play_until("decide").type("p")
    table.controls.key("y")
    assert table.controls.scene().peek is None


def test_a_key_held_into_the_next_turn_does_not_show_that_persons_card(bench):
    table = bench().play_until("decide").type("n")
    table.type("p").station.press(Button.DEAL, True)
    for _ in range(20):
        table.clock.advance(0.03)
        table.type("p")
    assert (table.prompt.who, table.controls.scene().peek) == ("Aki", None)


def test_there_is_no_peek_where_it_would_stay_in_a_log(bench):
    table = bench(can_peek=False).play_until("decide").type("p")
    assert table.controls.scene().peek is None
    assert "needs a terminal" in table.screen()


def test_there_is_no_peek_at_real_cards(bench):
    table = bench(peeking=False).play_until("decide")
    assert "peeks" not in table.screen()
    assert table.type("p").controls.scene().peek is None
