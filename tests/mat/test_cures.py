import pytest

from dealer.cards import Card, parse_card
from dealer.mat.cures import Different, Lacking, Strayed, Surplus, Swapped, Unread, find_cure
from dealer.mat.lane import Spot
from dealer.rules.layout import Laid

DEALT = [(1, "7S"), (2, "2H"), (0, "9C"), (1, "3D"), (2, "5C"), (0, "10S")]
LAID = {name: Laid(index, place, parse_card(name)) for index, (place, name) in enumerate(DEALT)}
RECORD = {place: [laid for laid in LAID.values() if laid.place == place] for place in range(3)}


def spot(name):
    """`?` is a card that cannot be read, and `~3` one that looks like a 3."""
    if name in ("?", "down"):
        return Spot(0j, face_down=name == "down")
    return Spot(0j, likely_rank=int(name[1:])) if name[0] == "~" else Spot(0j, parse_card(name))


def cure(changes, places=(0, 1, 2), confirmed=(), record=RECORD):
    hands = {0: "9C 10S", 1: "7S 3D", 2: "2H 5C", 3: ""} | changes
    mat = {place: [spot(name) for name in hand.split()] for place, hand in hands.items()}
    return find_cure(record, mat, places, confirmed)


@pytest.mark.parametrize("field_1", ["7S 3D", "3D 7S", "7? 3?", "7H 3D", "7S ~3", "7S 3D ?"])
def test_the_right_ranks_need_no_cure(field_1):
    assert cure({1: field_1}) is None


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({1: "7S 5C", 2: "2H 3D"}, Swapped(LAID["3D"], LAID["5C"])),
        ({1: "7S 8H"}, Different(LAID["3D"], parse_card("8H"))),
        ({1: "7S", 2: "2H 3D 5C"}, Strayed(LAID["3D"], 2)),
        ({1: "7S", 3: "3D"}, Strayed(LAID["3D"], 3)),
        ({1: "7S 3D 8H"}, Surplus(1, parse_card("8H"))),
        ({1: "7S 7H 3D"}, Surplus(1, parse_card("7H"))),
        ({1: "7S"}, Lacking(LAID["3D"])),
    ],
)
def test_each_difference_has_the_cure_that_the_rules_give(changes, expected):
    assert cure(changes) == expected


@pytest.mark.parametrize("second", ["?", "~8", "down"])
def test_a_card_that_cannot_be_read_is_asked_about(second):
    assert cure({1: f"7S {second}"}) == Unread(1, (parse_card("7S"),))


def test_a_strange_card_does_not_count_while_the_right_one_may_lie_unread_beside_it():
    assert cure({1: "7S ? 8H"}) == Unread(1, (parse_card("7S"), parse_card("8H")))


def test_a_card_seen_earlier_may_be_under_a_counter_but_not_gone():
    seven = LAID["7S"]
    assert cure({1: "? 3D"}, confirmed=[seven.index]) is None
    assert cure({1: "3D"}, confirmed=[seven.index]) == Lacking(seven)


def test_a_card_under_a_counter_does_not_stop_the_next_from_being_named():
    unknown = Laid(3, 1, None)
    record = RECORD | {1: [LAID["7S"], unknown]}
    assert cure({1: "? 4?"}, confirmed=[LAID["7S"].index], record=record) == Different(unknown, Card(4))


def test_only_hands_that_matter_are_put_right():
    assert cure({2: "2H 8H"}, places=(0, 1)) is None
    assert cure({1: "7S 5C", 2: "2H down"}, places=(0, 1)) == Swapped(LAID["3D"], LAID["5C"])


def test_a_rank_that_was_never_known_is_taken_from_the_mat():
    unknown = Laid(3, 1, None)
    assert cure({1: "7S 4?"}, record=RECORD | {1: [LAID["7S"], unknown]}) == Different(unknown, Card(4))
