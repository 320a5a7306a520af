"""Dealing by hand: the banker deals as told, and shows the webcam each card that is turned face up."""

import asyncio
from collections.abc import Callable
from typing import Any

from dealer.cards import Card
from dealer.clock import first
from dealer.devices.buttons import Button
from dealer.devices.camera import CameraError
from dealer.devices.webcam import VideoEnded
from dealer.rules.needs import NeedCard, NeedRank
from dealer.shoe.by_hand import ByHand
from dealer.shoe.pack_check import PackReport
from dealer.table.dealing import (
    ShowReport,
    keyed_in,
    layout_of,
    rank_question,
    shuffler,
    turn_up,
    who_banks,
)
from dealer.table.desk import Desk
from dealer.table.phrases import where_it_goes
from dealer.table.prompts import Layer
from dealer.table.questions import Pick, Press, Question
from dealer.text import Text, say

RETRY_SECONDS = 1.0


class HandDealing:
    misfeeds = False

    def __init__(self, camera: ByHand) -> None:
        self._camera = camera

    def resume(self, desk: Desk) -> None:
        self._camera.shuffled()

    async def gathered(self) -> None:
        await asyncio.Event().wait()

    async def shuffle(self, desk: Desk) -> None:
        name = shuffler(desk)
        text, labels = say("shuffle.by_hand", name=name), {Button.DEAL: "deal"}
        await desk.prompts.game.ask(
            Press(kind="shuffle", text=text, note=who_banks(desk), who=name, labels=labels)
        )
        self._camera.shuffled()

    async def deal(self, desk: Desk, need: NeedCard) -> Card | None:
        text = where_it_goes(need)
        if need.up:
            return await self._shown_or_keyed(desk, text, need.place)
        note, labels = say("deal.by_hand"), {Button.DEAL: "dealt"}
        await desk.prompts.game.ask(Press(kind="deal", text=text, note=note, place=need.place, labels=labels))
        return None

    async def read(self, desk: Desk, need: NeedRank) -> Card:
        return await self._shown_or_keyed(desk, turn_up(desk, need), need.place)

    async def check(self, layer: Layer, report: PackReport, show: ShowReport) -> PackReport:
        question = Press(kind="check", text=say("check.show"), labels={Button.DEAL: "finish"})

        def redraw() -> None:
            show(report)

        async def count() -> None:
            nonlocal report
            while True:
                try:
                    report = report.plus(await self._camera.shown())
                except VideoEnded:
                    return
                except CameraError as error:
                    await _wait_for_picture(question, error, redraw)
                    continue
                question.note = say("check.count", count=len(report.read), size=report.size)
                redraw()

        self._camera.shuffled()
        await first(layer.ask(question), count())
        return report

    async def _shown_or_keyed(self, desk: Desk, text: Text, place: int | str) -> Card:
        note = say("rank.show" if self._camera.has_camera else "rank.key")
        question = rank_question(desk.rules, "rank", text, note, place)
        return await first(self._keyed(desk, question), self._playable(desk, question))

    async def _keyed(self, desk: Desk, question: Pick) -> Card:
        card = await keyed_in(desk.prompts.game, question)
        self._camera.keyed_in(card)
        return card

    async def _playable(self, desk: Desk, question: Question[Any]) -> Card:
        while True:
            try:
                card = await self._camera.shown()
            except CameraError as error:
                await _wait_for_picture(question, error, desk.prompts.changed)
                continue
            if not desk.menu_closed.is_set():
                continue
            if not desk.rules.has_rank(card.rank):
                desk.prompts.announce(say("notice.not_in_pack"))
            elif layout_of(desk).holds(card):
                desk.prompts.announce(say("notice.shown_twice"))
            else:
                desk.accepted += 1
                return card


async def _wait_for_picture(question: Question[Any], error: CameraError, changed: Callable[[], None]) -> None:
    if question.note != (note := say("rank.no_camera", cause=str(error))):
        question.note = note
        changed()
    await asyncio.sleep(RETRY_SECONDS)
