"""A simulated person at the buttons, who does as the screen says and sees only what a real one could."""

import asyncio
import contextlib

from dealer.devices.buttons import Button
from dealer.rules.needs import NeedRank
from dealer.rules.views import FaceUp
from dealer.sim.hands import Hands, cards_shown, hands_shown
from dealer.sim.world import PRESS_SECONDS, World
from dealer.table.table import Table
from dealer.table.view import Prompt, TableView

REACTION_SECONDS = 0.55
GLANCE_SECONDS = 1.0
GIVES_CAMERA_UP = 0.2


class Person:
    """Remembers nothing: each press comes of a fresh look at the screen, the mat and the slot."""

    def __init__(self, world: World, table: Table, hands: Hands) -> None:
        self._world, self._table, self._hands = world, table, hands
        self._changed = asyncio.Event()
        hands.wary = lambda: self._last_is_wrong() or self._two_in_the_slot()
        table.watch(lambda view: self._changed.set())

    async def attend(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(GLANCE_SECONDS):
                    await self._changed.wait()
            self._changed.clear()
            seen = self._table.view.prompt.id
            await asyncio.sleep(REACTION_SECONDS)
            view = self._table.view
            if any(notice.text.key == "notice.stuck_button" for notice in view.notices):
                await self._free(*self._world.held)
            elif view.prompt.id == seen and (buttons := self._answer(view)):
                await self._press(*buttons)

    async def _free(self, *buttons: Button) -> None:
        for button in buttons:
            self._world.set_button(button, False)
        await asyncio.sleep(PRESS_SECONDS)

    async def _press(self, *buttons: Button) -> None:
        if stuck := self._world.held.intersection(buttons):
            await self._free(*stuck)
        for button in buttons:
            self._world.set_button(button, True)
        await asyncio.sleep(PRESS_SECONDS)
        await self._free(*buttons)
        self._changed.set()

    def _answer(self, view: TableView) -> tuple[Button, ...]:
        prompt = view.prompt
        if prompt.overlay:
            return (self._in_the_menu(view),)
        if prompt.text.key == "trouble.did_it_leave":
            placed = sum(placed.place == prompt.place for placed in self._world.state.mat)
            nth = prompt.text.args["nth"]
            return (Button.YES if isinstance(nth, int) and placed >= nth else Button.NO,)
        if self._last_is_wrong() or self._two_in_the_slot() or self._is_past_saving(view):
            label = prompt.buttons.get(Button.NO)
            reports = label and label.key == "button.two_cards" and not self._is_past_saving(view)
            return (Button.NO,) if reports else (Button.MINUS, Button.PLUS)
        if prompt.kind == "trouble":
            return self._mend(prompt)
        if prompt.kind == "rank":
            return (_towards(prompt, str(self._turned_up(view))),)
        if prompt.kind == "shuffle" or (prompt.kind == "deal" and self._world.state.beam_stuck is not None):
            return self._see_to_the_shoe(prompt)
        return (Button.DEAL,) if Button.DEAL in prompt.buttons else ()

    def _see_to_the_shoe(self, prompt: Prompt) -> tuple[Button, ...]:
        state = self._world.state
        if prompt.kind == "shuffle":
            state.camera_plugged = True
        elif prompt.text.key == "deal.burn" and not state.slot:
            state.beam_stuck = None
        self._world.changed()
        if prompt.text.key == "shuffle.empty" or (prompt.kind == "deal" and state.slot):
            return ()
        return tuple(button for button in (Button.DEAL, Button.YES) if button in prompt.buttons)

    def _mend(self, prompt: Prompt) -> tuple[Button, ...]:
        world, state = self._world, self._world.state
        match prompt.text.key:
            case "trouble.no_camera" if not state.camera_plugged and world.rng.random() < GIVES_CAMERA_UP:
                return (Button.YES,)
            case "trouble.no_camera":
                state.camera_plugged = True
            case "trouble.jam" | "trouble.no_card":
                self._open_the_shoe()
            case "trouble.empty" | "trouble.face_up":
                self._hands.tidy()
                self._hands.shuffle_the_rest()
            case "trouble.take_back":
                self._hands.tidy()
            case "trouble.blocked" | "deal.burn" if not state.slot:
                state.beam_stuck = None
        world.changed()
        return (Button.DEAL,) if Button.DEAL in prompt.buttons else ()

    def _open_the_shoe(self) -> None:
        world, state = self._world, self._world.state
        state.beam_stuck = None
        world.take()
        if not state.hopper:
            return self._hands.shuffle_the_rest()
        state.hopper[0].stuck_at, state.hopper[0].stuck_for = None, 0
        # People pull the card out, push it home, or only loosen it and leave it halfway.
        match world.rng.choice(("out", "home", "halfway")) if state.advance else "home":
            case "out":
                state.aside.append(state.hopper.pop(0))
                state.advance = 0.0
            case "home":
                state.advance = 0.0

    def _in_the_menu(self, view: TableView) -> Button:
        prompt, misfed = view.prompt, self._last_is_wrong() or self._two_in_the_slot()
        values = [choice.value for choice in prompt.choices]
        match prompt.text.key:
            case "two.which" if misfed:
                wanted = str(cards_shown(view) - self._last_is_wrong())
                return _towards(prompt, wanted) if wanted in values else Button.NO
            case "menu" if misfed or self._is_past_saving(view):
                saved = "menu.two_cards" in values and not self._is_past_saving(view)
                return _towards(prompt, "menu.two_cards" if saved else "menu.void")
            case "menu.void":
                return next(iter(prompt.buttons))
        return Button.NO

    def _last_is_wrong(self) -> bool:
        """Whether the mat has two cards, or none, for one on the screen."""
        view, mat = self._table.view, self._world.state.mat
        in_play = view.round.need if view.round else view.bank_draw and not view.banker
        shown = range(cards_shown(view) if in_play else 0)
        return any(index >= len(mat) or len(mat[index].cards) > 1 for index in shown)

    def _two_in_the_slot(self) -> bool:
        slot, prompt = self._world.state.slot, self._table.view.prompt
        dealing = prompt.place is not None and prompt.kind == "deal"
        asked = (
            prompt.overlay
            and prompt.text.key == "two.which"
            and any(c.label.key == "two.slot" for c in prompt.choices)
        )
        return len(slot) > 1 and slot[0].fault == "double_seen" and (dealing or asked)

    def _is_past_saving(self, view: TableView) -> bool:
        """A card has been turned up that has no rank in this game, as can happen without the camera."""
        rank = self._turned_up(view)
        return rank is not None and not view.rules.has_rank(rank)

    def _turned_up(self, view: TableView) -> int | None:
        """The rank of the face-up card that the screen has no rank for; 0 is a joker."""
        cards = (card for hand in hands_shown(view).values() for card in hand)
        unread = [card.index for card in cards if isinstance(card, FaceUp) and card.card is None]
        if view.round and isinstance(view.round.need, NeedRank):
            unread = [view.round.need.index]
        mat = self._world.state.mat
        if not unread or unread[0] >= len(mat):
            return None
        face = mat[unread[0]].cards[0].face
        return face.rank if face else 0


def _towards(prompt: Prompt, value: str) -> Button:
    wanted = [choice.value for choice in prompt.choices].index(value)
    if prompt.cursor == wanted:
        return Button.DEAL
    return (
        Button.PLUS
        if (wanted - (prompt.cursor or 0)) % len(prompt.choices) <= len(prompt.choices) / 2
        else Button.MINUS
    )
