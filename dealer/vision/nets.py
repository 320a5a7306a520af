"""Runs the two nets: the finder says where an index may be, the classifier what it says."""

import cmath
import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from dealer.errors import DealerError
from dealer.vision.frame import Frame
from dealer.vision.index import SIGNS, STRIDE, Place, for_classifier, for_finder

MODELS = Path(__file__).parent / "models"
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Classification(NamedTuple):
    """Chances, from one crop."""

    whole: float  # that this is an index, with none of its rank hidden
    signs: list[float]
    suits: list[float]
    place: Place  # corrected


class _Net:
    file: str

    def __init__(self) -> None:
        try:
            # From bytes, because OpenCV cannot open every path that Python can.
            self._net = cv2.dnn.readNetFromONNX(np.fromfile(MODELS / self.file, np.uint8))
        except (OSError, cv2.error):
            raise DealerError(
                f"the model {MODELS / self.file} is missing or damaged; reinstall dealer"
            ) from None

    def run(self, planes: Frame) -> Frame:
        self._net.setInput(planes[None])
        answer: Frame = self._net.forward()[0]
        return answer


class Finder(_Net):
    file = "finder.onnx"

    def candidates(self, frame: Frame, most: int, floor: float) -> list[Place]:
        """The likeliest places, best first, down to log odds of `floor`."""
        cells = self.run(for_finder(frame))
        odds = cells[0]
        rows, columns = np.nonzero((odds >= floor) & (odds == cv2.dilate(odds, _NEIGHBOURS)))
        peaks = zip(cells[:, rows, columns].T.tolist(), rows.tolist(), columns.tolist(), strict=True)
        return [
            Place(
                complex(column + x, row + y) * STRIDE,
                cmath.rect(STRIDE * math.exp(size), math.atan2(down, right)),
            )
            for (_, x, y, right, down, size), row, column in sorted(peaks, reverse=True)[:most]
        ]


class Classifier(_Net):
    file = "classifier.onnx"

    def classify(self, crop: Frame, place: Place) -> Classification:
        answer = self.run(for_classifier(crop)).tolist()
        rank_x, rank_y, pip_x, pip_y = (max(-0.4, min(0.4, shift)) for shift in answer[-4:])
        return Classification(
            whole=(1 + math.tanh(answer[0] / 2)) / 2,
            signs=_chances(answer[1 : 1 + len(SIGNS)]),
            suits=_chances(answer[1 + len(SIGNS) : -4]),
            place=place.within(complex(rank_x, rank_y), complex(pip_x, pip_y + 1)),
        )


def _chances(scores: list[float]) -> list[float]:
    best = max(scores)
    weights = [math.exp(score - best) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]
