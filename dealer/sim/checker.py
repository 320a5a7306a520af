"""Holds what the machine made of each round against what people dealt and decided."""

import copy
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from dealer.rules.hands import BANKER
from dealer.rules.views import FaceUp, RoundView
from dealer.sim.arithmetic import gain_on
from dealer.sim.people.account import Account
from dealer.sim.people.party import Party
from dealer.sim.people.screen import round_key, shows
from dealer.table.dialogs.topics import Stage
from dealer.table.views.view import TableView

LATE_CALL_SECONDS = 1.0


@dataclass
class Tally:
    """docs/simulator.md says what each of these counts."""

    rounds: int = 0
    cards: int = 0
    misread: int = 0
    voided: int = 0
    wrong_settlements: int = 0
    caught: int = 0
    needless_questions: int = 0
    questions: int = 0
    keyed: int = 0
    wrong_calls: int = 0
    uncalled: int = 0
    strays_drawn: int = 0
    stalls: int = 0
    prods: int = 0
    leaks: int = 0
    bet_presses: int = 0
    move_presses: int = 0
    other_presses: int = 0
    timed_calls: int = 0
    late_calls: int = 0
    late_without_word: int = 0
    wrong_likely_calls: int = 0


@dataclass
class CheckerState:
    tally: Tally = field(default_factory=Tally)
    game: int | None = None
    points: dict[str, int] = field(default_factory=dict)  # as that game's last round left them
    last_shown: str = ""  # a screen_summary, to hold against the journal after a kill


@dataclass(frozen=True)
class JudgedRound:
    """One round, as people played it and as the machine came out of it."""

    account: Account
    tally: Tally
    call_seconds: list[float]  # from each field's last card at rest to its call, where nothing went wrong


def screen_summary(round_: RoundView | None, points: dict[str, int]) -> str:
    """All that people would miss if it were lost."""
    return repr((points, round_.hands if round_ else None))


