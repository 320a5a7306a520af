"""A lane with someone's hand on it is never read, which is what keeps a peeked card secret."""

import math

import pytest

from dealer.mat.faces import faces_for
from dealer.mat.geometry import Edge
from dealer.mat.lane_reader import LIFELESS
from dealer.mat.layout import LayoutFinder
from dealer.mat.reader import MatReader, Wanted
from dealer.sim.table_picture import Thing, held_card
from dealer.sim.whole_cards import PackCards
from tests.mat.tables import CARDS, at_rest, camera, laid, reader, written
from tests.vision.packs.drawn import drawn_pack

HANDS = {0: "down", 1: "7S down", 2: "2H down 5C"}


def watch(mat, frame, looks=8):
    return [mat.see(frame, Wanted(2)) for _ in range(looks)]


@pytest.mark.parametrize("person", range(16))
def test_a_peek_is_not_read_from_any_side_however_still_it_is_held(person):
    picture, mat = camera(person % 3, sheets=1), reader()
    at_rest(mat, picture.frame(laid(HANDS)), 2)
    first, second = laid({1: "7S 9D"})
    peek = held_card(second, math.tau * person / 16, person, CARDS.size[1], tilt=0.3 * (person % 4))
    for reading in watch(mat, picture.frame([first, *peek])):
        assert 1 in reading.moving
        assert "9D" not in " ".join(written(reading).values())
    assert written(at_rest(mat, picture.frame(laid(HANDS)), 2)) == HANDS


@pytest.mark.parametrize("person", range(4))
def test_a_peek_at_a_small_card_is_not_read(person):
    pack = drawn_pack()
    cards = PackCards(pack.face, pack.card_mm)
    first, second = laid({1: "7? 9?"}, cards)
    frame = camera(sheets=1, cards=cards).frame(
        [first, *held_card(second, math.pi * person, person, 54, 0.3)]
    )
    reading = MatReader(faces_for(pack)).read_picture(frame)
    assert written(reading) == {}
    assert 1 in reading.moving


@pytest.mark.parametrize("person", range(6))
def test_a_fingertip_on_a_card_is_enough(person):
    (card,) = laid({1: "7S"})
    frame = camera(sheets=1).frame([card, Thing("hand", 1, card.middle - 36j, math.pi, pick=person)])
    assert 1 in reader().read_picture(frame).moving


@pytest.mark.parametrize(
    "beside",
    [
        [Thing("hand", 1, 185j, pick=3)],
        [Thing("hand", 1, 6j, math.pi, pick=4)],
        [Thing("shadow", 1, 70j, 0.3, pick=5)],
        [Thing("counter", 1, complex(x, y), pick=x) for x in (-25, 0, 25) for y in (-6, 14)],
    ],
)
def test_a_resting_hand_a_shadow_or_counters_do_not_block_a_lane_for_long(beside):
    picture, mat = camera(sheets=1), reader()
    at_rest(mat, picture.frame(laid({1: "7S"})), 2)
    assert written(watch(mat, picture.frame(laid(HANDS) + beside), looks=5)[-1]) == HANDS


def test_a_hand_that_fidgets_in_the_margin_does_not_block_a_lane():
    picture, mat = camera(sheets=1), reader()
    for look in range(8):
        reading = mat.see(picture.frame([*laid(HANDS), Thing("hand", 1, 9 * (look % 3) + 188j)]), Wanted(2))
        assert look == 0 or written(reading) == HANDS


def test_a_plain_hand_blocks_a_lane_for_as_long_as_it_stays():
    frame = camera(sheets=1).frame([*laid(HANDS), Thing("hand", 1, 100j, pick=2)])
    assert all(1 in reading.moving for reading in watch(reader(), frame, 2 * LIFELESS + 10))


def test_something_that_is_hardly_like_a_hand_and_never_moves_stops_blocking_a_lane(monkeypatch):
    find = LayoutFinder.find
    monkeypatch.setattr(LayoutFinder, "find", lambda *args: find(*args)._replace(in_hand=True))
    *early, _, _, last = watch(reader(), camera(sheets=1).frame(laid(HANDS)), LIFELESS + 3)
    assert not any(reading.hands for reading in early)
    assert written(last) == HANDS


def edges_crossed(person, turn):
    picture, mat, cards = camera(person, sheets=1), reader(), laid({1: "7S down"})
    at_rest(mat, picture.frame(cards), 2)
    arm = Thing("hand", 1, cards[1].middle, turn, pick=person)
    return mat.see(picture.frame([*cards, arm]), Wanted(2)).moving[1]


@pytest.mark.parametrize(("turn", "edge"), [(0.1, Edge.NEAR), (math.pi - 0.1, Edge.FAR)])
def test_the_edge_over_which_an_arm_comes_is_nearly_always_told_and_never_mistaken(turn, edge):
    told = [edges_crossed(person, turn) for person in range(8)]
    assert set(told) <= {edge, Edge.NONE}
    assert told.count(edge) >= 7
