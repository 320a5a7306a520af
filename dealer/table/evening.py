"""The order of an evening: a game is set up or resumed, played step by step, and ends in standings."""

import asyncio
import contextlib
import random

from dealer.clock import first
from dealer.devices.buttons import Button
from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import Dealt, Joined, Opened, Read
from dealer.rules.needs import NeedCard, NeedRank
from dealer.rules.ruleset import MOST_SEATS
from dealer.rules.standings import standings_of
from dealer.rules.views import public_view
from dealer.storage.journal import Damage, Journal, Kind
from dealer.storage.journaled_game import JournaledGame, Lineup
from dealer.strategy.coach import review
from dealer.table.dealing import Dealing
from dealer.table.desk import Desk
from dealer.table.questions import Pick, Press
from dealer.table.setup import Setup, Wishes
from dealer.table.shoe_dealing import Replaced
from dealer.table.turns import Turns
from dealer.table.verdicts import headline
from dealer.table.view import Choice
from dealer.text import say

RESULT_GUARD_SECONDS = 1.0  # nobody wants to miss who won
SHORTEST_RESULT_SECONDS = 8.0  # when it is the emptied shoe that moves the game on


class Evening:
    """Each step looks at the game afresh, so it can be cancelled whenever the game changes under it."""

    def __init__(
        self, desk: Desk, journal: Journal, kind: Kind, dealing: Dealing, wishes: Wishes, rng: random.Random
    ) -> None:
        self._desk, self._journal, self._kind, self._dealing, self._wishes = (
            desk,
            journal,
            kind,
            dealing,
            wishes,
        )
        self._layer = desk.prompts.game
        self._turns = Turns(desk, rng, dealing.misfeeds)
        self.setup = Setup(desk, journal, wishes)
        self.newcomers: list[str] = []
        self.result_seen = False
        self._wished = wishes.lineup
        self._unfinished: JournaledGame | None = None
        self._recall()

    def _recall(self) -> None:
        journal, kind = self._journal, self._kind
        if stored := journal.last_game(kind):
            last = JournaledGame.of(journal, stored)
            self.setup.lineup = last.lineup
            if journal.preference(f"closed.{kind}") != stored.id:
                self._unfinished = last
        if self._unfinished and self._is_what_was_asked_for(self._unfinished):
            self._resume(self._unfinished)

    async def step(self) -> None:
        desk = self._desk
        if self._journal.damage:
            return await self._mend(self._journal.damage)
        if not desk.sitting:
            return await self._begin()
        match need := desk.game.need:
            case None:
                await self._between_rounds()
            case NeedCard():
                with contextlib.suppress(Replaced):
                    await desk.record(Dealt(await self._dealing.deal(desk, need)))
            case NeedRank():
                await desk.record(Read(need.index, await self._dealing.read(desk, need)))
            case _:
                assert desk.round
                await self._turns.take(desk.round, need)

    async def _mend(self, damage: Damage) -> None:
        file, use_backup = str(damage.kept or "-"), False
        if damage.backup_made:
            note = say("trouble.damaged.note", when=f"{damage.backup_made:%Y-%m-%d %H:%M}", file=file)
            choices = [Choice(which, say(f"trouble.damaged.{which}")) for which in ("use", "fresh")]
            question = Pick(
                kind="trouble", text=say("trouble.damaged"), note=note, choices=choices, final=True
            )
            use_backup = await self._layer.ask(question) == "use"
        else:
            note = say("trouble.cause", cause=file)
            await self._layer.ask(Press(kind="trouble", text=say("trouble.no_backup"), note=note))
        await self._desk.stored(lambda: self._journal.mend(use_backup))
        self._recall()

    def _is_what_was_asked_for(self, sitting: JournaledGame) -> bool:
        lineup, rules = self._wishes.lineup, self._wishes.rules
        same_people = not lineup or list(lineup.names) in (sitting.game.seats, list(sitting.game.given))
        return same_people and rules in (None, sitting.game.rules)

    def _resume(self, sitting: JournaledGame) -> None:
        self._sit(sitting)
        if sitting.entries:
            self._desk.prompts.announce(say("notice.resumed"))

    def _sit(self, sitting: JournaledGame) -> None:
        self._desk.sitting, self._desk.rules = sitting, sitting.game.rules
        self._unfinished, self._wished, self.result_seen = None, None, False
        self._dealing.resume(self._desk)

    async def _begin(self) -> None:
        desk, setup = self._desk, self.setup
        if (old := self._unfinished) and await self._wants(old):
            return self._resume(old)
        self._unfinished = None
        if self._wished:
            setup.lineup = self._wished
        else:
            names, bots = setup.lineup
            setup.lineup = Lineup(list(dict.fromkeys([*names, *self.newcomers]))[:MOST_SEATS], bots)
            self.newcomers.clear()
            await setup.ask()
        lineup, rules = setup.lineup, setup.rules
        await setup.remember_people(lineup)
        number = await desk.stored(lambda: self._journal.begin(self._kind, rules, *lineup))
        self._sit(JournaledGame(self._journal, number, rules, lineup))

    async def _wants(self, old: JournaledGame) -> bool:
        if not old.entries or old.game.ending:
            return False
        note = say("setup.resume.note", names=tuple(old.game.seats), count=old.game.played)
        choices = [Choice(which, say(f"setup.resume.{which}")) for which in ("old", "new")]
        return (
            await self._layer.ask(Pick(kind="setup", text=say("setup.resume"), note=note, choices=choices))
            == "old"
        )

    async def _between_rounds(self) -> None:
        desk = self._desk
        assert desk.sitting
        self._journal.back_up(desk.sitting.number)
        if not desk.game.ending:
            await self._seat_newcomers()
        if desk.game.deal and not self.result_seen and desk.game.ending != "agreement":
            await self._show_result()
            self.result_seen = True
        elif desk.game.ending:
            await self._show_standings(desk.sitting)
        else:
            await self._dealing.shuffle(desk)
            await desk.menu_closed.wait()
            await desk.record(Opened())
            self.result_seen, desk.review = False, ()

    async def _seat_newcomers(self) -> None:
        desk = self._desk
        while self.newcomers:
            name = self.newcomers[0]
            if name not in desk.game.seats and len(desk.game.seats) < MOST_SEATS:
                await desk.record(Joined(name))
                desk.prompts.announce(say("notice.joined", name=name))
            self.newcomers.pop(0)

    async def _show_result(self) -> None:
        desk, deal = self._desk, self._desk.game.deal
        assert deal
        if isinstance(deal, BankDraw):
            text, label = say("result.first_banker", name=deal.winner or ""), "go_on"
        else:
            text, label = headline(public_view(deal)), "go_on" if desk.game.ending else "next_round"
        question = Press(kind="result", text=text, labels={Button.DEAL: label}, guard=RESULT_GUARD_SECONDS)
        self._layer.tell(question)
        if self._wishes.coach and not isinstance(deal, BankDraw):
            desk.review = await desk.clock.work(lambda: review(deal))
        if desk.game.ending:
            await self._layer.ask(question)
        else:
            await first(self._layer.ask(question), self._gathered())

    async def _gathered(self) -> None:
        await asyncio.gather(self._dealing.gathered(), asyncio.sleep(SHORTEST_RESULT_SECONDS))

    async def _show_standings(self, sitting: JournaledGame) -> None:
        desk, ranked = self._desk, standings_of(sitting.game, sitting.bots).ranking
        winners = tuple(seat.name for seat in ranked if seat.gain == ranked[0].gain)
        text = say("standings.shared" if len(winners) > 1 else "standings.winner", names=winners)
        note = say(f"ending.{sitting.game.ending}")
        await self._layer.ask(Press(kind="standings", text=text, note=note, guard=RESULT_GUARD_SECONDS))
        await desk.stored(lambda: self._journal.prefer(f"closed.{self._kind}", sitting.number))
        self._journal.back_up(sitting.number)
        self.setup.lineup, desk.sitting, desk.review = sitting.lineup, None, ()
