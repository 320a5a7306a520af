"""The index (the rank and small pip in a card's corner), as the nets see it.

Training imports this module, so the nets learn from exactly what they are later shown.
Points are complex numbers, x + yj, with y downwards.
"""

from typing import NamedTuple

import cv2
import numpy as np

from dealer.vision.frame import Frame

# What an index may say, in the order of the classifier's outputs. OTHER is any other sign.
OTHER = "?"
SIGNS = (*"A23456789", "10", *"JQKBDHRE", "Kn", "1", "V", OTHER)

STRIDE = 8  # pixels to one of the finder's cells
FINDABLE = (6.5, 24.0)  # sizes of index that the finder is taught, in pixels

CROP_WIDTH, CROP_HEIGHT = 40, 64
_CROP_SIZE = 27  # pixels from rank to pip in a crop
_CROP_RANK = complex(19.5, 21)

# On a log scale, an edge looks the same in dim light as in bright.
_LOG = ((np.log(np.arange(256) + 6.0) - 4.5) * 1.5).astype(np.float32)


class Place(NamedTuple):
    """Where an index is. The step from rank to pip gives size and rotation, and so tells 6 from 9."""

    rank: complex
    down: complex

    @property
    def size(self) -> float:
        return abs(self.down)

    @property
    def pip(self) -> complex:
        return self.rank + self.down

    def at(self, local: complex) -> complex:
        """The point so far right (real) and down (imaginary) of the rank, in index sizes."""
        return self.rank + local * self.down * -1j

    def local(self, point: complex) -> complex:
        return (point - self.rank) / (self.down * -1j)

    def within(self, rank: complex, pip: complex) -> "Place":
        """The place whose rank and pip lie at these local points."""
        return Place(self.at(rank), self.at(pip) - self.at(rank))

    def scaled(self, factor: float) -> "Place":
        corner = 0.5 + 0.5j  # pixel centres are whole numbers
        return Place((self.rank + corner) * factor - corner, self.down * factor)

    def moved(self, step: complex) -> "Place":
        return Place(self.rank + step, self.down)


def cut(frame: Frame, place: Place) -> Frame:
    """The index, upright. What lies outside the frame is black."""
    across = place.down * -1j / _CROP_SIZE
    origin = place.rank - _CROP_RANK * across
    matrix = np.array([[across.real, -across.imag, origin.real], [across.imag, across.real, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(frame, matrix, (CROP_WIDTH, CROP_HEIGHT), flags=flags)


def for_classifier(crop: Frame) -> Frame:
    """Channels first, with tint and haze taken out by the paper and ink around the rank."""
    mean, spread = cv2.meanStdDev(crop[7:39, 12:28])
    planes = crop.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= mean.astype(np.float32)[:, :, None]
    planes *= 1 / (float(spread.sum()) / 3 + 2)
    return planes.clip(-4, 4, out=planes)


def for_finder(frame: Frame) -> Frame:
    """Green alone: red ink is as dark in it as black."""
    return cv2.LUT(cv2.extractChannel(frame, 1), _LOG)[None]
