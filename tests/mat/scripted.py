"""A mat on which a test moves each card by name, in place of a camera and its reader."""

from collections import defaultdict
from dataclasses import dataclass

from dealer.cards import parse_card
from dealer.mat.geometry import Edge, card_middle
from dealer.mat.lane import Spot
from dealer.mat.reader import MatReading
from dealer.mat.watcher import NO_PICTURE


@dataclass
class Lying:
    name: str
    nth: float  # the mark that it lies on
    up: bool
    held: bool = False
    legible: bool = True
    only_peeps_out: bool = False

    @property
    def spot(self):
        card = parse_card(self.name) if self.up and self.legible else None
        middle = complex(0, card_middle(self.nth))
        return Spot(middle, card, face_down=not self.up, only_peeps_out=self.only_peeps_out)


class ScriptedMat:
    """`wait(seconds)` lets time pass. Each move has a hand over the lane for a moment, and then a pause.

    Unless it is given the edges over which the banker and the players reach, it sees no arm cross one.
    """

    def __init__(self, wait=None, pause=0.8, bankers_edge=Edge.NONE, players_edge=Edge.NONE):
        self.wait, self.pause, self.bankers_edge, self.players_edge = wait, pause, bankers_edge, players_edge
        self.lanes, self.touched, self.covered = defaultdict(list), {}, False

    def read(self, wanted):
        if self.covered:
            return NO_PICTURE
        places = set(range(wanted.fields + 1)) - self.touched.keys()
        lanes = {place: sorted(self.lanes[place], key=lambda card: card.nth) for place in places}
        hands = {place: tuple(card.spot for card in cards if not card.held) for place, cards in lanes.items()}
        return MatReading(hands, dict(self.touched))

    def touch(self, place, change, edge=None):
        own = self.players_edge if place else self.bankers_edge
        self.touched[place] = own if edge is None else edge
        self.wait(0.3)
        change(self.lanes[place])
        del self.touched[place]
        self.wait(self.pause)

    def lay(self, cards, up=True, nth=None, **how):
        """As in {1: "7S", 2: "3D"}, in that order."""
        for place, name in cards.items():
            card = Lying(name, len(self.lanes[place]) if nth is None else nth, up, **how)
            self.touch(place, lambda lane, card=card: lane.append(card), self.bankers_edge)

    def change(self, place, which, **how):
        self.touch(place, lambda lane: vars(lane[which]).update(how))

    def take_off(self, place, which=-1):
        self.touch(place, lambda lane: lane.pop(which))

    def turn_up(self, *places):
        for place in places:
            self.touch(place, lambda lane: [vars(card).update(up=True, held=False) for card in lane])

    def pick_up(self, *places):
        for place in places:
            self.touch(place, lambda lane: [vars(card).update(held=True) for card in lane])

    def sweep(self, *places):
        for place in places or list(self.lanes):
            self.touch(place, list.clear)
