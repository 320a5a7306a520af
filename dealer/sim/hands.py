"""Simulated hands, which move the cards as the screen says and press no button."""

import asyncio
from collections.abc import Callable, Iterable

from dealer.cards import pack_of
from dealer.devices.buttons import Button
from dealer.rules.hands import BANKER, Place
from dealer.rules.needs import NeedCard, NeedChallenge, NeedDecision
from dealer.rules.views import FaceUp, RoundView
from dealer.sim.state import SimCard
from dealer.sim.world import World
from dealer.table.dialogs.prompts import Prompt
from dealer.table.dialogs.topics import PlayTopic, Stage
from dealer.table.sources.shoe_source import IsItThere, ShoeTopic
from dealer.table.table import Table
from dealer.table.views.view import TableView

TAKE_SECONDS = 0.8
_GOES_ASIDE = (ShoeTopic.BURN, ShoeTopic.SET_ASIDE, ShoeTopic.CHECK_TAKE, ShoeTopic.BLOCKED)
_PACK_IS_WANTED = (ShoeTopic.LOAD, ShoeTopic.STILL_EMPTY, ShoeTopic.CHECK_LOAD)


def goes_face_up(view: TableView) -> bool:
    """Whether the next card does, as the screen says."""
    return not (view.round and isinstance(view.round.need, NeedCard) and not view.round.need.up)


def _to_turn_up(round_: RoundView) -> dict[Place, int]:
    """How many cards of each hand the banker's turn has called for. A camera waits to see them."""
    need, rules, fields = round_.need, round_.rules, round_.hands[1:]
    is_the_bankers = isinstance(need, NeedCard | NeedDecision) and need.place == BANKER
    if not (isinstance(need, NeedChallenge) or (is_the_bankers and any(f.drew is not None for f in fields))):
        return {}
    shown = (field for field in fields if field.challenged or (rules.show_empty_fields and not field.bets))
    return {BANKER: 1 + rules.challenge, **{field.place: len(field.cards) for field in shown}}


