"""The parts of the shoe, opened and closed together."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from gpiozero import Factory

from dealer.clock import Clock
from dealer.config.settings import CameraSettings, CameraSource, Settings
from dealer.devices.beam import Beam
from dealer.devices.camera import HEIGHT, WIDTH, Attached, Camera, ReopeningCamera, Stream
from dealer.devices.camera_list import find_shoe_camera
from dealer.devices.lamp import Lamp
from dealer.devices.pins import pi_pin_factory
from dealer.devices.ribbon_camera import RibbonStream
from dealer.devices.roller import Roller
from dealer.devices.usb_camera import OpenCapture, UsbStream, opencv_capture

__all__ = ["Machine", "open_camera", "open_machine", "pi_pin_factory"]


@dataclass
class Machine:
    """The shoe's parts, open."""

    roller: Roller
    beam: Beam
    lamp: Lamp
    camera: Camera

    def close(self) -> None:
        """The roller first, and every part even if one fails."""
        with contextlib.ExitStack() as parts:
            for part in (self.camera, self.lamp, self.beam, self.roller):
                parts.callback(part.close)


def open_camera(
    settings: CameraSettings,
    clock: Clock,
    capture: OpenCapture | None = None,
    avoid: Sequence[CameraSource] = (),
) -> ReopeningCamera:
    """The shoe's camera. One that is not there says so at each frame, and is looked for again.

    With `capture`, that opens it, and this computer's cameras are not looked at.
    """

    def find() -> Attached:
        if capture is None:
            return find_shoe_camera(settings.source, avoid)
        return Attached("usb", settings.source if isinstance(settings.source, int) else 0)

    def open_stream(camera: Attached) -> Stream:
        if camera.kind == "ribbon":
            return RibbonStream(camera, (WIDTH, HEIGHT), settings)
        return UsbStream(capture or opencv_capture, camera.number, settings.exposure_ms, clock)

    return ReopeningCamera(settings, clock, find, open_stream)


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
        opening.pop_all()
    return Machine(
        roller, beam, lamp, open_camera(settings.camera, clock, capture, settings.cameras_but("shoe"))
    )
