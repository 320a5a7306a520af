"""Someone who has just built the simulated shoe, and does what the diagnostics ask."""

import asyncio
import random
from collections.abc import Callable

from dealer.cards import pack_of
from dealer.clock import Clock
from dealer.devices.buttons import Button
from dealer.shoe.diagnostics.bench import Bench, Finding, Instruction, Observation
from dealer.shoe.diagnostics.doctor import TEST_LINES
from dealer.sim.faults import Faults
from dealer.sim.panel import SimPanel
from dealer.sim.state import SimCard
from dealer.sim.world import PRESS_SECONDS, World

REACTION_SECONDS = 0.5
SHORTEST_SOUND_HEARD = 0.05
SMALLEST_MOVE_SEEN = 5  # mm
FEEDING_FAULTS = ("slip", "jam", "double", "drag", "smudge")


class Builder:
    """Answers from what can be seen and heard."""

    def __init__(self, world: World, panel: SimPanel, faults: Faults | None = None) -> None:
        self._world, self._panel, self._faults = world, panel, faults
        self._loop = world.clock.loop
        self._saw_turning = self._heard_beep = False
        self._taken: list[SimCard] = []
        world.watchers.append(self._watch)
        self._listen()

    async def do(self, instruction: Instruction, count: int = 40) -> None:
        await asyncio.sleep(REACTION_SECONDS)
        world = self._world
        if instruction is Instruction.FREE_CARD:
            world.state.aside.append(world.state.hopper.pop(0))
            world.push_back()
            return
        world.empty()
        pack = [SimCard(card) for card in world.rng.sample(pack_of(40), count)]
        if instruction in (Instruction.LOAD, Instruction.LOAD_COUNTED):
            world.load(self._faults.spoil(pack) if self._faults else pack)
        elif instruction is Instruction.BLOCK:
            world.state.slot.append(pack[0])
            world.changed()

    async def answer(self, question: Observation) -> bool:
        await asyncio.sleep(REACTION_SECONDS)
        lcd = [line.rstrip() for line in self._panel.lines()]
        return {
            Observation.TURNED: self._saw_turning,
            Observation.ONE_CARD: len(self._taken) == 1,
            Observation.CARDS_LEFT: bool(self._world.state.hopper),
            Observation.CARD_MOVED: self._world.state.advance > SMALLEST_MOVE_SEEN,
            Observation.LCD: lcd[0] == TEST_LINES[0],
            Observation.KATAKANA: lcd[1] == TEST_LINES[1],
            Observation.BEEPED: self._heard_beep,
            Observation.PI_BUTTONS: any(getattr(self._world.wiring.pins, button) for button in Button),
        }[question]

    def take_card(self) -> None:
        self._loop.call_later(REACTION_SECONDS, self._take)

    def press(self, button: Button, on_panel: bool) -> None:
        set_button = self._panel.set_button if on_panel else self._world.set_button
        self._loop.call_later(REACTION_SECONDS, set_button, button, True)
        self._loop.call_later(REACTION_SECONDS + PRESS_SECONDS, set_button, button, False)

    def _take(self) -> None:
        self._taken = self._world.take()

    def _watch(self) -> None:
        self._saw_turning |= self._world.speed != 0

    def _listen(self) -> None:
        self._heard_beep |= self._panel.hertz != 0
        self._loop.call_later(SHORTEST_SOUND_HEARD, self._listen)


def bench_for(
    world: World, panel: SimPanel, show: Callable[[Finding], None], faults: Faults | None = None
) -> Bench:
    """That world's shoe, with a Builder beside it."""
    builder = Builder(world, panel, faults)
    return Bench(world.clock, builder, show, lambda _: world.factory, world.capture, lambda _: panel.connect)


def simulated_bench(clock: Clock, show: Callable[[Finding], None], fault_rate: float, seed: int) -> Bench:
    """A shoe built as drawn, with a pack in it."""
    world = World(clock, random.Random(seed))
    world.load(world.rng.sample(pack_of(40), 40))
    faults = Faults(world, fault_rate, FEEDING_FAULTS) if fault_rate else None
    return bench_for(world, SimPanel(clock), show, faults)
