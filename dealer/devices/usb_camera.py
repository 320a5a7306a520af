"""USB cameras through OpenCV: opening one, and taking frames from it that are never stale."""

import math
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import cv2

from dealer.clock import Clock
from dealer.devices.camera import FRAME_TIMEOUT_SECONDS, FRAMES_PER_SECOND, Attached, CameraError
from dealer.vision.frame_type import Frame

DEVICES = Path("/dev")
# On Windows, OpenCV's own choice can take a minute to open a webcam.
BACK_ENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}
QUEUE = 4  # frames that V4L2 keeps while nobody reads; they show the previous card
ON_THEIR_WAY = 2  # one more being sent, and one being exposed
WARM_UP_FRAMES = 5  # a new exposure takes a few frames to arrive
ROUNDING_SECONDS = 0.001
V4L2_MANUAL_EXPOSURE, V4L2_AUTO_EXPOSURE = 1, 3
V4L2_UNITS_PER_MS = 10


class Capture(Protocol):
    """The part of cv2.VideoCapture that the drivers use."""

    def isOpened(self) -> bool: ...
    def get(self, key: int, /) -> float: ...
    def set(self, key: int, value: float, /) -> bool: ...
    def grab(self) -> bool: ...
    def retrieve(self) -> tuple[bool, Frame | None]: ...
    def release(self) -> None: ...


OpenCapture = Callable[[int], Capture]


def silence_opencv() -> None:
    """Its warnings would scribble over the table, and we name the cause ourselves."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # it moved between versions


def opencv_capture(number: int) -> Capture:
    silence_opencv()
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(FRAME_TIMEOUT_SECONDS))
    return cv2.VideoCapture(number, BACK_ENDS.get(sys.platform, cv2.CAP_ANY))


def usb_cameras_are_listed() -> bool:
    """Only Linux lists them. Elsewhere a camera has a number and no name."""
    return (DEVICES / "v4l").is_dir()


def usb_cameras() -> list[Attached]:
    """By udev's links, since on a Pi the low numbers may be the ribbon's port.

    A camera is named after its make and serial number. Twins have neither a number nor a link each,
    so with any of those every camera is named after its USB socket.
    """
    makes, sockets = _links("by-id/usb-*"), _links("by-path/*-usb-*")
    has_twins = bool(sockets.keys() - makes.keys())
    cameras = []
    for number in makes | sockets:
        names = [links[number] for links in (makes, sockets) if number in links]
        name, *others = reversed(names) if has_twins else names
        cameras.append(Attached("usb", number, name, tuple(others)))
    return sorted(cameras, key=lambda camera: camera.name)


def _links(pattern: str) -> dict[int, str]:
    return {
        int(number): "usb:" + link.name.removeprefix("usb-").removesuffix("-video-index0")
        for link in DEVICES.glob(f"v4l/{pattern}-video-index0")
        if (number := link.resolve().name.removeprefix("video")).isdecimal()
    }


def open_capture(capture: OpenCapture, number: int) -> Capture:
    """Open the camera, or say why it will not open."""
    device = capture(number)
    if device.isOpened():
        return device
    device.release()
    node = DEVICES / f"video{number}"
    if not node.exists():
        key = "camera.missing" if sys.platform == "linux" else "camera.missing_or_barred"
        raise CameraError("missing", key, number=number)
    if not os.access(node, os.R_OK | os.W_OK):
        raise CameraError("busy", "camera.forbidden", number=number)
    raise CameraError("busy", "camera.busy", number=number, node=str(node))


def open_for_room(number: int, size: tuple[int, int], capture: OpenCapture = opencv_capture) -> Capture:
    """A camera that looks at the room, and so keeps its automatic exposure."""
    device = open_capture(capture, number)
    # Uncompressed, USB 2 carries only a few large frames a second. V4L2 wants the format before the
    # size, and DirectShow after it.
    mjpg = cv2.VideoWriter.fourcc(*"MJPG")
    device.set(cv2.CAP_PROP_FOURCC, mjpg)
    device.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    device.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    device.set(cv2.CAP_PROP_FOURCC, mjpg)
    device.set(cv2.CAP_PROP_BUFFERSIZE, 2)
    return device


def frame_period(device: Capture) -> float:
    """The seconds from one frame to the next, or the usual ones where the device reports nonsense."""
    rate = device.get(cv2.CAP_PROP_FPS)
    return 1 / (rate if 1 <= rate <= 240 else FRAMES_PER_SECOND)


def retrieve(device: Capture) -> Frame | None:
    """The frame that was last grabbed. None if it is torn."""
    try:
        worked, frame = device.retrieve()
    except cv2.error:
        return None
    return frame if worked else None


def stopped(number: int) -> CameraError:
    return CameraError("stopped", "camera.stopped", number=number)


class UsbStream:
    """The shoe's USB camera, open, at a fixed exposure."""

    def __init__(
        self, capture: OpenCapture, number: int, size: tuple[int, int], exposure_ms: float, clock: Clock
    ) -> None:
        self._device = device = open_capture(capture, number)
        self._number = number
        self._clock = clock
        device.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        device.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        device.set(cv2.CAP_PROP_FPS, FRAMES_PER_SECOND)
        device.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_MANUAL_EXPOSURE)
        device.set(cv2.CAP_PROP_EXPOSURE, round(exposure_ms * V4L2_UNITS_PER_MS))
        # The most seconds from the start of an exposure to its stamp.
        self._lag = exposure_ms / 1000 + frame_period(device)
        self._cold_frames = WARM_UP_FRAMES
        self._exposed_after = -math.inf  # what is known of the last frame, and so of all that follow it

    def take(self, since: float) -> Frame:
        while self._cold_frames:
            self._cold_frames -= 1
            self._grab()
        self._grab_until(since)
        frame = retrieve(self._device)
        if frame is None or frame.ndim != 3:
            raise stopped(self._number)
        return frame

    def _grab_until(self, since: float) -> None:
        """Skip, without decoding them, the frames that may have been exposed before `since`.

        V4L2 stamps each frame by the monotonic clock, which is ours. Without a stamp, counting must do.
        """
        for _ in range(QUEUE + ON_THEIR_WAY + 1):
            self._grab()
            stamp = self._device.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if 0 < stamp <= self._clock.now() + ROUNDING_SECONDS:
                self._exposed_after = stamp - self._lag
            if self._exposed_after >= since:
                return
        self._exposed_after = since

    def _grab(self) -> None:
        if not self._device.grab():
            raise stopped(self._number)

    def close(self) -> None:
        # The camera remembers, and would be left dark for whatever uses it next.
        self._device.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_AUTO_EXPOSURE)
        self._device.release()
