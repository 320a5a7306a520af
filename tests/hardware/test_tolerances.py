"""One card passes and two do not, at every extreme of hardware/tolerances.py."""

from types import SimpleNamespace

import pytest

from hardware import tolerances

pytestmark = pytest.mark.xdist_group("models")


@pytest.fixture(scope="module")
def worst(size):
    return tolerances.worst(size)


def test_the_ranges_cover_a_home_printer_and_every_pack():
    assert tolerances.PRINT == 0.2
    assert tolerances.RANGES["thickness"] == (0.27, 0.34)
    assert {1, 2, 52} <= set(tolerances.RANGES["cards"])


def test_the_height_screw_can_cancel_every_error_in_the_parts(worst):
    assert worst.screw_travel_left > 0.1


def test_the_tyres_carry_the_pack_all_the_way_round(worst):
    assert worst.tyres_above_floor > 0.1


def test_the_nose_always_lands_on_the_lip(worst):
    assert worst.nose_below_top_of_lip > 0.5


def test_one_card_passes_and_two_do_not(worst):
    assert worst.one_card_clears_by > 0.04
    assert worst.two_cards_stopped_by > 0.04


def test_the_tyres_need_no_more_grip_than_clean_rubber_is_taken_to_have(worst):
    assert worst.tyre_friction_needed < 1


def test_the_hinge_bends_well_short_of_the_2_percent_at_which_pla_yields(size):
    length, thickness = size.hinge_size
    angle = (size.roller_drop + size.roller_lift) / (size.hinge[0] - size.roller[0])
    assert angle * thickness / 2 / length < 0.01


def test_the_calculation_fails_a_gate_with_no_lip(size):
    assert tolerances.worst(SimpleNamespace(**vars(size) | {"lip": 0})).nose_below_top_of_lip < 0


@pytest.mark.parametrize(
    ("mistake", "margin"),
    [
        ({"height_turns": 1}, "tyres_above_floor"),
        ({"height_turns": 4}, "nose_below_top_of_lip"),
        ({"jack_turns": 0}, "one_card_clears_by"),
        ({"jack_turns": 0.5}, "two_cards_stopped_by"),
    ],
)
def test_the_calculation_fails_a_wrong_adjustment(size, mistake, margin):
    assert getattr(tolerances.worst(size, **mistake), margin) < 0
