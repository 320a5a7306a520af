import itertools

import numpy as np
import pytest

from tests.hardware.geometry import Manifold, blocked, eyes_round, overlap, union

pytestmark = pytest.mark.xdist_group("models")


@pytest.fixture(params=["poker", "tall"])
def model(request, models):
    return models[request.param]


def on_the_floor(model, share):
    """The point of the slide's floor at that share of its length, and the direction straight up from it."""
    path = np.array(model.size.slide_path)
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path[:, :2], axis=0).T))])
    x, z, slope = (np.interp(share * along[-1], along, column) for column in path.T)
    return np.array([x, 0, z]), np.array([np.sin(np.radians(slope)), 0, np.cos(np.radians(slope))])


def test_the_slide_runs_from_just_below_the_tray_to_the_mat_and_is_level_at_both_ends(model):
    (x, top, first_slope), *_, (_, bottom, last_slope) = model.size.slide_path
    assert 0 < x - model.parts["deck"].bounding_box()[3] < 0.5
    assert -1 < top < -3 * 0.2  # the errors of three prints cannot make a step up
    assert bottom - model.size.mat_z < 1
    assert model.parts["slide_left"].bounding_box()[2] == pytest.approx(model.size.mat_z, abs=0.01)
    assert first_slope == last_slope == 0


def test_a_card_and_a_fingertip_pass_all_the_way_down(model):
    def sweep(width, low, high):
        ends = [
            [point + up * height + [0, side * width / 2, 0] for height in (low, high) for side in (-1, 1)]
            for point, up in (on_the_floor(model, share) for share in np.linspace(0, 1, 60))
        ]
        return union(Manifold.hull_points(a + b) for a, b in itertools.pairwise(ends))

    assert overlap(sweep(model.size.card[1] + 4, 0.2, 1.7), model.frame) == 0
    assert overlap(sweep(24, 0.2, 30), model.frame) == 0


def test_a_narrow_card_against_one_side_is_still_held_down_on_the_other(models):
    model = models["bridge"]
    edge = model.size.card[1] - model.size.slide_channel[0]
    for share in np.linspace(0.1, 0.99, 10):
        point, up = on_the_floor(model, share)
        for side in (-1, 1):
            spot = np.add(point, [0, side * (edge - 5), 0])
            assert blocked(model.frame, spot + up, spot + up * (model.size.slide_channel[1] + 0.2))


def test_no_eye_sees_a_face_on_the_slide_except_nearly_edge_on(model):
    """The card is as high as the covers let it be. It hides none of itself, which errs on the safe side."""
    eyes = np.array(eyes_round(150, model.size.mat_z))
    half = model.size.slide_channel[0] - 2  # a card has a blank border
    steepest = 0
    for share in np.linspace(0.05, 0.9, 12):
        point, up = on_the_floor(model, share)
        for across in np.linspace(-half, half, 5):
            spot = point + up * (model.size.slide_channel[1] - model.size.card[2]) + [0, across, 0]
            rays = eyes - spot
            angles = np.degrees(np.arcsin(rays @ -up / np.linalg.norm(rays, axis=1)))
            seen = [
                angle
                for angle, eye in zip(angles, eyes, strict=True)
                if angle > steepest and not blocked(model.frame, spot, eye)
            ]
            steepest = max([steepest, *seen])
    assert steepest < 12
