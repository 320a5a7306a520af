"""What the shoe asks of a camera, and the part of it that is the same for every kind."""

import logging
import math
import threading
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

import numpy as np

from dealer.clock import Clock
from dealer.config.settings import CameraSettings, CameraSource, Window
from dealer.devices.errors import DeviceError
from dealer.text import Argument
from dealer.vision.frame import Frame

log = logging.getLogger(__name__)

Cause = Literal["missing", "busy", "stopped"]

WIDTH, HEIGHT = 640, 480
FRAMES_PER_SECOND = 30
FRAME_TIMEOUT_SECONDS = 3
REPEATS_BEFORE_REOPENING = 3
LATE_RIBBON_SECONDS, SEARCH_EVERY_SECONDS = 120, 5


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


class Camera(Protocol):
    """The camera in the shoe."""

    def fresh(self, since: float | None = None) -> Frame:
        """A new BGR frame of the window, exposed after the clock's time `since` (by default, now).

        Blocks, but not for ever. After a CameraError, the next call opens the camera again.
        """

    def close(self) -> None: ...


class Stream(Protocol):
    """An open camera. Raises CameraError."""

    def take(self, since: float) -> Frame: ...

    def close(self) -> None: ...


def crop(frame: Frame, window: Window) -> Frame:
    """A view of that part of the frame."""
    height, width = frame.shape[:2]
    left, top, right, bottom = window
    return frame[round(top * height) : round(bottom * height), round(left * width) : round(right * width)]


class ReopeningCamera:
    """Finds and opens its camera when a frame is wanted, and again when the stream fails or freezes."""

    def __init__(
        self,
        settings: CameraSettings,
        clock: Clock,
        find: Callable[[], Attached],
        open_stream: Callable[[Attached], Stream],
    ) -> None:
        self.attached: Attached | None = None
        self._settings, self._clock, self._find, self._open_stream = settings, clock, find, open_stream
        self._lock = threading.Lock()  # closing a stream under a thread that reads it crashes
        self._stream: Stream | None = None
        self._last: Frame | None = None
        self._search_at = math.inf
        self._searches_end = clock.now() + LATE_RIBBON_SECONDS

    def fresh(self, since: float | None = None) -> Frame:
        now = self._clock.now()
        since = now if since is None else min(since, now)
        with self._lock:
            if self._stream is not None:
                try:
                    if now < self._search_at or self._search() == self.attached:
                        return self._take(self._stream, since)
                except CameraError as error:
                    log.warning("reopening the shoe's camera: %s", error)
                self._close_stream()
            try:
                self.attached = self._search()
                self._stream = self._open_stream(self.attached)
                log.info("the shoe's camera is %s", self.attached.name or self.attached.number)
                return self._take(self._stream, since)
            except CameraError:
                self._close_stream()
                raise

    def close(self) -> None:
        with self._lock:
            self._close_stream()

    def _search(self) -> Attached:
        """A USB camera chosen by "auto" may be a webcam that stands in for a ribbon camera that is late."""
        found, now = self._find(), self._clock.now()
        unsure = self._settings.source == "auto" and found.kind == "usb" and now < self._searches_end
        self._search_at = now + SEARCH_EVERY_SECONDS if unsure else math.inf
        return found

    def _close_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()

    def _take(self, stream: Stream, since: float) -> Frame:
        for _ in range(REPEATS_BEFORE_REOPENING):
            frame = stream.take(since)
            if not self._is_frozen(frame):
                self._last = frame
                return crop(frame, self._settings.window).copy()
        raise CameraError("stopped", "camera.frozen")

    def _is_frozen(self, frame: Frame) -> bool:
        """Noise makes every real frame differ, unless black or white has swallowed it."""
        if self._last is None or not np.array_equal(frame, self._last):
            return False
        return bool(self._settings.empty_below <= crop(frame, self._settings.window).mean() < 250)
