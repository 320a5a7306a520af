"""A table in each of the three set-ups, ready for a display."""

import random
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

from dealer.cli import parts
from dealer.clock import Clock
from dealer.config.settings import WHOLE_PICTURE, Settings
from dealer.devices.buttons import Buttons
from dealer.devices.panel import Panel
from dealer.devices.panel_port import Port, serial_connector
from dealer.displays.lcd import LcdDisplay
from dealer.displays.station import Station
from dealer.shoe.by_hand import ByHand
from dealer.sim.monitor import SimMonitor
from dealer.sim.panel import SimPanel
from dealer.sim.table import SimTable
from dealer.sim.world import World
from dealer.storage.journal import Journal
from dealer.table.hand_dealing import HandDealing
from dealer.table.setup import Wishes
from dealer.table.shoe_dealing import ShoeDealing
from dealer.table.table import Table
from dealer.text import say

BRISK_HAND_SECONDS = 0.35


def simulated_station(
    stack: ExitStack, world: World, journal: Journal, wishes: Wishes, settings: Settings
) -> Station:
    rig = SimTable(world, parts.card_reader(settings), journal, "sim", wishes, BRISK_HAND_SECONDS)
    stack.enter_context(closing(rig)).lay_out()
    panel = SimPanel(world.clock)
    _plug_in_panel(stack, world.clock, rig.table, panel.connect, settings)
    workings = SimMonitor(world, panel)
    rig.table.watch(workings.follow)
    return Station(rig.table, world.set_button, peeking=True, workings=workings)


def by_hand_station(
    clock: Clock, webcam: ByHand, journal: Journal, wishes: Wishes, rng: random.Random
) -> Station:
    table = Table(clock, journal, "real", HandDealing(webcam), wishes, rng)
    return Station(table, table.keypad().edge, webcam=lambda: webcam.picture)


def shoe_station(
    stack: ExitStack,
    clock: Clock,
    pins: Any,
    journal: Journal,
    wishes: Wishes,
    settings: Settings,
    rng: random.Random,
) -> Station:
    table = Table(
        clock, journal, "real", ShoeDealing(parts.real_shoe(stack, clock, settings, pins)), wishes, rng
    )
    keypad = table.keypad()
    for button in stack.enter_context(closing(Buttons(settings.pins, pins, keypad.edge))).held():
        keypad.held_from_the_start(button)
    if settings.camera.window == WHOLE_PICTURE:
        table.desk.prompts.announce(say("notice.uncalibrated"), seconds=60)
    if settings.panel.port != "none":
        _plug_in_panel(stack, clock, table, serial_connector(settings.panel.port), settings)
    return Station(table, table.keypad().edge)


def _plug_in_panel(
    stack: ExitStack, clock: Clock, table: Table, connect: Callable[[], Port], settings: Settings
) -> None:
    panel = stack.enter_context(closing(Panel(clock, connect, table.keypad().edge)))
    panel.start()
    table.watch(LcdDisplay(panel, settings.panel.letters).show)
