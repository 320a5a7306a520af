"""The camera that cards are shown to by hand, or a video that stands in for it."""

import threading
from pathlib import Path
from typing import Protocol

import cv2

from dealer.clock import Clock
from dealer.devices.camera import FRAMES_PER_SECOND, CameraError
from dealer.devices.usb_camera import (
    Capture,
    OpenCapture,
    open_capture,
    opencv_capture,
    silence_opencv,
    stopped,
)
from dealer.vision.frame import Frame

# A card held at arm's length needs more pixels than one that lies on the shoe's window.
WIDTH, HEIGHT = 1280, 720


class VideoEnded(CameraError):
    def __init__(self, path: Path) -> None:
        super().__init__("stopped", f"the video {path} has ended")


class Webcam(Protocol):
    def next(self) -> tuple[Frame, float]:
        """Wait for the next BGR frame, and give it with its time in seconds. Raises CameraError."""

    def close(self) -> None: ...


def open_webcam(source: int | Path, clock: Clock, capture: OpenCapture = opencv_capture) -> Webcam:
    return _Video(source, clock) if isinstance(source, Path) else _Live(source, clock, capture)


def _read(device: Capture) -> Frame | None:
    try:
        worked, frame = device.retrieve() if device.grab() else (False, None)
    except cv2.error:  # a torn JPEG
        return None
    return frame if worked else None


class _Live:
    """Keeps its own automatic exposure. After a CameraError, the next call opens it again."""

    def __init__(self, number: int, clock: Clock, capture: OpenCapture) -> None:
        self._number = number
        self._clock = clock
        self._capture = capture
        self._lock = threading.RLock()  # closing a camera under a thread that reads it crashes
        self._device: Capture | None = self._open()

    def _open(self) -> Capture:
        device = open_capture(self._capture, self._number)
        # Uncompressed, USB 2 carries only ten such frames a second.
        device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        device.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
        device.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
        device.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        return device

    def next(self) -> tuple[Frame, float]:
        with self._lock:
            if self._device is None:
                self._device = self._open()
            for _ in range(2):  # one torn frame is ordinary
                if (frame := _read(self._device)) is not None:
                    return frame, self._clock.now()
            self.close()
            raise stopped(self._number)

    def close(self) -> None:
        with self._lock:
            if self._device is not None:
                self._device.release()
                self._device = None


class _Video:
    """Gives every frame, none sooner than it is due, with its time in the video."""

    def __init__(self, path: Path, clock: Clock) -> None:
        if not path.is_file():
            raise CameraError(
                "missing",
                f"{path} is a folder, not a video" if path.is_dir() else f"the video {path} is missing",
            )
        silence_opencv()
        self._path = path
        self._clock = clock
        self._lock = threading.Lock()
        self._device = cv2.VideoCapture(str(path.resolve()))  # whole, so that no name is taken for a URL
        if not self._device.isOpened():
            raise CameraError("missing", f"{path} is not a video that can be played; save it as MP4")
        rate = self._device.get(cv2.CAP_PROP_FPS)
        self._period = 1 / (rate if 1 <= rate <= 240 else FRAMES_PER_SECOND)
        self._seconds = -self._period
        self._shown_at = clock.now() - self._period

    def next(self) -> tuple[Frame, float]:
        with self._lock:
            if (frame := _read(self._device)) is None:
                raise VideoEnded(self._path)
            # Phones vary their frame rate, so a frame's own time is better, where it has one.
            step = self._device.get(cv2.CAP_PROP_POS_MSEC) / 1000 - self._seconds
        step = step if 0 < step < 10 else self._period
        self._seconds += step
        self._clock.spend(max(0.0, self._shown_at + step - self._clock.now()))
        self._shown_at = self._clock.now()
        return frame, self._seconds

    def close(self) -> None:
        with self._lock:
            self._device.release()