class Hands:
    """The hands of a table at which nobody can touch the cards, such as that of `dealer play --sim`."""

    def __init__(self, world: World, table: Table, take_seconds: float = TAKE_SECONDS) -> None:
        self._world, self._table, self._take_seconds = world, table, take_seconds
        self.spoil: Callable[[list[SimCard]], list[SimCard]] = lambda pack: pack
        self._reaching: asyncio.TimerHandle | None = None
        self.has_taken = False  # a card, since the last stroke began
        self._was_feeding = False
        table.watch(self._follow)
        world.watchers.append(self._reach)

    def close(self) -> None:
        """Takes no more cards, since the table has been switched off."""
        if self._reach in self._world.watchers:
            self._world.watchers.remove(self._reach)
        if self._reaching:
            self._reaching.cancel()

    def wary(self) -> bool:
        """Whether something is wrong, so that the slot is left alone."""
        return False

    def lay(self, place: Place | None, face_up: bool) -> None:
        """Takes what is in the slot to a place on the mat, or with None aside."""
        if place is not None:
            self.tidy()
        self._world.take(place, face_up)

    def shuffle_the_rest(self) -> None:
        """Every card that is not on the mat or the floor goes back in the shoe, the right way up."""
        world, state = self._world, self._world.state
        world.empty()
        out = [card.face for card in state.floor + state.cards_on_mat()]
        pack = [SimCard(face) for face in pack_of(self._table.view.rules.pack) if face not in out]
        world.rng.shuffle(pack)
        state.aside = []
        world.load(self.spoil(pack))

    def tidy(self) -> None:
        """Set aside the cards laid last, as long as their hands have more than the screen shows."""
        state, shown = self._world.state, self._table.view.hands
        while state.mat and len(state.laid_at(place := state.mat[-1].place)) > len(shown.get(place, ())):
            state.aside += state.mat.pop().cards
            self._world.changed()

    def turn_up(self, cards: Iterable[SimCard]) -> None:
        if face_down := [card for card in cards if not card.face_up]:
            for card in face_down:
                card.face_up = True
            self._world.changed()

    def turn_as_shown(self, view: TableView) -> None:
        """Turns up each card that the screen shows face up or asks for, and all of them at the showdown."""
        state = self._world.state
        if view.prompt.stage in (Stage.SHOWDOWN, Stage.RESULT):
            self.turn_up(state.cards_on_mat())
        asked_for = _to_turn_up(view.round) if view.round else {}
        for place, shown in view.hands.items():
            for nth, (placed, card) in enumerate(zip(state.laid_at(place), shown, strict=False)):
                self.turn_up(
                    placed.cards if isinstance(card, FaceUp) or nth < asked_for.get(place, 0) else ()
                )

    def gather(self) -> None:
        """Clear the mat and the floor, and lift everything out of the shoe, its weight too."""
        state = self._world.state
        state.aside += state.floor + state.cards_on_mat()
        state.mat, state.floor = [], []
        self._world.empty(weight_too=True)

    def see_to(self, prompt: Prompt) -> Button | None:
        """Do what one of the shoe's prompts asks for. Gives the button to press then, if any."""
        state = self._world.state
        if isinstance(prompt, IsItThere):
            return Button.YES if len(state.laid_at(prompt.place or 0)) >= prompt.nth else Button.NO
        match prompt.topic:
            case ShoeTopic.EMPTY_IT | ShoeTopic.LOAD | ShoeTopic.STILL_EMPTY | ShoeTopic.NO_CAMERA:
                state.camera_plugged = True
            case ShoeTopic.JAM | ShoeTopic.NO_CARD:
                self._open_the_shoe()
            case ShoeTopic.EMPTY | ShoeTopic.FACE_UP:
                self.tidy()
                self.shuffle_the_rest()
            case ShoeTopic.TAKE_BACK | ShoeTopic.CLEAR_MAT:
                self.tidy()
            case ShoeTopic.BLOCKED | ShoeTopic.BURN | ShoeTopic.SET_ASIDE if not state.slot:
                state.beam_stuck = None
        self._world.changed()
        if prompt.topic is ShoeTopic.EMPTY_IT:  # the camera sees that for itself
            return None
        return next((button for button in (Button.DEAL, Button.YES) if button in prompt.buttons()), None)

    def _open_the_shoe(self) -> None:
        world, state = self._world, self._world.state
        state.beam_stuck = None
        world.take()
        if not state.hopper:
            return self.shuffle_the_rest()
        state.hopper[0].stuck_at, state.hopper[0].stuck_for = None, 0
        # People pull the card out, push it home, or only loosen it and leave it halfway.
        match world.rng.choice(("out", "home", "halfway")) if state.advance else "home":
            case "out":
                state.aside.append(state.hopper.pop(0))
                state.advance = 0.0
            case "home":
                state.advance = 0.0

    def _follow(self, view: TableView) -> None:
        state, topic = self._world.state, view.prompt.topic
        if topic is ShoeTopic.EMPTY_IT and (state.hopper or state.slot or state.mat):
            self.gather()
        elif topic in _PACK_IS_WANTED and (state.mat or state.aside or not state.hopper):
            self.gather()
            self.shuffle_the_rest()
        elif topic is ShoeTopic.EMPTY and not state.hopper:
            self.tidy()
            self.shuffle_the_rest()
        self.turn_as_shown(view)
        self._reach()

    def _reach(self) -> None:
        is_feeding = self._world.speed > 0
        if is_feeding and not self._was_feeding:
            self.has_taken = False
        self._was_feeding = is_feeding
        if self._world.state.slot and not self._reaching:
            self._reaching = self._world.clock.loop.call_later(self._take_seconds, self._take)

    def _take(self) -> None:
        self._reaching = None
        world, view = self._world, self._table.view
        if not world.state.slot or self.wary():
            return
        self.has_taken = True
        if view.prompt.topic in _GOES_ASIDE:
            self.lay(None, False)
        elif view.prompt.topic is PlayTopic.PLACE_CARD and world.beam_broken and not world.fumbles():
            self.lay(view.prompt.place, goes_face_up(view))
