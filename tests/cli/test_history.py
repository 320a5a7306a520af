import json
import shutil
import sqlite3
import subprocess
import sys

import pytest

from dealer.rules.counters import rules_for_counters
from dealer.rules.events import (
    Bet,
    BetUndone,
    CardsCorrected,
    Corrected,
    Decided,
    Done,
    Ended,
    Joined,
    Opened,
    Read,
    Retracted,
    Showdown,
    ToppedUp,
    Voided,
)
from dealer.rules.hands import BANKER
from dealer.storage import folder
from tests.rules.playing import card, rules
from tests.storage.past_games import BEN_WINS, BETS, ENDING, open_journal, store, store_troubled_game

COMMANDS = [
    ("history", *numbers, *flags)
    for numbers in ((), (1,), (1, 1))
    for flags in ((), ("--json",), ("--lang", "ja"))
] + [("export",), ("export", "--csv")]


@pytest.fixture
def journal(data):
    """Still open, as it is while a game runs."""
    journal = open_journal(data)
    yield journal
    journal.close()


def objects(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_games_are_listed_newest_first_with_their_standings(dealer, journal):
    store(journal, *BEN_WINS, Ended())
    store(journal, names=("さくら", "Dan"), house=rules("doumae", limit=7))
    lines = dealer("history").out.splitlines()
    assert lines[0].endswith("house rules from doumae  0 rounds, unfinished")
    assert lines[1] == "  さくら 100 (±0), Dan 100 (±0)"
    assert lines[2].endswith("home  1 round")
    assert lines[3] == "  Ben 110 (+10), Aki 90 (-10)"
    newest, oldest = objects(dealer("history", "--json"))
    assert (newest["rules"], newest["ending"]) == ({"preset": "doumae", "limit": 7}, None)
    assert (oldest["game"], oldest["played"], oldest["ending"]) == (1, 1, "agreement")
    assert oldest["standings"][0] == {"name": "Ben", "points": 110, "gain": 10, "bot": False}


def test_a_game_shows_each_round_and_who_came_and_went(dealer, journal):
    store(journal, Opened(), "5S", Voided(), *BEN_WINS, Joined("Chie"), ToppedUp("Aki"), Opened())
    assert dealer("history", 1).out.splitlines()[2:8] == [
        "Round 1, void: Aki had the bank",
        "Round 1: Aki has the bank",
        "  Aki 90 (-10), Ben 110 (+10)",
        "Chie joins.",
        "Aki takes 100 new points.",
        "Round 2, unfinished: Ben has the bank",
    ]
    [game] = objects(dealer("history", 1, "--json"))
    assert [(each["round"], each["state"]) for each in game["rounds"]] == [
        (1, "voided"),
        (1, "finished"),
        (2, "unfinished"),
    ]
    assert game["seat_changes"][0] == {"after": 1, "do": "joined", "name": "Chie"}
    assert [(seat["name"], seat["gain"]) for seat in game["standings"]] == [
        ("Ben", 10),
        ("Chie", 0),
        ("Aki", -10),
    ]


def test_a_round_card_by_card_with_all_that_was_put_right(dealer, journal):
    opening = (Opened(), "5S 9H", Retracted(), "2H 3C 4D 6H", Bet("Ben", 2, 4), BetUndone(0), *BETS)
    turns = ("- 10S 10H 10C", Decided("Ben", 1, False), "AH", Decided("Aki", BANKER, False, overruled=True))
    store(journal, *opening, *turns, Showdown(), Read(5, card("3D")), Corrected(0, card("4")))
    out = dealer("history", 1, 1).out
    for line in (
        "to Ben, face up\n  Aki has the bank",
        "[ 5♠] to field 1, face up\n  [░░░] to field 2, face up\n  The last card for field 2 is set aside",
        "Undone: Ben's bet of 4 on field 2",
        "[ 3♦] to field 1, face down",
        "Corrected: a card of field 1 is [  4], not [ 5♠]",
        "Field 1  Tie at 7: the banker wins",
        "Aki asked to draw on shichiken (7), which must stand.",
        "Aki 110 (+10), Ben 90 (-10)",
    ):
        assert line in out
    assert "9♥" not in out
    draw, round_ = objects(dealer("history", 1, 1, "--json"))
    assert draw["steps"][0] == {"do": "deal", "for": "Aki", "up": True, "card": "A?"}
    assert round_["steps"][1] == {"do": "deal", "field": 2, "up": True, "card": None, "set_aside": True}
    assert {"do": "stand", "by": "Aki", "overruled": True} in round_["steps"]
    assert round_["hands"][1] == {"field": 1, "cards": ["4?", "3D"], "total": 7, "name": "shichiken"}
    assert round_["payments"] == [{"player": "Ben", "field": 1, "stake": 10, "due": -10, "paid": -10}]


def test_where_bets_go_in_turn_the_later_ones_are_undone_too(dealer, journal):
    bets = Bet("Ben", 1, 5), Bet("Chie", 2, 6), BetUndone(0)
    store(journal, Opened(), "6 5 2 3 4", *bets, names=("Aki", "Ben", "Chie"), house=rules("doumae"))
    steps = objects(dealer("history", 1, 1, "--json"))[1]["steps"]
    assert [step["by"] for step in steps if step["do"] == "undo"] == ["Ben", "Chie"]


@pytest.mark.parametrize(
    "then", [(), (Voided(),), (Voided(), *BEN_WINS, Ended())], ids=["open", "void", "later"]
)
def test_nothing_tells_of_a_face_down_card_a_card_set_aside_or_an_overruled_wish(dealer, tmp_path, then):
    def printed(folder, aside, seconds, overruled, bankers):
        journal = open_journal(tmp_path / folder)
        decision = Decided("Ben", 1, False, overruled)
        store(
            journal, Opened(), "5S 2H 3C 4D 6H", *BETS, aside, Retracted(), seconds, decision, bankers, *then
        )
        began = next(journal.games()).began
        outputs = [dealer(*command, "--data", tmp_path / folder).out for command in COMMANDS]
        journal.close()
        for stamp in (began, began[:19].replace("T", " "), began[:16].replace("T", " ")):
            outputs = [out.replace(stamp, "") for out in outputs]
        return outputs

    assert printed("one", "7S", "3D 10S 10H 10C", True, "AH") == printed(
        "two", "8S", "AD 9S 9H 9C", False, "7H"
    )


def test_a_card_turned_back_over_by_a_retraction_is_hidden_with_its_correction(dealer, journal):
    turn = ("AD 10S 10H 10C", Decided("Ben", 1, True), "2S", Corrected(4, card("9")), Retracted())
    store(journal, Opened(), "5S 2H 3C 4D 6H", *BETS, *turn)
    assert {"do": "correct", "card": None, "was": None} in objects(dealer("history", 1, 1, "--json"))[1][
        "steps"
    ]


@pytest.mark.parametrize("preset", ["home", "doumae", "quick"])
def test_every_round_of_a_troubled_game_can_be_told_in_both_languages(dealer, journal, preset):
    points = store_troubled_game(journal, 1, rules(preset, laps=1))
    for number, after in enumerate(points, start=1):
        assert objects(dealer("history", 1, number, "--json"))[-1]["points"] == after
        assert f"さくら {after['さくら']} (" in dealer("history", 1, number).out
        assert f"{number}回目：親は" in dealer("history", 1, number, "--lang", "ja").out


@pytest.mark.parametrize("command", COMMANDS)
def test_a_name_cannot_steer_the_terminal(dealer, journal, command):
    name = "\x1b[2J\x9b[red]"
    moves = (Bet(name, 1, 10), Done(name), "3D 10S 10H 10C", Decided(name, 1, False))
    store(journal, Opened(), "5S 2H 3C 4D 6H", *moves, "AH", *ENDING, names=("Aki", name))
    out = dealer(*command).out
    assert "[red]" in out
    assert not {"\x1b", "\x9b"} & set(out)


@pytest.mark.parametrize("command", [("history",), ("history", "--json"), ("export",)])
def test_with_no_journal_it_says_so_and_creates_nothing(dealer, data, command):
    ran = dealer(*command)
    assert (ran.code, ran.out) == (0, "")
    assert "No game has been played yet" in ran.err
    assert not data.exists()


@pytest.mark.parametrize(
    ("numbers", "cause"), [((7,), "no game 7"), ((1, 2), "no round 2"), ((1, 0), "no round 0")]
)
def test_a_game_or_round_that_there_is_not(dealer, journal, numbers, cause):
    store(journal, *BEN_WINS)
    ran = dealer("history", *numbers)
    assert (ran.code, len(ran.err.splitlines())) == (1, 1)
    assert cause in ran.err


@pytest.mark.parametrize("command", [("history", "--json"), ("export",)])
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET crc = 0 WHERE game = 2 AND step = 9",
        "UPDATE entries SET body = body || x'ff' WHERE game = 2 AND step = 9",
        "DELETE FROM entries WHERE game = 2 AND step > 9",
        "UPDATE games SET began = 'yesterday' WHERE id = 2",
        "UPDATE games SET body = body || x'ff' WHERE id = 2",
        "DELETE FROM games WHERE id = 2",
    ],
)
def test_a_damaged_game_does_not_stop_the_rest_and_is_not_quoted(dealer, journal, data, command, damage):
    for _ in range(3):
        store(journal, *BEN_WINS)
    database = sqlite3.connect(data / "journal.db", isolation_level=None)
    database.execute(damage)
    database.close()
    ran = dealer(*command)
    assert (ran.code, sorted(line["game"] for line in objects(ran))) == (1, [1, 3])
    assert ran.err.startswith("dealer: game 2: ")
    assert not any(stored in ran.err for stored in ("Dealt", "4D", "Aki"))


