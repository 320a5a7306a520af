from contextlib import closing

import pytest

from dealer.config.house_rules import load_rules
from dealer.sim.simulation import Plan, Simulation
from dealer.sim.stand_in import Shades, read_shade
from dealer.sim.table_camera import StandInSensor
from dealer.storage.journal import Journal


def played(clock, rounds, rules="home", **plan):
    plan = Plan(load_rules(rules), read_shade, seed=1, pictures=Shades(), **plan)
    with closing(Journal.scratch()) as journal:
        return Simulation(clock, journal, plan).play(rounds)


@pytest.mark.parametrize("rules", ["home", "doumae", "quick"])
def test_slips_under_the_camera_pay_nobody_wrongly(clock, rules):
    summary = played(clock, 20, rules, slip_rate=0.08, table_camera=StandInSensor)
    assert summary.slips > 10
    assert summary.wrong_settlements == 0


@pytest.mark.parametrize("rules", ["home", "doumae", "quick"])
def test_a_deal_by_hand_is_followed_without_keys(clock, rules):
    summary = played(clock, 5, rules, by_hand=True, table_camera=StandInSensor)
    assert (summary.wrong_settlements, summary.misread, summary.unreadable) == (0, 0, 0)


def test_by_hand_with_no_camera_every_card_is_keyed_in(clock):
    summary = played(clock, 2, by_hand=True)
    assert summary.wrong_settlements == 0
    assert summary.unreadable >= summary.cards


def test_a_rank_that_the_camera_should_have_read_is_a_needless_question(clock, monkeypatch):
    monkeypatch.setattr("dealer.sim.table_camera.UNREAD", 0.3)
    assert played(clock, 2, by_hand=True, table_camera=StandInSensor).needless_questions > 0


@pytest.mark.parametrize("flags", [["--slips", "0.1"], ["--by-hand"]])
def test_the_command_plays_through_pixels(dealer, flags):
    ran = dealer("simulate", "--table-camera", "--rounds", 1, "--seed", 1, "--json", *flags)
    assert '"rounds": 1,' in ran.out
    assert '"wrong_settlements": 0,' in ran.out
