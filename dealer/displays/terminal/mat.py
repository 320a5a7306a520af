"""The mat: hands side by side where there is room for drawn cards, otherwise one to a line."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from dealer.displays.terminal import look
from dealer.displays.terminal.cards import CORNER, Size, chip, fan
from dealer.displays.terminal.lines import Line, beside, fit, flow
from dealer.displays.terminal.piles import Pile, Stake

WIDEST_COLUMN, WIDEST_ROW = 32, 90
LONGEST_LABEL, THREE_CHIPS, HAND_NAME = 16, 18, 23


class _Plan(NamedTuple):
    card: Size
    banker_above: bool

    @property
    def height(self) -> int:
        """With a title, a hand's two names, two bets and a few verdicts."""
        return (self.card.height + 5) * (1 + self.banker_above) + 4

    @property
    def column(self) -> int:
        return self.card.width + 2 * CORNER + 1


_PLANS = [_Plan(card, above) for above in (True, False) for card in (Size(9, 7), Size(7, 5), Size(5, 4))]


def mat_lines(piles: Sequence[Pile], width: int, height: int, has_banker: bool) -> list[Line]:
    """The plan rests on the number of hands alone, so the mat keeps its shape all through a round."""
    for plan in _PLANS:
        above = plan.banker_above and has_banker
        column = min(WIDEST_COLUMN, width // (len(piles) - above))
        if column >= plan.column and height >= plan.height and above == plan.banker_above:
            rows = [piles[:1], piles[1:]] if above else [piles]
            lines = [line for row in rows for line in _columns(row, plan.card, column)]
            return [Line()] * (height > plan.height) + [fit(line, width, "center") for line in lines]
    return [fit(line, width, "center") for line in rows_of(piles, min(width, WIDEST_ROW))]


def _columns(piles: Sequence[Pile], card: Size, column: int) -> list[Line]:
    step = min(card.width + 1, (column - 1 - card.width) // 2)
    blocks = []
    for pile in piles:
        stakes = [_stake(stake, column - 1) for stake in pile.stakes]
        lines = [_title(pile, column - 1), *fan(pile.faces, card, step), pile.kana, pile.romaji, *stakes]
        blocks.append([fit(fit(line, column - 1, "center"), column) for line in lines])
    return beside(blocks, [column] * len(piles))


def _title(pile: Pile, width: int) -> Line:
    title = fit(pile.title, min(cell_len(pile.title), width - 4)).plain
    return Line(f" ▶ {title} ", look.CHOSEN) if pile.active else Line(title, "bold")


def _stake(stake: Stake, width: int) -> Line:
    """The name gives way before the points do."""
    points = Line.assemble(" ", stake.points) if stake.points else Line()
    return fit(stake.name, min(cell_len(stake.name), width - points.cell_len)) + points


def rows_of(piles: Sequence[Pile], width: int) -> list[Line]:
    label = min(LONGEST_LABEL, max(cell_len(pile.title) for pile in piles)) + 4
    return [line for pile in piles for line in _row(pile, label, width)]


def _row(pile: Pile, label: int, width: int) -> list[Line]:
    title = _title(pile, label) if pile.active else Line.assemble("   ", _title(pile, label))
    hand = fit(title, label + 1) + fit(Line(" ").join(map(chip, pile.faces)), THREE_CHIPS)
    name = Line.assemble(pile.kana, " " if pile.kana else "", pile.romaji)
    stakes = [_stake(stake, LONGEST_LABEL) for stake in pile.stakes]
    start = hand.cell_len + HAND_NAME
    if width - start < LONGEST_LABEL:  # too narrow, so the bets go underneath
        under = [Line.assemble(" " * (label + 1), line) for line in flow(stakes, width - label - 1)]
        return [fit(line, width) for line in (hand + name, *under)]
    if stakes and not name:
        name = Line(" ·" * 10, look.FAINT)  # leads the eye across to the bets
    return beside([[hand + fit(name, HAND_NAME - 1)], flow(stakes, width - start)], [start, width - start])
