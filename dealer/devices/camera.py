"""What every kind of camera shares."""

from typing import Literal, NamedTuple

from dealer.config.settings import CameraSource, Window
from dealer.devices.errors import DeviceError
from dealer.text import Argument
from dealer.vision.frame_type import Frame

Cause = Literal["missing", "busy", "stopped"]

FRAMES_PER_SECOND = 30
FRAME_TIMEOUT_SECONDS = 3


class CameraError(DeviceError):
    """A camera gives no frames."""

    def __init__(self, cause: Cause, key: str, /, **args: Argument) -> None:
        super().__init__(key, **args)
        self.cause = cause


class Attached(NamedTuple):
    """A camera that can be opened. Its number lasts until a reboot, and its name for good, if it has one."""

    kind: Literal["usb", "ribbon"]
    number: int
    name: str = ""
    other_names: tuple[str, ...] = ()

    def answers_to(self, source: CameraSource) -> bool:
        """By a USB camera's number, or by any part of a name."""
        if isinstance(source, int):
            return (self.kind, self.number) == ("usb", source)
        return any(source.casefold() in name.casefold() for name in (self.name, *self.other_names))


def crop(frame: Frame, window: Window) -> Frame:
    """A view of that part of the frame."""
    height, width = frame.shape[:2]
    left, top, right, bottom = window
    return frame[round(top * height) : round(bottom * height), round(left * width) : round(right * width)]
