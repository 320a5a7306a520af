"""The checker must notice what a faulty table does. Each test breaks the table in one way."""

import logging
from dataclasses import replace

from dealer.mat import following
from dealer.mat.tracking.cards import TrackedHand
from dealer.mat.tracking.showing import Showing
from dealer.sim.people.habits import Habit, Slip
from rigs.simulated_play import played
from rigs.stand_ins import Flaws, HarshSensor, StandInSensor

BY_HAND = {"by_hand": True, "table_camera": StandInSensor}


def misses_every_arm(tabletop):
    return HarshSensor(tabletop, Flaws(arm_missed=1))


def test_a_peek_that_is_shown_is_a_leak(monkeypatch):
    monkeypatch.setattr(Showing, "_is_due", lambda *_: True)
    monkeypatch.setattr(Showing, "_may_be_a_peek", lambda *_: False)
    assert played(3, by_hand=True, table_camera=misses_every_arm, habits=[Habit.OPEN_PEEKS]).leaks > 0


def test_so_is_a_secret_card_in_the_log(caplog):
    class Telling(StandInSensor):
        def read(self, wanted):
            logging.getLogger("dealer.mat").info(
                "sees %s", [str(card.face) for card, _ in self._tabletop.cards(0)]
            )
            return super().read(wanted)

    caplog.set_level(logging.INFO, "dealer")
    assert played(1, by_hand=True, table_camera=Telling, habits=()).leaks > 0


def test_a_table_that_neither_settles_nor_asks_has_stalled(monkeypatch):
    moves, verdicts = following.Findings._moves, []
    monkeypatch.setattr(following.Findings, "_moves", lambda self: moves(self) if len(verdicts) > 1 else ())
    summary = played(1, on_verdict=verdicts.append, habits=(), **BY_HAND)
    assert summary.stalls == summary.voided > 0


def test_a_slow_call_is_late(monkeypatch):
    monkeypatch.setattr("dealer.mat.tracking.showing.ALONE_SECONDS", 1.2)
    summary = played(2, habits=(), **BY_HAND)
    assert summary.late_calls == summary.timed_calls > 0
    assert 1.2 < summary.slowest_call < 1.5


def test_a_card_too_many_that_is_counted_makes_the_settlement_wrong(monkeypatch):
    seen = TrackedHand.seen
    monkeypatch.setattr(TrackedHand, "seen", lambda hand, _: replace(seen(hand, False), unsure=False))
    monkeypatch.setattr(following.Comparison, "in_mid_round", lambda *_: ())
    for name in ("playing.NOTICES_ON_LOOKING", "playing.NOTICES_ON_SHOWING", "waiting.NOTICES_SOON"):
        monkeypatch.setattr(f"dealer.sim.people.{name}", 0)
    assert played(12, slip_rate=0.2, slips=[Slip.DOUBLE_APART], habits=(), **BY_HAND).wrong_settlements > 0


def test_for_counters_a_field_that_gets_no_call_is_counted(monkeypatch):
    monkeypatch.setattr(following.Findings, "_is_to_be_counted", lambda self, place: place == 0)
    assert played(2, counters=True, habits=(), **BY_HAND).uncalled >= 2
