"""A table at which the cards are dealt by hand under a camera, and moved by name."""

import random

from dealer.config.house_rules import rules_from
from dealer.mat.watcher import MatWatcher
from dealer.storage.journal import Journal
from dealer.storage.journaled_game import Lineup
from dealer.table.commands import Typed
from dealer.table.sources.factory import card_source
from dealer.table.sources.mat_questions import MatTopic
from dealer.table.state import TableOptions
from dealer.table.table import Table
from rigs.harness import Buttons
from tests.mat.scripted import ScriptedMat

FIRST = {1: "2S", 2: "7H", 3: "5C", 4: "10D"}
SECOND = {1: "3D", 2: "5H", 3: "4C", 4: "7C"}
EVEN = {"Aki": 100, "Ben": 100}
BEN_WINS, BEN_LOSES = {"Aki": 90, "Ben": 110}, {"Aki": 110, "Ben": 90}


class ByHand(Buttons):
    """Aki has the bank. With the usual cards the banker holds 8, and field 1 holds 5 on two cards."""

    def __init__(self, clock, names="Aki Ben", rules=None, banker="Aki", mat=None, journal=None, **options):
        self.clock, self.mat, self.journal = clock, mat or ScriptedMat(), journal or Journal.scratch()
        self.mat.wait, self._how = self.wait, {"names": names, "rules": rules, **options}
        house = rules_from({"preset": "home", **(rules or {})})
        options = TableOptions(house, lineup=Lineup(names.split(), {}), **options)
        source = card_source(mat=MatWatcher(clock, self.mat))
        self.table = Table(clock, self.journal, "real", source, options, random.Random(0))
        self.set_button = self.table.keypad().edge
        self.start()
        if banker:
            self.pick(f"banker:{banker}")
        self.presses = 0

    def restarted(self):
        self.running.cancel()
        self.wait(1)
        return ByHand(self.clock, banker=None, mat=self.mat, journal=self.journal, **self._how)

    def first_cards(self, first=FIRST, banker="8S"):
        self.mat.lay(first)
        self.mat.lay({0: banker}, up=False)
        return self

    def second_cards(self, second=SECOND):
        """With points, Ben bets 10 on field 1 first."""
        if not self.view.counters:
            self.bet(1, 10)
        self.mat.lay(second, up=False)
        return self

    def dealt(self):
        return self.first_cards().second_cards()

    def bankers_turn(self, second="10S", third=None):
        self.mat.turn_up(0)
        self.mat.lay({0: second}, up=False)
        self.mat.lay({0: third} if third else {})
        self.mat.turn_up(0)
        return self

    def showdown(self, *fields):
        self.bankers_turn().mat.turn_up(*fields or [1])
        self.wait(3)
        return self

    def key_in(self, *ranks):
        for rank in ranks:
            assert self.table.send(Typed(self.prompt.id, rank)) is None
            self.wait(0.8)

    @property
    def calls(self):
        return {field: call.winner for field, call in self.view.round.calls.items()}

    @property
    def shown(self):
        """The mat as the screen shows it, with - for a back."""
        faces = {p: [str(getattr(c, "card", "-")) for c in cards] for p, cards in self.view.hands.items()}
        return {place: " ".join(cards) for place, cards in faces.items()}

    @property
    def questions(self):
        topics = [view.prompt.topic for view in self.views if isinstance(view.prompt.topic, MatTopic)]
        return list(dict.fromkeys(topics))


def stood_but_dealt(at, up=True):
    at.dealt().decide(draw=False)
    at.mat.lay({1: "4H"}, up=up)
    at.until(MatTopic.UNASKED_THIRD)
    return at


def was_ever_shown(at, name):
    return any(
        name in str(getattr(card, "card", ""))
        for view in at.views
        for hand in view.hands.values()
        for card in hand
    )


def quick_with_two_bets(clock):
    at = ByHand(clock, rules={"preset": "quick"}).first_cards({1: "2S", 2: "7H", 3: "5C"}, "AS")
    at.bet(1, 10, several=True)
    at.bet(3, 5)
    at.done()
    return at
