"""The table camera as a game's watch: it follows the mat beside every step, and asks about each doubt."""

import asyncio
from collections.abc import Mapping
from typing import Any, NoReturn

from dealer.clock import first
from dealer.devices.buttons import Button
from dealer.mat.follower import Follower
from dealer.mat.following import Play
from dealer.mat.seen import Lying
from dealer.mat.watcher import PERIOD_SECONDS, MatWatcher
from dealer.rules.events import Gathered, Retracted, Showdown
from dealer.rules.hands import BANKER
from dealer.rules.needs import ChooseBanker, NeedCard, NeedDecision, NeedRank, NeedShowdown
from dealer.rules.round import Round
from dealer.rules.settlement import Contest
from dealer.shoe.feed_events import FeedEvent
from dealer.table.actions import Action, Record, record
from dealer.table.dialogs.prompt_board import PromptBoard
from dealer.table.dialogs.prompts import BasePrompt, Instruction
from dealer.table.dialogs.topics import PlayTopic
from dealer.table.phrases import place_name
from dealer.table.sources.card_source import Step, Watch
from dealer.table.sources.mat_advice import AdviceNotice
from dealer.table.sources.mat_questions import Inquiry, overruled_camera
from dealer.table.state import TableState
from dealer.text import Text, say

UNREAD_SECONDS = 1.0  # that a card must lie unread before people are told so
BLIND_SECONDS = 1.0


class _Showdown(Instruction):
    """Stays one question while its note counts down the hands, so that no call swallows a press."""

    def is_same_question(self, asked: BasePrompt[Any]) -> bool:
        return isinstance(asked, _Showdown)


