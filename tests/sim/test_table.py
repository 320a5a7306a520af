"""The simulator as a game for people, who cannot reach into it."""

from unittest.mock import Mock

from dealer.sim.monitor import SimMonitor
from dealer.sim.stand_in import read_shade
from tests.table.harness import DEAL, AtTable

RANKS = "7 2 5 10 8  A 6 A 9  4"


def test_a_game_resumed_after_a_question_gets_its_cards_back(clock):
    at = AtTable(clock).opened(RANKS).until("bet").pull_the_plug()(names="Chie Dai", world=None)
    assert at.key == "setup.resume"
    at.press(DEAL)
    assert at.play_until("result").ranks == at.on_the_mat


def test_a_shoe_that_runs_out_is_loaded_again(clock):
    at = AtTable(clock).opened(RANKS, lambda pack: pack.__delitem__(slice(3, None)))
    assert at.play_until("result").ranks == at.on_the_mat


def test_the_drawer_shows_no_face_down_card_when_the_mat_lacks_one(clock):
    at = AtTable(clock).opened(RANKS).until("bet")
    workings = SimMonitor(at.world, Mock())
    workings.follow(at.view)
    assert read_shade(workings.picture()).rank == 10
    del at.state.mat[0]  # somebody said that it was there, and it was not
    workings.follow(at.view)
    assert read_shade(workings.picture()).rank == 10
