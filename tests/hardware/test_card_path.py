import numpy as np
import pytest

from tests.hardware.geometry import Manifold, blocked, grid, overlap, solids, swept

pytestmark = pytest.mark.xdist_group("models")

FIXED_PARTS = [name for name in solids.SHOE if name not in ("weight", "felt_pads", "tyres")]


def test_the_bottom_card_has_a_clear_path_out(model):
    crown = model.parts["tyres"].bounding_box()[5]
    for (nose, across), height in zip(model.resting_places(), [0, crown, crown, 0], strict=True):
        assert model.collisions(swept(model.card(nose, across, height), [200, 0, 0]), FIXED_PARTS) == set()


def test_the_steel_edge_alone_stops_the_second_card(model):
    second = model.card(height=model.size.card[2])
    assert model.collisions(swept(second, [200, 0, 0]), FIXED_PARTS) == {"steel_edge"}


def test_the_tyres_reach_the_pack_without_lifting_its_nose_over_the_gap(model):
    length, _, thickness = model.size.card
    crown = model.parts["tyres"].bounding_box()[5]
    nose = crown * length / (length + model.size.roller[0])
    assert crown > 0
    assert model.parts["roller"].bounding_box()[5] < -0.5
    assert nose + thickness < model.parts["steel_edge"].bounding_box()[2] < 2 * thickness


def test_a_pack_of_52_and_the_weight_drop_in_from_above(model):
    pack = 52 * model.size.card[2]
    assert model.collisions(swept(model.card(-0.5), [0, 0, 100]), FIXED_PARTS) == set()
    assert model.collisions(swept(model.parts["weight"].hull(), [0, 0, 100]), FIXED_PARTS) == set()
    assert model.size.hopper[2] > pack + 10


def test_the_beam_is_open_until_a_card_has_gone_70_mm(model):
    x, y = model.size.beam
    emitter, receiver = (x, y, -3), (x, y, 7)
    assert not blocked(model.frame, emitter, receiver)
    for _, across in model.resting_places():
        assert not blocked(model.card(69.9, across), emitter, receiver)
        assert blocked(model.card(70.1, across), emitter, receiver)


def test_the_tail_leaves_the_roller_just_after_the_nose_reaches_the_beam(model):
    tail = model.size.beam[0] - model.size.card[0]
    assert 0.5 <= model.size.roller[0] - tail <= 2
    assert model.size.roller_diameter == pytest.approx(
        np.ptp(model.parts["tyres"].bounding_box()[0::3]), abs=0.1
    )


def test_a_waiting_card_is_clear_of_the_window(model):
    assert model.card(model.size.beam[0]).bounding_box()[0] > model.size.window_to[0]


def test_a_fingertip_can_draw_the_card_off_without_breaking_the_beam(model):
    finger = Manifold.cube([200, 24, 100]).translate([15, -12, 0.3])
    assert overlap(finger, model.frame) == 0
    assert model.size.beam[1] > 12


@pytest.mark.parametrize("nose", [0, 35, 70, 76])
def test_nobody_sees_the_face_of_a_card_even_in_a_polished_table(model, nose):
    """Eyes all round, from a chin on the table to a person standing, and their images in the table."""
    table = model.size.table_z
    x0, y0, _, x1, y1, _ = model.card(nose).bounding_box()
    face = grid([x0 + 1, y0 + 1], [x1 - 1, y1 - 1], 12, z=0.01)
    eyes = [
        (reach * np.cos(angle), reach * np.sin(angle), table + side * height)
        for reach in (150, 600)
        for angle in np.radians(range(0, 360, 20))
        for height in (20, 60, 150, 400)
        for side in (1, -1)
    ]
    below = [eye for eye in eyes if eye[2] < 0]
    assert [(eye, spot) for eye in below for spot in face if not blocked(model.frame, spot, eye)] == []


def test_no_face_is_seen_through_the_notch_for_the_wires(model):
    base = model.parts["base"]
    x0, _, _, x1, side, top = base.bounding_box()
    along_the_wall = [(x, top - down) for x in np.arange(x0 + 5, x1 - 5, 2) for down in (0.1, 2.5, 4.9)]
    notch = [(x, side, z) for x, z in along_the_wall if not blocked(base, (x, side + 1, z), (x, side - 3, z))]
    x0, y0, _, x1, y1, _ = model.card().bounding_box()
    face = grid([x0 + 1, y0 + 1], [x1 - 1, y1 - 1], 30, z=0.01)
    assert notch
    assert [(eye, spot) for eye in notch for spot in face if not blocked(model.frame, spot, eye)] == []
