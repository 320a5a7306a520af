import shutil

import pytest

from hardware import build, openscad
from tests.hardware.tools import require


@pytest.fixture(scope="session")
def size():
    require("openscad")
    return openscad.measures({})


@pytest.fixture(scope="session")
def poker_folder(size, tmp_path_factory):
    """Every STL, made by the command that a builder runs, with the bought parts beside them."""
    from hardware.solids import PANEL_DRAWN, SHOE_DRAWN

    try:
        openscad.require_font(size.font)
    except openscad.BuildError as missing:
        pytest.skip(str(missing))
    folder = tmp_path_factory.mktemp("poker")
    assert build.main(["--out", str(folder)]) == 0
    openscad.export_all(SHOE_DRAWN + PANEL_DRAWN, folder, {})
    return folder


@pytest.fixture(scope="session")
def models(poker_folder, tmp_path_factory):
    """Each variant rebuilds only the parts that the guide says differ, so a fit proves the guide right."""
    from tests.hardware.geometry import Model

    def variant(options, parts):
        folder = tmp_path_factory.mktemp("variant")
        shutil.copytree(poker_folder, folder, dirs_exist_ok=True)
        openscad.export_all(parts, folder, options)
        return Model(folder, options)

    return {
        "poker": Model(poker_folder, {}),
        "bridge": variant({"cards": "bridge"}, ["deck", "weight", "felt_pads"]),
        "tall": variant(
            {"camera_distance": 106}, ["base", "slide_left", "slide_right", "camera", "breadboard"]
        ),
    }


@pytest.fixture(params=["poker", "bridge", "tall"])
def model(request, models):
    return models[request.param]
