import pytest

from dealer.sim.slips import Slip
from tests.sim.test_simulation import simulation


@pytest.mark.parametrize("slip", Slip)
def test_someone_who_always_compares_puts_every_slip_right(clock, monkeypatch, slip):
    monkeypatch.setattr("dealer.sim.person.OVERLOOKS", 0)
    rate = {Slip.LAY_SET_ASIDE: 0.5, Slip.SWAP: 0.15}.get(slip, 0.07)
    summary = simulation(clock, slip_rate=rate, slips=(slip,)).play(12)
    assert summary.slips >= summary.caught >= 3
    assert (summary.wrong_settlements, summary.needless_questions) == (0, 0)


def test_someone_who_never_compares_notices_nothing(clock, monkeypatch):
    monkeypatch.setattr("dealer.sim.person.OVERLOOKS", 1)
    summary = simulation(clock, slip_rate=0.1, slips=(Slip.DOUBLE, Slip.DROP, Slip.SWAP)).play(12)
    assert summary.wrong_settlements >= 4
    assert (summary.caught, summary.voided) == (0, 0)


@pytest.mark.parametrize("preset", ["home", "doumae", "quick"])
def test_slips_and_faults_together_never_stop_the_game(clock, preset):
    summary = simulation(clock, preset, slip_rate=0.05, fault_rate=0.05).play(15)
    assert summary.rounds == 15
    assert min(summary.slips, summary.faults) >= 3
