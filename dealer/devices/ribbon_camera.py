"""A camera on the Pi's ribbon cable, through picamera2. OpenCV gets no frames from these."""

import contextlib
import importlib
import math
import os
from typing import Any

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

MANUAL_FOCUS = 0
WARM_UP_FRAMES = 10  # for the lens to travel and the white balance to settle
RESEAT = "switch the Pi off and seat both ends of the ribbon again"


def _find() -> tuple[Any, int]:
    """picamera2's class, and its number for the first camera that is not on USB."""
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:FATAL")  # it would scribble over the table
    try:
        picamera = importlib.import_module("picamera2").Picamera2
        cameras = picamera.global_camera_info()
    except Exception as error:  # built for another NumPy, it raises ValueError rather than ImportError
        raise CameraError(
            "missing",
            f"the ribbon camera's library is missing or broken ({error}); run sudo apt install "
            "python3-picamera2, make the venv with --system-site-packages, and keep the system's NumPy",
        ) from None
    for camera in cameras:
        if "/usb" not in camera["Id"]:
            return picamera, camera["Num"]
    raise CameraError("missing", f"the ribbon camera is missing; {RESEAT}")


def why_no_ribbon_camera() -> CameraError | None:
    try:
        _find()
    except CameraError as error:
        return error
    return None


class RibbonCamera(ReopeningCamera):
    def _open(self) -> Stream:
        picamera, number = _find()
        with contextlib.ExitStack() as opening:
            try:
                device = picamera(number)
                stream = _RibbonStream(device)
                opening.callback(stream.close)
                device.configure(_configuration(device, self._settings))
                device.start()
            except (RuntimeError, OSError, IndexError) as error:
                raise CameraError(
                    "busy", f"the ribbon camera is busy ({error}); close any program that uses it"
                ) from None
            for _ in range(WARM_UP_FRAMES):
                stream.take(since=0)
            opening.pop_all()
        return stream


def _configuration(device: Any, settings: CameraSettings) -> Any:
    period = 1_000_000 // FRAMES_PER_SECOND
    controls = {
        "ExposureTime": round(settings.exposure_ms * 1000),
        "AnalogueGain": 1.0,  # with both fixed, nothing is left for the automatic exposure to move
        "FrameDurationLimits": (period, period),
    }
    if "LensPosition" in device.camera_controls:
        nearest = device.camera_controls["LensPosition"][1]
        controls |= {"AfMode": MANUAL_FOCUS, "LensPosition": min(1000 / settings.focus_mm, nearest)}
    # Asked only for a small picture, libcamera picks a mode that sees just the middle of the sensor.
    width, height = device.sensor_resolution
    return device.create_preview_configuration(
        main={"size": (WIDTH, HEIGHT), "format": "RGB888"},  # which is B, G, R in memory
        raw={"size": (width // 2, height // 2)},
        controls=controls,
    )


class _RibbonStream:
    def __init__(self, device: Any) -> None:
        self._device = device

    def take(self, since: float) -> Frame:
        try:
            # The real clock is time.monotonic, which is also what frames are stamped with.
            job = self._device.capture_request(wait=False, flush=math.ceil(since * 1e9))
            request = self._device.wait(job, timeout=FRAME_TIMEOUT_SECONDS)
        except (TimeoutError, RuntimeError):
            raise CameraError("stopped", f"the ribbon camera has stopped sending frames; {RESEAT}") from None
        try:
            frame: Frame = request.make_array("main")
            return frame
        finally:
            request.release()

    def close(self) -> None:
        self._device.cancel_all_and_flush()  # closing would queue behind a capture that never ends
        with contextlib.suppress(RuntimeError):
            self._device.close()
