"""Feeding a card when neither the servo's direction nor its speed can be trusted yet."""

import asyncio

from dealer.config.settings import LONGEST_STROKE, Settings
from dealer.devices.errors import DeviceError
from dealer.devices.machine import Machine
from dealer.devices.roller import Roller
from dealer.shoe.diagnostics.bench import Bench, Observation, Person, Untested
from dealer.shoe.feeder import Feeder, Stroke
from dealer.text import say

TAKE_SECONDS = 60
WITHDRAW_SECONDS = 1  # for fingers to leave the slot


async def until_taken(person: Person, feeder: Feeder) -> None:
    """Ask for the card in the slot to be taken, and wait until it has been."""
    person.take_card()
    if not await feeder.until_clear(TAKE_SECONDS):
        raise Untested("feeder.not_taken")


class TrialFeeder:
    """The game's own feeder, with the longest stroke allowed. `direction` ends as the one that feeds."""

    def __init__(self, bench: Bench, machine: Machine, settings: Settings) -> None:
        self.direction = settings.servo.direction
        self._bench, self._machine, self._settings = bench, machine, settings
        self._feeder = self._new_feeder()

    def _new_feeder(self) -> Feeder:
        machine, clock = self._machine, self._bench.clock
        trial = {"direction": self.direction, "forward_limit": LONGEST_STROKE}
        servo = self._settings.servo.model_copy(update=trial)
        machine.roller.close()
        machine.roller = Roller(self._settings.pins, servo, machine.factory, clock)
        return Feeder(machine.roller, machine.beam, clock, servo)

    async def first(self) -> float:
        """Present a card, turning whichever way does it, and give the stroke's seconds."""
        if self._feeder.blocked:
            raise DeviceError("feeder.blocked")
        for _ in range(2):
            if (seconds := await self._present()) is not None:
                return seconds
            self.direction = "clockwise" if self.direction == "anticlockwise" else "anticlockwise"
            self._feeder = self._new_feeder()
        await self.confirm_turning()
        raise DeviceError("feeder.no_card", gate=say("adjust.open_gate"), grip=say("adjust.grip"))

    async def again(self) -> float:
        if (seconds := await self._present()) is None:
            raise DeviceError("feeder.sometimes")
        return seconds

    async def confirm_turning(self) -> None:
        if not await self._bench.person.answer(Observation.TURNED):
            raise DeviceError("feeder.not_turning", pin=self._settings.pins.servo)

    async def hand_over(self) -> None:
        await until_taken(self._bench.person, self._feeder)
        await asyncio.sleep(WITHDRAW_SECONDS)
        if self._feeder.blocked:
            raise DeviceError("feeder.unasked", cure=say("adjust.close_gate"))

    async def _present(self) -> float | None:
        began = self._bench.clock.now()
        if await self._feeder.present() is Stroke.NOTHING:
            return None
        seconds = self._bench.clock.now() - began
        await self._feeder.pull_back()
        if not self._feeder.blocked:
            raise DeviceError("feeder.pulled_back", cure=say("adjust.roller_back"))
        return seconds
