"""Opening a camera through OpenCV, and saying why it will not open."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import cv2

from dealer.devices.camera import PATIENCE_SECONDS, CameraError

DEVICES = Path("/dev")


class Capture(Protocol):
    """The part of cv2.VideoCapture that the drivers use."""

    def isOpened(self) -> bool: ...
    def get(self, key: int, /) -> float: ...
    def set(self, key: int, value: float, /) -> bool: ...
    def grab(self) -> bool: ...
    def retrieve(self) -> tuple[bool, Any]: ...
    def release(self) -> None: ...


OpenCapture = Callable[[int], Capture]


def quieten_opencv() -> None:
    """Its warnings would scribble over the table, and we name the cause ourselves."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # it moved between versions


def opencv_capture(number: int) -> Capture:
    quieten_opencv()
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(PATIENCE_SECONDS))
    return cv2.VideoCapture(number, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)


def first_usb_camera() -> int:
    """On a Pi the low numbers may belong to the ribbon port, and replugging may change a number."""
    for link in sorted(DEVICES.glob("v4l/by-id/usb-*-video-index0")):
        number = link.resolve().name.removeprefix("video")
        if number.isdigit():
            return int(number)
    return 0


def opened(capture: OpenCapture, number: int) -> Capture:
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
