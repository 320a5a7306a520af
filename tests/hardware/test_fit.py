import itertools

import numpy as np
import pytest

from tests.hardware.geometry import TOUCHING, overlap, rod, solids

pytestmark = pytest.mark.xdist_group("models")

ROLLER_ASSEMBLY = ["servo", "servo_mount", "roller", "tyres"]
SCREW_CORE = {2: 1.6, 3: 2.4}
SCREW_HEAD = {2: (3.8, 2), 3: (5.6, 3)}


@pytest.mark.parametrize("names", [solids.SHOE, solids.PANEL], ids=["shoe", "panel"])
def test_no_two_parts_collide(model, names):
    # The weight is drawn on the floor of an empty hopper, where the tyres press into its felt.
    pairs = [pair for pair in itertools.combinations(names, 2) if pair != ("tyres", "felt_pads")]
    assert [(a, b) for a, b in pairs if overlap(model.parts[a], model.parts[b]) > TOUCHING] == []


@pytest.mark.parametrize("along", [-1, 1])
@pytest.mark.parametrize("up", [-1, 1])
def test_the_roller_is_free_over_its_whole_adjustment(model, along, up):
    others = set(solids.SHOE) - {*ROLLER_ASSEMBLY, "weight", "felt_pads"}
    for name in ROLLER_ASSEMBLY:
        moved = model.parts[name].translate([along * model.size.roller_travel, 0, up * model.size.shim])
        assert model.collisions(moved, others) == set(), name


@pytest.mark.parametrize("sideways", [-2, 2])
def test_a_taller_or_shorter_servo_still_puts_the_roller_in_its_opening(model, sideways):
    assert (
        model.collisions(model.parts["roller"].translate([0, sideways, 0]), ["deck", "servo_mount"]) == set()
    )


def test_the_gate_closes_fully_and_opens_to_three_cards(model):
    gap = model.parts["steel_edge"].bounding_box()[2]
    for lift in (-gap, 0.9 - gap):
        assert model.collisions(model.parts["gate"].translate([0, 0, lift]), ["deck", "weight"]) == set()


def every_screw(model):
    yield from ((screw, solids.SHOE) for screw in model.size.shoe_screws)
    yield from ((screw, solids.PANEL) for screw in model.size.case_screws)


def test_every_screw_passes_its_holes_and_bites_for_more_than_its_diameter(model):
    for (head, direction, thread, length, into), names in every_screw(model):
        assert model.collisions(rod(head, direction, SCREW_CORE[thread], length), names) == set(), head
        shank = rod(head, direction, thread, length)
        assert model.collisions(shank, names) == {into}, head
        bite = np.ptp(np.reshape((shank ^ model.parts[into]).bounding_box(), (2, 3)) @ direction)
        assert bite > thread, head


def test_every_screw_has_room_for_its_head(model):
    for (head, direction, thread, *_), names in every_screw(model):
        width, height = SCREW_HEAD[thread]
        top = np.subtract(head, np.multiply(direction, height))
        assert model.collisions(rod(top, direction, width, height), names) == set(), head


def test_a_screwdriver_reaches_every_adjustment_of_the_finished_shoe(model):
    outside = [screw for screw in model.size.shoe_screws if screw[2] == 3]
    for head, direction, *_ in outside:
        handle = np.subtract(head, np.multiply(direction, 100))
        assert model.collisions(rod(handle, direction, 5, 100), solids.SHOE) == set(), head
