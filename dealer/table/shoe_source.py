"""Dealing from the shoe: puts the shoe's steps into words."""

import asyncio

from dealer.cards import Card
from dealer.clock import first
from dealer.devices.buttons import Button
from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import Retracted
from dealer.rules.needs import NeedCard, NeedRank
from dealer.shoe.feed_events import unfinished
from dealer.shoe.outcomes import Ask, DoubtLastCard, Instruction, Request, Store, Taken, Tell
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
from dealer.text import say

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
        self.shoe.resume(unfinished(reversed(desk.sitting.entries) if desk.game.need else ()))

    async def gathered(self) -> None:
        while self.shoe.camera.disabled or not await self.shoe.wait_until_emptied():
            await asyncio.sleep(_RETRY_SECONDS)

    async def shuffle(self, desk: Desk) -> None:
        outcome = self.shoe.load()
        while isinstance(outcome, Ask):
            labels = {Request.EMPTY_IT: {Button.DEAL: "go_on"}, Request.NOT_EMPTIED: _YES_OR_NO}
            name, request = shuffler(desk), outcome.request
            key = "shuffle.empty" if request is Request.EMPTY_IT else f"shuffle.{request.name.lower()}"
            question = Press(
                kind="shuffle",
                text=say(key, name=name),
                note=who_banks(desk),
                who=name,
                labels=labels.get(request, {Button.DEAL: "deal"}),
            )
            outcome = await self.shoe.advance(await self._ask(desk.prompts.game, question, request))

    async def deal(self, desk: Desk, need: NeedCard) -> Card | None:
        deal, layer, told = _Deal(desk, need), desk.prompts.game, None
        outcome = self.shoe.deal(deal)
        while not isinstance(outcome, Taken):
            answer = True
            match outcome:
                case Store(event):
                    await desk.record(event)
                case Tell(instruction) if outcome != told:
                    layer.tell(deal.instruction(instruction))
                case Ask(request):
                    question = deal.question(request) or self._trouble(request, desk.can_retract)
                    answer = await self._ask(layer, question, request)
                case DoubtLastCard() if desk.can_retract:
                    place = layout_of(desk).cards[-1].place
                    if await layer.ask(deal.is_it_there(place, already=0)) is Button.NO:
                        await retract(desk)
                        await self.shoe.advance(False)
                        raise Replaced
            told = told if isinstance(outcome, Store) else outcome
            outcome = await self.shoe.advance(answer)
        return outcome.card

    async def spoil(self, desk: Desk) -> None:
        await desk.record(self.shoe.discard_next().event)

    async def read(self, desk: Desk, need: NeedRank) -> Card:
        question = rank_question(desk.rules, "rank", turn_up(desk, need), say("rank.key"), need.place)
        question.two_cards = desk.can_retract
        return await keyed_in(desk.prompts.game, question)

    async def check(self, layer: Layer, report: PackReport, show: ShowReport) -> PackReport:
        self.shoe.camera.disabled = False
        await layer.ask(Press(kind="check", text=say("check.load")))
        async for outcome in self.shoe.run_through():
            match outcome:
                case Tell():
                    layer.tell(Question(kind="check", text=say("check.take")))
                case Ask(request):
                    self.shoe.camera.disabled = not await self._ask(layer, self._trouble(request), request)
                case Taken(card):
                    show(report := report.plus(card))
        return report

    async def _ask(self, layer: Layer, question: Press, request: Request) -> bool:
        answer = await first(layer.ask(question), self.shoe.until_seen_done(request))
        return answer is not (Button.YES if request is Request.NO_CAMERA else Button.NO)

    def _trouble(self, request: Request, two_cards: bool = False) -> Press:
        key = "trouble.take_back" if request is Request.CLEAR_MAT else f"trouble.{request.name.lower()}"
        if request is Request.NO_CAMERA:
            labels = {Button.DEAL: "retry", Button.YES: "no_camera"}
            cause = say("trouble.cause", cause=self.shoe.camera.fault)
            return Press(kind="trouble", text=say(key), note=cause, labels=labels, two_cards=two_cards)
        note = say(f"{key}.note") if request in (Request.TWICE, Request.JAM) else None
        return Press(kind="trouble", text=say(key), note=note, two_cards=two_cards)


class _Deal:
    """One card that the round needs."""

    def __init__(self, desk: Desk, need: NeedCard) -> None:
        self._desk, self._need = desk, need

    def lacks(self, card: Card) -> bool:
        return not self._desk.rules.has_rank(card.rank)

    def has_dealt(self, card: Card) -> bool:
        return layout_of(self._desk).holds(card)

    @property
    def pauses(self) -> bool:
        deal, nth = self._desk.game.deal, len(layout_of(self._desk).cards) + 1
        if isinstance(deal, BankDraw):
            return nth >= len(deal.names)
        assert deal
        return nth == len(deal.fields) + 1 or nth > 2 * len(deal.fields)

    def is_it_there(self, place: int | str, already: int) -> Press:
        nth = len(layout_of(self._desk).hands.get(place, ())) + already
        text = say("trouble.did_it_leave", nth=nth, place=place_name(place))
        return Press(kind="trouble", text=text, place=place, labels=_YES_OR_NO)

    def question(self, request: Request) -> Press | None:
        need = self._need
        if request is Request.TAKEN_ALREADY:
            text, note, labels = where_it_goes(need), say("deal.taken_already"), {Button.DEAL: "taken"}
            return Press(kind="deal", text=text, note=note, place=need.place, labels=labels, two_cards=True)
        return self.is_it_there(need.place, already=1) if request is Request.DID_IT_LEAVE else None

    def instruction(self, instruction: Instruction) -> Question[None]:
        need, two_cards = self._need, self._desk.can_retract or instruction is Instruction.TAKE
        if instruction in (Instruction.BURN, Instruction.SET_ASIDE):
            kind: Kind = "deal" if instruction is Instruction.BURN else "trouble"
            note = say("deal.burn.first" if instruction is Instruction.BURN else "deal.burn.doubt")
            return Question(kind=kind, text=say("deal.burn"), note=note, two_cards=two_cards)
        note = first_turn_up(self._desk, need) or say(f"deal.{instruction.name.lower()}")
        return Question(
            kind="deal", text=where_it_goes(need), note=note, place=need.place, two_cards=two_cards
        )


async def retract(desk: Desk) -> None:
    place = layout_of(desk).cards[-1].place
    await desk.record(Retracted())
    desk.prompts.announce(say("notice.retracted", place=place_name(place)))
