"""USB cameras through OpenCV: opening one, and taking frames from it that are never stale."""

import math
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import cv2

from dealer.clock import Clock
from dealer.config.settings import CameraSettings
from dealer.devices.camera import (
    FRAME_TIMEOUT_SECONDS,
    FRAMES_PER_SECOND,
    HEIGHT,
    WIDTH,
    CameraError,
    ReopeningCamera,
    Stream,
)
from dealer.vision.frame import Frame

DEVICES = Path("/dev")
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
    def retrieve(self) -> tuple[bool, Any]: ...
    def release(self) -> None: ...


OpenCapture = Callable[[int], Capture]


def silence_opencv() -> None:
    """Its warnings would scribble over the table, and we name the cause ourselves."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # it moved between versions


def opencv_capture(number: int) -> Capture:
    silence_opencv()
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(FRAME_TIMEOUT_SECONDS))
    return cv2.VideoCapture(number, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)


def first_usb_camera() -> int:
    """On a Pi the low numbers may belong to the ribbon port, and replugging may change a number."""
    for link in sorted(DEVICES.glob("v4l/by-id/usb-*-video-index0")):
        number = link.resolve().name.removeprefix("video")
        if number.isdigit():
            return int(number)
    return 0


def open_capture(capture: OpenCapture, number: int) -> Capture:
    device = capture(number)
    if device.isOpened():
        return device
    device.release()
    node = DEVICES / f"video{number}"
    if not node.exists():
        allow = "" if sys.platform == "linux" else ", and let this terminal use the camera"
        raise CameraError("missing", f"camera {number} is missing; plug it in{allow}")
    if not os.access(node, os.R_OK | os.W_OK):
        raise CameraError(
            "busy", f"camera {number} may not be used; run sudo adduser $USER video, and log in again"
        )
    raise CameraError(
        "busy", f"camera {number} is busy, or {node} is not a USB camera; close any program that uses it"
    )


def stopped(number: int) -> CameraError:
    return CameraError("stopped", f"camera {number} has stopped sending frames; plug it in again")


class UsbCamera(ReopeningCamera):
    def __init__(self, settings: CameraSettings, clock: Clock, capture: OpenCapture = opencv_capture) -> None:
        super().__init__(settings, clock)
        self._capture = capture

    def _open(self) -> Stream:
        source = self._settings.source
        number = source if isinstance(source, int) else first_usb_camera()
        return _UsbStream(
            open_capture(self._capture, number), number, self._settings.exposure_ms, self._clock
        )


class _UsbStream:
    def __init__(self, device: Capture, number: int, exposure_ms: float, clock: Clock) -> None:
        self._device = device
        self._number = number
        self._clock = clock
        device.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
        device.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
        device.set(cv2.CAP_PROP_FPS, FRAMES_PER_SECOND)
        device.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_MANUAL_EXPOSURE)
        device.set(cv2.CAP_PROP_EXPOSURE, round(exposure_ms * V4L2_UNITS_PER_MS))
        rate = device.get(cv2.CAP_PROP_FPS)
        period = 1 / (rate if 1 <= rate <= 240 else FRAMES_PER_SECOND)
        self._lag = exposure_ms / 1000 + period  # at most, from the start of an exposure to its stamp
        self._cold_frames = WARM_UP_FRAMES
        self._exposed_after = -math.inf  # what is known of the last frame, and so of all that follow it

    def take(self, since: float) -> Frame:
        while self._cold_frames:
            self._cold_frames -= 1
            self._grab()
        self._grab_until(since)
        try:
            worked, frame = self._device.retrieve()
        except cv2.error:  # a torn JPEG
            worked = False
        if not worked or frame is None or frame.ndim != 3:
            raise stopped(self._number)
        picture: Frame = frame
        return picture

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
