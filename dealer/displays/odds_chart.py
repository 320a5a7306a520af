"""When to draw, as rows of totals."""

from typing import Literal, NamedTuple

import numpy as np

from dealer.cards import RANKS
from dealer.strategy.duel import STOOD
from dealer.strategy.odds import Odds
from dealer.strategy.scores import scores_of

Cell = Literal["draw", "stand", "must_draw", "must_stand", "mixed"]


class Mixed(NamedTuple):
    """Two second cards make the same total, and only some of them should draw."""

    up: str
    draw: tuple[str, ...]
    stand: tuple[str, ...]


def field_rows(odds: Odds) -> dict[str, list[Cell]]:
    """By face-up card, a cell for each total."""
    side = scores_of(odds.rules).field
    rows = {}
    for up, draws in enumerate(odds.field_draws):
        seconds = (side.totals[up] == total for total in range(10))
        rows[RANKS[up]] = [_cell(set(draws[these]), side.free[up, these].any()) for these in seconds]
    return rows


def mixed_cells(odds: Odds) -> list[Mixed]:
    totals, names = scores_of(odds.rules).field.totals, np.array(RANKS[: len(odds.worths)])
    mixed = []
    for up, (draws, cells) in enumerate(zip(odds.field_draws, field_rows(odds).values(), strict=True)):
        for these in (totals[up] == total for total, cell in enumerate(cells) if cell == "mixed"):
            draw, stand = (tuple(names[these & side].tolist()) for side in (draws, ~draws))
            mixed.append(Mixed(RANKS[up], draw, stand))
    return mixed


def banker_rows(odds: Odds) -> dict[str | None, list[Cell]]:
    """By the field's third card, or None where it stood."""
    rules = odds.rules
    forced = rules.must_stand if rules.challenge else rules.must_stand | rules.must_draw
    thirds = {None: STOOD} | {RANKS[third]: third for third in range(len(odds.worths))}
    return {
        card: [_cell({draws}, total not in forced) for total, draws in enumerate(odds.banker_draws[third])]
        for card, third in thirds.items()
    }


def _cell(draws: set[bool], free: bool | np.bool_) -> Cell:
    if len(draws) > 1:
        return "mixed"
    if free:
        return "draw" if True in draws else "stand"
    return "must_draw" if True in draws else "must_stand"
