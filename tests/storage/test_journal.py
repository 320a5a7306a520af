"""journals/ holds one journal of each released format. Never make one again: later versions must open it."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from dealer.rules.events import BankerChosen
from dealer.storage.entries import Entry, decode, encode
from dealer.storage.folder import open_journal
from dealer.storage.journal import stored_games
from tests.rules.test_corrections import SWAP
from tests.table.harness import AtTable


@pytest.fixture
def format_1(data):
    data.mkdir()
    shutil.copy(Path(__file__).parent / "journals" / "format-1.db", data / "journal.db")
    return data


def test_every_kind_of_entry_in_format_1_is_read(format_1):
    entries = [entry for game in stored_games(format_1) for entry in game.entries()]
    entries += [BankerChosen("さくら"), SWAP]  # these came after the release
    assert {type(entry) for entry in entries} == set(get_args(Entry))
    assert [decode(encode(entry)) for entry in entries] == entries


def test_a_finished_game_of_format_1_keeps_its_points_and_its_correction(format_1, dealer):
    assert "さくら 118 (+18), =1+1 100 (±0), Aki 182 (-18)" in dealer("history").out
    record = json.loads(dealer("export").out)
    assert (record["rules"], record["cards"][:2]) == ({"preset": "quick", "ties": "push"}, ["5?", "5S"])


def test_an_unfinished_game_of_format_1_is_played_out(format_1, clock):
    with open_journal(format_1, "sim") as journal:
        at = AtTable(clock, None, journal=journal)
        assert (at.view.rules.preset, at.says) == ("arcade", "場1の2枚目を表にしてください")
        while at.prompt.kind == "rank":
            at.pick("2")
        assert at.points == {"Aki": 95, "さくら": 105}
