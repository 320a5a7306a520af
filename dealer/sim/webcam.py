"""A webcam to which a simulated person shows one card after another."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from dealer.devices.webcam import VideoEnded
from dealer.sim.pictures import grainy
from dealer.vision.frame_type import Frame
from dealer.vision.tracker import FRAMES, GONE

_SIZE = (640, 480)
_PERIOD = 0.25  # seconds


class HeldUpCards:
    """`pictures` are of whole cards, edge to edge. It ends as a video does."""

    def __init__(self, pictures: Sequence[Frame], rng: random.Random) -> None:
        self._frames = enumerate(_frames(pictures, rng))

    def next(self) -> tuple[Frame, float]:
        for number, frame in self._frames:
            return grainy(frame, number), number * _PERIOD
        raise VideoEnded(Path("simulated"))

    def close(self) -> None:
        pass


def _frames(pictures: Sequence[Frame], rng: random.Random) -> Iterator[Frame]:
    room = np.full((_SIZE[1], _SIZE[0], 3), (120, 135, 150), np.uint8)
    for picture in pictures:
        middle = np.array(picture.shape[1::-1]) / 2
        scale = rng.uniform(200, 340) / len(picture)
        placing = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(-20, 20), scale)
        placing[:, 2] += np.array(_SIZE) / 2 - middle
        held = cv2.warpAffine(picture, placing, _SIZE, room.copy(), borderMode=cv2.BORDER_TRANSPARENT)
        yield from [cv2.GaussianBlur(held, (3, 3), 0)] * (FRAMES + 1)
        yield from [room] * (round(GONE / _PERIOD) + 2)
