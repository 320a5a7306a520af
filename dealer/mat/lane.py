"""One hand's lane, flattened, and its cards: the layout's footprints joined with the faces that were read.

Points are complex numbers in millimetres: x from the lane's middle, and y as on the sheet.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from dealer.cards import Card
from dealer.mat import geometry, layout
from dealer.mat.geometry import Homography
from dealer.mat.layout import Footprint
from dealer.vision.frame_type import Frame

SCALE = 3  # pixels to a millimetre in a flattened lane
# What is flattened to read faces, in millimetres. It is wider than the lane, because an index may lie over
# the line, and as long as the sheet, because a fourth card may lie in the margin.
WIDTH, TOP, LENGTH = 104, 8, 208

_SAME_CARD = 12  # mm between the middle that a face implies and the middle of its footprint
_CLOSE = 18  # mm within which a card that was found may be the one that peeps from under another
_NEVER_A_FACE, _LIES_ALONE = 0.98, 0.3  # chances of a back, and of a card beneath it
_UNCHANGED = 0.3  # the share of its contrast by which any part of a face's print may differ


class Spot(NamedTuple):
    """A card on the mat, or something of that size. `card` is None unless it is sure."""

    middle: complex
    card: Card | None = None
    confidence: float = 0.0
    likely_rank: int | None = None  # enough to confirm an expected card, never to name one
    face_down: bool = False
    only_peeps_out: bool = False  # from under another card, so it may be no more than that card's worn edge

    @property
    def unread(self) -> bool:
        return self.card is None and not self.face_down


Hand = tuple[Spot, ...]  # in the order dealt


class FoundFace(NamedTuple):
    """A face-up card that was found, and the part of the flattened lane that says which it is."""

    spot: Spot
    print_: tuple[slice, slice]
    is_firm: bool  # whether it is sure enough to count against what the layout net says

    def is_at(self, footprint: Footprint) -> bool:
        return abs(self.spot.middle - footprint.middle) < _SAME_CARD

    def shows_in_both(self, flat: Frame, other: Frame) -> bool:
        """Whether its print is the same in two pictures of the lane, apart from the light."""
        first, second = (_standardised(picture[self.print_]) for picture in (flat, other))
        return cv2.norm(first, second, cv2.NORM_INF) < _UNCHANGED * float(np.ptp(first))


class FaceFinder(Protocol):
    """Finds the face-up cards in a flattened lane."""

    card_size: tuple[float, float]

    def attempts(
        self,
        flat: Frame,
        footprints: Sequence[Footprint],
        known: Sequence[FoundFace],
        expected: Collection[int],
    ) -> Iterator[list[FoundFace]]:
        """At least one answer, which includes the `known` faces. Each further one costs more."""


def flatten(frame: Frame, pose: Homography, place: int) -> Frame:
    """A lane as if seen from straight above, finely enough to read its faces."""
    return _warped(frame, pose, place, (WIDTH, TOP, LENGTH), SCALE)


def flatten_coarsely(frame: Frame, pose: Homography, place: int) -> Frame:
    """A lane and its surroundings as the layout net sees them. Halving keeps the thin edges of cards."""
    flat = _warped(frame, pose, place, (layout.WIDTH, layout.TOP, layout.LENGTH), 2)
    return cv2.resize(flat, (layout.WIDTH, layout.LENGTH), interpolation=cv2.INTER_AREA)


def from_flat(pixel: complex) -> complex:
    """The point that a pixel of a flattened lane shows."""
    return (pixel + 0.5 + 0.5j) / SCALE + complex(-WIDTH / 2, TOP)


def to_flat(point: complex) -> complex:
    """The pixel of a flattened lane that shows a point."""
    return (point - complex(-WIDTH / 2, TOP)) * SCALE - 0.5 - 0.5j


def part_around(points: Sequence[complex], margin: float) -> tuple[slice, slice]:
    """The rows and columns of a flattened lane that take in these points."""
    pixels = np.array([to_flat(point) for point in points])
    rows, columns = (
        slice(max(0, round(along.min() - margin * SCALE)), max(1, round(along.max() + margin * SCALE)))
        for along in (pixels.imag, pixels.real)
    )
    return rows, columns


def hand_of(footprints: Sequence[Footprint], faces: Sequence[FoundFace]) -> Hand:
    """A spot for each footprint, for each firm face that has none, and for each face that only peeps out."""
    own: dict[Footprint, Spot] = {}
    others = []
    for face in sorted(faces, key=lambda face: (not face.spot.card, -face.spot.confidence)):
        near = filter(face.is_at, footprints)
        nearest = min(near, key=lambda footprint: abs(footprint.middle - face.spot.middle), default=None)
        if nearest and not nearest.is_wholly_seen():
            continue  # it lies half off the sheet, and someone may be holding its other end
        if nearest and nearest not in own and _is_its_own(face, nearest):
            own[nearest] = face.spot._replace(middle=nearest.middle)
        elif face.is_firm:
            others.append(face)
    spots = [face.spot for face in others]
    spots += (own.get(card) or Spot(card.middle, face_down=card.is_back()) for card in footprints)
    for card in footprints:
        is_alone = sum(abs(spot.middle - card.middle) < _CLOSE for spot in spots) == 1
        if card.is_on_a_face() and not card.is_back() and is_alone:
            spots.append(Spot(card.middle, only_peeps_out=True))
    return tuple(sorted(spots, key=lambda spot: spot.middle.imag))


def _is_its_own(face: FoundFace, footprint: Footprint) -> bool:
    """Whether a face that was found at a footprint is that card's, and does not peep from under a back."""
    if not footprint.is_back():
        return True
    return face.is_firm and footprint.face_down < _NEVER_A_FACE and footprint.on_another < _LIES_ALONE


def _warped(frame: Frame, pose: Homography, place: int, extent: tuple[int, int, int], scale: int) -> Frame:
    width, top, length = extent
    to_frame = pose @ geometry.from_pixels(geometry.lane_middle(place) - width / 2, top, scale)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(frame, to_frame, (width * scale, length * scale), flags=flags)


def _standardised(part: Frame) -> Frame:
    green = cv2.blur(cv2.extractChannel(part, 1), (3, 3)).astype(np.float32)
    return np.asarray(green / (green.mean() + 1))
