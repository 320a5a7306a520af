"""A real table with a stacked pack, played by keys."""

import asyncio
import random
from collections import deque

from dealer.cards import pack_of
from dealer.devices.buttons import Button
from dealer.displays.station import Station
from dealer.displays.terminal.cards import Size
from dealer.displays.terminal.controls import Controls
from dealer.displays.terminal.keys import keys_in
from dealer.displays.terminal.screen import screen_lines
from dealer.storage.journal import Journal
from dealer.storage.journaled_game import Lineup
from dealer.table.dealing import keyed_in, layout_of, rank_question, turn_up
from dealer.table.phrases import where_it_goes
from dealer.table.questions import Press, Question
from dealer.table.setup import Wishes
from dealer.table.table import Table
from dealer.text import say
from tests.rules.playing import card, rules

# Aki draws lowest. Then field 1 holds 5 and 3, and the banker 6 and A.
STACK = "AS 9S  5S 2H 3C 4D 6H  3D 10S 10H 10C  AH"


class Stacked:
    """Deals the given cards, then random ones."""

    misfeeds = False

    def __init__(self, cards, seconds):
        self._cards, self._seconds, self._rng = deque(cards.split()), seconds, random.Random(1)

    def resume(self, desk):
        pass

    async def gathered(self):
        await asyncio.Event().wait()

    async def shuffle(self, desk):
        await desk.prompts.game.ask(Press(kind="shuffle", text=say("shuffle.by_hand", name="Ben")))

    async def deal(self, desk, need):
        desk.prompts.game.tell(Question(kind="deal", text=where_it_goes(need), place=need.place))
        await asyncio.sleep(self._seconds)
        if self._cards:
            return card(self._cards.popleft())
        return self._rng.choice(
            [each for each in pack_of(desk.rules.pack) if not layout_of(desk).holds(each)]
        )

    async def read(self, desk, need):
        question = rank_question(desk.rules, "rank", turn_up(desk, need), say("rank.show"), need.place)
        return await keyed_in(desk.prompts.game, question)


def station_on(clock, names=("Aki", "Ben"), cards=STACK, house=None, seconds=0.1, webcam=None, **wishes):
    """With no names, it starts at the set-up."""
    peeking = wishes.pop("peeking", True)
    lineup = Lineup(names, dict.fromkeys(wishes.pop("bots", ()), "casual")) if names else None
    wished = Wishes(house or rules(), lineup=lineup, **wishes)
    table = Table(clock, Journal.scratch(), "sim", Stacked(cards, seconds), wished, random.Random(1))
    return Station(table, table.keypad().edge, peeking=peeking, webcam=webcam)


class Bench:
    def __init__(self, clock, can_peek=True, **how):
        self.clock, self.station = clock, station_on(clock, **how)
        self.table = self.station.table
        self._running = clock.loop.create_task(self.table.run())
        self.controls = clock.run(self._controls(can_peek))
        self.settle()

    async def _controls(self, can_peek):
        return Controls(self.station, self._press, can_peek)

    def _press(self, button):
        self.station.press(button, True)
        self.station.press(button, False)

    @property
    def prompt(self):
        return self.table.view.prompt

    def settle(self):
        """Until a person is asked something, and the table will take their answer."""
        self.clock.advance(0.01)
        while not self.prompt.buttons:
            self.clock.advance(0.5)
        self.clock.advance(1.1)

    def type(self, text):
        for key in keys_in(text):
            if self.controls.key(key):
                self.settle()
        return self

    def play_until(self, kind, each=lambda: None):
        """Everyone bets once on a field of their own, and asks to stand."""
        while self.prompt.kind != kind:
            each()
            prompt = self.prompt
            if prompt.kind == "bet" and prompt.cursor == 0 and len(prompt.choices) > 1:
                seat = [seat.name for seat in self.table.view.seats].index(prompt.who)
                self.type(str((seat - 1) % min(9, len(prompt.choices) - 1) + 1))
            else:
                self.type("\n" if Button.DEAL in prompt.buttons else "n")
        return self

    def lines(self, width=80, height=24):
        return screen_lines(self.controls.scene(), Size(width, height))

    def screen(self, width=80, height=24):
        return "\n".join(line.plain for line in self.lines(width, height))
