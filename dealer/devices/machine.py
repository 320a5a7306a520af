"""The parts of the shoe, opened and closed together."""

import contextlib
from dataclasses import dataclass

from gpiozero import Factory

from dealer.clock import Clock
from dealer.config.settings import CameraSettings, Settings
from dealer.devices.beam import Beam
from dealer.devices.camera import Camera
from dealer.devices.lamp import Lamp
from dealer.devices.pins import pi_pin_factory
from dealer.devices.ribbon_camera import RibbonCamera, why_no_ribbon_camera
from dealer.devices.roller import Roller
from dealer.devices.usb_camera import OpenCapture, UsbCamera

__all__ = ["Machine", "open_camera", "open_machine", "pi_pin_factory"]


@dataclass
class Machine:
    roller: Roller
    beam: Beam
    lamp: Lamp
    camera: Camera

    def close(self) -> None:
        """The roller first, and every part even if one fails."""
        with contextlib.ExitStack() as parts:
            for part in (self.camera, self.lamp, self.beam, self.roller):
                parts.callback(part.close)


def open_camera(settings: CameraSettings, clock: Clock, capture: OpenCapture | None = None) -> Camera:
    """The camera that the settings name. One that is not there says so at its first frame."""
    if capture is not None:
        return UsbCamera(settings, clock, capture)
    if settings.source == "ribbon" or (settings.source == "auto" and not why_no_ribbon_camera()):
        return RibbonCamera(settings, clock)
    return UsbCamera(settings, clock)


def open_machine(
    settings: Settings, clock: Clock, factory: Factory, capture: OpenCapture | None = None
) -> Machine:
    """Claim the pins, with the roller still and the lamp off."""
    with contextlib.ExitStack() as opening:
        roller = opening.enter_context(
            contextlib.closing(Roller(settings.pins, settings.servo, factory, clock))
        )
        beam = opening.enter_context(contextlib.closing(Beam(settings.pins, factory)))
        lamp = opening.enter_context(contextlib.closing(Lamp(settings.pins, factory)))
        machine = Machine(roller, beam, lamp, open_camera(settings.camera, clock, capture))
        opening.pop_all()
    return machine
