"""A frame at full, half, quarter size and so on, each made when it is first needed."""

import math

import cv2
import numpy as np

from dealer.vision.frame import Frame
from dealer.vision.index import Place, cut

_SHORTEST_SIDE = 16
_COARSEST = 48  # the long side of the smallest level that is searched
_LARGEST_CUT = 38  # an index that is bigger would be cut too sparsely


class Pyramid:
    def __init__(self, frame: Frame):
        self._levels = [frame]
        self._top = max(0, (min(frame.shape[:2]) // _SHORTEST_SIDE).bit_length() - 1)

    def __getitem__(self, level: int) -> Frame:
        while len(self._levels) <= level:
            last = self._levels[-1]
            height, width = last.shape[0] // 2, last.shape[1] // 2
            # Halving exactly takes a path in OpenCV that is many times faster.
            even = last[: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[level]

    def coarse_to_fine(self, finest: int) -> list[int]:
        """The levels worth searching, up to a long side of `finest`."""
        short, long = sorted(self[0].shape[:2])
        if short < _SHORTEST_SIDE:
            return []
        return [n for n in range(self._top, -1, -1) if min(_COARSEST, long) <= long >> n <= finest]

    def crop(self, place: Place) -> Frame:
        level = self._level(place.size / _LARGEST_CUT)
        return cut(self[level], place.scaled(0.5**level))

    def window(self, corner: complex, step: float, side: int) -> Frame:
        """A square of `side` pixels, each `step` from the next in the frame."""
        level = self._level(step / 1.6)
        start = Place(corner, step).scaled(0.5**level)
        matrix = np.array([[start.size, 0, start.rank.real], [0, start.size, start.rank.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self[level], matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def _level(self, shrinking: float) -> int:
        return min(self._top, max(0, math.ceil(math.log2(shrinking))))
