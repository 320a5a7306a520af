import re
from collections import Counter

import pytest

from hardware import build, tolerances
from tests.hardware.tools import HARDWARE

PAGES = sorted(str(page.relative_to(HARDWARE)) for page in HARDWARE.rglob("*.md"))


def read(page):
    return (HARDWARE / page).read_text(encoding="utf-8")


def parts_of(heading):
    section = read("parts.md").split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("| ")]
    return [[cell.strip(" *") for cell in row] for row in rows[1:]]


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", read(page)):
        target = (HARDWARE / page).parent / path
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", words).lower().replace(" ", "-") for words in headings]


@pytest.mark.parametrize("heading", ["The feeder", "The rest of the shoe", "The panel"])
def test_the_prices_add_up(heading):
    *prices, total = (float(row[-1]) for row in parts_of(heading))
    assert sum(prices) == total


def test_the_filament_to_buy_is_the_sum_of_the_prints():
    grams = dict(re.findall(r"\(stl/(\w+).stl\) \| (\d+) g", read("README.md")))
    listed = re.findall(r"\| PLA \| (\d+) g", read("parts.md"))
    assert sum(map(int, listed)) == sum(map(int, grams.values())) + 3 * int(grams["leg"])


def test_the_feeder_is_proved_for_under_20_dollars_before_the_camera_is_bought():
    *parts, total = parts_of("The feeder")
    assert float(total[-1]) < 20
    assert [part for part in parts if "camera" in part[0].lower()] == []
    guide = read("README.md")
    assert guide.index("dealer feed-test") < guide.index("`base`") < guide.index("Fit the camera")


@pytest.mark.parametrize(
    ("headings", "screws"),
    [(["The feeder", "The rest of the shoe"], "shoe_screws"), (["The panel"], "case_screws")],
)
def test_the_list_has_every_screw_in_the_models(size, headings, screws):
    rows = [row for heading in headings for row in parts_of(heading) if row[0].endswith("screws")]
    listed = Counter(name for name, number, _ in rows for _ in range(int(number)))
    assert listed == Counter(
        f"M{thread} × {length} screws" for _, _, thread, length, _ in getattr(size, screws)
    )


def test_the_guide_gives_the_adjustments_that_the_tolerance_calculation_assumes():
    assert (tolerances.HEIGHT_SCREW_TURNS, tolerances.JACK_SCREW_TURNS) == (2, 0.25)
    for words in ("two full turns more", "a quarter of a turn more", f"{tolerances.COIN_GRAMS} g of coins"):
        assert words in read("README.md")


def test_every_option_of_the_build_is_explained():
    assert [name for name in build.option_names() if f"`{name}`" not in read("README.md")] == []
