"""What a seat's choices are worth, for each point at stake, from its view alone.

Cards that it has not seen are all as likely to come, and everyone else is taken to follow the best plan.
"""

import functools
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from dealer.rules.hands import BANKER, forced_draw
from dealer.rules.views import FaceUp, SeatView
from dealer.strategy.hand_tables import HandTables, tables_of
from dealer.strategy.matchup import Matchup, best_plan

# How often a player is thought to choose against the plan. At 0, hints would take a hidden card as certain.
OFF_PLAN = 0.05


class Choice(NamedTuple):
    draw: float
    stand: float


def ranks_at(view: SeatView, place: int) -> list[int]:
    """Of the cards there that this seat has seen, in the order dealt."""
    faces = view.public.hands[place].cards
    cards = (face.card if isinstance(face, FaceUp) else view.peeks.get(face.index) for face in faces)
    return [card.rank for card in cards if card]


def forced_at(view: SeatView, place: int) -> bool | None:
    """Whether the two cards there, both seen, must draw or must stand."""
    return forced_draw(view.public.rules, ranks_at(view, place), place)


def unseen(view: SeatView) -> tuple[int, ...]:
    """How many of each rank, ace first, this seat has not seen."""
    left = [4] * (view.public.rules.pack // 4)
    for hand in view.public.hands:
        for rank in ranks_at(view, hand.place):
            left[rank - 1] = max(0, left[rank - 1] - 1)  # a misreading can show a fifth
    return tuple(left)


def field_worths(view: SeatView) -> dict[int, float]:
    """What a point on each field is worth, while only their first cards are dealt."""
    tables, left = tables_of(view.public.rules), unseen(view)
    fields = range(1, len(view.public.hands))
    return {field: _worth(tables, ranks_at(view, field)[0] - 1, left) for field in fields}


@functools.lru_cache(maxsize=64)
def _worth(tables: HandTables, up: int, left: tuple[int, ...]) -> float:
    matchup = Matchup(tables, up, left)
    drawing, standing = matchup.worth(best_plan(tables, up).banker)
    draws = tables.field.within_limits(drawing > standing)[up]
    return int(np.where(draws, drawing, standing).sum()) / matchup.deals


def choices(view: SeatView, place: int) -> dict[int, Choice]:
    """For a hand of two cards, by the rank of the second: the one seen, or else each that it may be."""
    first, *second = ranks_at(view, place)
    left = list(unseen(view))
    if second:
        left[second[0] - 1] += 1
    seconds = second or [rank + 1 for rank, count in enumerate(left) if count]
    if place == BANKER:
        return {rank: _together(_against_each(view, first, rank, left).values()) for rank in seconds}
    tables = tables_of(view.public.rules)
    matchup = Matchup(tables, first - 1, left)
    drawing, standing = matchup.worth(best_plan(tables, first - 1).banker)
    deals = {rank: matchup.deals * left[rank - 1] // sum(left) for rank in seconds}
    return {
        rank: Choice(drawing.item(rank - 1) / n, standing.item(rank - 1) / n) for rank, n in deals.items()
    }


def against_each_field(view: SeatView) -> dict[int, Choice]:
    """For a banker who has seen both cards: each open field's part of the whole."""
    first, second = ranks_at(view, BANKER)
    left = list(unseen(view))
    left[second - 1] += 1
    return _against_each(view, first, second, left)


def best_challenge(parts: Mapping[int, Choice], must_stand: bool) -> tuple[int, ...]:
    """Settle now with the fields that two cards do better against, and draw against the rest."""
    return tuple(field for field, part in parts.items() if must_stand or part.stand >= part.draw)


def _together(parts: Iterable[Choice]) -> Choice:
    return Choice(*map(sum, zip(*parts, strict=True)))


def _against_each(view: SeatView, first: int, second: int, with_second: list[int]) -> dict[int, Choice]:
    tables = tables_of(view.public.rules)
    left = np.array(with_second)
    left[second - 1] -= 1
    thirds = (left - np.eye(tables.ranks)) / (left.sum() - 1)  # by the field's hidden card
    hands = [hand for hand in view.public.hands if hand.bets and not hand.challenged]
    staked = sum(bet.points for hand in hands for bet in hand.bets)
    parts = {}
    for hand in hands:
        up, *third = (rank - 1 for rank in ranks_at(view, hand.place))
        by_the_plan = best_plan(tables, up).field == hand.drew
        likely = left * np.where(
            tables.field.free[up], np.where(by_the_plan, 1 - OFF_PLAN, OFF_PLAN), by_the_plan
        )
        hidden = likely if likely.any() else left
        share = hidden / hidden.sum() * sum(bet.points for bet in hand.bets) / staked
        losses = tables.gain[tables.field.three[up, :, third[0]] if third else tables.field.two[up]]
        drawing = (losses[:, tables.banker.three[first - 1, second - 1]] * thirds).sum(axis=1)
        standing = losses[:, tables.banker.two[first - 1, second - 1]]
        parts[hand.place] = Choice(-float(share @ drawing), -float(share @ standing))
    return parts
