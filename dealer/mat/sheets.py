"""Finds the sheets in a frame by their markers, and remembers where they lay when those are covered."""

import functools

import cv2
import numpy as np

from dealer.mat import geometry
from dealer.mat.geometry import MARKER, MARKER_CELLS, Homography, Points, project
from dealer.vision.frame_type import Frame

_ENOUGH = 3  # markers, to place a sheet
_SPREAD = 40  # mm that they must span each way
_SLACK = 2.5  # mm between where a marker is found and where it should be; paper curls and lenses bend
_CONTRAST = 12  # grey levels between a marker's darkest white and its lightest black
# The middle of each cell, and points a quarter of a cell aside, so that a shift of a millimetre shows.
_ASIDE = np.array([(0.25, 0.25), (0.75, 0.75)])


class Placement:
    """Where a sheet lies in frames of one size. `pose` maps its millimetres to their pixels."""

    def __init__(self, sheet: int, pose: Homography, size: tuple[int, ...]) -> None:
        self.pose, self.size = pose, size
        height, width = size
        lanes = {place: project(pose, geometry.lane_corners(place)) for place in geometry.SHEETS[sheet]}
        self.lanes = [place for place, at in lanes.items() if ((at >= 0) & (at < (width, height))).all()]
        corners = project(pose, geometry.rectangle(0, 0, geometry.WIDTH, geometry.HEIGHT))
        edges = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
        self.pixels_per_mm = float((edges / ([geometry.WIDTH, geometry.HEIGHT] * 2)).min())
        points, self._white = _probes(sheet)
        self._x, self._y = np.rint(project(pose, points)).clip(0, (width - 1, height - 1)).astype(int).T

    def markers_in_place(self, frame: Frame) -> int:
        """How many of its markers show where they were. This costs far less than a search."""
        if frame.shape[:2] != self.size:
            return 0
        levels = frame[self._y, self._x, 1].reshape(self._white.shape).astype(int)
        darkest_white = np.where(self._white, levels, 255).min(axis=1)
        lightest_black = np.where(self._white, 0, levels).max(axis=1)
        return int(np.count_nonzero(darkest_white - lightest_black > _CONTRAST))


class SheetFinder:
    """`placements` has each sheet as it was last seen."""

    def __init__(self) -> None:
        self.placements: dict[int, Placement] = {}
        parameters = cv2.aruco.DetectorParameters()
        parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 23  # one pass, not three
        parameters.adaptiveThreshConstant = 10
        self._detector = cv2.aruco.ArucoDetector(geometry.MARKERS, parameters)

    def search(self, frame: Frame) -> set[int]:
        """Look for every sheet in the whole frame. Gives those that can be placed."""
        corners, ids, _ = self._detector.detectMarkers(cv2.extractChannel(frame, 1))
        found = {} if ids is None else dict(zip(ids.ravel().tolist(), corners, strict=True))
        placed = set()
        for sheet in geometry.SHEETS:
            printed = geometry.markers_of(sheet)
            if seen := [marker for marker in printed if marker in found]:
                on_sheet = np.concatenate([printed[marker] for marker in seen])
                in_frame = np.concatenate([found[marker][0] for marker in seen])
                if self._place(sheet, on_sheet, in_frame, frame.shape[:2]):
                    placed.add(sheet)
        return placed

    def _place(self, sheet: int, on_sheet: Points, in_frame: Points, size: tuple[int, ...]) -> bool:
        known = self.placements.pop(sheet, None)
        fitted = None
        if len(on_sheet) >= 4 * _ENOUGH and np.ptp(on_sheet, axis=0).min() > _SPREAD:
            fitted, _ = cv2.findHomography(on_sheet, in_frame)
        for pose in (fitted, known.pose if known else None):
            if pose is not None and _misfit(pose, on_sheet, in_frame) < _SLACK:
                self.placements[sheet] = Placement(sheet, pose, size)
                return True
        return False


def _misfit(pose: Homography, on_sheet: Points, in_frame: Points) -> float:
    return float(np.linalg.norm(project(np.linalg.pinv(pose), in_frame) - on_sheet, axis=1).mean())


@functools.cache
def _probes(sheet: int) -> tuple[Points, Frame]:
    """Points inside the cells of a sheet's markers, and marker by marker whether each is white."""
    cells = np.argwhere(np.ones((MARKER_CELLS, MARKER_CELLS)))[:, ::-1]
    inside = (cells[:, None] + _ASIDE).reshape(-1, 2) * MARKER / MARKER_CELLS
    markers = geometry.markers_of(sheet)
    points = np.concatenate([corners[0] + inside for corners in markers.values()])
    return points, np.array([geometry.marker_cells(marker).ravel().repeat(len(_ASIDE)) for marker in markers])
