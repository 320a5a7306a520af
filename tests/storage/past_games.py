"""Journals written straight from events, for the history's tests."""

import random

from dealer.rules.events import Dealt, Opened, Voided
from dealer.storage.database import open_for_writing
from dealer.storage.journal import FILE_NAME, Journal
from dealer.storage.journaled_game import JournaledGame, Lineup
from tests.rules.playing import card, rules, steps


def open_journal(folder):
    folder.mkdir(exist_ok=True)
    database = open_for_writing(folder / FILE_NAME)
    database.execute("PRAGMA synchronous = OFF")
    return Journal(database, folder / FILE_NAME)


def store(journal, *events, names=("Aki", "Ben"), house=None):
    """A game in which the first of `names` has drawn the bank. A string is cards to deal."""
    house = house or rules()
    sitting = JournaledGame(journal, journal.begin("real", house, names, {}), house, Lineup(names, {}))
    for step in (Opened(), "A" + " 10" * (len(names) - 1), *events):
        for event in [Dealt(card(text)) for text in step.split()] if isinstance(step, str) else [step]:
            sitting.record(event)
    return sitting


def store_troubled_game(journal, seed, house):
    """Returns everyone's points after each round that was not voided."""
    rng, points = random.Random(seed), []
    sitting = store(journal, names=("Aki", "さくら", "=1+1", "Dan"), house=house)
    while not sitting.game.ending:
        sitting.record(Opened())
        for event in steps(sitting.game.round, rng, late=rng.random() < 0.3, mishaps=0.08):
            sitting.record(event)
        if rng.random() < 0.15:
            sitting.record(Voided())
        else:
            points.append(dict(sitting.game.round.points_after))
    return points
