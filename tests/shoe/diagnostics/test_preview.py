import asyncio
from contextlib import closing

import pytest

from dealer.cards import Card
from dealer.config.settings import Settings
from dealer.shoe.diagnostics.preview import Preview
from dealer.translator import Translator

CARDS = [Card(7, "S"), Card(3, "D"), Card(9, "C")]


@pytest.fixture
def shoe(build, clock):
    shoe = build()
    shoe.world.load(CARDS)
    shoe.bench.person.take_card = lambda: None
    with closing(Preview(shoe.bench, Settings())) as shoe.preview:
        shoe.says = lambda: " / ".join(map(Translator("en"), clock.run(shoe.preview.frame()).lines))
        yield shoe


def test_it_follows_a_card_from_the_window_to_the_beam(shoe, clock):
    assert shoe.says().startswith("Reads 7S")
    assert shoe.says().endswith("good / Beam: clear")
    for _ in range(2):  # the second finds the slot full
        clock.run(shoe.preview.act("feed"))
    assert shoe.says().startswith("Reads 3D")
    assert shoe.says().endswith("Beam: broken")


def test_a_jog_is_short_however_often_it_is_pressed(shoe, clock):
    async def press_five_times():
        await asyncio.gather(*(shoe.preview.act("forward") for _ in range(5)))

    clock.run(press_five_times())
    clock.advance(1)
    assert (round(shoe.world.state.advance), shoe.world.speed) == (9, 0)
    clock.run(shoe.preview.act("back"))
    clock.advance(1)
    assert round(shoe.world.state.advance) == 0


def test_a_dark_picture_and_a_lost_camera_are_named(shoe, clock):
    clock.run(shoe.preview.act("lamp"))
    assert "too dark" in shoe.says()
    shoe.world.state.camera_plugged = False
    shoe.world.changed()
    assert "is missing" in shoe.says()
    assert shoe.says().endswith("Beam: clear")
