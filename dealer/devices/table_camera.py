"""The camera over the mat. A thread of its own keeps its newest frame, and reopens it when it is lost."""

import logging
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from dealer.config.settings import CameraSource, Settings
from dealer.devices.camera import FRAME_TIMEOUT_SECONDS, Attached, CameraError
from dealer.devices.camera_list import camera_source, find_shoe_camera, table_cameras
from dealer.devices.ribbon_camera import RibbonStream
from dealer.devices.usb_camera import open_for_room, stopped
from dealer.devices.webcam import Video, VideoEnded
from dealer.vision.frame import Frame
from dealer.vision.pictures import load_picture

log = logging.getLogger(__name__)

SIZE = (1920, 1080)
PERIOD_SECONDS = 0.1
RETRY_SECONDS = 2.0
FROZEN_AFTER_FRAMES = 30
_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".avif")


@dataclass
class Snapshot:
    """One frame. `number` rises with each; `jpeg` is the camera's own, where it sends them."""

    number: int
    seconds: float  # by time.monotonic
    jpeg: bytes | None
    decoded: Frame | None = None

    @cached_property
    def frame(self) -> Frame | None:
        """Decoded at first use, so keep it off the loop. None if the JPEG is torn."""
        if self.jpeg is None or self.decoded is not None:
            return self.decoded
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)


class TableCamera(Protocol):
    """It also serves as a Webcam."""

    trouble: CameraError | None

    def latest(self) -> Snapshot | None:
        """Never waits. None while the camera is starting or lost."""

    def next(self) -> tuple[Frame, float]:
        """The newest frame that it has not yet given, with its time. Waits briefly; raises CameraError."""

    def close(self) -> None: ...


def open_table_camera(
    flag: str | None, settings: Settings, folder: Path, with_shoe: bool
) -> TableCamera | None:
    """The camera or file that the flag names, or else the setting; None if neither asks for one.

    Only a bad file is an error here: a camera that is not there is waited for. A picture, and the last
    frame of a video, are repeated for ever.
    """
    source = settings.table_camera if flag is None else flag
    if source in (None, "none"):
        return None
    found = camera_source(str(source), folder if flag is None else Path())
    return _Latest(_File(found) if isinstance(found, Path) else _Live(found, settings, with_shoe))


class _Source(Protocol):
    def read(self) -> Frame | bytes:
        """Waits for the next frame. After a CameraError it starts afresh."""

    def close(self) -> None: ...


class _Latest:
    def __init__(self, source: _Source) -> None:
        self.trouble: CameraError | None = None
        self._snapshot: Snapshot | None = None
        self._count = self._given = 0
        self._news = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[source], name="table camera", daemon=True)
        self._thread.start()

    def latest(self) -> Snapshot | None:
        snapshot = self._snapshot
        return snapshot if snapshot and time.monotonic() - snapshot.seconds < FRAME_TIMEOUT_SECONDS else None

    def next(self) -> tuple[Frame, float]:
        for _ in range(3):  # a torn frame now and then is ordinary
            with self._news:
                self._news.wait_for(self._has_news, 2 * FRAME_TIMEOUT_SECONDS)
                snapshot, trouble = self._snapshot, self.trouble
            if trouble:
                raise trouble.with_traceback(None)
            if snapshot is None or snapshot.number == self._given:
                break
            self._given = snapshot.number
            if snapshot.frame is not None:
                return snapshot.frame, snapshot.seconds
        raise CameraError("stopped", "camera.table_stopped")

    def close(self) -> None:
        with self._news:
            self._closing.set()
            self._news.notify_all()
        self._thread.join(FRAME_TIMEOUT_SECONDS)

    def _has_news(self) -> bool:
        return self._count > self._given or self.trouble is not None or self._closing.is_set()

    def _run(self, source: _Source) -> None:
        with closing(source):
            while not self._closing.is_set():
                try:
                    picture = source.read()
                except Exception as error:  # whatever a library throws, the search must go on
                    self._lose(error)
                    self._closing.wait(RETRY_SECONDS)
                else:
                    self._publish(picture)

    def _publish(self, picture: Frame | bytes) -> None:
        if self.trouble:
            log.info("the table camera is back")
        jpeg, decoded = (picture, None) if isinstance(picture, bytes) else (None, picture)
        with self._news:
            self._count += 1
            self._snapshot, self.trouble = Snapshot(self._count, time.monotonic(), jpeg, decoded), None
            self._news.notify_all()

    def _lose(self, error: Exception) -> None:
        trouble = error if isinstance(error, CameraError) else CameraError("stopped", "camera.table_stopped")
        if str(trouble) != str(self.trouble):
            log.warning("table camera: %s", trouble, exc_info=None if trouble is error else error)
        with self._news:
            self._snapshot, self.trouble = None, trouble
            self._news.notify_all()


