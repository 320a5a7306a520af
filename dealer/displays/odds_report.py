"""The odds, for a terminal and as JSON."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from rich.cells import cell_len
from rich.text import Text as Line

from dealer.cards import RANKS
from dealer.config.house_rules import keys_of
from dealer.strategy.hand_tables import tables_of
from dealer.strategy.matchup import STOOD
from dealer.strategy.odds import Odds
from dealer.text import Argument, Language, say
from dealer.translator import translate

Cell = Literal["draw", "stand", "must_draw", "must_stand", "mixed"]

# Orange and blue stay apart for colour-blind eyes, and every cell has its letter besides.
_STYLES: dict[Cell, str] = {
    "draw": "bold color(16) on color(214)",
    "stand": "bold color(231) on color(25)",
    "must_draw": "color(172)",
    "must_stand": "color(33)",
    "mixed": "bold reverse",
}


def _field_rows(odds: Odds) -> dict[str, list[Cell]]:
    """By face-up card, a cell for each total."""
    side = tables_of(odds.rules).field
    rows = {}
    for up, draws in enumerate(odds.field_draws):
        seconds = (side.totals[up] == total for total in range(10))
        rows[RANKS[up]] = [_cell(set(draws[these]), side.free[up, these].any()) for these in seconds]
    return rows


def _banker_rows(odds: Odds) -> dict[str | None, list[Cell]]:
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


def as_json(odds: Odds) -> dict[str, Any]:
    """What `dealer odds --json` prints."""
    pairs = [RANKS[rank - 1] for rank in odds.banker_pairs]
    return {
        "rules": keys_of(odds.rules),
        "draw_on": odds.draw_on,
        "edge": float(odds.edge),
        "edge_best_field": float(odds.edge_best_field),
        "wins": float(odds.wins),
        "ties": float(odds.ties),
        "losses": float(odds.losses),
        "specials": {
            special.name.romaji: {"field": float(held.field), "banker": float(held.banker)}
            for special, held in odds.specials.items()
        },
        "fields": {
            RANKS[up]: {"edge": float(worth), "draw_with": [RANKS[at] for at in draws.nonzero()[0]]}
            for up, (worth, draws) in enumerate(zip(odds.worths, odds.field_draws, strict=True))
        },
        "banker_draws_on": {
            third or "stood": [total for total, cell in enumerate(cells) if cell in ("draw", "must_draw")]
            for third, cells in _banker_rows(odds).items()
        },
        **({"banker_draws_on_pairs": pairs} if odds.rules.pair_may_draw else {}),
    }


class Report:
    """The odds and both charts, as lines for a terminal."""

    def __init__(self, odds: Odds, name: str, language: Language) -> None:
        self._odds, self._name, self._language = odds, name, language
        self._field_rows, self._banker_rows = _field_rows(odds), _banker_rows(odds)

    def lines(self) -> Iterator[Line]:
        play = "best" if self._odds.draw_on is None else "fixed"
        yield Line(self._say(f"title.{play}", rules=self._name, total=self._odds.draw_on or 0), "bold")
        for part in (self._gains(), self._frequencies(), self._field_chart(), self._banker_chart()):
            yield Line()
            yield from part
        yield from (Line(), self._legend(), Line())
        yield from (Line(self._say(key)) for key in ("assumes", f"assumes.{play}"))

    def _say(self, key: str, **args: Argument) -> str:
        return translate(say(f"odds.{key}", **args), self._language)

    def _heading(self, key: str) -> Line:
        return Line(self._say(key), "bold")

    def _gains(self) -> Iterator[Line]:
        odds, fields = self._odds, self._odds.rules.fields[0]
        yield self._heading("gain")
        yield _row(self._say("random"), _per_100(odds.edge))
        if fields > 1:
            yield _row(self._say("best", count=fields), _per_100(odds.edge_best_field))

    def _frequencies(self) -> Iterator[Line]:
        odds = self._odds
        yield self._heading("hands")
        for key, share in (
            ("wins", odds.wins),
            ("losses", odds.losses),
            (f"ties.{odds.rules.ties}", odds.ties),
        ):
            yield _row(self._say(key), f"{float(share):8.2%}")
        for special, held in odds.specials.items():
            for side, share in held._asdict().items():
                if special.holder in (side, "either"):
                    label = self._say(f"special.{side}", hand=say("hand", **special.name._asdict()))
                    rarity = f"  {self._say('one_in', count=round(1 / share))}" if share else ""
                    yield _row(label, f"{float(share):8.2%}{rarity}")

    def _field_chart(self) -> Iterator[Line]:
        yield self._heading("chart.field")
        yield self._totals("up") + "  " + self._say("worth")
        for (up, cells), worth in zip(self._field_rows.items(), self._odds.worths, strict=True):
            yield self._cells(up, cells) + " " + _per_100(worth)
        yield from self._mixed_cells()

    def _mixed_cells(self) -> Iterator[Line]:
        """Where two second cards make the same total, and only some of them should draw."""
        odds = self._odds
        totals, names = tables_of(odds.rules).field.totals, np.array(RANKS[: len(odds.worths)])
        for up, (draws, cells) in enumerate(zip(odds.field_draws, self._field_rows.values(), strict=True)):
            for these in (totals[up] == total for total, cell in enumerate(cells) if cell == "mixed"):
                draw, stand = (tuple(names[these & side].tolist()) for side in (draws, ~draws))
                yield Line("  " + self._say("mixed", up=RANKS[up], draw=draw, stand=stand))

    def _banker_chart(self) -> Iterator[Line]:
        yield self._heading("chart.banker")
        yield self._totals("field")
        rows = self._banker_rows
        if all(cells == rows[None] for cells in rows.values()):
            yield self._cells(self._say("any"), rows[None])
        else:
            for third, cells in rows.items():
                yield self._cells(self._say("drew", card=third) if third else self._say("stood"), cells)
        if tables_of(self._odds.rules).banker.special.any():
            yield Line("  " + self._say("special_stands"))
        if pairs := tuple(f"{RANKS[rank - 1]}-{RANKS[rank - 1]}" for rank in self._odds.banker_pairs):
            yield Line("  " + self._say("pairs", pairs=pairs))

    def _totals(self, key: str) -> Line:
        return Line(_padded(f"  {self._say(key)}", 14) + "".join(f" {total}  " for total in range(10)))

    def _cells(self, label: str, cells: Sequence[Cell]) -> Line:
        return Line.assemble(_padded(f"  {label}", 14), *map(self._cell, cells))

    def _cell(self, cell: Cell) -> Line:
        return Line.assemble((_padded(f" {self._say(f'cell.{cell}')}", 4), _STYLES[cell]))

    def _legend(self) -> Line:
        rows = (*self._field_rows.values(), *self._banker_rows.values())
        used = [cell for cell in _STYLES if any(cell in row for row in rows)]
        return Line.assemble(
            *(Line("  ") + self._cell(cell) + " " + self._say(f"legend.{cell}") for cell in used)
        )


def _padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _row(label: str, figure: str) -> Line:
    return Line(_padded(f"  {label}", 36) + figure)


def _per_100(gain: Fraction) -> str:
    return f"{100 * float(gain):+8.2f}" if gain else f"{0:8.2f}"