@pytest.mark.parametrize("command", [["history"], ["history", "1"], ["export"]])
def test_a_backup_without_its_journal_is_not_called_no_games(dealer, data, tmp_path, command):
    with folder.open_journal(data, "real") as journal:
        store(journal, *BEN_WINS)
        journal.back_up()
    shutil.copy(data / "journal.backup.db", tmp_path)
    ran = dealer(*command, "--data", tmp_path)
    assert (ran.code, ran.out, "dealer play offers its backup" in ran.err) == (1, "", True)


def test_rules_with_a_name_go_by_it_and_a_swap_counts_as_put_right(dealer, journal):
    swap = CardsCorrected(((0, card("2H")), (1, card("5S"))))
    store(journal, *BEN_WINS, swap, house=rules(name="Grandma's"))
    heading, _, first_round, *_ = dealer("history", 1).out.splitlines()
    assert (heading.split("  ")[-1], first_round) == ("Grandma's", "Round 1: Aki has the bank (put right)")


@pytest.fixture
def for_counters(journal):
    stand_ins = [Bet("Ben", 1, 1) if isinstance(event, Bet) else event for event in BEN_WINS]
    store(journal, *stand_ins, house=rules_for_counters(rules(), 2), counters=True)


def test_a_game_for_counters_tells_the_hands_and_which_fields_won(dealer, for_counters):
    heading, people, *_ = dealer("history").out.splitlines()
    assert (heading.split("  ")[2], people) == ("home, for counters", "  Aki, Ben")
    assert "Field 1 wins" in dealer("history", 1).out
    assert "No draw for field 1" in dealer("history", 1, 1).out
    [game] = objects(dealer("history", 1, "--json"))
    assert (game["counters"], game["rules"], game["standings"]) == (True, {"preset": "home"}, [])
    assert game["rounds"][0]["calls"] == [{"field": 1, "winner": "field", "odds": 1}]
    assert {"do": "stand", "field": 1} in objects(dealer("history", 1, 1, "--json"))[1]["steps"]


@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_shows_the_stand_in_bets_or_points_of_a_game_for_counters(dealer, for_counters, command):
    out = dealer(*command).out
    assert not any(word in out for word in ("99999", "100000", "(+1)", " bets ", '"bet"', "点", "payments"))


def test_a_game_for_counters_is_exported_as_hands_and_never_as_bets(dealer, for_counters):
    ran = dealer("export")
    assert (ran.code, ran.out) == (0, "")
    assert "game 1 is left out" in ran.err
    assert [line.split(",", 5)[-1] for line in dealer("export", "--csv").out.splitlines()[1:]] == [
        "Aki,banker,,,6H AH,7,shichiken,,",
        ",player,1,,5S 3D,8,oicho,,",
    ]


def test_reading_the_history_loads_no_numpy():
    check = "import sys, dealer.cli.history, dealer.cli.export; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
