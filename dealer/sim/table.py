"""The real drivers, shoe and table on top of a simulated world."""

import random

from dealer.cards import pack_of
from dealer.config.settings import Settings
from dealer.devices.buttons import Buttons
from dealer.devices.machine import open_machine
from dealer.shoe.camera import ReadCard
from dealer.shoe.feed_events import unfinished
from dealer.shoe.shoe import Shoe
from dealer.sim.hands import TAKE_SECONDS, Hands
from dealer.sim.state import Placed, SimCard
from dealer.sim.world import World
from dealer.storage.journal import Journal, Kind
from dealer.table.setup import Wishes
from dealer.table.shoe_dealing import ShoeDealing
from dealer.table.table import Table
from dealer.table.view import TableView


class SimTable:
    def __init__(
        self,
        world: World,
        read: ReadCard,
        journal: Journal,
        kind: Kind,
        wishes: Wishes,
        take_seconds: float = TAKE_SECONDS,
    ) -> None:
        settings = Settings()  # those in the data folder fit a real shoe
        self.world = world
        self.machine = open_machine(settings, world.clock, world.factory, world.capture)
        self.shoe = Shoe(self.machine, read, world.clock, settings)
        bots_rng = random.Random(world.rng.getrandbits(64))
        self.table = Table(world.clock, journal, kind, ShoeDealing(self.shoe), wishes, bots_rng)
        self._buttons = Buttons(settings.pins, world.factory, self.table.keypad().edge)
        self.hands = Hands(world, self.table, take_seconds)
        self._sitting = self.table.desk.sitting
        self.table.watch(self._follow)

    def _follow(self, _: TableView) -> None:
        """A game can also be resumed later, after a question or from the backup."""
        if (sitting := self.table.desk.sitting) is not self._sitting:
            self._sitting = sitting
            if not self.world.state.mat:
                self.lay_out()

    def lay_out(self) -> None:
        """Put the cards of a resumed round back on the mat, and the rest in the shoe."""
        sitting = self.table.desk.sitting
        if not (sitting and sitting.game.deal):
            return
        cards = sitting.game.deal.layout.cards
        feeding = unfinished(reversed(sitting.entries)).feeding
        bottom = [feeding.card] if feeding and feeding.card else []
        rest = [face for face in pack_of(sitting.game.rules.pack) if face not in bottom]
        rest = [face for face in rest if not sitting.game.deal.layout.holds(face)]
        self.world.rng.shuffle(rest)
        self.world.state.mat = [Placed(laid.place, [SimCard(laid.card)]) for laid in cards]
        self.world.load([*(face for face in bottom if face.suit), *rest])

    def close(self) -> None:
        self.machine.close()
        self._buttons.close()
