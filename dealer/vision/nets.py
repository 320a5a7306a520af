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
_WORTH_A_LOOK = -1.5  # log odds


class Lead(NamedTuple):
    odds: float  # log odds
    place: Place


class Look(NamedTuple):
    """Chances, from one crop."""

    whole: float  # that this is an index, with none of its rank hidden
    signs: Frame
    suits: Frame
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

    def _run(self, planes: Frame) -> Frame:
        self._net.setInput(planes[None])
        answer: Frame = self._net.forward()[0]
        return answer


class Finder(_Net):
    file = "finder.onnx"

    def leads(self, frame: Frame, most: int) -> list[Lead]:
        """The likeliest places, best first."""
        cells = self._run(for_finder(frame))
        odds = cells[0]
        peaks = (odds > _WORTH_A_LOOK) & (odds == cv2.dilate(odds, np.ones((3, 3), np.uint8)))
        rows, columns = np.nonzero(peaks)
        leads = []
        for i in np.argsort(-odds[rows, columns], kind="stable")[:most]:
            here, x, y, right, down, size = cells[:, rows[i], columns[i]].tolist()
            step = cmath.rect(STRIDE * math.exp(size), math.atan2(down, right))
            leads.append(Lead(here, Place(complex(columns[i] + x, rows[i] + y) * STRIDE, step)))
        return leads


class Classifier(_Net):
    file = "classifier.onnx"

    def look(self, crop: Frame, place: Place) -> Look:
        answer = self._run(for_classifier(crop)).astype(np.float64)
        rank_x, rank_y, pip_x, pip_y = answer[-4:].clip(-0.4, 0.4).tolist()
        return Look(
            whole=(1 + math.tanh(answer[0] / 2)) / 2,
            signs=_chances(answer[1 : 1 + len(SIGNS)]),
            suits=_chances(answer[1 + len(SIGNS) : -4]),
            place=place.within(complex(rank_x, rank_y), complex(pip_x, pip_y + 1)),
        )


def _chances(scores: Frame) -> Frame:
    weights: Frame = np.exp(scores - scores.max())
    weights /= weights.sum()
    return weights
