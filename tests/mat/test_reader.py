from random import Random

import cv2
import numpy as np
import pytest

from dealer.cardart.backs import STYLES, draw_back
from dealer.mat import geometry
from dealer.mat.faces import IndexFaces, faces_for
from dealer.mat.geometry import Edge
from dealer.mat.lane_reader import POOLED
from dealer.mat.reader import MatReader, Wanted
from dealer.sim.table_picture import Thing
from dealer.sim.whole_cards import DrawnCards, PackCards
from dealer.vision.reader import Reader
from tests.mat.tables import at_rest, banded, camera, laid, reader, written
from tests.vision.packs.drawn import drawn_pack

HANDS = {0: "down down", 1: "7S down 3D", 2: "10H 7C 7D", 3: "AS", 4: "JC down"}


def blot(frame, picture, markers):
    frame = frame.copy()
    for sheet, pose in picture.poses.items():
        for marker, corners in geometry.markers_of(sheet).items():
            if marker in markers:
                cv2.fillPoly(frame, [geometry.project(pose, corners).astype(np.int32)], (120, 150, 200))
    return frame


@pytest.mark.parametrize("seed", range(3))
def test_each_hand_is_read_in_the_order_dealt_wherever_the_sheets_lie(seed):
    reading = reader().read_picture(camera(seed).frame(laid(HANDS)))
    assert written(reading) == HANDS
    assert reading.advice == ()


def test_expecting_a_rank_never_makes_another_card_pass_for_it():
    frame, mat = camera().frame(laid({1: "3S 6H", 2: "8D 9C"})), reader()
    wanted = Wanted(4, expected={1: [8, 9], 2: [3, 6]})
    mat.see(frame, wanted)
    assert written(mat.see(frame, wanted)) == {1: "3S 6H", 2: "8D 9C"}


def test_small_cards_without_an_index_are_read_by_a_learnt_pack():
    pack = drawn_pack()
    cards, hands = PackCards(pack.face, pack.card_mm), {0: "down", 1: "7? down 3?", 4: "10? 10?"}
    frame = camera(cards=cards).frame(laid(hands, cards))
    assert written(MatReader(faces_for(pack)).read_picture(frame)) == hands


def test_one_card_is_never_two():
    assert written(reader().read_picture(camera().frame(laid({1: "9H 9H"})))).get(1).count("9H") == 1


def test_eight_fields_under_a_camera_on_its_side():
    hands = {place: f"{place + 2}S {place + 2}H" for place in range(9)}
    frame = np.rot90(camera(sheets=3, size=(2560, 1440)).frame(laid(hands))).copy()
    assert written(reader().read_picture(frame)) == hands


def test_a_card_belongs_where_its_body_lies_though_its_index_is_over_the_line():
    (card,) = laid({1: "8C"})
    frame = camera().frame([card._replace(middle=complex(-24, 80), turn=0.1)])
    assert written(reader().read_picture(frame)) == {1: "8C"}


@pytest.mark.parametrize(("seed", "aside", "turn"), [(4, 18.4, 0), (1, 14.3, 0.15), (0, 16.4, -0.06)])
def test_a_card_that_overlaps_the_next_lanes_never_lends_it_an_index(seed, aside, turn):
    banker, field = laid({0: "7H", 1: "4D"})
    things = banker._replace(middle=84j - aside, turn=turn), field._replace(middle=78j + aside, turn=-turn)
    hands = written(reader().read_picture(camera(seed).frame(things)))
    assert set(hands[0].split()) <= {"7H", "?"}
    assert set(hands[1].split()) <= {"4D", "?"}


def test_the_numerals_counters_and_fingers_are_no_cards():
    things = [Thing("counter", place, complex(0, 60 + 20 * place), pick=place) for place in range(4)]
    reading = reader().read_picture(camera().frame([*things, Thing("hand", 4, 120j)]))
    assert [spot.card for hand in reading.hands.values() for spot in hand if spot.card] == []
    assert (written(reading), set(reading.moving)) == ({}, {4})


def test_a_card_whose_index_is_hidden_is_counted_but_not_named():
    first, second = (thing._replace(turn=0) for thing in laid({1: "7S 3D"}))
    things = [first, second._replace(middle=first.middle + 32j), Thing("counter", 1, first.middle - 25 - 32j)]
    assert written(reader().read_picture(camera().frame(things))) == {1: "? 3D"}


def test_a_lane_is_read_only_once_it_has_changed_and_come_to_rest():
    class Counting(IndexFaces):
        lanes = 0

        def attempts(self, flat, footprints, known, expected):
            self.lanes += 1
            return super().attempts(flat, footprints, known, expected)

    faces, picture = Counting(Reader()), camera()
    mat = MatReader(faces)
    at_rest(mat, picture.frame(laid({1: "7S", 2: "2H"})))
    mat.see(picture.frame(laid({1: "7S", 2: "2H"}), exposure=1), Wanted(4))
    assert faces.lanes == 2

    frame = picture.frame(laid({1: "7S", 2: "2H 5C"}))
    assert mat.see(frame, Wanted(4)).moving == {2: Edge.NONE}
    assert written(mat.see(frame, Wanted(4))) == {1: "7S", 2: "2H 5C"}
    assert faces.lanes == 3

    for _ in range(2 * POOLED):
        mat.see(frame, Wanted(4, doubted=[1]))
    assert faces.lanes == 3 + POOLED


def test_a_sheet_is_remembered_while_most_of_its_markers_are_covered():
    picture, mat = camera(), reader()
    at_rest(mat, picture.frame([]))
    covered = blot(picture.frame(laid({1: "7S"})), picture, range(1, 8))
    assert written(at_rest(mat, covered)) == {1: "7S"}
    assert written(reader().read_picture(covered)) == {}


