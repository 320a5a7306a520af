"""Simulated hands, which move the cards as the screen says and press no button."""

import asyncio
from collections.abc import Callable

from dealer.cards import pack_of
from dealer.rules.views import FaceDown, FaceUp
from dealer.sim.state import SimCard
from dealer.sim.world import World
from dealer.table.table import Table
from dealer.table.view import TableView

TAKE_SECONDS = 0.8
_PLACES = ("deal.field_up", "deal.field_down", "deal.banker_up", "deal.banker_down", "deal.person")


def hands_shown(view: TableView) -> dict[int | str, tuple[FaceUp | FaceDown, ...]]:
    """By place, whether a round or the draw for the bank is on the screen."""
    if view.round:
        return {hand.place: hand.cards for hand in view.round.hands}
    return dict((view.bank_draw or {}).items())


def cards_shown(view: TableView) -> int:
    return sum(map(len, hands_shown(view).values()))


class Hands:
    def __init__(self, world: World, table: Table, take_seconds: float = TAKE_SECONDS) -> None:
        self._world, self._table, self._take_seconds = world, table, take_seconds
        self.spoil: Callable[[list[SimCard]], list[SimCard]] = lambda pack: pack
        self.wary: Callable[[], bool] = lambda: False  # something is wrong, so leave the slot alone
        self._reaching: asyncio.TimerHandle | None = None
        table.watch(self._follow)
        world.watchers.append(self._reach)

    def shuffle_the_rest(self) -> None:
        """Every card that is not on the mat goes back in the shoe, the right way up."""
        world = self._world
        world.empty()
        pack = [SimCard(face) for face in pack_of(self._table.view.rules.pack)]
        for face in (card.face for placed in world.state.mat for card in placed.cards):
            if SimCard(face) in pack:
                pack.remove(SimCard(face))
        world.rng.shuffle(pack)
        world.state.aside = []
        world.load(self.spoil(pack))

    def tidy(self) -> None:
        """Set aside what lies on the mat but not on the screen."""
        state, shown = self._world.state, cards_shown(self._table.view)
        if surplus := state.mat[shown:]:
            del state.mat[shown:]
            state.aside += [card for placed in surplus for card in placed.cards]
            self._world.changed()

    def _follow(self, view: TableView) -> None:
        state = self._world.state
        match view.prompt.text.key:
            case "shuffle.empty" if state.hopper or state.slot or state.mat:
                self._gather()
            case "shuffle.load" | "shuffle.still_empty" | "check.load" if (
                state.mat or state.aside or not state.hopper
            ):
                self._gather()
                self.shuffle_the_rest()
            case "trouble.empty" if not state.hopper:
                self.tidy()
                self.shuffle_the_rest()
        self._reach()

    def _gather(self) -> None:
        state = self._world.state
        state.aside += [card for placed in state.mat for card in placed.cards]
        state.mat = []
        self._world.empty(weight_too=True)

    def _reach(self) -> None:
        if self._world.state.slot and not self._reaching:
            self._reaching = self._world.clock.loop.call_later(self._take_seconds, self._take)

    def _take(self) -> None:
        self._reaching = None
        world, prompt = self._world, self._table.view.prompt
        key = prompt.text.key
        if not world.state.slot or self.wary():
            return
        if key in ("deal.burn", "check.take", "trouble.blocked"):
            world.take()
        elif key in _PLACES and world.beam_broken:
            self.tidy()
            if world.state.slot[0].fault == "pushed_back":
                world.state.slot[0].fault = None
                world.push_back(world.rng.choice((0.0, world.rng.uniform(0, 65))))
            else:
                world.take(prompt.place, face_up=not key.endswith("_down"))
