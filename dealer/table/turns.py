"""People's and bots' turns: bets, third cards, the challenge, the showdown."""

import asyncio
import random
from dataclasses import replace

from dealer.devices.buttons import Button
from dealer.rules.events import Bet, Challenged, Decided, Done, IllegalMove, Move, Showdown
from dealer.rules.hands import BANKER
from dealer.rules.needs import NeedBets, NeedChallenge, NeedDecision, NeedShowdown
from dealer.rules.round import Round
from dealer.rules.views import seat_view
from dealer.strategy.bots import Style, make_bot
from dealer.table.desk import Desk
from dealer.table.phrases import draw_limits
from dealer.table.questions import (
    FOLLOW_UP_GUARD_SECONDS,
    GUARD_SECONDS,
    DrawOrStand,
    Pick,
    Press,
    Question,
    Stake,
    Tick,
)
from dealer.table.view import Choice, Kind, Number
from dealer.text import Text, say

Turn = NeedBets | NeedDecision | NeedChallenge | NeedShowdown

# A bot takes the same time whatever it holds, and longer after a card, which may yet be reported as two.
THINK_SECONDS = 0.7
THINK_AFTER_CARD_SECONDS = 1.5
FIRST_STAKE = 5

_KINDS: dict[type, Kind] = {
    NeedBets: "bet",
    NeedDecision: "decide",
    NeedChallenge: "challenge",
    NeedShowdown: "showdown",
}


def asked_of(turn: Turn) -> str:
    """Shared buttons ask one person at a time, in seat order."""
    return turn.by[0] if isinstance(turn, NeedBets) else turn.by


def made_legal(round_: Round, move: Move) -> Move:
    """A forbidden answer becomes the legal one without remark; refusing it would give the hand away."""
    need = round_.need
    if isinstance(move, Decided) and isinstance(need, NeedDecision) and move.place == need.place:
        overruled = round_.forced(move.place) == (not move.draw)
        return replace(move, draw=move.draw != overruled, overruled=overruled)
    return move


def refusal(round_: Round, move: Move) -> Text:
    if isinstance(move, Bet) and move.by in round_.betting.players:
        least, most = round_.rules.min_bet, round_.betting.most(move.by)
        if not least <= move.points <= most:
            return say("refused.bet", least=least, most=most) if most >= least else say("bet.nothing_left")
    return say("refused.move")


def usual_stake(desk: Desk, name: str) -> int:
    last = desk.sitting.last_bet(name) if desk.sitting else None
    return last.points if last else max(FIRST_STAKE, desk.rules.min_bet)


