"""A deal card by card and move by move, with nothing in it that the table never saw."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from dealer.cards import Card
from dealer.config.moves import move_to_json
from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import (
    Bet,
    CardsCorrected,
    Challenged,
    Corrected,
    Dealt,
    Decided,
    Done,
    Read,
    Retracted,
    RoundEvent,
    Showdown,
)
from dealer.rules.hands import BANKER
from dealer.rules.needs import NeedCard
from dealer.rules.round import Round
from dealer.storage.history import Deal

Step = dict[str, Any]  # as `dealer history --json` prints it: "do", and the keys that go with that


@dataclass
class _Tracked:
    """One card, and the steps that tell of it."""

    dealt: Step
    corrections: list[Step]

    def hide(self) -> None:
        self.dealt["card"] = None
        for step in self.corrections:
            step.update(card=None, was=None)


def steps_of(deal: Deal) -> list[Step]:
    teller = _Teller(deal)
    steps = [step for event in deal.events for step in teller.tell(event)]
    for tracked, laid in zip(teller.cards, deal.mat.layout.cards, strict=True):
        if not laid.up:
            tracked.hide()
    return steps


def _hand(place: int | str) -> Step:
    """As in a record, the banker's hand is the one with no field."""
    if isinstance(place, str):
        return {"for": place}
    return {} if place == BANKER else {"field": place}


class _Teller:
    def __init__(self, deal: Deal) -> None:
        old = deal.mat
        self._mat = (
            Round(old.rules, old.points, old.banker)
            if isinstance(old, Round)
            else BankDraw(old.rules, old.names)
        )
        self._finished = deal.state == "finished"
        self.cards: list[_Tracked] = []

    def tell(self, event: RoundEvent) -> list[Step]:
        bets = self._bets()
        steps = list(self._steps(event))
        self._mat.apply(event)
        while len(self.cards) > len(self._mat.layout.cards):
            self.cards.pop().hide()
        undone = (bets - self._bets()).elements()  # where bets go in turn, the later ones fall too
        return steps + [
            {"do": "undo", "by": bet.by, "field": bet.field, "points": bet.points} for bet in undone
        ]

    def _bets(self) -> Counter[Bet]:
        return Counter(self._mat.betting.bets if isinstance(self._mat, Round) else ())

    def _steps(self, event: RoundEvent) -> Iterator[Step]:
        need, cards = self._mat.need, self._mat.layout.cards
        match event:
            case Dealt(card) if isinstance(need, NeedCard):
                step = {"do": "deal", **_hand(need.place), "up": need.up, "card": card and str(card)}
                self.cards.append(_Tracked(step, []))
                yield step
            case Read(index, card):
                self.cards[index].dealt["card"] = str(card)
            case Corrected(index, card):
                yield from self._correct(index, card)
            case CardsCorrected(changes):
                for index, card in changes:
                    yield from self._correct(index, card)
            case Retracted():
                self.cards[-1].dealt["set_aside"] = True
                yield {"do": "set_aside", **_hand(cards[-1].place)}
            case Decided(overruled=True) if self._finished:
                yield move_to_json(event) | {"overruled": True}
            case Bet() | Done() | Decided() | Challenged():
                yield move_to_json(event)
            case Showdown():
                yield {"do": "showdown"}

    def _correct(self, index: int, card: Card) -> Iterator[Step]:
        laid = self._mat.layout.cards[index]
        if laid.card:
            step = {"do": "correct", **_hand(laid.place), "card": str(card), "was": str(laid.card)}
            self.cards[index].corrections.append(step)
            yield step
        else:  # it had not been read, so nothing was wrong
            self.cards[index].dealt["card"] = str(card)
