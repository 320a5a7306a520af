"""How often the table camera overlooks a card that lies well apart from the others of its hand.

Each hand has three cards that miss their marks by up to a third of a step. They lie on each other in any
order, and one card in five is face down. A card at either end of the hand always sticks out.
"""

import argparse
import math
from collections import Counter
from pathlib import Path
from random import Random

import cv2

from dealer.cards import pack_of
from dealer.mat.faces import faces_for
from dealer.mat.geometry import STEP
from dealer.mat.reader import MatReader
from dealer.sim.pictures import pictures_from
from dealer.sim.table_picture import TablePicture, laid_card
from dealer.sim.whole_cards import whole_cards

APART = 20  # mm at least between neighbours; close_cards measures what is nearer
PLACES = range(5)


def laid_in_any_order(place, pack, height, rng):
    """The cards from the lowest to the topmost, and the same cards along the lane."""
    while True:
        marks = [nth + rng.uniform(-0.33, 0.33) for nth in range(3)]
        if min(marks[1] - marks[0], marks[2] - marks[1]) * STEP >= APART:
            break
    cards = [
        laid_card(pack.pop(), rng.random() > 0.2, place, mark, rng.randrange(9999), height) for mark in marks
    ]
    cards = [
        card._replace(
            middle=card.middle + rng.uniform(-9, 9), turn=rng.choice((0, math.pi)) + rng.uniform(-0.15, 0.15)
        )
        for card in cards
    ]
    return rng.sample(cards, 3), cards


def kind_of(card, upwards, along):
    if card is upwards[-1]:
        return "on top"
    if card is not along[1]:
        return "covered, at an end"
    if card is upwards[0]:
        return "in the middle, under both others"
    return f"in the middle, under the {'first' if along[0] is upwards[-1] else 'third'}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, help="labelled photographs in place of drawn cards")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    cards, rng = whole_cards(pictures_from(options.photos, 40, table_camera=True)), Random(options.seed)
    reader, laid, overlooked = MatReader(faces_for()), Counter(), Counter()
    for _ in range(options.tables):
        pack = rng.sample(pack_of(40), 40)
        hands = [laid_in_any_order(place, pack, cards.size[1], rng) for place in PLACES]
        frame = TablePicture(cards, 2, rng).frame([card for upwards, _ in hands for card in upwards])
        for place, spots in reader.read_picture(frame).hands.items():
            for card in hands[place][1] if place in PLACES else ():
                kind = kind_of(card, *hands[place])
                laid[kind] += 1
                is_seen = any(abs(spot.middle.imag - card.middle.imag) < APART * 0.6 for spot in spots)
                overlooked[kind] += len(spots) < 3 and not is_seen
    for kind in sorted(laid):
        print(f"{kind}: {overlooked[kind]} of {laid[kind]} cards were overlooked")


if __name__ == "__main__":
    main()
