"""How often the table camera takes two face-up cards for one, by how far apart they lie.

Each hand has three cards. On two tables in three the second lies on top of the third, as a card that was
held and put back does. A hand is short when it has too few cards and none of them is reported as unread.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from dealer.cards import pack_of
from dealer.mat.faces import faces_for
from dealer.mat.geometry import STEP
from dealer.mat.reader import MatReader
from dealer.sim.pictures import pictures_from
from dealer.sim.table_picture import TablePicture, laid_card
from dealer.sim.whole_cards import whole_cards

GAPS = (4, 7, 10, 13, 16, 19, 22)  # mm; the marks are STEP apart
PLACES = range(5)


def laid_closely(place, gap, second_on_top, pack, height, rng):
    second = rng.uniform(1, 1.3)
    marks = (0.1, *sorted((second, second + gap / STEP), reverse=second_on_top))
    for mark in marks:
        card = laid_card(pack.pop(), True, place, mark, rng.randrange(9999), height)
        yield card._replace(middle=card.middle + rng.uniform(-6, 6), turn=card.turn + rng.gauss(0, 0.05))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, help="labelled photographs in place of drawn cards")
    parser.add_argument("--tables", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cards, rng = whole_cards(pictures_from(options.photos, 40, table_camera=True)), Random(options.seed)
    reader, counts = MatReader(faces_for()), defaultdict(Counter)
    for table in range(options.tables):
        pack, gaps = rng.sample(pack_of(40), 40), rng.sample(GAPS, len(PLACES))
        things = [
            card
            for place in PLACES
            for card in laid_closely(place, gaps[place], table % 3 > 0, pack, cards.size[1], rng)
        ]
        hands = reader.read_picture(TablePicture(cards, 2, rng).frame(things)).hands
        for place, gap in enumerate(gaps):
            hand = hands[place]
            counts[gap].update(hands=1, short=len(hand) < 3 and not any(spot.unread for spot in hand))
    for gap, count in sorted(counts.items()):
        print(f"{gap} mm apart: {count['short']} of {count['hands']} hands were short")


if __name__ == "__main__":
    main()
