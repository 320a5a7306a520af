"""Past games in words."""

from collections.abc import Iterator

from dealer.cards import parse_card
from dealer.config.records import rule_keys
from dealer.displays.terminal.mat import Unknown, chip, mat_rows, round_piles, verdict_lines
from dealer.displays.terminal.scores import standings_lines
from dealer.displays.terminal.styled_text import signed
from dealer.displays.verdicts import remarks
from dealer.names import printable
from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import BetUndone, Corrected, Retracted
from dealer.rules.hands import BANKER
from dealer.rules.round import Round
from dealer.rules.views import public_view
from dealer.storage.history import Deal, PastGame, SeatChange
from dealer.storage.history_steps import Step, steps_of
from dealer.table.phrases import place_name
from dealer.text import Text, say
from dealer.translator import Translator

WIDTH = 79


def summary_lines(past: PastGame, t: Translator) -> Iterator[str]:
    past.read_through()
    yield _heading(past, t, counted=True)
    seats = (f"{seat.name} {seat.points} ({signed(seat.gain)})" for seat in past.standings.ranking)
    yield printable("  " + ", ".join(seats))


def game_lines(past: PastGame, t: Translator) -> Iterator[str]:
    yield _heading(past, t, counted=False)
    yield ""
    for item in past:
        if isinstance(item, SeatChange):
            yield t(f"notice.{item.what}", name=item.name, points=past.game.rules.points)
        elif isinstance(item.mat, Round):
            mended = any(isinstance(event, Corrected | BetUndone | Retracted) for event in item.events)
            yield _title(item, t) + (" " + t("history.mended") if mended else "")
            if round_ := item.finished_round:
                yield "  " + _points(round_)
    yield ""
    yield from (line.plain.rstrip() for line in standings_lines(past.standings, t, WIDTH, height=0))
    if past.game.ending:
        yield t(f"ending.{past.game.ending}")


def deal_lines(deal: Deal, t: Translator) -> Iterator[str]:
    yield _title(deal, t)
    yield from (f"  {t(_told(step))}" for step in steps_of(deal))
    if deal.state == "voided":
        yield f"  {t('notice.voided')}"
    elif isinstance(deal.mat, BankDraw) and deal.mat.winner:
        yield f"  {t('result.first_banker', name=deal.mat.winner)}"
    if round_ := deal.finished_round:
        view = public_view(round_)
        yield ""
        yield from (line.plain.rstrip() for line in mat_rows(round_piles(view, t), WIDTH))
        yield ""
        told = [*verdict_lines(view, t), *(t(remark) for remark in remarks(view)), _points(round_)]
        yield from (f"  {line}" for line in told)


def _heading(past: PastGame, t: Translator, counted: bool) -> str:
    stored, preset = past.stored, past.game.rules.preset
    return t(
        "history.game",
        game=stored.id,
        began=stored.began[:16].replace("T", " "),
        rules=preset if len(rule_keys(past.game.rules)) == 1 else say("history.house", preset=preset),
        kind="" if stored.kind == "real" else say(f"history.kind.{stored.kind}"),
        rounds=say("history.rounds", count=past.game.played) if counted else "",
        state=say("history.open") if counted and not past.game.ending else "",
    ).rstrip()


def _title(deal: Deal, t: Translator) -> str:
    if isinstance(deal.mat, BankDraw):
        return t(f"history.draw.{deal.state}")
    return t(f"history.{deal.state}", round=deal.number, name=deal.mat.banker)


def _points(round_: Round) -> str:
    after = round_.points_after
    seats = (f"{name} {after[name]} ({signed(after[name] - held)})" for name, held in round_.points.items())
    return printable(", ".join(seats))


def _told(step: Step) -> Text:
    if step.get("fields") == []:
        return say("history.step.no_challenge", by=step["by"])
    cards = {
        key: chip(parse_card(step[key]) if step.get(key) else Unknown.DOWN).plain for key in ("card", "was")
    }
    words = {
        "place": place_name(step.get("for") or step.get("field") or BANKER),
        "way": say("history.step.up" if step.get("up") else "history.step.down"),
        "fields": tuple(map(place_name, step.get("fields", ()))),
    }
    return Text(f"history.step.{step['do']}", step | cards | words)