class Turns:
    def __init__(self, desk: Desk, rng: random.Random, misfeeds: bool) -> None:
        self._desk, self._rng, self._misfeeds = desk, rng, misfeeds
        self._layer = desk.prompts.game

    async def take(self, round_: Round, turn: Turn) -> None:
        desk, name = self._desk, asked_of(turn)
        assert desk.sitting
        style = desk.sitting.bots.get(name)
        move: Move | Showdown
        if isinstance(turn, NeedBets) and self._is_spent(round_, name):
            move = Done(name)
        elif style:
            move = await self._think(round_, turn, style)
        elif isinstance(turn, NeedBets):
            move = await self._bet(round_, name)
        elif isinstance(turn, NeedDecision):
            move = await self._decide(round_, turn)
        elif isinstance(turn, NeedChallenge) and not round_.value(BANKER).special:
            move = await self._challenge(turn)
        else:
            call = say("showdown.call", name=name)
            labels = {Button.DEAL: "showdown"}
            await self._layer.ask(
                Press(kind="showdown", text=call, who=name, labels=labels, two_cards=self._fresh)
            )
            move = Challenged(name, turn.fields) if isinstance(turn, NeedChallenge) else Showdown()
        await self._play(move)

    async def _play(self, move: Move | Showdown) -> None:
        round_ = self._desk.round
        assert round_
        try:
            await self._desk.record(move if isinstance(move, Showdown) else made_legal(round_, move))
        except IllegalMove:  # a phone has taken up the banker's room meanwhile
            if not isinstance(move, Bet):
                raise
            self._desk.prompts.announce(refusal(round_, move))

    @property
    def _fresh(self) -> bool:
        return self._misfeeds and self._desk.can_retract

    def _is_spent(self, round_: Round, name: str) -> bool:
        """With nothing left to bet there is nothing to ask, unless asking gives time to report a misfeed."""
        return round_.betting.most(name) < round_.rules.min_bet and not self._fresh

    async def _think(self, round_: Round, turn: Turn, style: Style) -> Move | Showdown:
        desk, name = self._desk, asked_of(turn)
        text = say("showdown.call" if isinstance(turn, NeedShowdown) else "bot.thinks", name=name)
        place = turn.place if isinstance(turn, NeedDecision) else None
        self._layer.tell(
            Question(kind=_KINDS[type(turn)], text=text, who=name, place=place, two_cards=self._fresh)
        )
        ready = desk.clock.now() + (THINK_AFTER_CARD_SECONDS if self._fresh else THINK_SECONDS)
        move: Move | Showdown = Showdown()
        if not isinstance(turn, NeedShowdown):
            # A generator of its own, so that what one bot holds cannot show in another's choices.
            bot, view = make_bot(style, random.Random(self._rng.getrandbits(64))), seat_view(round_, name)
            move = await desk.clock.work(lambda: bot.move(view))
        await asyncio.sleep(ready - desk.clock.now())
        await desk.menu_closed.wait()
        return move

    async def _bet(self, round_: Round, name: str) -> Bet | Done:
        least = round_.rules.min_bet
        has_bet = any(bet.by == name for bet in round_.betting.bets)
        while True:
            most = round_.betting.most(name)
            fields = [Choice(str(n), say("bet.choice", field=n)) for n in round_.fields if most >= least]
            picked = await self._layer.ask(
                Pick(
                    kind="bet",
                    text=say("bet.field", name=name),
                    note=say("bet.field.note", most=most) if fields else say("bet.nothing_left"),
                    who=name,
                    choices=[*fields, Choice("done", say("bet.done" if has_bet else "bet.pass"))],
                    cursor=len(fields) if has_bet else 0,
                    guard=FOLLOW_UP_GUARD_SECONDS if has_bet else GUARD_SECONDS,
                    two_cards=self._fresh,
                )
            )
            if picked in (None, "done"):
                return Done(name)
            assert picked
            if points := await self._stake(name, int(picked), least, max(least, round_.betting.most(name))):
                return Bet(name, int(picked), points)

    async def _stake(self, name: str, field: int, least: int, most: int) -> int | None:
        return await self._layer.ask(
            Stake(
                kind="bet",
                text=say("bet.stake", name=name, field=field),
                note=say("bet.stake.note", least=least, most=most),
                who=name,
                place=field,
                number=Number(least, most, min(usual_stake(self._desk, name), most)),
                typing="number",
                guard=FOLLOW_UP_GUARD_SECONDS,
            )
        )

    async def _decide(self, round_: Round, turn: NeedDecision) -> Decided:
        key = "decide.banker" if turn.place == BANKER else "decide.blind" if turn.blind else "decide.field"
        draw = await self._layer.ask(
            DrawOrStand(
                kind="decide",
                text=say(key, name=turn.by, field=turn.place),
                note=say("decide.free") if turn.blind else draw_limits(round_.rules),
                who=turn.by,
                place=turn.place,
                two_cards=self._fresh,
            )
        )
        return Decided(turn.by, turn.place, draw)

    async def _challenge(self, turn: NeedChallenge) -> Challenged:
        ticked = await self._layer.ask(
            Tick(
                kind="challenge",
                text=say("challenge.ask", name=turn.by),
                note=say("challenge.note"),
                who=turn.by,
                choices=[Choice(str(field), say("challenge.field", field=field)) for field in turn.fields],
                two_cards=self._fresh,
            )
        )
        return Challenged(turn.by, tuple(sorted(map(int, ticked or ()))))
