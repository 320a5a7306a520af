from dataclasses import replace

import cv2
import numpy as np
import pytest

from dealer.vision.packs import LearntPack
from dealer.vision.packs.learning import (
    CONTENTS,
    confusable,
    cut_out,
    design_of,
    lookalikes,
    missing_designs,
    rank_in,
)
from dealer.vision.packs.outline import find_card
from tests.vision.packs.drawn import back, design, drawn_pack, held_up


def learnt_from(frame):
    return cut_out(frame, find_card(frame, may_be_scan=True))


def on_a_sheet(picture):
    frame = np.full((480, 640, 3), (40, 60, 90), np.uint8)
    frame[30:450, 175:465] = held_up(picture, length=200, table=(230,) * 3)[30:450, 175:465]
    return frame


WAYS = {
    "scan": lambda card: card,
    "small scan": lambda card: cv2.resize(card, (48, 80), interpolation=cv2.INTER_AREA),
    "scan on its side": lambda card: cv2.rotate(card, cv2.ROTATE_90_CLOCKWISE),
    "photograph": held_up,
    "on dark wood": lambda card: held_up(card, angle=-50, table=(25, 40, 62)),
    "on a sheet of paper": on_a_sheet,
    "under a thumb": lambda card: cv2.circle(held_up(card), (335, 400), 30, (130, 160, 215), -1),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("rank", [3, 8])
def test_the_card_is_cut_out_of_its_picture(rank, way):
    picture = learnt_from(WAYS[way](design(rank)))
    assert [found.rank for found in lookalikes(picture, drawn_pack().designs, 0.8)] == [rank]


@pytest.mark.parametrize(
    ("frame", "fault"),
    [
        (cv2.GaussianBlur(held_up(design(3)), (0, 0), 5), "blurred"),
        (cv2.blur(design(3), (30, 1)), "blurred"),
        (cv2.resize(design(3), (24, 40), interpolation=cv2.INTER_AREA), "small"),
        (held_up(design(3)) // 8, "dark"),
        (held_up(back()), "no_card"),
        (held_up(None), "no_card"),
        (np.zeros((1, 1, 3), np.uint8), "no_card"),
    ],
)
def test_a_picture_that_will_not_do(frame, fault):
    assert learnt_from(frame) == fault


def test_designs_of_two_ranks_that_are_alike_even_upside_down():
    assert confusable(drawn_pack()) == []
    twin, same_rank = design_of("9-x", design(2)[::-1, ::-1].copy()), design_of("3-x", design(3))
    pack = replace(drawn_pack(), designs=(*drawn_pack().designs, twin, same_rank))
    assert [(a.name, b.name) for a, b in confusable(pack)] == [("2", "9-x")]


def test_what_is_missing_counts_designs_with_names_of_their_own():
    assert [len(CONTENTS[kind]) for kind in ("kabufuda", "hanafuda")] == [12, 48]
    assert missing_designs(drawn_pack()) == ["1-special", "4-special"]
    designs = tuple(design_of(name, design(1)) for name in ("1-ribbon", "1 crane", "1 pine"))
    assert missing_designs(LearntPack("x", "hanafuda", designs))[:2] == ["1-plain-2", "2-animal"]


@pytest.mark.parametrize(
    ("name", "rank"),
    [("3", 3), ("03_a", 3), ("10-x", 10), ("３月", 3), ("13", None), ("0", None), ("a3", None)],
)
def test_the_rank_in_a_name(name, rank):
    assert rank_in(name) == rank
