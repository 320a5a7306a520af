"""A real table and server on a thread of their own, dealing from a stacked pack."""

import asyncio
import itertools
import json
import random
import threading

from websockets.sync.client import connect

from dealer.cards import pack_of, parse_card
from dealer.clock import Clock
from dealer.config.house_rules import rules_from
from dealer.displays.station import Station
from dealer.displays.web.server import Screen
from dealer.storage.journal import Journal
from dealer.storage.journaled_game import Lineup
from dealer.table.dealing import shuffler, who_banks
from dealer.table.phrases import where_it_goes
from dealer.table.questions import Press, Question
from dealer.table.setup import Wishes
from dealer.table.table import Table
from dealer.text import say

PATIENCE = 20  # seconds; reached only by a test that fails


class UnhurriedClock(Clock):
    """Seconds pass between any two looks at it, so no press is taken for a double one, and no test waits."""

    def __init__(self):
        super().__init__()
        self._looks = itertools.count()

    def now(self):
        return 2.0 * next(self._looks)


class StackedPacks:
    """Each pack is its top cards, such as "AS 2H", over the rest in a seeded order."""

    misfeeds = False

    def __init__(self, tops):
        self._tops, self._rng, self._cards = iter(tops), random.Random(1), []

    def resume(self, desk):
        pass

    async def gathered(self):
        await asyncio.Event().wait()

    async def shuffle(self, desk):
        text = say("shuffle.load", name=shuffler(desk))
        await desk.prompts.game.ask(Press(kind="shuffle", text=text, note=who_banks(desk)))
        top = [parse_card(card) for card in next(self._tops, "").split()]
        rest = [card for card in pack_of(desk.rules.pack) if card not in top]
        self._cards = top + self._rng.sample(rest, len(rest))

    async def deal(self, desk, need):
        desk.prompts.game.tell(Question(kind="deal", text=where_it_goes(need), place=need.place))
        return self._cards.pop(0)

    async def check(self, layer, report, show):
        for card in next(self._tops).split():
            report = report.plus(None if card == "-" else parse_card(card))
        return report


class Rig:
    """The first of `names` draws the ace and has the bank; `packs` are for the rounds after that."""

    def __init__(self, names=("Aki", "Ben", "Cy"), packs=(), rules=None, phones=False, **more):
        self.clock = more.pop("clock", UnhurriedClock)()
        self.presses = []
        self._parts = {part: more.pop(part) for part in ("peeking", "workings", "webcam") if part in more}
        draw = "AC 10C 10D 10H 10S 8C 8D 8H 8S"
        self._dealing = more.pop("dealing", None) or StackedPacks([draw, *packs])
        lineup = Lineup(names, dict.fromkeys(more.pop("bots", ()), "casual"))
        start = {"first_lineup" if more.pop("setup", False) else "lineup": lineup}
        self._wishes = Wishes(rules_from({"preset": "home", **(rules or {})}), **start, **more)
        self._phones = phones
        self._thread = threading.Thread(target=self.clock.loop.run_forever, daemon=True)
        self._thread.start()
        self._wait(self._start())

    async def _start(self):
        self.table = Table(
            self.clock, Journal.scratch(), "sim", self._dealing, self._wishes, random.Random(1)
        )
        keypad = self.table.keypad()

        def press(button, down):
            self.presses.append((button, down))
            keypad.edge(button, down)

        self.screen = Screen(Station(self.table, press, **self._parts), 0, self._phones)
        self.url, self.port = self.screen.url, self.screen.port
        self._tasks = [asyncio.create_task(job) for job in (self.table.run(), self.screen.serve())]

    def _wait(self, job):
        return asyncio.run_coroutine_threadsafe(job, self.clock.loop).result(PATIENCE)

    def on_loop(self, action):
        async def act():
            return action()

        return self._wait(act())

    def settle(self):
        """Lets the loop finish all that it has been told."""

        async def turn_over():
            for _ in range(50):
                await asyncio.sleep(0)

        self._wait(turn_over())

    @property
    def view(self):
        return self.on_loop(lambda: self.table.view)

    def close(self):
        async def stop():
            for task in self._tasks:
                task.cancel()
            return await asyncio.gather(*self._tasks, return_exceptions=True)

        if self.clock.loop.is_closed():
            return
        endings = self._wait(stop())
        self.clock.loop.call_soon_threadsafe(self.clock.loop.stop)
        self._thread.join()
        self.clock.close()
        assert not [ending for ending in endings if isinstance(ending, Exception)]


class Wire:
    """A page's end of a socket, with all that it was ever sent."""

    def __init__(self, port, path="/socket", **options):
        options.setdefault("origin", f"http://127.0.0.1:{port}")
        address = f"ws://127.0.0.1:{port}{path}"
        self.socket = connect(address, proxy=None, max_queue=None, close_timeout=1, **options).__enter__()
        self.scene, self.heard = {}, []

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def until(self, true):
        while not (self.scene.get("table") and true(self.scene)):
            self.hear()
        return self.scene

    def hear(self):
        self.heard.append(self.socket.recv(PATIENCE))
        self.scene |= json.loads(self.heard[-1])

    def refusal(self, **message):
        self.scene.pop("refusal", None)
        self.send(**message)
        return self.until(lambda scene: "refusal" in scene)["refusal"]

    def catch_up(self):
        """Messages keep their order, so after a refusal has come back nothing older is on its way."""
        refused = (
            {"do": "sit", "name": ""} if "seat" in self.scene else {"do": "type", "prompt": 0, "text": ""}
        )
        for _ in range(2):  # the first may overtake a scene that is still being built
            self.refusal(**refused)

    def tap(self, button):
        self.send(do="down", button=button, prompt=self.scene["prompt"]["id"])
        self.send(do="up", button=button)

    def press(self, *buttons):
        """Each must change the prompt. Returns once the table waits for a person again."""
        for button in buttons:
            before = self.until(lambda scene: scene["prompt"]["buttons"])["prompt"]
            self.tap(button)
            self.until(lambda scene, before=before: scene["prompt"] != before and scene["prompt"]["buttons"])
        return self.scene["prompt"]

    def open_betting(self):
        while self.until(lambda scene: scene["prompt"]["buttons"])["prompt"]["kind"] != "bet":
            self.press("deal")

    def secret(self):
        scene = self.until(lambda scene: scene["invitation"]["url"])
        return scene["invitation"]["url"].split("#")[1]

    def move(self, do, **move):
        """From a phone, when its turn has come."""
        turn = self.until(lambda scene: scene["seat"]["turn"])["seat"]["turn"]["id"]
        self.send(do=do, turn=turn, **move)
        self.until(lambda scene: (scene["seat"]["turn"] or {}).get("id") != turn)

    def close(self):
        self.socket.close()
