import asyncio
import base64
import threading
from contextlib import ExitStack, closing

import httpx
import pytest

from dealer.cards import Card
from dealer.clock import Clock
from dealer.config.settings import Settings
from dealer.shoe.diagnostics.preview import Preview
from dealer.shoe.diagnostics.preview_server import serving
from dealer.translator import Translator
from tests.shoe.diagnostics.workshop import Workshop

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


@pytest.fixture
def browser(tmp_path):
    with ExitStack() as stack:
        clock = stack.enter_context(closing(Clock()))
        shoe = Workshop(clock, tmp_path)
        shoe.world.load(CARDS)
        preview = stack.enter_context(closing(Preview(shoe.bench, Settings())))
        url = stack.enter_context(serving(preview, clock.loop, Translator("ja"), 0))
        loop = threading.Thread(target=clock.loop.run_forever)
        loop.start()
        stack.callback(loop.join)
        stack.callback(clock.post, clock.loop.stop)
        yield stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60))


def test_the_page_gets_pictures_and_works_the_shoe(browser):
    assert browser.base_url.host == "127.0.0.1"
    assert ">1枚出す<" in browser.get("/").text
    frame = browser.get("/frame").json()
    assert (frame["lines"][0], base64.b64decode(frame["jpeg"])[:2]) == ("7S と読めます", b"\xff\xd8")
    assert browser.post("/lamp").is_success
    assert "暗すぎます" in browser.get("/frame").json()["lines"][1]


@pytest.mark.parametrize("headers", [{"Host": "cards.example"}, {"Origin": "http://cards.example"}])
def test_another_site_can_neither_look_nor_jog(browser, headers):
    assert browser.get("/frame", headers=headers).status_code == 403
    assert browser.post("/feed", headers=headers).status_code == 403
