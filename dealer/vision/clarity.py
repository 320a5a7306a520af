"""Whether an index is clear enough to be believed, by measures that owe nothing to the nets.

A shaken 5 can look so like a blurred 6 that the classifier is sure of it, in every corner of the card.
"""

import math

import cv2
import numpy as np

from dealer.cards import ACE, JACK
from dealer.vision.frame_type import Frame

# Nearly every rank in the photographs is sharper than this. Long straight strokes measure less, loops more.
_SHARP = 0.3
_SHARP_FOR = {ACE: 0.24, 7: 0.24, 10: 0.24, 6: 0.35, 8: 0.35}
_LARGE = 9.0  # pixels from rank to pip; below this, specks pass for print
_BURNT, _PALE = 253, 165  # grey levels of paper and ink in a glare
_NEEDS_A_SECOND = 0.95  # too little for one index to be believed alone


class Clarity:
    """Gives a factor for the classifier's confidence: 1 when all is clear, falling quickly to 0."""

    def __init__(self, crop: Frame, size: float):
        rank = crop[6:38, 9:31, 1].astype(np.float32)
        self._sharpness, self._size = _sharpness(rank), size
        ink, paper, _, _ = cv2.minMaxLoc(rank[:, 5:-5])
        self._glared = paper >= _BURNT and ink >= _PALE

    def of_rank(self, rank: int) -> float:
        clear = min(1.0, self._sharpness / _SHARP_FOR.get(rank, _SHARP), self._size / _LARGE) ** 2
        # Glare can wipe away half of an 8, and leave a 3.
        return min(clear, _NEEDS_A_SECOND) if self._glared and rank < JACK else clear


def _sharpness(rank: Frame) -> float:
    """The rank's slope in the direction in which it is most smeared, over its contrast."""
    rank = cv2.GaussianBlur(rank, (3, 3), 0)
    x, y = (rank[1:, 1:] - rank[1:, :-1]).ravel(), (rank[1:, 1:] - rank[:-1, 1:]).ravel()
    xx, yy, xy = float(x @ x), float(y @ y), float(x @ y)
    weakest = max(0.0, (xx + yy) / 2 - math.hypot((xx - yy) / 2, xy))
    ink = (rank - rank.sum(axis=0) / len(rank)).ravel()  # without the card's edge, which runs down beside it
    return math.sqrt(weakest / len(x) / (float(ink @ ink) / len(ink) + 1e-6))
