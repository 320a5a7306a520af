"""The camera in the shoe, on the ribbon cable or on USB."""

import logging
import math
import threading
from collections.abc import Sequence

import numpy as np

from dealer.clock import Clock
from dealer.config.settings import CameraSettings, CameraSource
from dealer.devices.camera import Attached, CameraError, crop
from dealer.devices.camera_list import find_shoe_camera
from dealer.devices.ribbon_camera import RibbonStream
from dealer.devices.usb_camera import OpenCapture, UsbStream, opencv_capture
from dealer.vision.frame_type import Frame

log = logging.getLogger(__name__)

SIZE = (640, 480)
REPEATS_BEFORE_REOPENING = 3
LATE_RIBBON_SECONDS, SEARCH_EVERY_SECONDS = 120, 5

Stream = RibbonStream | UsbStream


class ReopeningCamera:
    """Finds and opens its camera when a frame is wanted, and again when the stream fails or freezes.

    With `capture`, that opens it, and this computer's cameras are not looked at.
    """

    def __init__(
        self,
        settings: CameraSettings,
        clock: Clock,
        capture: OpenCapture | None = None,
        avoid: Sequence[CameraSource] = (),
    ) -> None:
        self.attached: Attached | None = None
        self._settings, self._clock, self._capture, self._avoid = settings, clock, capture, avoid
        self._lock = threading.Lock()  # closing a stream under a thread that reads it crashes
        self._stream: Stream | None = None
        self._last: Frame | None = None
        self._search_at = math.inf
        self._searches_end = clock.now() + LATE_RIBBON_SECONDS

    def fresh(self, since: float | None = None) -> Frame:
        """A new BGR frame of the window, exposed after the clock's time `since` (by default, now).

        Blocks, but not for ever. After a CameraError, the next call opens the camera again.
        """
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
        source = self._settings.source
        if self._capture is None:
            found = find_shoe_camera(source, self._avoid)
        else:
            found = Attached("usb", source if isinstance(source, int) else 0)
        now = self._clock.now()
        unsure = source == "auto" and found.kind == "usb" and now < self._searches_end
        self._search_at = now + SEARCH_EVERY_SECONDS if unsure else math.inf
        return found

    def _open_stream(self, camera: Attached) -> Stream:
        if camera.kind == "ribbon":
            return RibbonStream(camera, SIZE, self._settings)
        capture = self._capture or opencv_capture
        return UsbStream(capture, camera.number, SIZE, self._settings.exposure_ms, self._clock)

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
