"""Tells whether a lane has changed between two frames, from a few thousand pixels of each.

Each sample is compared with its surroundings, so that flicker, a drifting exposure and soft shadows do not
count as change.
"""

from enum import Enum, auto
from functools import cached_property

import cv2
import numpy as np

from dealer.mat import geometry
from dealer.mat.geometry import HEIGHT, STRIPE_PERIOD, Edge, Homography
from dealer.vision.frame_type import Frame

# Three samples to a stripe see the stripes wherever a lens has shifted them.
_ACROSS = np.arange(-40, 40, STRIPE_PERIOD / 3)
_ALONG = np.linspace(-5, HEIGHT + 5, 99)
_NEAR, _AROUND = (6, 4), (15, 9)  # samples across and along
_WHERE_CARDS_LIE = np.s_[18:-18, 2:-2]  # a hand may fidget in the margins
_MARGIN_ROWS, _AT_THE_EDGE = 12, [0, 4]  # at each end; two lie just outside and inside the sheet's edge
_AS_SHARP = 0.93  # a share of the detail
_NOISE, _NOISY_SAMPLES = 0.07, 5  # a share of the paper's level, and how many samples may differ by more
_SPECK = 80  # samples
_STIR, _STIRRED_SAMPLES = 0.08, 30
_HIDDEN, _WRIST = 0.15, 22  # a share of the paper's level, in so many samples along the sheet's edge


class Change(Enum):
    NONE = auto()  # or no more than noise
    SPECK = auto()  # no larger than a fingertip, such as a hand on the next lane gives
    DETAIL = auto()  # the focus may be all that has changed
    STIR = auto()  # something has come, gone or moved where the cards lie


class Glance:
    """The green levels of a grid of points over one lane."""

    def __init__(self, samples: Frame) -> None:
        self.samples = samples

    def change_since(self, other: "Glance | None") -> Change:
        if other is None:
            return Change.STIR
        if _count_above(cv2.absdiff(self.samples, other.samples), _NOISE * other.paper) <= _NOISY_SAMPLES:
            return Change.NONE
        if _count_above(cv2.absdiff(self._shapes, other._shapes), _STIR) > _STIRRED_SAMPLES:
            return Change.STIR
        difference = cv2.absdiff(self._relief, other._relief)
        noise = sorted(cv2.resize(difference, (2, 9), interpolation=cv2.INTER_AREA).ravel().tolist())[4]
        changed = _count_above(difference, max(_NOISE, 6 * noise))
        if changed <= _NOISY_SAMPLES:
            return Change.NONE
        return Change.SPECK if changed < _SPECK else Change.DETAIL

    def edges_crossed_since(self, other: "Glance") -> Edge:
        """The ends of the lane across which something as wide as a wrist has come to lie."""
        far, near = np.count_nonzero(abs(self._ends - other._ends) > _HIDDEN, axis=-1).max(axis=-1) > _WRIST
        return (Edge.FAR if far else Edge.NONE) | (Edge.NEAR if near else Edge.NONE)

    def is_softer_than(self, other: "Glance") -> bool:
        """Whether the whole picture is more blurred."""
        return bool((self._detail < _AS_SHARP * other._detail).all())

    @cached_property
    def paper(self) -> float:
        """The level of the lightest part."""
        return cv2.minMaxLoc(self.samples)[1]

    @cached_property
    def _detail(self) -> Frame:
        """How much neighbouring samples differ in the lettering at each end of the lane."""
        margins = self._relief[4:_MARGIN_ROWS], self._relief[::-1][4:_MARGIN_ROWS]
        return np.asarray(abs(np.diff(margins)).sum(axis=(1, 2)))

    @cached_property
    def _relief(self) -> Frame:
        levels = self.samples + np.float32(0.1 * self.paper + 1)  # or noise would stand out in black ink
        return cv2.divide(levels, cv2.blur(levels, _AROUND))

    @cached_property
    def _ends(self) -> Frame:
        margins = np.array([self.samples[:_MARGIN_ROWS], self.samples[::-1][:_MARGIN_ROWS]], np.float32)
        return np.asarray(margins[:, _AT_THE_EDGE] / (margins.max(axis=(1, 2), keepdims=True) + 1))

    @cached_property
    def _shapes(self) -> Frame:
        return cv2.blur(self._relief, _NEAR)[_WHERE_CARDS_LIE]


class LaneSampler:
    """Takes glances at one lane, in frames of one size in which its sheet has one pose."""

    def __init__(self, pose: Homography, place: int, size: tuple[int, ...]) -> None:
        height, width = size
        grid = np.stack(np.meshgrid(_ACROSS + geometry.lane_middle(place), _ALONG), axis=-1)
        x, y = np.rint(geometry.project(pose, grid)).clip(0, (width - 1, height - 1)).astype(np.intp).T
        self._greens = (3 * (y * width + x) + 1).reshape(grid.shape[:2])

    def glance(self, frame: Frame) -> Glance:
        return Glance(frame.take(self._greens))


def _count_above(values: Frame, limit: float) -> int:
    return cv2.countNonZero(cv2.threshold(values, limit, 1, cv2.THRESH_BINARY)[1])
