"""What the table needs of wherever its cards come from."""

import unicodedata
from collections.abc import Callable
from typing import Protocol

from dealer.cards import RANKS, Card
from dealer.rules.hands import BANKER
from dealer.rules.layout import Layout
from dealer.rules.needs import NeedCard, NeedRank
from dealer.rules.ruleset import RuleSet
from dealer.shoe.pack_check import PackReport
from dealer.table.desk import Desk
from dealer.table.phrases import pack_name, place_name
from dealer.table.prompts import Layer
from dealer.table.questions import Pick, Refused
from dealer.table.view import Choice, Kind
from dealer.text import Text, say

ShowReport = Callable[[PackReport], None]


class Dealing(Protocol):
    misfeeds: bool  # whether two cards can come for one

    def resume(self, desk: Desk) -> None:
        """A sitting has begun, or been picked up from the journal."""

    async def gathered(self) -> None:
        """Returns if people can be seen to have started on the next round."""

    async def shuffle(self, desk: Desk) -> None: ...

    async def deal(self, desk: Desk, need: NeedCard) -> Card | None: ...

    async def read(self, desk: Desk, need: NeedRank) -> Card: ...

    async def check(self, layer: Layer, report: PackReport, show: ShowReport) -> PackReport: ...


def layout_of(desk: Desk) -> Layout:
    assert desk.game.deal
    return desk.game.deal.layout


def shuffler(desk: Desk) -> str:
    """The seat before the banker, who shuffles only when everyone else is a bot."""
    seats, banker = desk.game.seats, desk.game.bank.holder
    assert desk.sitting
    at = seats.index(banker) if banker else 0
    others = [name for name in reversed(seats[at:] + seats[:at]) if name != banker]
    people = (name for name in (*others, banker) if name and name not in desk.sitting.bots)
    return next(people, others[0])


def who_banks(desk: Desk) -> Text:
    banker, pack = desk.game.bank.holder, pack_name(desk.rules)
    return say("shuffle.banker", name=banker, pack=pack) if banker else say("shuffle.draw", pack=pack)


def first_turn_up(desk: Desk, need: NeedCard) -> Text | None:
    """The banker's second card comes with cards to turn up."""
    round_ = desk.round
    if not round_ or need.place != BANKER or need.up or not round_.decisions:
        return None
    return say("deal.turn_empty_first" if round_.rules.show_empty_fields else "deal.turn_first")


def turn_up(desk: Desk, need: NeedRank) -> Text:
    nth = [laid.index for laid in layout_of(desk).hands[need.place]].index(need.index) + 1
    return say("rank.turn_up", nth=nth, place=place_name(need.place))


def rank_question(rules: RuleSet, kind: Kind, text: Text, note: Text | None, place: int | str) -> Pick:
    """Answered with the rank's number. It has no cursor at first, so a stray DEAL keys nothing in."""
    ranks = RANKS[: rules.pack // 4]

    def from_typed(typed: str) -> str:
        rank = unicodedata.normalize("NFKC", typed).strip().upper()
        rank = {"1": "A", "0": "10", "T": "10"}.get(rank, rank)
        if rank not in ranks:
            raise Refused(say("refused.rank", highest=ranks[-1]))
        return str(ranks.index(rank) + 1)

    choices = [Choice(str(number), say("card", rank=rank)) for number, rank in enumerate(ranks, 1)]
    return Pick(
        kind=kind,
        text=text,
        note=note,
        place=place,
        choices=choices,
        cursor=None,
        typing="rank",
        from_typed=from_typed,
    )


async def keyed_in(layer: Layer, question: Pick) -> Card:
    rank = await layer.ask(question)
    assert rank
    return Card(int(rank))
