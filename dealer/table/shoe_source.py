"""Dealing from the shoe: puts the shoe's steps into words."""

import asyncio
from typing import Any

from dealer.cards import Card
from dealer.devices.buttons import Button
from dealer.rules.events import Retracted
from dealer.rules.needs import NeedCard, NeedRank
from dealer.shoe.feed_events import FeedEvent, on_its_way
from dealer.shoe.host import Step
from dealer.shoe.pack_check import PackReport
from dealer.shoe.shoe import Shoe
from dealer.table.dealing import (
    ShowReport,
    first_turn_up,
    keyed_in,
    layout_of,
    rank_question,
    shuffler,
    turn_up,
    who_banks,
)
from dealer.table.desk import Desk
from dealer.table.phrases import place_name, where_it_goes
from dealer.table.prompts import Layer
from dealer.table.questions import Press, Question
from dealer.table.view import Kind
from dealer.text import Text, say

_YES_OR_NO = {Button.YES: "yes", Button.NO: "no"}
_RETRY_SECONDS = 1.0


class Replaced(Exception):
    """The card that was being dealt is no longer the one that the round needs."""


class ShoeDealing:
    misfeeds = True

    def __init__(self, shoe: Shoe) -> None:
        self.shoe = shoe

    def resume(self, desk: Desk) -> None:
        assert desk.sitting
        self.shoe.resume(on_its_way(reversed(desk.sitting.entries)) if desk.game.need else None)

    async def gathered(self) -> None:
        while self.shoe.camera.disabled or not await self.shoe.loading.watch_for_emptying():
            await asyncio.sleep(_RETRY_SECONDS)

    async def shuffle(self, desk: Desk) -> None:
        await self.shoe.load(_Loading(desk))

    async def deal(self, desk: Desk, need: NeedCard) -> Card | None:
        host = _Feeding(desk, need)
        return await self.shoe.deal(host, host)

    async def spoil(self, desk: Desk) -> None:
        await self.shoe.spoil(_Loading(desk))

    async def read(self, desk: Desk, need: NeedRank) -> Card:
        question = rank_question(desk.rules, "rank", turn_up(desk, need), say("rank.key"), need.place)
        question.two_cards = desk.can_retract
        return await keyed_in(desk.prompts.game, question)

    async def check(self, layer: Layer, report: PackReport, show: ShowReport) -> PackReport:
        async for card in self.shoe.run_through(_Troubles(layer)):
            show(report := report.plus(card))
        return report


class _Troubles:
    """A host for the steps that need no game."""

    _noted: tuple[Step, ...] = ()

    def __init__(self, layer: Layer) -> None:
        self._layer = layer

    def tell(self, step: Step) -> None:
        self._layer.tell(self._question(step, ""))

    async def ask(self, step: Step, cause: str = "") -> bool:
        question = self._question(step, cause)
        return await self._layer.ask(question) in (
            Button.DEAL,
            None if step is Step.NO_CAMERA else Button.YES,
        )

    async def note(self, note: FeedEvent) -> None:
        """Outside a round no card matters."""

    async def doubt_last_card(self) -> None:
        """Outside a round no card has been dealt."""

    def _question(self, step: Step, cause: str) -> Question[Any]:
        match step:
            case Step.CHECK_LOAD:
                return Press(kind="check", text=say("check.load"))
            case Step.CHECK_TAKE:
                return Question(kind="check", text=say("check.take"))
            case Step.NO_CAMERA:
                labels = {Button.DEAL: "retry", Button.YES: "no_camera"}
                note = say("trouble.cause", cause=cause)
                return Press(kind="trouble", text=say("trouble.no_camera"), note=note, labels=labels)
        key = f"trouble.{step.name.lower()}"
        return Press(kind="trouble", text=say(key), note=say(f"{key}.note") if step in self._noted else None)


class _Loading(_Troubles):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.prompts.game)
        self._desk = desk

    async def note(self, note: FeedEvent) -> None:
        await self._desk.record(note)

    def _question(self, step: Step, cause: str) -> Question[Any]:
        labels = {
            Step.EMPTY_IT: {Button.DEAL: "go_on"},
            Step.NOT_EMPTIED: _YES_OR_NO,
            Step.LOAD: {Button.DEAL: "deal"},
            Step.STILL_EMPTY: {Button.DEAL: "deal"},
        }.get(step)
        if not labels:
            return super()._question(step, cause)
        name = shuffler(self._desk)
        text = say("shuffle.empty" if step is Step.EMPTY_IT else f"shuffle.{step.name.lower()}", name=name)
        return Press(kind="shuffle", text=text, note=who_banks(self._desk), who=name, labels=labels)


class _Feeding(_Loading):
    """The shoe's host, and its check on the pack, for one card."""

    _noted = (Step.TWICE, Step.JAM)

    def __init__(self, desk: Desk, need: NeedCard) -> None:
        super().__init__(desk)
        self._need = need

    def lacks(self, card: Card) -> bool:
        return not self._desk.rules.has_rank(card.rank)

    def has_dealt(self, card: Card) -> bool:
        return layout_of(self._desk).holds(card)

    async def doubt_last_card(self) -> None:
        if not self._desk.can_retract:
            return
        place = layout_of(self._desk).cards[-1].place
        if await self._layer.ask(self._is_it_there(place, already=0)) is Button.NO:
            await retract(self._desk)
            raise Replaced

    def _is_it_there(self, place: int | str, already: int) -> Press:
        nth = len(layout_of(self._desk).hands.get(place, ())) + already
        text = say("trouble.did_it_leave", nth=nth, place=place_name(place))
        return Press(kind="trouble", text=text, place=place, labels=_YES_OR_NO)

    def _question(self, step: Step, cause: str) -> Question[Any]:
        need = self._need
        match step:
            case Step.COMING:
                return self._where(say("deal.coming"), self._desk.can_retract)
            case Step.TAKE:
                return self._where(say("deal.take"), True)
            case Step.TAKEN_ALREADY:
                text, note, labels = where_it_goes(need), say("deal.taken_already"), {Button.DEAL: "taken"}
                return Press(
                    kind="deal", text=text, note=note, place=need.place, labels=labels, two_cards=True
                )
            case Step.BURN | Step.SET_ASIDE:
                kind: Kind = "deal" if step is Step.BURN else "trouble"
                note = say("deal.burn.first" if step is Step.BURN else "deal.burn.doubt")
                return Question(kind=kind, text=say("deal.burn"), note=note, two_cards=self._desk.can_retract)
            case Step.DID_IT_LEAVE:
                return self._is_it_there(need.place, already=1)
        question = super()._question(step, cause)
        question.two_cards = self._desk.can_retract
        return question

    def _where(self, note: Text, two_cards: bool) -> Question[None]:
        need = self._need
        note = first_turn_up(self._desk, need) or note
        return Question(
            kind="deal", text=where_it_goes(need), note=note, place=need.place, two_cards=two_cards
        )


async def retract(desk: Desk) -> None:
    place = layout_of(desk).cards[-1].place
    await desk.record(Retracted())
    desk.prompts.announce(say("notice.retracted", place=place_name(place)))
