"""Past games as JSON. The keys are a promise: add to them, but never change one."""

import json
from typing import Any

from dealer.config.records import rule_keys
from dealer.names import printable
from dealer.rules.bank_draw import BankDraw
from dealer.rules.round import Round
from dealer.rules.views import public_view
from dealer.storage.history import Deal, PastGame, SeatChange
from dealer.storage.history_steps import steps_of

Facts = dict[str, Any]


def json_line(facts: Facts) -> str:
    """Japanese stays readable, unless that would let something through that steers a terminal."""
    line = json.dumps(facts, ensure_ascii=False)
    return line if line.isprintable() or printable(line) == line else json.dumps(facts)


def summary_facts(past: PastGame) -> Facts:
    past.read_through()
    return _summary(past)


def game_facts(past: PastGame) -> Facts:
    rounds, changes = [], []
    for item in past:
        if isinstance(item, SeatChange):
            changes.append({"after": item.after, "do": item.what, "name": item.name})
        elif isinstance(item.mat, Round):
            rounds.append(_outcome(item))
    return _summary(past) | {"rounds": rounds, "seat_changes": changes}


def deal_facts(deal: Deal) -> Facts:
    facts = _outcome(deal) | {"steps": steps_of(deal)}
    return facts | _showdown(deal.finished_round) if deal.finished_round else facts


def _summary(past: PastGame) -> Facts:
    return {
        "game": past.stored.id,
        "began": past.stored.began,
        "kind": past.stored.kind,
        "rules": rule_keys(past.game.rules),
        "played": past.game.played,
        "ending": past.game.ending,
        "standings": [seat._asdict() for seat in past.standings.ranking],
    }


def _outcome(deal: Deal) -> Facts:
    mat, facts = deal.mat, {"round": deal.number, "state": deal.state}
    if isinstance(mat, BankDraw):
        return facts | {"bank_draw": True, "banker": mat.winner}
    return facts | {"banker": mat.banker, "points": mat.points_after if deal.finished_round else mat.points}


def _showdown(round_: Round) -> Facts:
    assert round_.settlement
    hands = [
        ({"field": hand.place} if hand.place else {})
        | {"cards": [str(laid.card) for laid in round_.layout.hands[hand.place]]}
        | ({"total": hand.value.total, "name": hand.value.name(round_.rules).romaji} if hand.value else {})
        for hand in public_view(round_).hands
    ]
    return {"hands": hands, "payments": [payment._asdict() for payment in round_.settlement.payments]}
