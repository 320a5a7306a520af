"""A USB camera in the shoe, through OpenCV."""

import math

import cv2

from dealer.clock import Clock
from dealer.config.settings import CameraSettings
from dealer.devices.camera import FRAMES_PER_SECOND, HEIGHT, WIDTH, ReopeningCamera, Stream
from dealer.devices.capture import Capture, OpenCapture, first_usb_camera, opencv_capture, opened, stopped
from dealer.vision.frame import Frame

QUEUE = 4  # frames that V4L2 keeps while nobody reads; they show the previous card
ON_THEIR_WAY = 2  # one more being sent, and one being exposed
WARM_UP_FRAMES = 5  # a new exposure takes a few frames to arrive
ROUNDING_SECONDS = 0.001
V4L2_MANUAL_EXPOSURE, V4L2_AUTO_EXPOSURE = 1, 3
V4L2_UNITS_PER_MS = 10


class UsbCamera(ReopeningCamera):
    def __init__(self, settings: CameraSettings, clock: Clock, capture: OpenCapture = opencv_capture) -> None:
        super().__init__(settings, clock)
        self._capture = capture

    def _open(self) -> Stream:
        source = self._settings.source
        number = source if isinstance(source, int) else first_usb_camera()
        return _UsbStream(opened(self._capture, number), number, self._settings.exposure_ms, self._clock)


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
