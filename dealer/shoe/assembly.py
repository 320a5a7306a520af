"""A shoe from its parts, whether their pins are real or mock."""

from dealer.clock import Clock
from dealer.config.settings import Settings
from dealer.devices.machine import Machine
from dealer.shoe.eye import Eye, ReadCard
from dealer.shoe.feeder import Feeder
from dealer.shoe.shoe import Shoe


def assemble(machine: Machine, read: ReadCard, clock: Clock, settings: Settings) -> Shoe:
    machine.lamp.on()
    feeder = Feeder(machine.roller, machine.beam, clock, settings.servo)
    return Shoe(feeder, Eye(machine.camera, read, clock, settings.camera), clock)
