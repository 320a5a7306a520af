"""What was read of a pack, suit by suit."""

from collections.abc import Iterable

from rich.console import Group, RenderableType

from dealer.cards import RANKS, SUITS, Card
from dealer.displays.terminal import look
from dealer.displays.terminal.cards import PIPS, card_name, chip
from dealer.displays.terminal.lines import Line, Voice, wrap
from dealer.shoe.pack_check import PackReport
from dealer.text import Language

WIDTH = 78
_WRONG = "bold color(231) on color(160)"


def pack_grid(report: PackReport, language: Language) -> RenderableType:
    return Group(*pack_lines(report, Voice(language), WIDTH))


def pack_lines(report: PackReport, voice: Voice, width: int) -> list[Line]:
    ranks = range(1, max([report.size // 4, *(card.rank for card in report.read)]) + 1)
    gap = " " * (width >= 2 + 6 * len(ranks))
    suits = [*SUITS, *([None] if any(not card.suit for card in report.read) else [])]
    lines = [Line("  " + gap.join(f"{RANKS[rank - 1]:>3}  " for rank in ranks), "bold")]
    for suit in suits:
        cells = Line(gap).join(_cell(report, Card(rank, suit)) for rank in ranks)
        lines.append(Line.assemble(f"{PIPS[suit] or '?'} ", cells))
    return [*lines, Line(), *(line for text in _findings(report, voice) for line in wrap(text, width))]


def _cell(report: PackReport, card: Card) -> Line:
    count = report.counts[card]
    if card in report.doubled:
        return Line(f" ×{count}".ljust(5), _WRONG)
    if card in report.strangers:
        return Line(f"!{card_name(card):>3}!", _WRONG)
    if count > 1:
        return Line(f"[ ×{count}]", look.BLACK_CARD)
    if count:
        return chip(card)
    return Line(" --- ", _WRONG) if report.finished and card in report.missing else Line("  ·  ")


def _findings(report: PackReport, voice: Voice) -> Iterable[str]:
    if report.read and not report.finished:
        yield voice.say("terminal.pack.last", card=card_name(report.read[-1]))
    found = {
        "missing": report.missing if report.finished else [],
        "doubled": report.doubled,
        "strangers": report.strangers,
        "no_suit": [card for card in report.read if not card.suit],
    }
    for kind, cards in found.items():
        if cards:
            yield voice.say(f"terminal.pack.{kind}", cards=" ".join(map(card_name, cards)))
    if report.unreadable:
        yield voice.say("terminal.pack.unreadable", count=report.unreadable)