def test_a_bumped_camera_finds_the_sheets_again():
    frame, mat = camera().frame(laid(HANDS)), reader()
    at_rest(mat, frame)
    turn = cv2.getRotationMatrix2D((960, 540), 2, 0.97)
    assert written(at_rest(mat, cv2.warpAffine(frame, turn, (1920, 1080)))) == HANDS


def test_a_covered_camera_reads_nothing_rather_than_what_it_last_saw():
    frame, mat = camera().frame(laid(HANDS)), reader()
    at_rest(mat, frame)
    covered = at_rest(mat, frame * 0 + 120)
    assert (covered.hands, covered.moving) == ({}, {})
    assert written(at_rest(mat, frame)) == HANDS


def test_a_card_that_has_not_moved_is_not_read_again():
    class Counting(Reader):
        ranks = ()

        def index_at(self, *args):
            index = super().index_at(*args)
            self.ranks += (index.rank,) if index else ()
            return index

    indices, picture = Counting(), camera()
    mat = MatReader(IndexFaces(indices))
    at_rest(mat, picture.frame(laid({1: "7S down"})))
    indices.ranks = ()
    assert written(at_rest(mat, picture.frame(laid({1: "7S down 3D"})))) == {1: "7S down 3D"}
    assert set(indices.ranks) == {3}


@pytest.mark.parametrize("other", ["8S 3D", "7C 3D", "7S 8D"])
def test_a_card_changed_for_another_in_the_very_same_place_is_read_again(other):
    picture, mat = camera(), reader()
    at_rest(mat, picture.frame(laid({1: "7S 3D"})))
    *_, reading = (at_rest(mat, picture.frame(laid({1: other}))) for _ in range(3))
    assert written(reading) == {1: other}


@pytest.mark.parametrize("style", STYLES)
def test_any_back_is_counted_with_no_set_up(style):
    class Backed(DrawnCards):
        def back(self, pick):
            return draw_back(Random(1), style)

    hands = {0: "down", 1: "7S down", 2: "2H down 9C", 3: "AS down down"}
    assert written(reader().read_picture(camera(cards=Backed()).frame(laid(hands)))) == hands


def test_every_card_is_placed_where_it_lies_and_a_lifted_one_leaves_a_gap():
    things = laid({1: "7S down 3D 9C", 2: "2H down 5C", 3: "AS down down"})
    del things[5]
    hands = reader().read_picture(camera().frame(things)).hands
    for place in (1, 2, 3):
        middles = [thing.middle for thing in things if thing.place == place]
        assert [spot.middle for spot in hands[place]] == pytest.approx(middles, abs=4)


@pytest.mark.parametrize(("hand", "aside"), [("7S 3D 9C", 14j), ("7S 3D 9C", 9 + 4j), ("7S down down", 15j)])
def test_two_cards_that_came_together_are_not_taken_for_one(hand, aside):
    first, second, third = (thing._replace(turn=0) for thing in laid({1: hand}))
    frame = camera().frame([first, second, third._replace(middle=second.middle + aside)])
    assert len(reader().read_picture(frame).hands[1]) >= 3


def test_most_faces_that_only_peep_from_under_another_are_noticed():
    things = laid({0: "7S 3D", 1: "2H 8S", 2: "AS 6H", 3: "10C 5D", 4: "9D 4S"})
    for at, aside in zip(range(0, len(things), 2), (6j, -7j, 4 + 5j, 7j, -3 - 6j), strict=True):
        under, over = things[at : at + 2]
        things[at + 1] = over._replace(middle=under.middle + aside, turn=under.turn)
    hands = reader().read_picture(camera().frame(things)).hands
    assert sum(len(hand) == 2 for hand in hands.values()) >= 3


@pytest.mark.parametrize("seed", range(3))
def test_a_third_card_is_counted_when_the_second_is_put_back_on_top_of_it(seed):
    things = laid({0: "7S 3D 9C", 1: "2H 8S 5C", 2: "AS 6H 4D", 3: "10C 5D 8H", 4: "9D 4S 2C"})
    for at in range(1, len(things), 3):
        second, third = things[at : at + 2]
        things[at : at + 2] = third._replace(middle=second.middle + 17j), second
    hands = reader().read_picture(camera(seed).frame(things)).hands
    assert [len(hands[place]) for place in range(5)] == [3] * 5


def test_the_step_between_marks_follows_the_pack():
    frame = camera().frame([])
    assert reader().read_picture(frame).step == 32
    assert MatReader(faces_for(drawn_pack())).read_picture(frame).step == 52


def test_a_mirrored_picture_is_read_as_it_lies():
    reading = at_rest(reader(), cv2.flip(camera().frame(laid(HANDS)), 1))
    assert (written(reading), reading.advice) == (HANDS, ())


def flickering(frame, look):
    return banded(frame, 0.2, look)


def hunting(frame, look):
    return cv2.GaussianBlur(frame, (0, 0), 0.01 + 1.5 * (1 - np.cos(1.2 * look)))


def drifting(frame, look):
    return cv2.convertScaleAbs(frame, alpha=1 - 0.12 * (look % 5))


@pytest.mark.parametrize("spoil", [flickering, hunting, drifting])
def test_still_lanes_stay_read_whatever_the_light_and_the_lens_do(spoil):
    frame, mat = camera().frame(laid(HANDS)), reader()
    at_rest(mat, frame)
    for look in range(12):
        reading = mat.see(spoil(frame, look), Wanted(4))
        assert (written(reading), reading.moving, reading.advice) == (HANDS, {}, ())
