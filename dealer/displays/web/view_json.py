"""A view, as the JSON that the pages draw."""

import functools
import string
from collections.abc import Iterable, Mapping
from typing import assert_never

from dealer.cards import Card, pack_of
from dealer.config.house_rules import title_of
from dealer.displays.presenter import describe, introduction, keys_are_spare, translator_for
from dealer.displays.verdicts import gains_in, reasons, remarks, terms_of
from dealer.displays.web.connection import Json, encoded
from dealer.displays.web.scores_json import scores_json, standings_json
from dealer.rules.hands import Value
from dealer.rules.ruleset import RuleSet
from dealer.rules.views import FaceDown, FaceUp, HandView, RoundView
from dealer.shoe.pack_check import PackReport
from dealer.table.dialogs.prompts import (
    AskBet,
    AskDraw,
    Confirm,
    Instruction,
    Option,
    PickMany,
    PickOne,
    Prompt,
)
from dealer.table.dialogs.topics import Stage
from dealer.table.views.view import PrivateView, TableView
from dealer.text import Language, Text
from dealer.translator import Translator, catalogue


@functools.cache
def page_words(language: Language) -> str:
    """The pages' own texts, encoded, with their {blanks} left for the page to fill."""
    words: dict[str, str] = {"language": language}
    for key, pattern in catalogue(language).items():
        if key.startswith("web."):
            blanks = {name: f"{{{name}}}" for _, name, _, _ in string.Formatter().parse(pattern) if name}
            words[key.removeprefix("web.")] = Translator(language)(Text(key, blanks))
    return encoded(words)


_title_of = functools.lru_cache(4)(title_of)


def lines_of(view: TableView, texts: Iterable[Text]) -> list[str]:
    return [translator_for(view)(text) for text in texts]


def table_json(view: TableView) -> Json:
    """What the screen and every phone show alike."""
    t = translator_for(view)
    return {
        "number": view.round_number,
        "rules": t(_title_of(view.rules)),
        "fields": view.rules.fields_for(len(view.seats)),
        "seats": [
            {"name": seat.name, "bot": seat.bot, "points": None if view.counters else seat.points}
            for seat in view.seats
        ],
        "everyone": view.everyone,
        "newcomers": view.newcomers,
        "banker": view.banker,
        "round": view.round and _round(view, view.round, t),
        "draw": view.bank_draw and [[name, [*map(_card, cards)]] for name, cards in view.bank_draw.items()],
        "remarks": lines_of(view, remarks(view.round, view.counters)) if view.round else [],
        "review": lines_of(view, view.review),
        "introduction": lines_of(view, introduction(view)),
        "standings": view.standings and standings_json(view.standings),
        "evening": view.evening and scores_json(view.evening, view.shown_game, t),
        "showsScores": bool(view.shown_game and (view.standings or (view.evening and view.evening.moments))),
        "learntPack": view.learnt_pack,
        "goodbye": view.prompt.stage is Stage.GOODBYE,
        "notices": [t(notice.text) for notice in view.notices if notice.is_public],
    }


def prompt_json(view: TableView, prompt: Prompt) -> Json:
    """The shared prompt for the screen, or a seat's own for its phone."""
    t, words = translator_for(view), describe(view, prompt)
    return {
        "id": prompt.id,
        "stage": prompt.stage,
        "text": t(words.headline),
        "note": words.note and t(words.note),
        "seat": prompt.seat,
        "place": prompt.place,
        "options": [
            {"id": one.id, "label": t(one.label), "note": one.note and t(one.note), "hotkey": one.hotkey}
            for one in words.options
        ],
        "buttons": {button: t(label) for button, label in words.buttons.items()},
        "keys": prompt.keys,
        "ranks": [{"id": one.id, "label": t(one.label)} for one in _rank_keys(prompt)],
        **_controls(prompt),
    }


def _rank_keys(prompt: Prompt) -> list[Option[object]]:
    keys = prompt.third if isinstance(prompt, AskDraw) else prompt
    options = keys.options if isinstance(keys, PickOne) and keys.typing == "rank" else ()
    return [option for option in options if option.id.isdecimal()]


