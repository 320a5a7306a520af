import asyncio
import threading

import pytest

from dealer.clock import Clock, Stalled, first


def test_virtual_time_passes_only_by_waiting_and_by_work(clock):
    clock.advance(3600)
    clock.run(clock.work(lambda: clock.spend(2)))
    assert clock.now() == pytest.approx(3602)


def test_waiting_for_nothing_is_an_error_not_a_hang(clock):
    with pytest.raises(Stalled):
        clock.run(asyncio.Event().wait())


def test_first_cancels_the_loser(clock):
    assert clock.run(first(asyncio.sleep(2, "slow"), asyncio.sleep(1, "quick"))) == "quick"
    clock.advance(0)
    assert not asyncio.all_tasks(clock.loop)


def test_a_real_alarm_rings_while_the_loop_is_not_running():
    clock, rang = Clock(), threading.Event()
    clock.alarm(0, rang.set)
    assert rang.wait(10)
    clock.close()
