from collections import Counter

import pytest

from tests.hardware.geometry import LAYER, Manifold, heights_needing_support, solids

pytestmark = pytest.mark.xdist_group("models")

BED = 180
PRINTS = [("poker", part) for part in solids.SHOE_PRINTED + solids.PANEL_PRINTED]
PRINTS += [("bridge", "deck"), ("bridge", "weight"), ("tall", "base"), ("tall", "slide_left")]


@pytest.fixture(params=PRINTS, ids="-".join)
def stl(request, models):
    variant, part = request.param
    return models[variant].folder / f"{part}.stl"


def test_these_are_all_the_printed_parts(models):
    assert [row[0] for row in models["poker"].size.printed] == solids.SHOE_PRINTED + solids.PANEL_PRINTED


def test_a_part_is_watertight_and_in_one_piece(stl):
    _, triangles = solids.read_mesh(stl)
    edges = Counter(edge for a, b, c in triangles.tolist() for edge in ((a, b), (b, c), (c, a)))
    assert all(count == 1 and edges[b, a] == 1 for (a, b), count in edges.items())
    solid = solids.read_solid(stl)
    assert solid.volume() > 0
    assert len(solid.decompose()) == 1


def test_a_part_stands_firmly_on_a_small_bed(stl):
    solid = solids.read_solid(stl)
    x0, y0, z0, x1, y1, z1 = solid.bounding_box()
    assert z0 == pytest.approx(0, abs=0.001)
    assert max(x1 - x0, y1 - y0, z1) <= BED - 5
    assert solid.slice(LAYER / 2).area() > 0.7 * solid.project().area()


def test_a_part_prints_without_supports(stl):
    assert heights_needing_support(solids.read_solid(stl)) == []


def test_the_check_for_supports_finds_a_roof_and_a_shallow_slope_but_not_a_steep_one():
    post = Manifold.cube([10, 10, 10])
    assert heights_needing_support(post + Manifold.cube([13, 10, 2]).translate([0, 0, 10]))
    assert heights_needing_support(Manifold.cylinder(10, 5, 22))
    assert not heights_needing_support(Manifold.cylinder(10, 5, 15))
