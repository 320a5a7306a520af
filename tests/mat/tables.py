"""Composed pictures of the mat, with drawn cards."""

import functools
from random import Random

from dealer.cards import parse_card
from dealer.mat.faces import faces_for
from dealer.mat.reader import MatReader
from dealer.sim.table_picture import TablePicture, laid_card
from dealer.sim.whole_cards import DrawnCards

CARDS = DrawnCards()
western_faces = functools.cache(faces_for)


def camera(seed=1, sheets=2, cards=CARDS, **options):
    return TablePicture(cards, sheets, Random(seed), **options)


def laid(hands, cards=CARDS):
    """{1: "7S down 3D"}: the hands by place, the banker's being 0."""
    return [
        laid_card(
            None if name == "down" else parse_card(name),
            name != "down",
            place,
            nth,
            10 * place + nth,
            cards.size[1],
        )
        for place, hand in hands.items()
        for nth, name in enumerate(hand.split())
    ]


def reader():
    return MatReader(western_faces())


def written(reading):
    """The reading in the form that `laid` takes, without its empty hands."""
    return {
        place: " ".join("down" if spot.face_down else str(spot.card or "?") for spot in hand)
        for place, hand in reading.hands.items()
        if hand
    }
