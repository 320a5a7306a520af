from xml.etree import ElementTree

import pytest

from hardware import mat
from tests.hardware.tools import HARDWARE

PAPERS = {"A4": (297, 210), "Letter": (279.4, 215.9)}


def shapes(sheet, kind):
    return ElementTree.fromstring(sheet).findall(f"{{*}}{kind}")


def test_fields_are_numbered_from_the_bankers_right():
    first, _, last = mat.sheets()
    for sheet, expected in ((first, "1234"), (last, "5678")):
        upright = [
            text for text in shapes(sheet, "text") if text.text.isdigit() and not text.get("transform")
        ]
        assert (
            "".join(text.text for text in sorted(upright, key=lambda text: -float(text.get("x")))) == expected
        )


def test_the_banker_and_the_cards_set_aside_have_a_place_in_both_languages():
    assert {text.text for text in shapes(mat.sheets()[1], "text")} == {
        "Banker",
        "親",
        "Set aside",
        "よけた札",
    }


@pytest.mark.parametrize("paper", PAPERS)
def test_all_ink_is_within_a_printers_margins(paper):
    width, height = PAPERS[paper]
    for sheet in mat.sheets():
        for shape in shapes(sheet, "rect")[1:]:
            x, y, wide, high = (float(shape.get(key)) for key in ("x", "y", "width", "height"))
            assert min(x, y, width - x - wide, height - y - high) >= 6.4


def test_the_picture_of_the_mat_is_current():
    assert (HARDWARE / "pictures" / "mat.svg").read_text(encoding="utf-8") == mat.on_the_table()
