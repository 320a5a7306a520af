import cv2
import numpy as np
import pytest

from dealer.errors import DealerError
from dealer.shoe.diagnostics import picture


def test_the_window_is_the_card_and_not_a_lamp_or_one_side_of_a_printed_line():
    frame = np.full((480, 640, 3), 10, np.uint8)
    frame[96:384, 256:400] = 210
    frame[96:384, 290:298] = 20
    frame[10:40, 10:40] = 255
    assert picture.find_window(frame) == (0.39, 0.19, 0.635, 0.81)
    assert picture.paper_level(frame) == 210


def test_a_black_picture_has_no_window():
    with pytest.raises(DealerError, match="too little of the card"):
        picture.find_window(np.zeros((480, 640, 3), np.uint8))


def test_models_that_do_not_load_give_opencvs_reason_in_one_line(monkeypatch):
    def broken(v_is):
        raise cv2.error("Failed to parse\nONNX model")

    monkeypatch.setattr(picture, "Reader", broken)
    with pytest.raises(DealerError, match="Failed to parse ONNX model"):
        picture.load_reader(None)
