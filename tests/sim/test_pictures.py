import cv2
import numpy as np
import pytest

from dealer.cards import RANKS, Card
from dealer.errors import DealerError
from dealer.sim.pictures import Photographs


@pytest.fixture
def folder(tmp_path):
    """Each picture's shade is its line in the file."""
    rows = [(f"{rank}S", "single") for rank in RANKS[:10]] + [
        ("7?", "corner"),
        ("7H 8H", "spread"),
        ("", "none"),
    ]
    for shade in range(len(rows)):
        cv2.imwrite(str(tmp_path / f"{shade}.png"), np.full((8, 8, 3), shade, np.uint8))
    lines = [f"{shade}.png,{kind},{cards}" for shade, (cards, kind) in enumerate(rows)]
    (tmp_path / "labels.csv").write_text("\r\n".join(["file,kind,cards", *lines]), "utf-8-sig")
    return tmp_path


def shades(photographs, card):
    return {int(photographs.card(card, pick)[0, 0, 0]) for pick in range(6)}


def test_a_card_is_shown_by_its_own_photographs_or_else_by_its_ranks(folder):
    photographs = Photographs(folder, 40)
    assert shades(photographs, Card(7, "S")) == {6, 10}
    assert shades(photographs, Card(7, "H")) == {10}
    assert shades(photographs, Card(2, "H")) == {1}


def test_ranks_without_a_photograph_are_named(folder):
    with pytest.raises(DealerError, match="no picture of a single J, Q"):
        Photographs(folder, 48)


def test_a_missing_photograph_is_named_before_play(folder):
    (folder / "3.png").unlink()
    with pytest.raises(DealerError, match=r"3\.png, which is missing"):
        Photographs(folder, 40)
