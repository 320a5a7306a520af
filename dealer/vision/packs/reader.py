"""Frame in, cards out, for a learnt pack: guess from regions, line each guess up, then weigh its rivals."""

from collections.abc import Iterator
from statistics import median

import cv2
import numpy as np

from dealer.cards import Card
from dealer.vision.frame import Frame
from dealer.vision.packs.pack import LearntPack
from dealer.vision.packs.pose import HALF_WIDTH, Array, Levels, corners_of, length_of
from dealer.vision.packs.regions import MORE_THRESHOLDS, THRESHOLDS, Guess, RegionIndex, find_regions
from dealer.vision.packs.templates import Match, Templates
from dealer.vision.voting import Reading

_COARSEST, _FINEST = 200, 1400  # pixels on the long side of the levels that are searched
_FINEST_AFTER_A_FIND = 130  # pixels: a level is skipped where the cards found so far would be longer
_MOST_REGIONS = 600  # on one level
_LEAST_SCORE = 0.55
_MISSES_FOR_ONE, _MISSES_FOR_ALL = 20, 60  # guesses that come to nothing, on one level
_RIVALS, _WORTH_ALIGNING = 2, 0.3  # the nearest designs of other ranks, if this close in likeness

_NO_RANK = 0
_LIKE_WHOLE, _LIKE_HALF = 0.74, 0.86  # the likeness needed when all of a card shows, and when half does
_LEAST_EVIDENCE = 0.12
# Two designs may differ only at one end. The picture must side with one of them just there.
_LEAST_LEAD, _SHARE_OF_LEAD = 0.06, 0.4


class PackReader:
    """Reads the cards of one learnt pack, as `Reader` reads indices. For one thread at a time."""

    def __init__(self, pack: LearntPack) -> None:
        pictures = [design.picture for design in pack.designs]
        decoys = [decoy for picture in pictures if (decoy := _blank_lookalike(picture)) is not None]
        self._ranks = np.array(([design.rank for design in pack.designs] + [_NO_RANK] * len(decoys)) * 2)
        self._regions, self._templates = RegionIndex(pictures), Templates(pictures + decoys)

    def one(self, frame: Frame) -> Reading:
        """The one card that shows. No card when unsure, or when cards of two ranks show."""
        readings = self._read(frame, _MISSES_FOR_ONE)
        best = max(readings, key=lambda reading: reading.confidence, default=Reading(None, 0.0))
        if len({reading.card for reading in readings if reading.card}) > 1:
            return best._replace(card=None)
        return best

    def all(self, frame: Frame) -> list[Reading]:
        """Every card that is sure, from left to right."""
        readings = [reading for reading in self._read(frame, _MISSES_FOR_ALL) if reading.card]
        return sorted(readings, key=lambda reading: sum(reading.outline).real)

    def forget(self) -> None:
        """Nothing is remembered from frame to frame."""

    def _read(self, frame: Frame, misses: int) -> list[Reading]:
        levels = Levels(frame)
        found: list[tuple[Match, bool]] = []
        for regions in _regions_by_level(levels, found, misses == _MISSES_FOR_ALL):
            self._search(levels, regions, found, misses)
        if not found:
            return []
        # The cards pictured on the pack's box are smaller than the real ones beside it.
        usual = median(length_of(match.pose) for match, _ in found)
        return [self._reading(match, sure) for match, sure in found if length_of(match.pose) > usual / 2]

    def _search(self, levels: Levels, regions: Array, found: list[tuple[Match, bool]], misses: int) -> None:
        """Adds to `found` each card, and whether its rank is sure."""
        for match, sure in found:
            if sure:
                regions = regions[~_on_card(match, regions[:, :, 2])]
        guesses = self._regions.guesses(levels, regions[:_MOST_REGIONS], _LEAST_SCORE)
        seeds = np.array([guess.seed for guess in guesses])
        spent = np.zeros(len(guesses), bool)
        tried: list[Guess] = []
        for n, guess in enumerate(guesses):
            if spent[n] or any(_same_guess(guess, other) for other in tried):
                continue
            tried.append(guess)
            fit = self._templates.match(levels, guess.design, guess.pose)
            if fit and fit.likeness > _LIKE_WHOLE - 0.1:
                match, sure = self._against_rivals(levels, fit)
                if (
                    self._ranks[match.design]
                    and _convincing(match)
                    and _keep_best(found, match, sure)
                    and sure
                ):
                    spent |= _on_card(match, seeds)
                    continue
            misses -= 1
            if not misses:
                break

    def _against_rivals(self, levels: Levels, match: Match) -> tuple[Match, bool]:
        """The design that fits this place best, and whether it is clear of every design of another rank."""
        likenesses = self._templates.likenesses(match)
        others = np.flatnonzero(self._ranks != self._ranks[match.design])
        rivals = others[np.argsort(-likenesses[others])[:_RIVALS]].tolist()
        fits = [match]
        for design in dict.fromkeys([int(likenesses.argmax()), *rivals]):
            if design != match.design and likenesses[design] > match.likeness - _WORTH_ALIGNING:
                fit = self._templates.match(levels, design, match.pose, roughly_placed=False)
                fits += [fit] if fit else []
        best = max(fits, key=lambda fit: fit.evidence)
        rank = self._ranks[best.design]
        lead, possible = (values[self._ranks != rank] for values in self._templates.leads(best))
        clear = bool((lead > np.maximum(_LEAST_LEAD, _SHARE_OF_LEAD * possible)).all())
        close = any(self._ranks[fit.design] != rank and fit.evidence > 0.88 * best.evidence for fit in fits)
        return best, clear and not close

    def _reading(self, match: Match, sure: bool) -> Reading:
        outline = tuple(complex(x, y) for x, y in corners_of(match.pose).tolist())
        if not sure:
            return Reading(None, 0.5, outline=outline)
        return Reading(Card(int(self._ranks[match.design])), match.likeness, outline=outline)


