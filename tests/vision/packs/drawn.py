"""A pack with no index, of the tests' own: shapes in black and red, inside a black border."""

from functools import cache

import cv2
import numpy as np

from dealer.vision.packs import LearntPack, PackReader
from dealer.vision.packs.pack import PICTURE_SIZE, Design

PAPER, BLACK, RED = (225, 236, 240), (28, 24, 24), (40, 40, 205)


def blank():
    return np.full((*PICTURE_SIZE[::-1], 3), PAPER, np.uint8)


def bordered(card):
    return cv2.rectangle(card, (0, 0), (239, 399), BLACK, 22)


def design(rank, variant=0):
    """The 8 is almost blank, and the 6 and 7 differ only at one end."""
    card = blank()
    if rank == 8 and not variant:
        return bordered(cv2.ellipse(card, (105, 390), (210, 190), 0, 0, 360, BLACK, -1))
    rng = np.random.default_rng([6 if rank == 7 and not variant else rank, variant])
    for n in range(15):
        middle = np.array([45 + n % 3 * 75, 45 + n // 3 * 78]) + rng.uniform(-20, 20, 2)
        angles = np.sort(rng.uniform(0, 2 * np.pi, 6))
        points = middle + np.stack([np.cos(angles), np.sin(angles)], axis=1) * rng.uniform(22, 55, (6, 1))
        cv2.fillPoly(card, [points.astype(np.int32)], RED if rng.random() < 0.4 else BLACK, cv2.LINE_AA)
    if rank == 7 and not variant:
        card[:125] = design(7, 1)[:125]
    return bordered(card)


def back():
    return bordered(np.full_like(blank(), (30, 30, 90)))


@cache
def drawn_pack(ranks=10):
    designs = tuple(Design(rank, str(rank), design(rank)) for rank in range(1, ranks + 1))
    return LearntPack("drawn", "kabufuda" if ranks == 10 else "hanafuda", designs)


@cache
def drawn_reader():
    return PackReader(drawn_pack())


def write_scans(folder, ranks=range(1, 11)):
    folder.mkdir(exist_ok=True)
    for rank in ranks:
        (folder / f"{rank}.png").write_bytes(cv2.imencode(".png", design(rank))[1].tobytes())
    return folder


def held_up(picture, angle=6, length=300, table=(150, 165, 170)):
    """A webcam's frame of one card, or with None of the bare table."""
    frame = np.full((480, 640, 3), table, np.uint8)
    if picture is not None:
        placing = cv2.getRotationMatrix2D((120, 200), angle, length / 400)
        placing[:, 2] += (200, 40)
        cv2.warpAffine(picture, placing, (640, 480), frame, borderMode=cv2.BORDER_TRANSPARENT)
    return cv2.GaussianBlur(frame, (3, 3), 0)


def write_clip(path, pictures, frames=12):
    """Each card is held up in turn at ten frames a second."""
    clip = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for picture in pictures:
        for frame in [held_up(picture)] * frames:
            clip.write(frame)
    clip.release()
    return path
