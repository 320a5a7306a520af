from xml.etree import ElementTree

import pytest

from dealer.mat import geometry
from dealer.mat.sheets import SheetFinder
from dealer.vision.pictures import load_picture
from hardware import mat
from tests.hardware.tools import HARDWARE

PAPERS = {"A4": (297, 210), "Letter": (279.4, 215.9)}


def shapes(sheet, kind):
    return ElementTree.fromstring(sheet).findall(f"{{*}}{kind}")


def test_fields_are_numbered_from_the_bankers_right():
    for sheet, expected in zip(mat.sheets(), ("12", "345", "678"), strict=True):
        upright = [
            text for text in shapes(sheet, "text") if text.text.isdigit() and not text.get("transform")
        ]
        assert (
            "".join(text.text for text in sorted(upright, key=lambda text: -float(text.get("x")))) == expected
        )


def test_the_banker_has_a_place_in_both_languages():
    assert "Banker · 親" in {text.text for text in shapes(mat.sheets()[0], "text")}


@pytest.mark.parametrize("sheet", geometry.SHEETS)
def test_the_markers_are_printed_where_the_reader_expects_them(sheet):
    finder = SheetFinder()
    assert finder.search(load_picture(mat.FOR_SIMULATOR / f"{sheet}.png")) == {sheet}
    corners = geometry.rectangle(0, 0, geometry.WIDTH, geometry.HEIGHT)
    assert geometry.project(finder.placements[sheet].pose, corners) == pytest.approx(
        corners * mat.PIXELS_PER_MM, abs=1.5
    )


@pytest.mark.parametrize("paper", PAPERS)
def test_all_ink_is_within_a_printers_margins(paper):
    width, height = PAPERS[paper]
    for sheet in mat.sheets():
        for shape in shapes(sheet, "rect")[1:]:
            x, y, wide, high = (float(shape.get(key)) for key in ("x", "y", "width", "height"))
            assert min(x, y, width - x - wide, height - y - high) >= 6.4


def test_the_picture_of_the_mat_is_current():
    assert (HARDWARE / "pictures" / "mat.svg").read_text(encoding="utf-8") == mat.on_the_table()
