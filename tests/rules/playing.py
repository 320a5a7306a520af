"""Short ways to play rounds and games in tests."""

import dataclasses
import functools
import random

from dealer.cards import Card, pack_of, parse_card
from dealer.config.house_rules import load_rules
from dealer.rules.events import (
    Bet,
    BetUndone,
    Challenged,
    Corrected,
    Dealt,
    Decided,
    Done,
    Read,
    Retracted,
    Showdown,
)
from dealer.rules.needs import NeedBets, NeedCard, NeedChallenge, NeedDecision, NeedRank
from dealer.rules.round import Round
from dealer.rules.ruleset import Name, Special

NAMES = ["Aki", "Ben", "Chie", "Dan", "Emi", "Fumi", "Gen", "Hana", "Ichi"]
_preset = functools.cache(load_rules)


def rules(preset="home", **changes):
    return dataclasses.replace(_preset(preset), **changes)


def special(name, *cards, **rest):
    return Special(Name(name, name), cards, **rest)


def card(text):
    """A bare rank is a card of unknown suit, and - is a card whose rank will come late."""
    return None if text == "-" else parse_card(text if text[-1] in "SHDC" else text + "?")


def play(target, *steps):
    """Apply events to a round or a game. A string is cards to deal."""
    for step in steps:
        for event in [Dealt(card(text)) for text in step.split()] if isinstance(step, str) else [step]:
            target.apply(event)
    return target


def new_round(preset="home", points=(100, 100), **changes):
    """Aki has the bank."""
    return Round(rules(preset, **changes), dict(zip(NAMES, points, strict=False)), "Aki")


def shuffled(rng, size):
    return rng.sample(pack_of(size), size)


def random_round(rng, presets=("home", "doumae", "quick")):
    house = rules(rng.choice(presets), ties=rng.choice(["banker", "push"]), limit=rng.choice([5, 20, 200]))
    points = {name: rng.choice([0, 1, 8, 100, 100]) for name in NAMES[: rng.randint(2, 9)]}
    banker = rng.choice(list(points))
    return Round(house, points | {banker: rng.choice([3, 30, 100])}, banker)


def legal_event(round_, rng, pack, late=False):
    """`pack` is by the order dealt. With `late`, ranks are given only when cards are turned up."""
    match round_.need:
        case NeedCard():
            return Dealt(None if late else pack[len(round_.layout.cards)])
        case NeedRank(_, index):
            return Read(index, pack[index])
        case NeedBets(players):
            by = rng.choice(players)
            least, most = round_.rules.min_bet, round_.betting.most(by)
            bets = most >= least and rng.random() < 0.7
            return Bet(by, rng.choice(round_.fields), rng.randint(least, most)) if bets else Done(by)
        case NeedDecision(by, place):
            wish, forced = rng.random() < 0.5, round_.forced(place)
            return Decided(by, place, wish) if forced is None else Decided(by, place, forced, forced != wish)
        case NeedChallenge(by, fields):
            return Challenged(by, tuple(field for field in fields if rng.random() < 0.5))
    return Showdown()


def mending_event(round_, rng):
    """Something that a person might put right just now, if there is anything."""
    shown = [laid for laid in round_.layout.cards if laid.up and laid.card]
    events = [Corrected(rng.choice(shown).index, Card(rng.randint(1, 10)))] if shown else []
    events += [BetUndone(rng.randrange(len(round_.betting.bets)))] if round_.can_undo_bets else []
    events += [Retracted()] if round_.can_retract else []
    return rng.choice(events) if events else None


def steps(round_, rng, late=False, mishaps=0.0):
    """The events of the rest of a round. Each must be applied before the next is asked for."""
    pack = shuffled(rng, round_.rules.pack)
    while round_.need:
        mending = mending_event(round_, rng) if rng.random() < mishaps else None
        yield mending or legal_event(round_, rng, pack, late)


def finished_round(seed, **how):
    rng = random.Random(seed)
    round_ = random_round(rng)
    for event in steps(round_, rng, **how):
        round_.apply(event)
    return round_
