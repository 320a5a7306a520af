"""A view, as the JSON that the pages draw. All of it is public."""

import functools
import string
from collections.abc import Callable

from dealer.cards import Card, pack_of
from dealer.config.house_rules import load_rules
from dealer.displays.how_to_play import how_to_play
from dealer.displays.web.link import Json, encoded
from dealer.rules.hands import Value
from dealer.rules.ruleset import RuleSet
from dealer.rules.views import FaceDown, FaceUp, HandView, RoundView
from dealer.shoe.pack_check import PackReport
from dealer.table.view import Prompt, TableView
from dealer.text import Language, Text, say
from dealer.translator import catalogue, translate

Words = Callable[[Text], str]


def words_in(language: Language) -> Words:
    return functools.partial(translate, language=language)


@functools.cache
def page_words(language: Language) -> str:
    """The pages' own texts, encoded, with their {blanks} left for the page to fill."""
    words: dict[str, str] = {"language": language}
    for key, english in catalogue("en").items():
        if key.startswith("web."):
            blanks = {name: f"{{{name}}}" for _, name, _, _ in string.Formatter().parse(english) if name}
            words[key.removeprefix("web.")] = translate(Text(key, blanks), language)
    return encoded(words)


@functools.lru_cache(4)
def help_page(rules: RuleSet, language: Language) -> str:
    words = words_in(language)
    return encoded([{"title": words(s.title), "lines": [*map(words, s.lines)]} for s in how_to_play(rules)])


def table_scene(view: TableView) -> Json:
    """What the screen and every phone show alike."""
    words = words_in(view.language)
    return {
        "number": view.round_number,
        "rules": view.rules.preset if _is_preset(view.rules) else words(say("setup.house")),
        "fields": view.rules.fields_for(len(view.seats)),
        "seats": [seat._asdict() for seat in view.seats],
        "banker": view.banker,
        "round": view.round and _round(view, view.round, words),
        "draw": view.bank_draw and [[name, [*map(_card, cards)]] for name, cards in view.bank_draw.items()],
        "remarks": [*map(words, view.remarks)],
        "review": [*map(words, view.review)],
        "standings": view.standings
        and {
            "ranking": [seat._asdict() for seat in view.standings.ranking],
            "chart": [list(points.items()) for points in view.standings.chart],
        },
        "parting": view.prompt.text.key == "goodbye",
        "notices": [[notice.id, words(notice.text)] for notice in view.notices],
    }


def prompt_scene(prompt: Prompt, words: Words) -> Json:
    """For the screen alone: it may be part of the table menu."""
    return {
        "id": prompt.id,
        "kind": prompt.kind,
        "text": words(prompt.text),
        "note": prompt.note and words(prompt.note),
        "who": prompt.who,
        "place": prompt.place,
        "choices": [{"value": c.value, "label": words(c.label), "marked": c.marked} for c in prompt.choices],
        "cursor": prompt.cursor,
        "number": prompt.number and prompt.number._asdict(),
        "answered": prompt.answered,
        "typing": prompt.typing,
        "buttons": {button: words(label) for button, label in prompt.buttons.items()},
        "overlay": prompt.overlay,
    }


def headline_scene(prompt: Prompt, words: Words) -> Json:
    """As much of the prompt as a phone is told."""
    if prompt.overlay or prompt.kind in ("menu", "check", "help", "trouble"):
        return {"kind": "paused", "text": words(say("web.phone.paused")), "who": None, "place": None}
    if prompt.kind == "setup":
        return {"kind": "setup", "text": words(say("web.phone.setup")), "who": None, "place": None}
    return {"kind": prompt.kind, "text": words(prompt.text), "who": prompt.who, "place": prompt.place}


def pack_scene(pack: PackReport) -> Json:
    counts, missing, doubled = pack.counts, pack.missing if pack.finished else [], pack.doubled

    def state(card: Card) -> str:
        if card in pack.strangers:
            return "stranger"
        if card in doubled:
            return "doubled"
        return "read" if counts[card] else "missing" if card in missing else "unseen"

    expected = pack_of(pack.size)
    others = sorted((card for card in counts if card not in expected), key=lambda card: card.rank)
    return {
        "ranks": pack.size // 4,
        "cells": [[str(card), state(card), counts[card]] for card in (*expected, *others)],
        "last": str(pack.read[-1]) if pack.read else None,
        "unreadable": pack.unreadable,
    }


def value_scene(value: Value, rules: RuleSet) -> Json:
    return {"total": value.total, "special": value.special is not None, **value.name(rules)._asdict()}


@functools.lru_cache(4)
def _is_preset(rules: RuleSet) -> bool:
    return rules == load_rules(rules.preset)


def _card(card: FaceUp | FaceDown) -> Json:
    if isinstance(card, FaceDown):
        return {"index": card.index, "face": None}
    return {"index": card.index, "face": str(card.card) if card.card else "?"}


def _round(view: TableView, round_: RoundView, words: Words) -> Json:
    after = round_.settlement.points if round_.settlement else {}
    return {
        "banker": round_.banker,
        "hands": [_hand(view, round_, hand, words) for hand in round_.hands],
        "settled": round_.settlement is not None,
        "changes": [[name, points - round_.points[name]] for name, points in after.items()],
    }


def _hand(view: TableView, round_: RoundView, hand: HandView, words: Words) -> Json:
    settlement = round_.settlement
    contest = settlement.contests.get(hand.place) if settlement else None
    paid = {p.player: p.paid for p in (settlement.payments if settlement else ()) if p.field == hand.place}
    verdict = view.verdicts.get(hand.place)
    return {
        "place": hand.place,
        "cards": [*map(_card, hand.cards)],
        "bets": [{"name": bet.by, "points": bet.points, "paid": paid.get(bet.by)} for bet in hand.bets],
        "drew": hand.drew,
        "challenged": hand.challenged,
        "value": hand.value and value_scene(hand.value, round_.rules),
        "winner": contest and contest.winner,
        "verdict": verdict and words(verdict),
    }
