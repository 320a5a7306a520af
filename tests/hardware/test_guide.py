import re
from collections import Counter

import pytest

from hardware import build, openscad
from tests.hardware.tools import HARDWARE, require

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


@pytest.mark.parametrize("heading", ["The shoe", "The panel"])
def test_the_prices_add_up(heading):
    *prices, total = (float(row[-1]) for row in parts_of(heading))
    assert sum(prices) == total


@pytest.mark.parametrize(("heading", "screws"), [("The shoe", "shoe_screws"), ("The panel", "case_screws")])
def test_the_list_has_every_screw_in_the_models(heading, screws):
    require("openscad")
    used = getattr(openscad.measures({}), screws)
    listed = {name: int(number) for name, number, *_ in parts_of(heading) if name.endswith("screws")}
    assert listed == Counter(f"M{thread} × {length} screws" for _, _, thread, length, _ in used)


def test_every_option_of_the_build_is_explained():
    assert [name for name in build.option_names() if f"`{name}`" not in read("README.md")] == []