def _regions_by_level(levels: Levels, found: list[tuple[Match, bool]], whole_table: bool) -> Iterator[Array]:
    """From coarse to fine, in the frame's pixels; then again by other thresholds, for what is left."""
    searched = [n for n, frame in enumerate(levels.frames) if _COARSEST <= max(frame.shape) <= _FINEST]
    if len(searched) > 2 and searched[0] == 0 and max(levels.frames[0].shape) > 1000:
        searched = searched[1:]
    for thresholds in (THRESHOLDS, MORE_THRESHOLDS):
        for level in reversed(searched or [0]):
            lengths = [length_of(match.pose) for match, sure in found if sure]
            if lengths and min(lengths) / 2**level > 2 * _FINEST_AFTER_A_FIND:
                break
            yield find_regions(levels.frames[level], thresholds) * 2**level
        if not whole_table and any(sure for _, sure in found):
            return


def _blank_lookalike(picture: Frame) -> Frame | None:
    """A plain rectangle, for a design that is nearly one. Without this rival, any white card could pass."""
    green = picture[:, :, 1]
    _, _, parts, _ = cv2.connectedComponentsWithStats((green > 0.6 * green.max()).astype(np.uint8))
    left, top, width, height, area = max(parts[1:].tolist(), key=lambda part: part[-1], default=[0] * 5)
    if area <= 0.75 * width * height or area < 0.1 * green.size:
        return None
    decoy = np.full_like(picture, 20)
    decoy[top : top + round(area / width), left : left + width] = 220
    return decoy


def _convincing(match: Match) -> bool:
    needed = _LIKE_WHOLE + (_LIKE_HALF - _LIKE_WHOLE) * 2 * (1 - match.showing)
    return match.likeness >= needed and match.evidence >= _LEAST_EVIDENCE


def _on_card(match: Match, pixels: Array) -> Array:
    """Which of these pixels lie on the part of the card that shows."""
    if not len(pixels):
        return np.zeros(0, bool)
    x, y = cv2.perspectiveTransform(pixels[None].copy(), np.linalg.inv(match.pose))[0].T
    columns, rows = (x / HALF_WIDTH + 1) / 2, (y + 1) / 2
    cells = match.cells.reshape(15, 9)
    inside = (np.abs(x) < HALF_WIDTH) & (np.abs(y) < 1)
    inside[inside] = cells[(rows[inside] * 15).astype(int), (columns[inside] * 9).astype(int)] > 0
    result: Array = inside
    return result


def _same_guess(a: Guess, b: Guess) -> bool:
    return a.design == b.design and bool(np.abs(a.pose - b.pose).max() < 0.05 * length_of(a.pose))


def _keep_best(found: list[tuple[Match, bool]], match: Match, sure: bool) -> bool:
    """One place holds one card. Says whether the new match is that card."""
    corners = corners_of(match.pose)
    clashing = []
    for n, (other, _) in enumerate(found):
        theirs = corners_of(other.pose)
        shared, _ = cv2.intersectConvexConvex(corners, theirs)
        if shared > 0.62 * min(cv2.contourArea(corners), cv2.contourArea(theirs)):
            clashing.append(n)
    if any(found[n][0].evidence >= match.evidence for n in clashing):
        return False
    found[:] = [entry for n, entry in enumerate(found) if n not in clashing] + [(match, sure)]
    return True
