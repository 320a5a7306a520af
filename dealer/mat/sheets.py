"""Finds the sheets in a frame by their markers, and remembers where they lay when those are covered."""

import functools

import cv2
import numpy as np

from dealer.mat import geometry
from dealer.mat.geometry import MARKER, MARKER_CELLS, Homography, Points, project
from dealer.vision.frame import Frame

_ENOUGH = 3  # markers, to place a sheet
_SPREAD = 40  # mm that they must span each way
_SLACK = 2.5  # mm between where a marker is found and where it should be; paper curls and lenses bend
_CONTRAST = 12  # grey levels between a marker's darkest white and its lightest black
# The middle of each cell, and points a quarter of a cell aside, so that a shift of a millimetre shows.
_ASIDE = np.array([(0.25, 0.25), (0.75, 0.75)])


class SheetFinder:
    """`poses` maps each sheet's millimetres to the frame's pixels, as last seen."""

    def __init__(self) -> None:
        self.poses: dict[int, Homography] = {}
        parameters = cv2.aruco.DetectorParameters()
        parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 23  # one pass, not three
        parameters.adaptiveThreshConstant = 10
        self._detector = cv2.aruco.ArucoDetector(geometry.MARKERS, parameters)

    def markers_in_place(self, frame: Frame, sheet: int) -> int:
        """How many of a sheet's markers show where they were. This costs far less than a search."""
        if sheet not in self.poses:
            return 0
        points, white = _probes(sheet)
        x, y = np.rint(project(self.poses[sheet], points)).astype(int).T
        height, width = frame.shape[:2]
        levels = frame[y.clip(0, height - 1), x.clip(0, width - 1), 1].reshape(white.shape).astype(int)
        contrast = np.where(white, levels, 255).min(axis=1) - np.where(white, 0, levels).max(axis=1)
        return int((contrast > _CONTRAST).sum())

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
                if self._place(sheet, on_sheet, in_frame):
                    placed.add(sheet)
        return placed

    def _place(self, sheet: int, on_sheet: Points, in_frame: Points) -> bool:
        known = self.poses.pop(sheet, None)
        fitted = None
        if len(on_sheet) >= 4 * _ENOUGH and np.ptp(on_sheet, axis=0).min() > _SPREAD:
            fitted, _ = cv2.findHomography(on_sheet, in_frame)
        for pose in (fitted, known):
            if pose is not None and _misfit(pose, on_sheet, in_frame) < _SLACK:
                self.poses[sheet] = pose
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


def pixels_per_mm(pose: Homography) -> float:
    """The coarsest resolution along any edge of the sheet."""
    corners = project(pose, geometry.rectangle(0, 0, geometry.WIDTH, geometry.HEIGHT))
    edges = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    return float((edges / ([geometry.WIDTH, geometry.HEIGHT] * 2)).min())
