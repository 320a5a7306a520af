"""dealer check-pack"""

import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

import typer
from rich.console import Console

from dealer.cards import pack_of
from dealer.cli import parts
from dealer.cli.options import Data, Json, Lang, Photos, RulesName, Seed, Sim, data_folder
from dealer.cli.running import until_stopped
from dealer.clock import Clock, VirtualClock
from dealer.config.house_rules import load_rules
from dealer.config.settings import Settings, load_settings
from dealer.devices.buttons import Button, Buttons
from dealer.devices.machine import open_machine
from dealer.displays.terminal.pack_grid import pack_grid
from dealer.errors import DealerError
from dealer.names import printable
from dealer.shoe.pack_check import PackReport
from dealer.shoe.shoe import Shoe
from dealer.sim.hands import TAKE_SECONDS
from dealer.sim.world import World
from dealer.table.dealing import Dealing
from dealer.table.hand_dealing import HandDealing
from dealer.table.keypad import Keypad
from dealer.table.phrases import pack_name, pack_verdict
from dealer.table.prompts import Prompts
from dealer.table.shoe_dealing import ShoeDealing
from dealer.text import Language, Text, say
from dealer.translator import language_of, translate


def check_pack(
    sim: Sim = False,
    by_hand: parts.ByHandFlag = False,
    camera: parts.CameraSource = None,
    rules: RulesName = None,
    lang: Lang = None,
    seed: Seed = None,
    photos: Photos = None,
    as_json: Json = False,
    data: Data = None,
) -> None:
    """Read a whole pack, and show what is missing, doubled or unreadable. Exits 1 unless it is complete."""
    parts.check_flags(sim, by_hand, photos, camera)
    if camera == parts.NO_CAMERA:
        raise DealerError("a pack cannot be checked without a camera")
    settings = load_settings(data_folder(data))
    house = settings.load_rules(data_folder(data)) if rules is None else load_rules(rules)
    language = language_of(settings.language if lang is None else lang)
    with ExitStack() as stack:
        clock = stack.enter_context(closing(VirtualClock() if sim else Clock()))
        guide = _Guide(clock, language, PackReport(house.pack))
        dealing: Dealing
        if sim:
            dealing = _simulated(stack, parts.simulated_world(clock, seed, photos, house.pack), guide)
        elif by_hand:
            dealing = HandDealing(parts.webcam(stack, clock, settings, camera))
        else:
            pins = parts.pi_pins(stack)
            dealing = ShoeDealing(parts.real_shoe(stack, clock, settings, pins))
            keypad = Keypad(clock, guide.prompts, lambda: None)
            stack.enter_context(closing(Buttons(settings.pins, pins, keypad.edge)))
        if not sim:
            threading.Thread(target=guide.take_enter_for_deal, daemon=True).start()
        until_stopped(clock, dealing.check(guide.prompts.game, guide.report, guide.count))
    report = replace(guide.report, finished=True)
    if as_json:
        print(json.dumps(_figures(report)))
    else:
        Console().print(pack_grid(report, language))
        print(translate(pack_verdict(report, pack_name(house)), language))
    raise typer.Exit(0 if report.sound else 1)


class _Guide:
    """Says each instruction once, on stderr, so that stdout holds the report alone."""

    def __init__(self, clock: Clock, language: Language, report: PackReport) -> None:
        self._clock, self._language, self.report = clock, language, report
        self._said: list[Text] = []
        self.on_prompt: Callable[[], None] = self._speak
        self.prompts = Prompts(clock, lambda: clock.post(self.on_prompt), lambda: None)

    def count(self, report: PackReport) -> None:
        self.report = report
        self.prompts.changed()

    def take_enter_for_deal(self) -> None:
        with suppress(OSError):
            while typed := os.read(0, 1024):  # a thread left in sys.stdin would hold its lock at exit
                if b"\n" in typed:
                    self._clock.post(self.prompts.press, Button.DEAL)

    def _speak(self) -> None:
        prompt = self.prompts.current()
        if prompt.kind == "setup":
            return
        enter = (
            say("check.enter", does=prompt.buttons[Button.DEAL]) if Button.DEAL in prompt.buttons else None
        )
        texts = [text for text in (prompt.text, enter, prompt.note) if text]
        for text in texts:
            if text not in self._said:
                print(printable(translate(text, self._language)), file=sys.stderr)
        self._said = texts


def _simulated(stack: ExitStack, world: World, guide: _Guide) -> ShoeDealing:
    """With a pack loaded, and a hand that takes each card and presses DEAL when it is asked to."""
    settings, clock = Settings(), world.clock
    machine = stack.enter_context(closing(open_machine(settings, clock, world.factory, world.capture)))
    world.load(world.rng.sample(pack_of(guide.report.size), guide.report.size))

    def attend() -> None:
        world.take()
        if Button.DEAL in guide.prompts.current().buttons:
            guide.prompts.press(Button.DEAL)
        clock.loop.call_later(TAKE_SECONDS, attend)

    clock.post(attend)
    guide.on_prompt = lambda: None
    return ShoeDealing(Shoe(machine, parts.card_reader(settings), clock, settings))


def _figures(report: PackReport) -> dict[str, object]:
    cards = {
        "read": report.read,
        "missing": report.missing,
        "doubled": report.doubled,
        "extra": report.strangers,
    }
    lists = {key: [str(card) for card in value] for key, value in cards.items()}
    return {"complete": report.sound, **lists, "unreadable": report.unreadable}
