"""The simulated camera, below the USB driver: like V4L2 it queues frames that nobody has asked for."""

import functools
import math
from collections import deque
from typing import Literal, NamedTuple

import cv2

from dealer.cards import Card
from dealer.clock import Clock
from dealer.devices.camera import FRAMES_PER_SECOND
from dealer.devices.usb_camera import QUEUE
from dealer.sim.pictures import Drawings, grainy
from dealer.vision.frame_type import Frame

RIGHT_EXPOSURE = 100  # in V4L2's tenths of a millisecond
UNLIT = 0.02


class CameraView(NamedTuple):
    shows: Literal["card", "back", "blank", "empty", "ceiling"]
    face: Card | None = None
    picture: int = 0
    lit: bool = True


class SimCamera:
    """What has lain on the window lately, and the camera's own troubles."""

    def __init__(self, clock: Clock, pictures: Drawings) -> None:
        self.clock, self._pictures = clock, pictures
        self.plugged = True
        self.stale_frames = 0  # so many more show the previous card, under a fresh time stamp
        self.frozen_until = 0.0
        self.frames = 0
        self.last_frame: Frame | None = None
        self._scenes = deque([(-math.inf, CameraView("empty"))], maxlen=32)
        self.picture_of = functools.lru_cache(maxsize=3)(self._draw)

    def show(self, scene: CameraView) -> None:
        if scene != self._scenes[-1][1]:
            self._scenes.append((self.clock.now(), scene))

    def scene_at(self, time: float) -> CameraView:
        scenes = list(self._scenes)  # the loop's thread may be adding one
        return next((scene for since, scene in reversed(scenes) if since <= time), scenes[0][1])

    def previous_card(self, now: CameraView) -> CameraView:
        older = (scene for _, scene in reversed(list(self._scenes)) if scene.shows == "card" and scene.lit)
        return next((scene for scene in older if scene != now._replace(lit=True)), now)

    def _draw(self, scene: CameraView) -> Frame:
        if scene.shows == "card":
            return self._pictures.card(scene.face, scene.picture)
        picture: Frame = getattr(self._pictures, scene.shows)()
        return picture


class SimCapture:
    """As much of cv2.VideoCapture as the driver uses."""

    def __init__(self, camera: SimCamera, frames_per_second: int = FRAMES_PER_SECOND) -> None:
        self._camera, self._clock = camera, camera.clock
        self._open = camera.plugged
        self._settings: dict[int, float] = {cv2.CAP_PROP_EXPOSURE: RIGHT_EXPOSURE}
        self._period = 1 / frames_per_second
        self._queue: deque[float] = deque()
        self._tick = math.floor(self._clock.now() / self._period) + 1
        self._stamp = 0.0

    def isOpened(self) -> bool:
        return self._open

    def get(self, key: int, /) -> float:
        if key == cv2.CAP_PROP_FPS:
            return round(1 / self._period)
        return self._stamp * 1000 if key == cv2.CAP_PROP_POS_MSEC else self._settings.get(key, 0.0)

    def set(self, key: int, value: float, /) -> bool:
        self._settings[key] = value
        return True

    def grab(self) -> bool:
        self._open = self._open and self._camera.plugged
        if not self._open:
            return False
        if not self._queue:
            self._clock.spend(max(0.0, self._tick * self._period - self._clock.now()))
        arrived = max(math.floor(self._clock.now() / self._period), self._tick - bool(self._queue))
        self._queue.extend(
            tick * self._period for tick in range(self._tick, arrived + 1)[: QUEUE - len(self._queue)]
        )
        self._tick = arrived + 1
        self._stamp = self._queue.popleft()
        return True

    def retrieve(self) -> tuple[bool, Frame | None]:
        camera = self._camera
        if not self._open:
            return False, None
        if self._clock.now() < camera.frozen_until and camera.last_frame is not None:
            return True, camera.last_frame
        exposure = self._settings[cv2.CAP_PROP_EXPOSURE]
        scene = camera.scene_at(self._stamp - exposure / 10_000)
        if camera.stale_frames:
            camera.stale_frames -= 1
            scene = camera.previous_card(scene)
        picture = camera.picture_of(scene._replace(lit=True))
        if (gain := exposure / RIGHT_EXPOSURE * (1 if scene.lit or scene.shows == "ceiling" else UNLIT)) != 1:
            picture = cv2.convertScaleAbs(picture, alpha=gain)
        camera.frames += 1
        camera.last_frame = grainy(picture, camera.frames)
        return True, camera.last_frame

    def release(self) -> None:
        self._open = False
