from dealer.cards import Card, pack_of, parse_card
from dealer.shoe.pack_check import PackReport


def report(without="", plus=""):
    gone = [parse_card(card) for card in without.split()]
    return PackReport(
        40, (*(card for card in pack_of(40) if card not in gone), *map(parse_card, plus.split()))
    )


def test_a_whole_pack_is_sound():
    assert report().sound


def test_missing_doubled_and_foreign_cards_are_told_apart():
    found = report(without="7S", plus="2H KD")
    assert (found.missing, found.doubled, found.strangers) == (
        [Card(7, "S")],
        [Card(2, "H")],
        [Card(13, "D")],
    )


def test_a_card_of_unsure_suit_fills_the_gap_in_its_rank():
    assert report(without="7S", plus="7?").sound
    assert report(without="7S 7H", plus="7?").missing == [Card(7, "S"), Card(7, "H")]
    assert report(without="7S 7H 2C", plus="7?").short_by == 2
    assert report(plus="7?").doubled == [Card(7)]


def test_an_unreadable_card_spoils_the_pack():
    assert not report().plus(None).sound