class MatWatch(Watch):
    is_a_camera = True

    def __init__(self, watcher: MatWatcher, by_hand: bool) -> None:
        self._watcher, self._by_hand = watcher, by_hand
        self._follower, self._game = Follower(Play(by_hand, counters=False)), 0
        self._inquiry: Inquiry | None = None
        self._advice = AdviceNotice(watcher.clock)
        self._entries_seen = 0
        self._saw_the_mat_at = watcher.clock.now()

    async def beside(self, state: TableState, board: PromptBoard, step: Step) -> Action:
        self._keep_up_with(state)
        need = state.game.need
        if isinstance(need, ChooseBanker) or self.sees_a_round_with_no_banker(state):
            return await step()  # a recording waits while nobody looks
        if not self._is_feeding(state) and (news := self._news(state)):
            return news
        if not self._by_hand and (
            isinstance(need, NeedCard) or not state.game.deal or self._is_shuffling(state)
        ):
            return await first(step(), self._keep_looking(state, board))  # a feeder is never cut short
        return await first(self._ask(state, board, step), self._until_news(state, board))

    async def until_landed(self, state: TableState, need: NeedCard) -> None:
        while not self._follower.has_landed(state.game, need):
            await asyncio.sleep(PERIOD_SECONDS)

    async def until_gathered(self) -> None:
        while not self._follower.is_bare:
            await asyncio.sleep(PERIOD_SECONDS)

    def likely_calls(self, state: TableState) -> Mapping[int, Contest]:
        round_, likely = state.round, self._follower.likely_calls
        return {
            field: likely[field] for field in likely if round_ and round_.need and field not in round_.calls
        }

    def sees_a_round_with_no_banker(self, state: TableState) -> bool:
        return self._by_hand and state.game.lacks_first_banker and self._follower.shows_a_round

    def note_for(self, state: TableState) -> Text | None:
        need, round_ = state.game.need, state.round
        if self._is_blind:
            return None
        if isinstance(need, NeedDecision):
            return (self._what_is_likely(state) or say("mat.note.decide")) if self._by_hand else None
        if not isinstance(need, NeedCard | NeedRank):
            return None
        if not round_ or isinstance(need.place, str):
            return say("mat.note.draw")
        if isinstance(need, NeedCard) and not need.up:
            has_counters = state.counters and need.place != BANKER
            return say("mat.note.counters_first" if has_counters else "mat.note.down")
        hand = self._follower.hand(need.place)
        is_unread = (
            any(seen.lying is Lying.UNREAD for seen in hand.cards)
            and self._follower.still_for(need.place) >= UNREAD_SECONDS
        )
        return say("mat.note.unread" if is_unread else "mat.note.up")

    def _what_is_likely(self, state: TableState) -> Text | None:
        likely = self.likely_calls(state).items()
        calls = tuple(say(f"phone.call.{call.winner}", field=field) for field, call in likely)
        return say("mat.showdown.likely", calls=calls) if calls else None

    @property
    def _is_blind(self) -> bool:
        return (
            self._watcher.clock.now() - self._saw_the_mat_at > BLIND_SECONDS and not self._follower.is_in_view
        )

    def _keep_up_with(self, state: TableState) -> None:
        assert state.current
        entries = state.current.entries
        if state.current.number != self._game:
            self._follower, self._game = Follower(Play(self._by_hand, state.counters)), state.current.number
        elif Retracted() in entries[self._entries_seen :]:
            self._follower.take_back(state.game)
        self._entries_seen = len(entries)
        self._follower.keep_up_with(state.game)

    def _is_feeding(self, state: TableState) -> bool:
        assert state.current
        return any(isinstance(entry, FeedEvent) for entry in state.current.entries[-1:]) and isinstance(
            state.game.need, NeedCard
        )

    def _is_shuffling(self, state: TableState) -> bool:
        return not state.game.need and state.result_is_seen

    def _news(self, state: TableState) -> Record | None:
        follower, game = self._follower, state.game
        events = follower.events(game)
        may_open = self._by_hand and not (game.need or game.ending or follower.doubt)
        if not events and may_open and not self.sees_a_round_with_no_banker(state):
            events = follower.opening(game)
        settles = game.round and any(isinstance(event, Showdown | Gathered) for event in events)
        notices = overruled_camera(game.round, follower) if game.round and settles else ()
        return Record(events, notices, has_happened=True) if events else None

    async def _ask(self, state: TableState, board: PromptBoard, step: Step) -> Action:
        follower, round_ = self._follower, state.round
        if round_ and follower.doubt:
            if not self._inquiry or self._inquiry.doubt != follower.doubt:
                self._inquiry = Inquiry(follower, follower.doubt)
            return await self._inquiry.ask(round_, board.game)
        self._inquiry = None
        if round_ and isinstance(round_.need, NeedShowdown):
            await board.game.ask(self._showdown_prompt(state, round_))
            follower.insists = True
            return record()
        return await step()

    def _showdown_prompt(self, state: TableState, round_: Round) -> Instruction:
        """DEAL settles nothing: it has the table ask about each hand that it has not seen."""
        left = tuple(place_name(place) for place in (BANKER, *round_.backed) if place not in round_.whole)
        note = self._what_is_likely(state) or say("mat.showdown.left", places=left)
        labels = {} if self._follower.insists else {Button.DEAL: say("mat.button.all_up")}
        return _Showdown(topic=PlayTopic.SHOWDOWN, note=note, seat=round_.banker, labels=labels)

    async def _until_news(self, state: TableState, board: PromptBoard) -> Record:
        """Returns when there is something to store, or something else to say."""

        def outlook() -> object:
            follower, note = self._follower, self.note_for(state)
            return follower.doubt, follower.likely_calls, note, self.sees_a_round_with_no_banker(state)

        before = outlook()
        while True:
            await self._look(state, board)
            if news := self._news(state):
                return news
            if outlook() != before:
                return Record((), has_happened=True)

    async def _keep_looking(self, state: TableState, board: PromptBoard) -> NoReturn:
        while True:
            await self._look(state, board)

    async def _look(self, state: TableState, board: PromptBoard) -> None:
        reading = await self._watcher.look(self._follower.wanted(state.game, state.preferences.pack))
        now = self._watcher.clock.now()
        self._follower.see(reading, now, state.game)
        if self._follower.is_in_view:
            self._saw_the_mat_at = now
        self._advice.show(board, next(iter(self._watcher.advice_on(reading)), None))
