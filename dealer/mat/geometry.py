"""The printed mat in millimetres, for the printer, the reader and the simulator alike.

A sheet is seen from the banker's seat, with x to the right and y towards the banker. Each hand has a lane,
in which every card lies a step nearer the banker than the one before.
"""

from enum import Flag, auto
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from dealer.rules.hands import BANKER

Points: TypeAlias = NDArray[Any]  # n x 2, or complex
Homography: TypeAlias = NDArray[Any]  # 3 x 3
Outline: TypeAlias = list[list[float]]  # corners, as fractions of a picture's width and height

# As wide as Letter and as high as A4, both on their sides: it fits either at 100%.
WIDTH, HEIGHT = 279, 210
MARGIN = 7.5
LANE = 88
SHEETS = {1: (BANKER, 1, 2), 2: (3, 4, 5), 3: (6, 7, 8)}  # the hands on each, from the banker's right

MOST_FIELDS = 8

CARD_WIDTH, CARD_HEIGHT = 63.5, 88.9
STEP = 32  # leaves the index of the card beneath showing

# White cards would not show on white paper. Stripes also tell bare mat from anything else in any light.
STRIPE_PERIOD = 4
STRIPED_TOP, STRIPED_BOTTOM = 26, 184

MARKER = 15
MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
MARKER_CELLS = 6  # each way, with the black border
# Markers stand at the ends of the lines between lanes, where cards seldom cover them.
_MARKER_LEFTS = (MARGIN, MARGIN + LANE - MARKER / 2, MARGIN + 2 * LANE - MARKER / 2, WIDTH - MARGIN - MARKER)
_MARKER_ORIGINS = [(left, top) for top in (MARGIN, HEIGHT - MARGIN - MARKER) for left in _MARKER_LEFTS]


class Edge(Flag):
    """The long edges of a sheet, over which people reach into its lanes."""

    NONE = 0
    FAR = auto()
    NEAR = auto()  # the banker's, if the mat has been turned to face them
    EITHER = FAR | NEAR


def sheet_of(place: int) -> int:
    """The number of the sheet that has this hand."""
    return next(sheet for sheet, places in SHEETS.items() if place in places)


def lane_middle(place: int) -> float:
    """The x of a hand's lane on its sheet."""
    return WIDTH - MARGIN - LANE * (SHEETS[sheet_of(place)].index(place) + 0.5)


def step_for(card_height: float) -> float:
    """How much nearer the banker each card lies. Small cards have no index, and need not overlap."""
    return STEP if card_height > 2 * STEP else card_height - 2


def card_middle(nth: float, card_height: float = CARD_HEIGHT) -> float:
    """The y of the middle of a hand's card, counting from 0."""
    return HEIGHT / 2 + (nth - 1) * step_for(card_height)


def rectangle(left: float, top: float, width: float, height: float) -> Points:
    """Its corners, clockwise from the top left."""
    right, bottom = left + width, top + height
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64)


def lane_corners(place: int) -> Points:
    return rectangle(lane_middle(place) - LANE / 2, STRIPED_TOP, LANE, STRIPED_BOTTOM - STRIPED_TOP)


def markers_of(sheet: int) -> dict[int, Points]:
    """The corners of each of a sheet's markers, by its ArUco id."""
    first = len(_MARKER_ORIGINS) * (sheet - 1)
    return {first + n: rectangle(*origin, MARKER, MARKER) for n, origin in enumerate(_MARKER_ORIGINS)}


def marker_cells(marker: int) -> NDArray[np.bool_]:
    """Row by row, true where the marker is white."""
    return np.asarray(cv2.aruco.generateImageMarker(MARKERS, marker, MARKER_CELLS) > 0)


def project(homography: Homography, points: Points) -> Points:
    """Where a homography takes these points."""
    row = np.asarray(points, np.float64).reshape(1, -1, 2)
    return cv2.perspectiveTransform(row, homography).reshape(-1, 2)


def from_pixels(left: float, top: float, pixels_per_mm: float) -> Homography:
    """From the pixels of a flat picture, whose corner is at (left, top), to millimetres."""
    step = 1 / pixels_per_mm
    return np.array([[step, 0, left + step / 2], [0, step, top + step / 2], [0, 0, 1]])