class _Live:
    def __init__(self, source: CameraSource, settings: Settings, with_shoe: bool) -> None:
        self._source, self._settings, self._with_shoe = source, settings, with_shoe
        self._open: _Source | None = None

    def read(self) -> Frame | bytes:
        try:
            self._open = self._open or self._open_first()
            return self._open.read()
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        source, self._open = self._open, None
        if source:
            source.close()

    def _open_first(self) -> _Source:
        shoe = self._shoe_camera()
        avoid = [shoe.name or shoe.number] if shoe else self._settings.cameras_but("table")
        cameras = table_cameras(self._source, avoid)
        if shoe in cameras:
            raise CameraError("busy", "camera.is_the_shoes")
        camera, *others = cameras
        if others and not camera.name:  # where cameras cannot be listed, their numbers are tried
            with suppress(CameraError):
                return self._start(camera)
            camera = others[0]
        return self._start(camera)

    def _start(self, camera: Attached) -> _Source:
        source = _Ribbon(camera) if camera.kind == "ribbon" else _Usb(camera.number)
        log.info("the table camera is %s", camera.name or camera.number)
        # When it is unplugged it is waited for, and no other camera takes its place.
        self._source = camera.name or camera.number
        return source

    def _shoe_camera(self) -> Attached | None:
        settings = self._settings
        avoid = [self._source] if self._source != "auto" else []
        with suppress(CameraError):
            if self._with_shoe:
                return find_shoe_camera(settings.camera.source, [*avoid, *settings.cameras_but("shoe")])
        return None


class _Usb:
    def __init__(self, number: int) -> None:
        self._number = number
        self._device = open_for_room(number, SIZE)
        self._due = 0.0
        self._last, self._repeats = b"", 0
        if sys.platform == "linux":
            self._device.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # V4L2 then hands over the JPEG itself

    def read(self) -> Frame | bytes:
        for _ in range(3):  # a torn frame now and then is ordinary
            self._skip_until_due()
            with suppress(cv2.error):
                worked, data = self._device.retrieve()
                if worked and data is not None and (picture := self._unpack(data)) is not None:
                    return picture
        raise stopped(self._number)

    def close(self) -> None:
        self._device.release()

    def _skip_until_due(self) -> None:
        """Every frame is grabbed, so that none grows stale in the driver's queue."""
        while self._device.grab():
            if (now := time.monotonic()) >= self._due:
                self._due = now + PERIOD_SECONDS
                return
        raise stopped(self._number)

    def _unpack(self, data: Frame) -> Frame | bytes | None:
        if data.ndim == 3 and data.shape[2] == 3:
            return data
        jpeg = data.tobytes()
        if not jpeg.startswith(b"\xff\xd8"):
            self._device.set(cv2.CAP_PROP_CONVERT_RGB, 1)  # it has no MJPG
            return None
        self._last, self._repeats = jpeg, self._repeats + 1 if jpeg == self._last else 0
        if self._repeats >= FROZEN_AFTER_FRAMES:
            raise CameraError("stopped", "camera.frozen")
        return jpeg


class _Ribbon:
    def __init__(self, camera: Attached) -> None:
        self._stream = RibbonStream(camera, SIZE)

    def read(self) -> Frame:
        return self._stream.take(time.monotonic() + PERIOD_SECONDS / 2)

    def close(self) -> None:
        self._stream.close()


class _File:
    def __init__(self, path: Path) -> None:
        self._video: Video | None = None
        if path.suffix.lower() in _PICTURE_SUFFIXES:
            self._frame = load_picture(path)
        else:
            self._video = Video(path, time.monotonic, time.sleep)
            self._frame = self._video.next()[0]
        self._started = False

    def read(self) -> Frame:
        if self._started and not self._play():
            time.sleep(PERIOD_SECONDS)
        self._started = True
        return self._frame

    def close(self) -> None:
        if self._video:
            self._video.close()

    def _play(self) -> bool:
        due = time.monotonic() + PERIOD_SECONDS * 0.9
        with suppress(VideoEnded):
            while self._video:
                self._frame = self._video.next()[0]
                if time.monotonic() >= due:
                    return True
        return False
