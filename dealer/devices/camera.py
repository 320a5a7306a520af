"""What the shoe asks of a camera, and the part of it that is the same for every kind."""

import threading
from typing import Literal, Protocol

import numpy as np

from dealer.clock import Clock
from dealer.config.settings import CameraSettings, Window
from dealer.errors import DealerError
from dealer.vision.frame import Frame

Cause = Literal["missing", "busy", "stopped"]

WIDTH, HEIGHT = 640, 480
FRAMES_PER_SECOND = 30
FRAME_TIMEOUT_SECONDS = 3
REPEATS_BEFORE_REOPENING = 3


class CameraError(DealerError):
    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class Camera(Protocol):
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
    height, width = frame.shape[:2]
    left, top, right, bottom = window
    return frame[round(top * height) : round(bottom * height), round(left * width) : round(right * width)]


class ReopeningCamera:
    """Opens its stream when a frame is wanted, and again when the stream fails or freezes."""

    def __init__(self, settings: CameraSettings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._lock = threading.Lock()  # closing a stream under a thread that reads it crashes
        self._stream: Stream | None = None
        self._last: Frame | None = None

    def _open(self) -> Stream:
        raise NotImplementedError

    def fresh(self, since: float | None = None) -> Frame:
        now = self._clock.now()
        since = now if since is None else min(since, now)
        with self._lock:
            if self._stream is not None:
                try:
                    return self._take(self._stream, since)
                except CameraError:
                    self._close_stream()
            try:
                self._stream = self._open()
                return self._take(self._stream, since)
            except CameraError:
                self._close_stream()
                raise

    def close(self) -> None:
        with self._lock:
            self._close_stream()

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
        raise CameraError(
            "stopped", "the camera has stopped: it sends one picture over and over; connect it again"
        )

    def _is_frozen(self, frame: Frame) -> bool:
        """Noise makes every real frame differ, unless black or white has swallowed it."""
        if self._last is None or not np.array_equal(frame, self._last):
            return False
        return bool(self._settings.empty_below <= crop(frame, self._settings.window).mean() < 250)
