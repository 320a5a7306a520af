import csv
import io
import json
import os
import subprocess
import sys

import pytest

from dealer.displays.history.as_csv import text_cell
from dealer.rules.events import Corrected, Joined, Opened, Voided
from tests.rules.playing import card, rules, special
from tests.storage.past_games import BEN_WINS, open_journal, store, store_troubled_game


def written(data, write):
    journal = open_journal(data)
    result = write(journal)
    journal.close()
    return result


def replayed(dealer, tmp_path):
    (tmp_path / "rounds.jsonl").write_text(dealer("export").out, "utf-8")
    ran = dealer("replay", tmp_path / "rounds.jsonl", "--json")
    return [json.loads(line)["points"] for line in ran.out.splitlines()]


def test_troubled_games_replay_to_the_same_points(dealer, data, tmp_path):
    houses = [*map(rules, ["home", "doumae", "quick", "traditional", "arcade"])]
    houses.append(rules(points=15, ties="push", specials=(special("twins", alike=2, pays=5),)))
    games = written(
        data, lambda journal: [store_troubled_game(journal, *each) for each in enumerate(houses * 3)]
    )
    assert replayed(dealer, tmp_path) == [points for game in games for points in game]


@pytest.mark.parametrize(
    ("then", "points"),
    [
        ([Opened(), "5S"], [110]),
        ([Joined("Chie"), Corrected(0, card("4"))], [90]),
        ([Voided()], []),
    ],
)
def test_a_round_is_exported_as_it_finally_stood(dealer, data, tmp_path, then, points):
    written(data, lambda journal: store(journal, *BEN_WINS, *then))
    assert [after["Ben"] for after in replayed(dealer, tmp_path)] == points


def test_a_row_for_the_banker_and_for_each_stake(dealer, data):
    written(data, lambda journal: store(journal, *BEN_WINS))
    header, banker, player = (row[4:] for row in csv.reader(io.StringIO(dealer("export", "--csv").out)))
    assert header == ["round", "name", "role", "field", "stake", "cards", "total", "hand", "gain", "points"]
    assert banker == ["1", "Aki", "banker", "", "", "6H AH", "7", "shichiken", "-10", "90"]
    assert player == ["1", "Ben", "player", "1", "10", "5S 3D", "8", "oicho", "10", "110"]


def test_the_sheet_is_utf8_with_a_mark_in_any_locale_and_its_gains_add_up(data):
    points = written(data, lambda journal: store_troubled_game(journal, 3, rules()))
    command = [sys.executable, "-m", "dealer", "export", "--csv"]
    raw = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True).stdout
    assert raw.startswith(b"\xef\xbb\xbfgame,")
    assert raw.count(b"\n") == raw.count(b"\r\n")
    gains = dict.fromkeys(["Aki", "さくら", "'=1+1", "Dan"], 0)
    for row in csv.DictReader(io.StringIO(raw.decode("utf-8-sig"))):
        gains[row["name"]] += int(row["gain"])
    assert list(gains.values()) == [held - 100 for held in points[-1].values()]


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-Ben", "@Aki", "＝1+1", "007", "1/2", "3e5", "50%", "TRUE", "#N/A"]
)
def test_a_name_that_a_spreadsheet_would_work_out_stays_a_name(name):
    assert text_cell(name) == f"'{name}"


@pytest.mark.parametrize("name", ["さくら", "Guest 2", "O'Neil", "Ann-Marie", "e", "2nd Ben", 'a,"b"'])
def test_any_other_name_is_left_alone(name):
    assert text_cell(name) == name
