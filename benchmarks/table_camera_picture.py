"""Redraws docs/table-camera.png: what the table camera makes of a composed table of drawn cards."""

from pathlib import Path
from random import Random

import cv2
from PIL import Image

from dealer.cards import parse_card
from dealer.mat.annotate import annotated
from dealer.mat.faces import faces_for
from dealer.mat.geometry import CARD_HEIGHT
from dealer.mat.reader import MatReader
from dealer.sim.table_picture import TablePicture, Thing, laid_card
from dealer.sim.whole_cards import DrawnCards

PICTURE = Path(__file__).parent.parent / "docs" / "table-camera.png"
HANDS = {0: "8S -", 1: "7S - 3D", 2: "2H -", 3: "AC - 5H", 4: "10D -"}
COUNTERS = [Thing("counter", 1, -24 + 14j), Thing("counter", 3, 10 + 42j, pick=1)]


def main():
    cards = [
        laid_card(
            None if name == "-" else parse_card(name), name != "-", place, nth, 7 * place + nth, CARD_HEIGHT
        )
        for place, hand in HANDS.items()
        for nth, name in enumerate(hand.split())
    ]
    frame, reader = TablePicture(DrawnCards(), 2, Random(5)).frame(cards + COUNTERS), MatReader(faces_for())
    hands = reader.read_picture(frame).hands
    picture = Image.fromarray(cv2.cvtColor(annotated(frame, reader.poses, hands), cv2.COLOR_BGR2RGB))
    picture.crop((0, 140, 1920, 940)).resize((1200, 500), Image.Resampling.LANCZOS).quantize(128).save(
        PICTURE
    )


if __name__ == "__main__":
    main()