class Checker:
    """A round is judged when people leave it, since until then they may correct it."""

    def __init__(self, party: Party, state: CheckerState) -> None:
        self._party, self._account, self._state = party, party.account, state
        self._round: RoundView | None = None  # the last view of the round that people are playing
        self._calls: dict[tuple[int, int], tuple[float, float]] = {}
        self._likely: dict[tuple[int, int], float] = {}  # when each was first shown, by field and gain
        self._faults = party.state.faults
        self._presses: Counter[Stage] = Counter()
        self.mishaps = 0  # power cuts and the like in this round, which are a cause for questions

    def see(self, view: TableView) -> None:
        """Takes each view. A call counts as soon as it is shown, since people pay counters on it."""
        if not self._account.is_open:
            self._presses = self._party.screen.presses.copy()
        elif view.round and shows(view, self._account):
            self._account.key = round_key(view)
            self._round = view.round
            times = self._party.world.clock.now(), self._party.screen.pressed_at
            for place, contest in view.round.calls.items():
                self._calls.setdefault((place, contest.multiplier), times)
            for place, contest in view.likely_calls.items():
                self._likely.setdefault((place, contest.multiplier), times[0])

    def judge(self, leaks: int) -> JudgedRound:
        party, account, effort = self._party, self._account, self._party.effort
        had_cause = bool(account.slips or self.mishaps) or party.state.faults != self._faults
        had_cause |= any(card.fault or card.smudged_for for card in party.state.hopper[:1])
        presses = party.screen.presses - self._presses
        tally, seconds = Tally(stalls=effort.stalls, leaks=leaks), []
        if not account.is_for_the_bank:
            tally.questions, tally.keyed, tally.prods = effort.questions, effort.keyed, effort.prods
            tally.needless_questions = 0 if had_cause else effort.questions
            tally.bet_presses = presses[Stage.BET]
            tally.move_presses = presses[Stage.DECIDE] + presses[Stage.CHALLENGE]
            tally.other_presses = presses.total() - tally.bet_presses - tally.move_presses
            self._judge_the_round(tally)
            if not (had_cause or effort.questions or effort.prods):
                seconds, first_words = self._call_seconds({}), self._call_seconds(self._likely)
                tally.timed_calls = len(seconds)
                tally.late_calls = sum(one > LATE_CALL_SECONDS for one in seconds)
                tally.late_without_word = sum(one > LATE_CALL_SECONDS for one in first_words)
        for name, count in vars(tally).items():
            setattr(self._state.tally, name, getattr(self._state.tally, name) + count)
        self._round, self._calls, self._faults, self.mishaps = None, {}, party.state.faults, 0
        self._presses, self._likely = party.screen.presses.copy(), {}
        return JudgedRound(copy.copy(account), tally, seconds)

    def _judge_the_round(self, tally: Tally) -> None:
        account, state, view, round_ = self._account, self._state, self._party.screen.view, self._round
        shown = {seat.name: seat.points for seat in view.seats}
        before = state.points if state.game == view.game else dict(round_.points) if round_ else shown
        state.game, state.points = view.game, shown
        if account.is_void:
            tally.voided, tally.caught = 1, len(account.slips)
            tally.wrong_settlements = not view.counters and shown != before
            return
        tally.rounds, tally.strays_drawn = 1, account.strays_left
        misread = {hand.place: self._misread(round_, hand.place) for hand in round_.hands} if round_ else {}
        tally.cards, tally.misread = len(account.cards), sum(misread.values())
        tally.caught = sum(not any(map(misread.get, places)) for _, places in account.slips)
        wrong = [
            place for place, gain in self._calls if place not in account.shown or gain != self._gain(place)
        ]
        tally.wrong_calls = len(wrong)
        tally.wrong_likely_calls = sum(gain != self._gain(place) for place, gain in self._likely)
        if view.counters:
            tally.uncalled = len(set(account.backed or ()) - {place for place, _ in self._calls})
            tally.wrong_settlements = any(map(account.matters, wrong))
        else:
            tally.wrong_settlements = not round_ or shown != self._points_after(before, round_.banker)

    def _misread(self, round_: RoundView, place: int) -> int:
        """How many cards the screen has for a hand that matters are not that hand's, or are missing."""
        account, cards = self._account, round_.hands[place].cards
        shown = Counter(card.card.rank for card in cards if isinstance(card, FaceUp) and card.card)
        missing = len(account.hand(place)) - len(cards) if account.backed and account.matters(place) else 0
        return (shown - Counter(account.ranks(place))).total() + max(0, missing)

    def _gain(self, place: int) -> int:
        account = self._account
        bankers = account.ranks(BANKER)[: 2 if place in (account.challenged or ()) else 3]
        return gain_on(self._party.rules, account.ranks(place), bankers)

    def _points_after(self, before: dict[str, int], banker: str) -> dict[str, int]:
        points, seats, debts = dict(before), list(before), []
        for player, place, stake in self._account.stakes:
            turn, gain = (seats.index(player) - seats.index(banker)) % len(seats), self._gain(place)
            debts.append((gain > 0, turn, place, player, gain * stake))
        # The banker collects first, and nobody pays more than they hold.
        for *_, player, due in sorted(debts):
            paid = min(due, points[banker]) if due > 0 else -min(-due, points[player])
            points[player] += paid
            points[banker] -= paid
        return points

    def _call_seconds(self, foretold: Mapping[tuple[int, int], float]) -> list[float]:
        """A call that waited for a press, such as the banker's challenge, is timed from the press."""
        shown_at = self._account.shown_at
        return [
            max(0.0, foretold.get((place, gain), called) - max(shown_at[place], shown_at[BANKER], pressed))
            for (place, gain), (called, pressed) in self._calls.items()
            if self._party.is_watched and place in shown_at and BANKER in shown_at
        ]
