"""Feeding a card when neither the servo's direction nor its speed can be trusted yet."""

import asyncio

from gpiozero import Factory

from dealer.config.settings import LONGEST_STROKE, Settings
from dealer.devices.machine import Machine
from dealer.devices.roller import Roller
from dealer.errors import DealerError
from dealer.shoe.diagnostics.bench import Bench, Observation, Untested
from dealer.shoe.feeder import Feeder, Stroke

TAKE_SECONDS = 60
WITHDRAW_SECONDS = 1  # for fingers to leave the slot


class TrialFeeder:
    """The game's own feeder, with all the time it wants. `direction` ends as the one that feeds."""

    def __init__(self, bench: Bench, factory: Factory, machine: Machine, settings: Settings) -> None:
        self.direction = settings.servo.direction
        self._bench, self._factory, self._machine, self._settings = bench, factory, machine, settings
        self._feeder = self._new_feeder()

    def _new_feeder(self) -> Feeder:
        machine, clock = self._machine, self._bench.clock
        trial = {"direction": self.direction, "forward_limit": LONGEST_STROKE}
        servo = self._settings.servo.model_copy(update=trial)
        machine.roller.close()
        machine.roller = Roller(self._settings.pins, servo, self._factory, clock)
        return Feeder(machine.roller, machine.beam, clock, servo)

    async def first(self) -> float:
        """Present a card, turning whichever way does it, and give the stroke's seconds."""
        if self._feeder.blocked:
            raise DealerError("the beam sees a card in the slot; clear it, or else run dealer doctor")
        for _ in range(2):
            if (seconds := await self._present()) is not None:
                return seconds
            self.direction = "clockwise" if self.direction == "anticlockwise" else "anticlockwise"
            self._feeder = self._new_feeder()
        await self.confirm_turning()
        raise DealerError(
            "the roller turns, but the beam sees no card; open the gate until one card just slides "
            "under it, wipe the tyres, and see that the roller stands proud of the floor under the weight. "
            "If cards did come out, the beam is at fault: dealer doctor tests it"
        )

    async def again(self) -> float:
        if (seconds := await self._present()) is None:
            raise DealerError(
                "some cards come and some do not; load a whole pack, wipe the tyres, open the gate a little"
            )
        return seconds

    async def confirm_turning(self) -> None:
        if not await self._bench.person.answer(Observation.TURNED):
            raise DealerError(
                "the servo does not turn; check its own 5 V supply, that the supply's ground is joined to "
                f"the Pi's, and that the signal wire is on GPIO {self._settings.pins.servo} (pins.servo)"
            )

    async def hand_over(self) -> None:
        self._bench.person.take_card()
        if not await self._feeder.until_clear(TAKE_SECONDS):
            raise Untested("the card was not taken")
        await asyncio.sleep(WITHDRAW_SECONDS)
        if self._feeder.blocked:
            raise DealerError(
                "another card reached the beam by itself; if the roller still turns, fit a servo that "
                "stops when its pulses do, such as the FS90R, and otherwise close the gate a little"
            )

    async def _present(self) -> float | None:
        began = self._bench.clock.now()
        if await self._feeder.present() is Stroke.NOTHING:
            return None
        seconds = self._bench.clock.now() - began
        await self._feeder.pull_back()
        if not self._feeder.blocked:
            raise DealerError(
                "the card was pulled back out of the beam, so its tail was still on the roller; "
                "slide the servo's mount 1 mm to the rear"
            )
        return seconds
