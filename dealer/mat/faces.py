"""Face-up cards in a flattened lane. A card is placed by its body: its index may lie over the line."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from dealer.mat.geometry import CARD_HEIGHT, CARD_WIDTH, HEIGHT, LANE
from dealer.mat.lane import SCALE, Cover, FaceFinder, Spot, from_flat
from dealer.vision.frame import Frame
from dealer.vision.index import Place
from dealer.vision.nets import Finder
from dealer.vision.packs import LearntPack, PackReader
from dealer.vision.reader import Reader
from dealer.vision.voting import NO_RANK, Index, VIs, vote

# Pixels to a millimetre, the finder's least log odds, and whether to sharpen.
# The first search finds nearly every index; the others are for small or faint ones.
_SEARCHES = ((1.0, 0.5, False), (1.5, -2.0, False), (1.5, -2.0, True), (1.0, -3.0, True))
_MOST_CANDIDATES = 12
_TO_MIDDLE = 25 + 34.5j  # mm from the rank in a card's top left corner
_BODY = np.linspace(-20, 20, 5) + 1j * np.linspace(-34, 34, 7)[:, None]  # points well inside a card
_COVERED, _AS_COVERED = 0.8, 0.1  # shares of those points
_ON_SHEET = 56  # mm that a card's middle may lie from the lane's
_NEARLY_STRAIGHT = math.radians(15)
_ONE_CARD, _ONE_CARD_IF_ALIKE = 11, 18  # mm along the lane between the middles that two indices imply
_ONE_INDEX = 4  # mm
_LIKELY, _PLAIN = 0.6, 0.99


class IndexFaces:
    """Western cards, read by their indices."""

    card_size: tuple[float, float] = (CARD_WIDTH, CARD_HEIGHT)

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        # OpenCV 4 rebuilds a net whenever its input changes size, so each scale has a finder of its own.
        self._finders = {scale: Finder() for scale, *_ in _SEARCHES}

    def attempts(self, flat: Frame, cover: Cover) -> Iterator[list[Spot]]:
        cards: list[_Card] = []
        for scale, floor, sharpen in _SEARCHES:
            picture = (
                cv2.addWeighted(flat, 2, cv2.GaussianBlur(flat, (0, 0), 1.5), -1, 0) if sharpen else flat
            )
            small = cv2.resize(
                picture, None, fx=scale / SCALE, fy=scale / SCALE, interpolation=cv2.INTER_AREA
            )
            for candidate in self._finders[scale].candidates(small, _MOST_CANDIDATES, floor):
                place = candidate.scaled(SCALE / scale)
                settled = any(card.is_plain() and card.may_have(place) for card in cards)
                if not settled and (index := self._reader.index_at(picture, place)):
                    _add(cards, index, cover)
            yield [card.spot() for card in cards if card.is_likely()]


class PackFaces:
    """The cards of a learnt pack, read by their designs."""

    def __init__(self, pack: LearntPack) -> None:
        self._reader, self.card_size = PackReader(pack), pack.card_mm

    def attempts(self, flat: Frame, cover: Cover) -> Iterator[list[Spot]]:
        readings = self._reader.all(flat)
        yield [Spot(from_flat(sum(r.outline) / len(r.outline)), r.card, r.confidence) for r in readings]


def faces_for(pack: LearntPack | None = None, v_is: VIs | None = None) -> FaceFinder:
    """For a learnt pack, or else for Western cards."""
    return PackFaces(pack) if pack else IndexFaces(Reader(v_is))


class _Card(NamedTuple):
    middle: complex
    indices: list[Index]

    def is_plain(self) -> bool:
        return any(index.confidence >= _PLAIN for index in self.indices)

    def is_likely(self) -> bool:
        return any(index.confidence >= _LIKELY and index.rank != NO_RANK for index in self.indices)

    def may_have(self, place: Place) -> bool:
        """Whether an index there would be one of this card's corners."""
        down = place.down / place.size
        apart = from_flat(place.rank) + down * _TO_MIDDLE.imag - self.middle
        return abs(apart.real) < 0.6 * CARD_WIDTH and abs(apart.imag) < _ONE_CARD

    def has(self, index: Index, middle: complex) -> bool:
        first, apart = self.indices[0], middle - self.middle
        other_corner = abs(index.place.rank - first.place.rank) > CARD_WIDTH / 2 * SCALE
        room = _ONE_CARD_IF_ALIKE if other_corner and index.rank == first.rank else _ONE_CARD
        return abs(apart.real) < CARD_WIDTH / 2 and abs(apart.imag) < room

    def spot(self) -> Spot:
        reading = vote(self.indices)
        likely = reading.indices[0].rank if reading.confidence >= _LIKELY else None
        return Spot(self.middle, reading.card, reading.confidence, likely)


def _add(cards: list[_Card], index: Index, cover: Cover) -> None:
    middle = _middle(index, cover)
    if middle is None:
        return  # the mat's own numerals, a counter, or an edge beside a pip
    card = next((card for card in cards if card.has(index, middle)), None)
    if card is None:
        return cards.append(_Card(middle, [index]))
    # The same ink cannot second itself, but read in two ways it does object.
    for n, known in enumerate(card.indices):
        if known.rank == index.rank and abs(known.place.rank - index.place.rank) < _ONE_INDEX * SCALE:
            card.indices[n] = max(known, index, key=lambda index: index.confidence)
            return
    card.indices.append(index)


def _middle(index: Index, cover: Cover) -> complex | None:
    """Some packs have an index in every corner, so the body may lie to either side of it."""
    rank, turn = from_flat(index.place.rank), cmath.phase(index.place.down * -1j)
    # A pip is often printed a little to one side, so a slight lean says little about the card's own.
    lean = math.remainder(turn, math.pi)
    right = cmath.rect(1, turn - lean / 2 if abs(lean) < _NEARLY_STRAIGHT else turn)

    bodies = [rank + right * to_middle for to_middle in (_TO_MIDDLE, -_TO_MIDDLE.conjugate())]
    shares = {body: cover(body + right * _BODY) for body in bodies if abs(body.imag - HEIGHT / 2) < _ON_SHEET}
    enough = max([_COVERED, *(share - _AS_COVERED for share in shares.values())])
    fitting = [body for body, share in shares.items() if share >= enough]
    return min(fitting, key=lambda body: abs(math.remainder(body.real, LANE)), default=None)
