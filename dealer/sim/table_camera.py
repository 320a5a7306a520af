"""The simulated camera over the mat."""

import cmath
import math
from collections.abc import Callable
from random import Random

from dealer.devices.camera import CameraPicture
from dealer.mat.geometry import CARD_HEIGHT, Edge, card_middle
from dealer.mat.lane import FaceFinder
from dealer.mat.watcher import CameraSensor, MatSensor
from dealer.sim.state import SimCard
from dealer.sim.table_picture import TablePicture, Thing, held_card
from dealer.sim.tabletop import Reach, Tabletop
from dealer.sim.whole_cards import DrawnCards

MakeSensor = Callable[[Tabletop], MatSensor]

ARM_RESTS = 0.4  # the share of arms that keep still once they have come
ARM_SPEED = 60  # mm a second, at which the others drift


class SimTableCamera:
    """1080p frames of the printed mat, from a new position in each round. A still scene repeats its noise."""

    def __init__(self, tabletop: Tabletop, cards: DrawnCards) -> None:
        self._tabletop, self._cards, self._frames = tabletop, cards, 0
        self._picture: tuple[tuple[int, int], TablePicture] | None = None

    def latest(self) -> CameraPicture | None:
        tabletop = self._tabletop
        if not tabletop.plugged:
            return None
        position = tabletop.sheets, tabletop.position
        if not self._picture or self._picture[0] != position:
            self._picture = position, TablePicture(self._cards, position[0], Random(position[1]))
        frame = self._picture[1].frame(self._things())
        self._frames += 1
        return CameraPicture(self._frames, 0.0, None, frame // 32 if tabletop.covered else frame)

    def _things(self) -> list[Thing]:
        tabletop, height, things = self._tabletop, self._cards.size[1], []
        for lane in (lanes := tabletop.lanes()):
            cards = tabletop.cards(lane)
            for card, pose in cards:
                middle = complex(pose.side, card_middle(pose.mark, height))
                things.append(_card(card, card.face_up, lane, middle, pose.turn))
            things += self._counters(lane) if cards and lane in tabletop.backed else []
        return things + [
            thing for reach in tabletop.reaches() if reach.lane in lanes for thing in self._arm(reach)
        ]

    def _counters(self, lane: int) -> list[Thing]:
        rng, counters = Random(self._tabletop.position + lane), []
        for _ in range(rng.randint(1, 3)):
            on_the_card = rng.random() < 0.25 and self._cards.size[1] == CARD_HEIGHT  # or it would hide it
            x, y = (rng.uniform(-10, 14), rng.uniform(38, 50)) if on_the_card else (rng.uniform(-40, 40), 14)
            counters.append(Thing("counter", lane, complex(x, y), rng.uniform(0, 6), pick=rng.randrange(4)))
        return counters

    def _arm(self, reach: Reach) -> list[Thing]:
        """The arm, and before it the card in its fingers."""
        rng, height = Random(reach.luck), self._cards.size[1]
        turn = rng.uniform(-0.5, 0.5) + (0 if reach.edge is Edge.NEAR else math.pi)
        towards_the_elbow = 1j * cmath.rect(1, turn)
        drift = 0 if rng.random() < ARM_RESTS else min(25, ARM_SPEED * (self._tabletop.now() - reach.since))
        middle = complex(rng.uniform(-12, 12), card_middle(rng.uniform(0.5, 1.8), height))
        middle += towards_the_elbow * drift
        person = self._tabletop.position + (0 if reach.is_the_bankers else reach.lane)
        if not reach.card:
            return [Thing("hand", reach.lane, middle, turn, pick=person)]
        card = _card(reach.card, reach.shows_face, reach.lane, middle, turn)
        return held_card(card, turn, person, height, tilt=rng.uniform(0.2, 0.8))


def _card(card: SimCard, face_up: bool, lane: int, middle: complex, turn: float) -> Thing:
    if face_up:
        return Thing("face", lane, middle, turn, card.face, card.picture)
    return Thing("back", lane, middle, turn)


def through_pixels(cards: DrawnCards, faces: Callable[[str | None], FaceFinder]) -> MakeSensor:
    """The real reader behind a simulated camera. `faces` is given the name of the learnt pack in use."""
    return lambda tabletop: CameraSensor(SimTableCamera(tabletop, cards).latest, faces)
