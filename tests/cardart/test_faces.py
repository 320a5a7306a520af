from random import Random

import pytest

from dealer.cardart.faces import draw_back, draw_card, draw_empty, draw_joker
from dealer.cards import pack_of
from dealer.vision.reader import Reader


@pytest.mark.parametrize("hinted", [False, True])
def test_the_reader_knows_all_52_with_their_suits(hinted):
    reader, rng = Reader(), Random(1)
    for card in pack_of(52) * 2:
        if not hinted:
            reader.forget()
        assert reader.one(draw_card(card, rng)).card == card


@pytest.mark.parametrize("draw", [draw_back, draw_joker, draw_empty])
def test_backs_jokers_and_an_empty_shoe_are_no_card(draw):
    reader, rng = Reader(), Random(1)
    reader.one(draw_card(pack_of(52)[0], rng))
    assert [reader.one(draw(rng)).card for _ in range(8)] == [None] * 8


def test_only_the_empty_shoe_is_dark():
    assert draw_empty(Random(1)).mean() < 20 < 60 < draw_back(Random(1)).mean()


def test_frames_differ_but_follow_the_seed():
    first, again, other = (draw_card(pack_of(52)[6], Random(seed)) for seed in (1, 1, 2))
    assert first.shape == (480, 640, 3)
    assert (first == again).all()
    assert (first != other).any()
