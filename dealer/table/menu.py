"""The table menu: putting things right, and people coming and going."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Literal, Protocol

from dealer.cards import Card
from dealer.rules.events import BetUndone, Corrected, Ended, Joined, Left, ToppedUp, Voided
from dealer.rules.layout import Laid
from dealer.rules.ruleset import FEWEST_SEATS, MOST_SEATS
from dealer.shoe.pack_check import PackReport
from dealer.table.dealing import Dealing, layout_of, rank_question
from dealer.table.desk import Desk
from dealer.table.phrases import pack_name, pack_verdict, place_name, rank_name
from dealer.table.questions import FOLLOW_UP_GUARD_SECONDS, Pick, Press, Refused, Sure
from dealer.table.setup import Setup, show_help, typed_name
from dealer.table.shoe_dealing import ShoeDealing, retract
from dealer.table.view import Choice
from dealer.text import Text, say

Parting = Literal["quit", "shut_down"]


class Play(Protocol):
    """What the menu can do to the game's own flow, which waits while the menu is open."""

    def interrupt(self) -> None: ...

    def show_result_again(self) -> None: ...

    def show_pack(self, report: PackReport | None) -> None: ...

    def part(self, how: Parting) -> None: ...


class Menu:
    def __init__(self, desk: Desk, dealing: Dealing, setup: Setup, play: Play, parting: Parting) -> None:
        self._desk, self._dealing, self._setup, self._play, self._parting = (
            desk,
            dealing,
            setup,
            play,
            parting,
        )
        self._shoe = dealing if isinstance(dealing, ShoeDealing) else None
        self._layer = desk.prompts.menu

    async def open(self) -> None:
        choices = [Choice("back", say("menu.back")), *(Choice(key, say(key)) for key in self._entries())]
        key = await self._pick(say("menu"), choices)
        # A card may have been taken while the menu was open.
        if entry := self._entries().get(key or ""):
            await entry()
        elif key not in (None, "back"):
            self._desk.prompts.announce(say("notice.too_late"))

    def _entries(self) -> dict[str, Callable[[], Awaitable[None]]]:
        desk = self._desk
        game = desk.game if desk.sitting else None
        open_game = game if game and game.ending != "agreement" else None
        between = open_game if open_game and not open_game.need else None
        # New points or a newcomer can revive a game in which one person holds all; any other end is final.
        seats = len(between.seats) if between and between.ending in (None, "one_holds_all") else 0
        offers = [
            ("menu.two_cards", self.two_cards, desk.can_retract or self._card_in_slot()),
            ("menu.undo", self._undo, desk.round and desk.round.can_undo_bets and desk.round.need),
            ("menu.correct", self._correct, open_game and self._face_up()),
            ("menu.join", self._join, 0 < seats < MOST_SEATS),
            ("menu.leave", self._leave, seats > FEWEST_SEATS),
            ("menu.top_up", self._top_up, seats),
            ("menu.check", self._check, not (game and game.need)),
            ("menu.no_camera", self._give_camera_up, open_game and self._camera_is_suspect()),
            ("setup.help", lambda: show_help(self._layer), True),
            ("setup.language", self._setup.switch_language, True),
            ("menu.void", self._void, open_game and open_game.deal),
            ("menu.end", self._end, between and not between.ending),
            (f"menu.{self._parting}", self._part, True),
        ]
        return {key: action for key, action, possible in offers if possible}

    async def two_cards(self) -> None:
        """Either card may be taken while this is asked, so the answer is a place in the deal."""
        desk = self._desk
        cards = layout_of(desk).cards if desk.sitting and desk.game.deal else []
        choices = [Choice(str(len(cards)), say("two.slot"))] if self._card_in_slot() else []
        if desk.can_retract:
            choices.insert(0, Choice(str(len(cards) - 1), say("two.last", place=place_name(cards[-1].place))))
        if not choices or not (index := await self._pick(say("two.which"), choices, final=True)):
            return
        self._play.interrupt()
        if self._shoe and len(layout_of(desk).cards) == int(index):
            await self._shoe.spoil(desk)
        while len(layout_of(desk).cards) > int(index) and desk.can_retract:
            await retract(desk)

    def _card_in_slot(self) -> bool:
        return bool(self._desk.sitting and self._desk.game.need and self._shoe and self._shoe.shoe.offering)

    async def _undo(self) -> None:
        assert self._desk.round
        bets = list(self._desk.round.betting.bets)
        choices = [
            Choice(str(index), say("menu.bet", name=bet.by, points=bet.points, field=bet.field))
            for index, bet in enumerate(bets)
        ]
        if not (index := await self._pick(say("menu.which_bet"), choices[::-1], final=True)):
            return
        if not self._desk.round.can_undo_bets:
            self._desk.prompts.announce(say("notice.too_late"))
            return
        self._play.interrupt()
        await self._desk.record(BetUndone(int(index)))
        for bet in bets[int(index) : int(index) + len(bets) - len(self._desk.round.betting.bets)]:
            self._desk.prompts.announce(say("notice.undone", name=bet.by, points=bet.points, field=bet.field))

    def _face_up(self) -> list[tuple[int, Laid, Card]]:
        deal = self._desk.game.deal
        hands = deal.layout.hands.values() if deal else ()
        return [
            (nth, laid, laid.card)
            for hand in hands
            for nth, laid in enumerate(hand, 1)
            if laid.up and laid.card
        ]

    async def _correct(self) -> None:
        desk = self._desk
        cards = {str(laid.index): (nth, laid, card) for nth, laid, card in self._face_up()}
        choices = [
            Choice(index, say("menu.card", nth=nth, place=place_name(laid.place), rank=rank_name(card.rank)))
            for index, (nth, laid, card) in cards.items()
        ]
        if not (index := await self._pick(say("menu.which_card"), choices)):
            return
        _, laid, card = cards[index]
        was = rank_name(card.rank)
        question = rank_question(desk.rules, "menu", say("menu.which_rank", rank=was), None, laid.place)
        rank = int(
            await self._layer.ask(replace(question, cursor=card.rank - 1, back=True, final=True)) or card.rank
        )
        if rank == card.rank:
            return
        self._play.interrupt()
        await desk.record(Corrected(laid.index, Card(rank)))
        desk.prompts.announce(
            say("notice.corrected", place=place_name(laid.place), rank=rank_name(rank), was=was)
        )
        if desk.round and desk.round.settlement:
            desk.prompts.announce(say("notice.settled_again"))
        self._play.show_result_again()

    async def _join(self) -> None:
        game = self._desk.game

        def from_typed(text: str) -> str:
            if (name := typed_name(text)) in game.seats:
                raise Refused(say("refused.name_taken", name=name))
            return name

        names = [
            name for name in dict.fromkeys([*game.given, *self._setup.people()]) if name not in game.seats
        ]
        question = replace(
            self._question(say("menu.who_joins"), _named(names)), typing="name", from_typed=from_typed
        )
        if name := await self._layer.ask(question):
            await self._change(Joined(name), say("notice.joined", name=name))
            assert self._desk.sitting
            await self._setup.remember_people(self._desk.sitting.lineup)

    async def _leave(self) -> None:
        if name := await self._pick(say("menu.who_leaves"), _named(self._desk.game.seats), final=True):
            await self._change(Left(name), say("notice.left", name=name))

    async def _top_up(self) -> None:
        game, points = self._desk.game, self._desk.rules.points
        poorest_first = sorted(game.seats, key=game.points.__getitem__)
        if name := await self._pick(
            say("menu.who_tops_up", points=points), _named(poorest_first), final=True
        ):
            await self._change(ToppedUp(name), say("notice.topped_up", name=name, points=points))

    async def _check(self) -> None:
        self._play.interrupt()
        report = PackReport(self._desk.rules.pack)
        self._play.show_pack(report)
        try:
            report = await self._dealing.check(self._layer, report, self._play.show_pack)
            self._play.show_pack(replace(report, finished=True))
            await self._layer.ask(Press(kind="check", text=pack_verdict(report, pack_name(self._desk.rules))))
        finally:
            self._play.show_pack(None)

    def _camera_is_suspect(self) -> bool:
        """A dead lamp or a dirty window shows only as one trouble after another."""
        asked = self._desk.prompts.game.asked
        troubled = asked and (
            asked.question.kind == "trouble" or asked.question.text.key == "shuffle.still_empty"
        )
        return bool(troubled and self._shoe and not self._shoe.shoe.camera.disabled)

    async def _give_camera_up(self) -> None:
        assert self._shoe
        self._play.interrupt()
        self._shoe.shoe.camera.disabled = True
        self._desk.prompts.announce(say("notice.no_camera"))

    async def _void(self) -> None:
        if await self._sure("menu.void"):
            await self._change(Voided(), say("notice.voided"))

    async def _end(self) -> None:
        if await self._sure("menu.end"):
            await self._change(Ended(), say("ending.agreement"))

    async def _part(self) -> None:
        if await self._sure(f"menu.{self._parting}"):
            self._play.part(self._parting)

    async def _change(self, event: Joined | Left | ToppedUp | Voided | Ended, notice: Text) -> None:
        self._play.interrupt()
        await self._desk.record(event)
        self._desk.prompts.announce(notice)

    async def _sure(self, key: str) -> bool:
        return await self._layer.ask(Sure(kind="menu", text=say(key)))

    async def _pick(self, text: Text, choices: Sequence[Choice], final: bool = False) -> str | None:
        return await self._layer.ask(replace(self._question(text, choices), final=final))

    def _question(self, text: Text, choices: Sequence[Choice]) -> Pick:
        return Pick(kind="menu", text=text, choices=choices, back=True, guard=FOLLOW_UP_GUARD_SECONDS)


def _named(names: Sequence[str]) -> list[Choice]:
    return [Choice(name, say("name", name=name)) for name in names]
