"""No name, verdict, hint or button is blank, clipped or covered, at any step of a game."""

import os
from pathlib import Path

import pytest

from dealer.text import say
from tests.displays.web.browsing import unreadable

pytestmark = pytest.mark.xdist_group("chromium")

SCREENS = [(800, 480), (1366, 768), (1920, 1080)]
PHONES = [(320, 568), (568, 320), (412, 915)]
FAMILY = ["佐藤さくら", "Christopher", "お母さん", "Aki", "おじいちゃん", "Mary-Anne", "Ben", "Bea", "たろう"]
DRAWN = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"


class Onlooker:
    """Looks at each page in each size. Set DEALER_PICTURES to a folder to keep what it saw."""

    def __init__(self, label, screen, pages):
        self.label, self.screen, self.pages, self.faults = label, screen, pages, []

    def look(self, moment):
        self.screen.catch_up()
        for page, sizes in self.pages:
            page.evaluate(CAUGHT_UP)
            for width, height in sizes:
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate(DRAWN)
                where = f"{self.label}-{moment}-{width}"
                self.faults += [f"{where}: {fault}" for fault in unreadable(page)]
                if folder := os.environ.get("DEALER_PICTURES"):
                    page.screenshot(path=Path(folder) / f"{where}.png")
            sizes.reverse()


CAUGHT_UP = """async () => {
  const { scene, send } = await import("/static/js/socket.js");
  const message = { do: "ping", number: (scene.acknowledged ?? 0) + 1 };
  send(message);
  while (!(scene.acknowledged >= message.number)) await new Promise((later) => setTimeout(later, 10));
}"""


@pytest.mark.parametrize(
    ("seats", "language", "preset", "fields"),
    [
        (2, "en", "arcade", "1"),
        (2, "ja", "home", "2"),
        (9, "en", "doumae", "12345678"),
        (9, "ja", "doumae", "12345678"),
        (9, "en", "home", "11111111"),
        (9, "ja", "arcade", "11223344"),
    ],
)
def test_everything_can_be_read(serve, visit, screen_of, phone_of, seats, language, preset, fields):
    rules = {"preset": preset, "rounds": 1, "limit": 100}
    rig = serve(names=FAMILY[:seats], rules=rules, language=language, phones=True, coach=True, setup=True)
    screen, page, phone = screen_of(rig), visit(rig), phone_of(rig, FAMILY[1])
    rig.stop_the_clock()
    onlooker = Onlooker(f"{seats}{language}{preset}", screen, [(page, SCREENS[:]), (phone, PHONES[:])])
    onlooker.look("setup")
    screen.press("deal", "deal")
    onlooker.look("draw")
    screen.open_betting()
    onlooker.look("bet")
    phone.locator("#ask-hint").tap()
    phone.wait_for_selector("#hint p")
    onlooker.look("hint")
    phone.locator("#hint .close").tap()
    for field in fields:
        screen.bet(field)
    onlooker.look("decide")
    while screen.prompt["stage"] == "decide":
        screen.choose("draw")
    onlooker.look("showdown")
    screen.press("deal")
    screen.until(lambda scene: scene["table"]["review"])
    rig.on_loop(lambda: rig.table.announce(say("notice.resumed"), None))
    onlooker.look("result")
    screen.say(do="menu")
    onlooker.look("menu")
    screen.choose("back")
    assert screen.press("deal")["stage"] == "standings"
    onlooker.look("standings")
    assert onlooker.faults == []
