"""Whether an index is clear enough to be believed, by measures that owe nothing to the nets.

A shaken 5 can look so like a blurred 6 that the classifier is sure of it, in every corner of the card.
"""

import math

import cv2
import numpy as np

from dealer.cards import ACE
from dealer.vision.frame import Frame

# Nearly every rank in the photographs is sharper than this. Long straight strokes measure less.
_SHARP, _SHARP_IF_STRAIGHT = 0.3, 0.24
_STRAIGHT = (ACE, 7, 10)
_LARGE = 9.0  # pixels from rank to pip; below this, specks pass for print


def clarity(rank: int, sharpness: float, size: float) -> float:
    """1 for a clear index, falling quickly to 0 for a blurred or tiny one."""
    enough = _SHARP_IF_STRAIGHT if rank in _STRAIGHT else _SHARP
    return min(1.0, sharpness / enough, size / _LARGE) ** 2


def sharpness_of(crop: Frame) -> float:
    """The rank's slope in the direction in which it is most smeared, over its contrast."""
    rank = cv2.GaussianBlur(crop[6:38, 9:31, 1].astype(np.float32), (3, 3), 0)
    x, y = (rank[1:, 1:] - rank[1:, :-1]).ravel(), (rank[1:, 1:] - rank[:-1, 1:]).ravel()
    xx, yy, xy = float(x @ x), float(y @ y), float(x @ y)
    weakest = max(0.0, (xx + yy) / 2 - math.hypot((xx - yy) / 2, xy))
    ink = (rank - rank.sum(axis=0) / len(rank)).ravel()  # without the card's edge, which runs down beside it
    return math.sqrt(weakest / len(x) / (float(ink @ ink) / len(ink) + 1e-6))
