"""Frame in, cards out. It looks for indices, not outlines: in a shoe only a corner shows."""

import cv2

from dealer.vision.evidence import SURE_ALONE, Index, Reading, VIs, meanings, weigh
from dealer.vision.frame import Frame
from dealer.vision.grouping import by_card
from dealer.vision.index import Place
from dealer.vision.nets import Classifier, Finder, Look
from dealer.vision.pyramid import Pyramid

__all__ = ["Reader", "Reading"]

_LEADS_FOR_ONE, _LEADS_FOR_ALL = 8, 240  # followed on each level
_WINDOW, _SIZE_IN_WINDOW = 64, 13  # pixels: the search around the last index
_FEATURELESS = 10  # grey levels from darkest to lightest
_NO_INDEX = 0.1
_PLAIN = 0.995  # two looks as sure as this need no more
# Where rank and pip are put for further looks. A true reading survives them; a lucky one seldom does.
_NUDGES = ((-0.05 - 0.06j, 0.04 + 1.06j), (0.05 + 0.04j, -0.04 + 0.97j))


class Reader:
    """For one thread at a time."""

    def __init__(self, v_is: VIs | None = None):
        self._meanings = meanings(v_is)
        # OpenCV 4 rebuilds a net whenever its input changes size, so the window has a finder of its own.
        self._finder, self._window_finder, self._classifier = Finder(), Finder(), Classifier()
        self._hint: Place | None = None

    def one(self, frame: Frame) -> Reading:
        """The one card that shows. No card when unsure, or when indices disagree."""
        pyramid = Pyramid(frame)
        reading = weigh(self._near(pyramid, self._hint) if self._hint else [])
        if not _settled(reading):
            reading = self._search(pyramid, list(reading.indices))
        if reading.card:
            self._hint = reading.indices[0].place
        return reading

    def all(self, frame: Frame) -> list[Reading]:
        """Every card that is sure, from left to right."""
        pyramid = Pyramid(frame)
        indices: list[Index] = []
        for level in pyramid.coarse_to_fine():
            self._add_level(pyramid, level, indices, _LEADS_FOR_ALL)
        readings = [reading for reading in map(weigh, by_card(indices)) if reading.card]
        return sorted(readings, key=lambda reading: min(index.place.rank.real for index in reading.indices))

    def forget(self) -> None:
        """The next frame has nothing to do with the last."""
        self._hint = None

    def _near(self, pyramid: Pyramid, hint: Place) -> list[Index]:
        step = hint.size / _SIZE_IN_WINDOW
        corner = hint.at(0.3j) - step * _WINDOW / 2 * (1 + 1j)
        leads = self._window_finder.leads(pyramid.window(corner, step, _WINDOW), most=2)
        places = [Place(corner + lead.place.rank * step, lead.place.down * step) for lead in leads]
        return [index for place in places if (index := self._examine(pyramid, place))]

    def _search(self, pyramid: Pyramid, indices: list[Index]) -> Reading:
        for level in pyramid.coarse_to_fine():
            if self._add_level(pyramid, level, indices, _LEADS_FOR_ONE) and _settled(weigh(indices)):
                break
        return weigh(indices)

    def _add_level(self, pyramid: Pyramid, level: int, indices: list[Index], most: int) -> bool:
        """Add the indices on this level. Says whether it showed any."""
        darkest, lightest, _, _ = cv2.minMaxLoc(cv2.extractChannel(pyramid[level], 1))
        if lightest - darkest < _FEATURELESS:
            return False
        showed = False
        for lead in self._finder.leads(pyramid[level], most):
            place = lead.place.scaled(2**level)
            if any(known.confidence >= SURE_ALONE and _same(known.place, place) for known in indices):
                showed = True
            elif index := self._examine(pyramid, place):
                showed = True
                _merge(indices, index)
        return showed

    def _examine(self, pyramid: Pyramid, place: Place) -> Index | None:
        """Look, put the crop right, and look again until the matter is plain or four looks are spent."""
        first = self._classifier.look(pyramid.crop(place), place)
        if first.whole < _NO_INDEX:
            return None
        second = self._classifier.look(pyramid.crop(first.place), first.place)
        if second.whole < _NO_INDEX:
            return None
        index = self._pooled([first, second], second.place)
        if index.confidence >= _PLAIN:
            return index
        nudged = [second.place.within(*nudge) for nudge in _NUDGES]
        further = [self._classifier.look(pyramid.crop(place), place) for place in nudged]
        return self._pooled([second, *further], second.place)

    def _pooled(self, looks: list[Look], place: Place) -> Index:
        ranks = sum(look.whole * look.signs for look in looks) @ self._meanings / len(looks)
        suits = sum((look.suits for look in looks[1:]), looks[0].suits) / len(looks)
        return Index(place, int(ranks.argmax()), float(ranks.max()), suits)


def _settled(reading: Reading) -> bool:
    return reading.card is not None and reading.card.suit is not None


def _same(a: Place, b: Place) -> bool:
    return abs(a.rank - b.rank) < 0.45 * a.size and abs(a.down - b.down) < 0.6 * a.size


def _merge(indices: list[Index], new: Index) -> None:
    """An index that is found twice must not second itself."""
    for i, known in enumerate(indices):
        if _same(known.place, new.place):
            indices[i] = max(known, new, key=lambda index: index.confidence)
            return
    indices.append(new)
