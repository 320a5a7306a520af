import cv2
import numpy as np

from dealer.cards import Card
from dealer.sim.whole_cards import DrawnCards, cut_out


def test_a_card_is_cut_from_a_dim_and_crooked_photograph():
    face = DrawnCards().face(Card(8, "D"), 0)
    turn = cv2.getRotationMatrix2D((0, 0), 70, 1.6) + np.array([[0, 0, 60], [0, 0, 500]])
    cut = cut_out(cv2.warpAffine(face // 2, turn, (900, 800), borderValue=(20, 25, 30)))
    assert min(cv2.absdiff(face, way).mean() for way in (cut, cut[::-1, ::-1].copy())) < 6


def test_a_corner_or_an_empty_table_is_no_whole_card():
    assert cut_out(DrawnCards().face(Card(8, "D"), 0)) is None
    assert cut_out(np.zeros((480, 640, 3), np.uint8)) is None
