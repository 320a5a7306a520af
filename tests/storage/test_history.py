from dealer.rules.events import Bet, Decided, Done, Opened, Showdown
from dealer.rules.hands import BANKER
from dealer.storage.history import CardCorrected, PastGame
from tests.rules.playing import card, rules
from tests.rules.test_corrections import SWAP
from tests.storage.past_games import open_journal, store

STANDS = (Decided("Ben", 1, False), "2C", Decided("Aki", BANKER, False))
SWAPPED = (Opened(), "5S 3H 6C", Bet("Ben", 1, 10), Done("Ben"), "4S 2D", *STANDS, SWAP)


def corrections(folder, *events):
    journal = open_journal(folder)
    store(journal, *events, house=rules(fields=(2, 2)))
    *_, deal = PastGame(journal.last_game("real")).deals()
    return [(step.place, step.was, step.card) for step in deal.steps() if isinstance(step, CardCorrected)]


def test_a_swap_is_told_as_two_corrections(tmp_path):
    assert corrections(tmp_path, *SWAPPED, Showdown()) == [
        (1, card("4S"), card("2D")),
        (2, card("2D"), card("4S")),
    ]


def test_it_names_no_card_that_was_never_turned_up(tmp_path):
    assert corrections(tmp_path, *SWAPPED) == [(1, None, None), (2, None, None)]