def _controls(prompt: Prompt) -> Json:
    match prompt:
        case Instruction():
            return {"kind": "instruction", "shortcut": prompt.shortcut is not None}
        case Confirm():
            return {"kind": "confirm"}
        case PickOne():
            return {
                "kind": "pick_one",
                "selected": prompt.selected,
                "typing": prompt.typing,
                "spare": keys_are_spare(prompt),
            }
        case PickMany():
            ticks = {"selected": prompt.selected, "ticked": prompt.ticked}
            return {"kind": "pick_many", "typing": prompt.typing, **ticks}
        case AskBet():
            stake = {"least": prompt.least, "most": prompt.most, "step": prompt.step, "value": prompt.stake}
            return {"kind": "bet", "selected": prompt.selected, "stake": stake, "several": prompt.several}
        case AskDraw():
            return {"kind": "draw", "answered": prompt.answered}
    assert_never(prompt)


def private_json(view: TableView, private: PrivateView) -> Json:
    """Face-down cards by index, the values that they make by place, and what follows from them."""
    hands = view.hands
    return {
        "cards": {index: str(card) for index, card in private.cards.items()},
        "values": {
            place: value_json(view.rules, value, _known(hands[place], private.cards))
            for place, value in private.values.items()
        },
        "forced": private.forced,
        "hint": lines_of(view, private.hint),
    }


def peeker_json(view: TableView) -> Json | None:
    """For the button that is held to peek. A lone player's cards are in sight, so it gives only a hint."""
    if not view.peeker or (view.solo and not (view.coach and view.prompt.seat == view.solo)):
        return None
    return {"name": view.peeker, "cards": not view.solo and view.prompt.stage is not Stage.BET}


def pack_json(pack: PackReport) -> Json:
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


def value_json(rules: RuleSet, value: Value, cards: Iterable[Card]) -> Json:
    """What a hand is worth and is called, with the numbers that add up to it."""
    worth = {"terms": terms_of(rules, cards), "total": value.total, "special": value.special is not None}
    return worth | value.name(rules)._asdict()


def _known(hand: Iterable[FaceUp | FaceDown], peeks: Mapping[int, Card]) -> list[Card]:
    cards = (face.card if isinstance(face, FaceUp) else peeks.get(face.index) for face in hand)
    return [card for card in cards if card]


def _card(card: FaceUp | FaceDown) -> Json:
    if isinstance(card, FaceDown):
        return {"index": card.index, "face": None}
    return {"index": card.index, "face": str(card.card) if card.card else "?"}


def _round(view: TableView, round_: RoundView, t: Translator) -> Json:
    likely = {field: call.winner for field, call in view.likely_calls.items()}
    return {
        "banker": round_.banker,
        "hands": [
            _hand(round_, hand, view.counters, t)
            | {"holders": view.holders.get(hand.place, ()), "likely": likely.get(hand.place)}
            for hand in round_.hands
        ],
        "settled": round_.settlement is not None,
        "changes": list(gains_in(round_).items()) if round_.settlement and not view.counters else [],
    }


def _hand(round_: RoundView, hand: HandView, counters: bool, t: Translator) -> Json:
    settlement = round_.settlement
    contest = round_.calls.get(hand.place)
    paid = {p.player: p.paid for p in (settlement.payments if settlement else ()) if p.field == hand.place}
    bets = [{"name": bet.by, "points": bet.points, "paid": paid.get(bet.by)} for bet in hand.bets]
    return {
        "place": hand.place,
        "cards": [*map(_card, hand.cards)],
        "bets": [] if counters else bets,
        "counters": counters and bool(bets),
        "drew": hand.drew,
        "challenged": hand.challenged,
        "value": hand.value and value_json(round_.rules, hand.value, _known(hand.cards, {})),
        "winner": contest and contest.winner,
        "odds": contest and contest.odds,
        "reasons": [t(line) for line in reasons(round_, hand.place)] if contest else [],
    }
