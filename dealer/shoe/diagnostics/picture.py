"""Measuring what the shoe's camera sees."""

import asyncio

import cv2
import numpy as np

from dealer.clock import Clock
from dealer.config.settings import SMALLEST_WINDOW, Window
from dealer.devices.camera import Camera
from dealer.errors import DealerError
from dealer.vision.frame import Frame
from dealer.vision.reader import Reader
from dealer.vision.voting import VIs

SETTLE_SECONDS = 0.3
WASHED_OUT = 250
DIMMEST_PAPER = 80
MARGIN = 0.01


async def settled_frame(camera: Camera, clock: Clock) -> Frame:
    await asyncio.sleep(SETTLE_SECONDS)
    return await clock.work(camera.fresh)


def load_reader(v_is: VIs | None) -> Reader:
    try:
        reader = Reader(v_is)
        reader.one(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8))
    except (cv2.error, OSError) as error:
        cause = " ".join(str(error).split())
        raise DealerError(f"the models do not run ({cause}); install dealer again") from None
    return reader


def paper_level(frame: Frame) -> float:
    """How bright the card's white is, though it be a small part of the picture and a lamp glint in it."""
    return float(np.percentile(_grey(frame), 97))


def find_window(frame: Frame) -> Window:
    """The box round the largest patch of paper. Everything else in the camera box is black."""
    lit = (_grey(frame) > paper_level(frame) / 2).astype(np.uint8)
    height, width = lit.shape
    # Printed lines would cut the paper into pieces, and the index may be on a small one.
    reach = width // 20 | 1
    joined = cv2.morphologyEx(lit, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    _, _, patches, _ = cv2.connectedComponentsWithStats(joined)
    x, y, wide, high, _ = max(patches[1:].tolist(), key=lambda patch: patch[-1], default=[0] * 5)
    if min(wide / width, high / height) < 2 * SMALLEST_WINDOW:
        raise DealerError(
            "the camera sees too little of the card; aim it at the window, from the distance drawn"
        )
    left, top = max(0, x / width - MARGIN), max(0, y / height - MARGIN)
    right, bottom = min(1, (x + wide) / width + MARGIN), min(1, (y + high) / height + MARGIN)
    return round(left, 3), round(top, 3), round(right, 3), round(bottom, 3)


def _grey(frame: Frame) -> Frame:
    return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)


def unreadable() -> DealerError:
    return DealerError(
        "the card cannot be read; see that the pack is face down, wipe the lens, and check "
        "that camera.focus_mm is the distance from lens to card"
    )
