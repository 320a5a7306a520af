"""The camera that cards are shown to by hand, or a video that stands in for it."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import cv2

from dealer.clock import Clock
from dealer.config.settings import CameraSource
from dealer.devices.camera import CameraError
from dealer.devices.camera_list import find_webcam
from dealer.devices.ribbon_camera import RibbonStream
from dealer.devices.usb_camera import (
    Capture,
    OpenCapture,
    frame_period,
    open_for_room,
    opencv_capture,
    retrieve,
    silence_opencv,
    stopped,
)
from dealer.vision.frame_type import Frame

# A card held at arm's length needs more pixels than one that lies on the shoe's window.
SIZE = (1280, 720)


class VideoEnded(CameraError):
    def __init__(self, path: Path) -> None:
        super().__init__("stopped", "camera.video_ended", path=str(path))


class Webcam(Protocol):
    """A camera or a video that gives one frame after another."""

    def next(self) -> tuple[Frame, float]:
        """Wait for the next BGR frame, and give it with its time in seconds. Raises CameraError."""

    def close(self) -> None: ...


def open_webcam(
    source: CameraSource | Path,
    clock: Clock,
    capture: OpenCapture = opencv_capture,
    avoid: Sequence[CameraSource] = (),
) -> Webcam:
    """A video, or a camera by its number or name. "auto" passes over the cameras that `avoid` names."""
    if isinstance(source, Path):
        return Video(source, clock.now, clock.spend)
    return _Live(source, avoid, clock, capture)


def _read(device: Capture) -> Frame | None:
    try:
        return retrieve(device) if device.grab() else None
    except cv2.error:  # some back ends decode as they grab
        return None


class _Live:
    """Keeps its own automatic exposure. After a CameraError, the next call opens it again."""

    def __init__(
        self, source: CameraSource, avoid: Sequence[CameraSource], clock: Clock, capture: OpenCapture
    ) -> None:
        self._source, self._avoid, self._clock, self._capture = source, avoid, clock, capture
        self._lock = threading.RLock()  # closing a camera under a thread that reads it crashes
        self._device: Capture | RibbonStream | None = self._open()

    def _open(self) -> Capture | RibbonStream:
        camera = find_webcam(self._source, self._avoid)
        self._number = camera.number
        self._source = camera.name or camera.number  # when it is unplugged, no other takes its place
        if camera.kind == "ribbon":
            return RibbonStream(camera, SIZE)
        return open_for_room(camera.number, SIZE, self._capture)

    def next(self) -> tuple[Frame, float]:
        with self._lock:
            self._device = self._device or self._open()
            try:
                return self._take(self._device), self._clock.now()
            except CameraError:
                self.close()
                raise

    def _take(self, device: Capture | RibbonStream) -> Frame:
        if isinstance(device, RibbonStream):
            return device.take(since=0)
        for _ in range(2):  # one torn frame is ordinary
            if (frame := _read(device)) is not None:
                return frame
        raise stopped(self._number)

    def close(self) -> None:
        with self._lock:
            device, self._device = self._device, None
            if isinstance(device, RibbonStream):
                device.close()
            elif device:
                device.release()


class Video:
    """Gives every frame, none sooner than it is due, with its time in the video."""

    def __init__(self, path: Path, now: Callable[[], float], sleep: Callable[[float], None]) -> None:
        if not path.is_file():
            key = "camera.video_is_folder" if path.is_dir() else "camera.video_missing"
            raise CameraError("missing", key, path=str(path))
        silence_opencv()
        self._path = path
        self._now, self._sleep = now, sleep
        self._lock = threading.Lock()
        self._device = cv2.VideoCapture(str(path.resolve()))  # whole, so that no name is taken for a URL
        if not self._device.isOpened():
            raise CameraError("missing", "camera.not_a_video", path=str(path))
        self._period = frame_period(self._device)
        self._seconds = -self._period
        self._shown_at = now() - self._period

    def next(self) -> tuple[Frame, float]:
        with self._lock:
            if (frame := _read(self._device)) is None:
                raise VideoEnded(self._path)
            # Phones vary their frame rate, so a frame's own time is better, where it has one.
            step = self._device.get(cv2.CAP_PROP_POS_MSEC) / 1000 - self._seconds
        step = step if 0 < step < 10 else self._period
        self._seconds += step
        self._sleep(max(0.0, self._shown_at + step - self._now()))
        self._shown_at = self._now()
        return frame, self._seconds

    def close(self) -> None:
        with self._lock:
            self._device.release()
