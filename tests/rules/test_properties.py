"""What must hold in any round or game. Each test plays the same seeded rounds every time."""

import dataclasses
import random

from dealer.cards import Card
from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import (
    Bet,
    BetUndone,
    Challenged,
    Corrected,
    Dealt,
    Decided,
    Done,
    IllegalMove,
    Joined,
    Left,
    Opened,
    Read,
    Retracted,
    Showdown,
    ToppedUp,
    Voided,
)
from dealer.rules.game import Game
from dealer.rules.round import Round
from dealer.rules.views import public_view, seat_view
from tests.rules.playing import NAMES, finished_round, random_round, rules, shuffled, special, steps

PAYING = (special("pair", alike=2, pays=3), special("run", 1, 2, pays=20, rank=2))


def any_event(rng):
    name, number, card = rng.choice(NAMES[:4]), rng.randint(-1, 9), Card(rng.randint(1, 13), rng.choice("SH"))
    moves = [Bet(name, number, rng.randint(-1, 30)), Done(name), Decided(name, number, rng.random() < 0.5)]
    cards = [Dealt(card), Read(number, card), Corrected(number, card), Retracted()]
    return rng.choice([*moves, *cards, Challenged(name, (number,)), Showdown(), BetUndone(number)])


def state(round_):
    cards = [dataclasses.astuple(laid) for laid in round_.layout.cards]
    return public_view(round_), cards, list(round_.events), round_.layout.holds(Card(1, "S"))


def test_points_are_conserved_and_never_negative():
    for seed in range(600):
        round_ = finished_round(seed, late=seed % 3 == 0, mishaps=0.1)
        assert sum(round_.points_after.values()) == sum(round_.points.values())
        assert min(round_.points_after.values()) >= 0


def test_a_refused_event_changes_nothing():
    refused = 0
    for seed in range(150):
        rng = random.Random(seed)
        round_ = random_round(rng)
        legal = steps(round_, rng, late=seed % 3 == 0)
        for _ in range(60):
            before = state(round_)
            if is_refused(round_, any_event(rng)):
                refused += 1
                assert state(round_) == before
                is_refused(round_, next(legal, Showdown()))
    assert refused > 5000


def test_rounds_that_differ_only_in_face_down_cards_look_the_same():
    compared = 0
    for seed in range(150):
        played = finished_round(seed)
        rng = random.Random(seed)
        secret = rng.choice([laid for laid in played.layout.cards if was_face_down(played, laid)])
        other = rng.choice([card for card in shuffled(rng, 40) if not played.layout.holds(card)])
        one, two = (
            Round(played.rules, played.points, played.banker, checked=checked) for checked in (True, False)
        )
        for event in played.events:
            one.apply(event)
            two.apply(twin_of(event, secret.card, other))
            if len(one.layout.cards) > secret.index and one.layout.cards[secret.index].up:
                break
            assert public_view(one) == public_view(two)
            for name in one.points:
                if not may_look(one, name, secret.place):
                    assert seat_view(one, name) == seat_view(two, name)
            compared += len(one.layout.cards) > secret.index
    assert compared > 1000


def was_face_down(round_, laid):
    return round_.layout.hands[laid.place].index(laid) == 1 or (
        not laid.place and laid is round_.layout.hands[0][0]
    )


def twin_of(event, card, other):
    if isinstance(event, Decided):
        return dataclasses.replace(event, overruled=not event.overruled)
    return Dealt(other) if event == Dealt(card) else event


def may_look(round_, name, place):
    return (
        any((bet.by, bet.field) == (name, place) for bet in round_.betting.bets)
        if place
        else name == round_.banker
    )


def is_refused(target, event):
    try:
        target.apply(event)
    except IllegalMove:
        return True
    return False


def test_a_game_of_any_house_keeps_every_point_it_gave_out():
    endings = set()
    for seed in range(80):
        rng = random.Random(seed)
        passes = rng.choice(["each_round", "never", "on_losing_all", "by_draw"])
        house = rules(rng.choice(["home", "doumae", "quick"]), bank_passes=passes, specials=PAYING)
        game = Game(dataclasses.replace(house, points=15, rounds=12, target=60), NAMES[: rng.randint(2, 5)])
        while not game.ending:
            for event in one_deal(game, rng):
                is_refused(game, event)
                assert sum(game.points.values()) == sum(game.given.values())
                assert min(game.points.values()) >= 0
        assert len(game.chart) == game.played + 1
        endings.add(game.ending)
    assert endings == {"one_holds_all", "too_few", "laps", "rounds", "target"}


def one_deal(game, rng):
    yield Opened()
    if isinstance(game.deal, BankDraw):
        pack = shuffled(rng, 40)
        while game.need:
            yield Dealt(pack.pop())
    else:
        assert game.round.points[game.round.banker] > 0
        yield from steps(game.round, rng, mishaps=0.05)
    name = rng.choice(NAMES[:6])
    while rng.random() < 0.3:
        yield rng.choice([Joined(name), Left(name), ToppedUp(name), Voided(), Corrected(1, Card(5))])
