import cv2
import numpy as np
import pytest

from dealer.mat import geometry
from dealer.mat.faces import IndexFaces, faces_for
from dealer.mat.reader import POOLED, Advice, MatReader, Problem, Wanted
from dealer.sim.table_picture import Thing
from dealer.sim.whole_cards import PackCards
from dealer.vision.reader import Reader
from tests.mat.tables import camera, laid, reader, written
from tests.vision.packs.drawn import drawn_pack

HANDS = {0: "down down", 1: "7S down 3D", 2: "10H 7C 7D", 3: "AS", 4: "JC down"}


def at_rest(mat, frame, fields=4):
    mat.see(frame, Wanted(fields))
    return mat.see(frame, Wanted(fields))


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


def test_the_numerals_counters_and_fingers_are_no_cards():
    things = [Thing("counter", place, complex(0, 60 + 20 * place), pick=place) for place in range(4)]
    reading = reader().read_picture(camera().frame([*things, Thing("hand", 4, 120j)]))
    assert [spot.card for hand in reading.hands.values() for spot in hand if spot.card] == []
    assert set(written(reading)) <= {4}


def test_a_card_whose_index_is_hidden_is_counted_but_not_named():
    first, second = (thing._replace(turn=0) for thing in laid({1: "7S 3D"}))
    things = [first, second._replace(middle=first.middle + 32j), Thing("counter", 1, first.middle - 25 - 32j)]
    assert written(reader().read_picture(camera().frame(things))) == {1: "? 3D"}


def test_a_lane_is_read_only_once_it_has_changed_and_come_to_rest():
    class Counting(IndexFaces):
        lanes = 0

        def attempts(self, flat, cover, expected):
            self.lanes += 1
            return super().attempts(flat, cover, expected)

    faces, picture = Counting(Reader()), camera()
    mat = MatReader(faces)
    at_rest(mat, picture.frame(laid({1: "7S", 2: "2H"})))
    mat.see(picture.frame(laid({1: "7S", 2: "2H"}), exposure=1), Wanted(4))
    assert faces.lanes == 2

    frame = picture.frame(laid({1: "7S", 2: "2H 5C"}))
    assert mat.see(frame, Wanted(4)).moving == {2}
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
    assert at_rest(mat, frame * 0 + 120).hands == {}
    assert written(at_rest(mat, frame)) == HANDS


@pytest.mark.parametrize(
    ("spoil", "fields", "advice"),
    [
        (lambda frame: frame * 0 + 150, 4, Advice(Problem.NO_MAT)),
        (lambda frame: frame // 40, 4, Advice(Problem.TOO_DARK)),
        (lambda frame: frame // 4, 4, Advice(Problem.TOO_DARK)),
        (lambda frame: frame, 6, Advice(Problem.OUT_OF_VIEW, 3)),
        (
            lambda frame: cv2.resize(frame, (1152, 648), interpolation=cv2.INTER_AREA),
            4,
            Advice(Problem.TOO_FAR),
        ),
        (lambda frame: cv2.convertScaleAbs(frame, alpha=1.9), 2, Advice(Problem.GLARE, 1)),
    ],
)
def test_advice_names_what_is_wrong(spoil, fields, advice):
    assert at_rest(reader(), spoil(camera().frame([])), fields).advice == (advice,)
