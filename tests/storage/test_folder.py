import shutil
import sqlite3
import stat
from contextlib import closing
from unittest.mock import Mock

import pytest

from dealer.errors import DealerError
from dealer.rules.events import Bet
from dealer.storage.database import CannotSave, Damaged, explained
from dealer.storage.folder import open_journal
from dealer.storage.journal import stored_games
from dealer.table.commands import SeatMove
from tests.table.harness import DEAL, PLUS, AtTable

BEN_WINS = "7 2 5 10 8  2 6 A 9  10"


@pytest.fixture
def played(clock, data):
    """One round has been played, and the next is being bet on."""
    with open_journal(data, "sim") as journal:
        at = AtTable(clock, journal=journal).opened(BEN_WINS).play_until("result")
        at.stack("A 2 3 4 5").until("bet").pull_the_plug()
    return data / "journal.db"


def test_the_journal_is_durable_versioned_and_private(data):
    with open_journal(data, "sim") as journal:
        pragma = lambda name: journal._database.execute(f"PRAGMA {name}").fetchone()[0]  # noqa: E731
        assert [pragma(name) for name in ("journal_mode", "synchronous", "user_version")] == ["wal", 2, 1]
        journal.prefer("names", ["Aki"])
        assert {stat.S_IMODE(path.stat().st_mode) for path in data.iterdir()} == {0o600}
    assert stat.S_IMODE(data.stat().st_mode) == 0o700


def test_a_second_copy_is_refused_until_the_first_has_gone(data):
    with open_journal(data, "real"), pytest.raises(DealerError, match="another dealer is using"):
        open_journal(data, "sim").__enter__()
    with open_journal(data, "sim") as journal:
        assert journal.damage is None


def test_the_simulator_does_not_resume_a_game_of_real_cards(clock, data):
    with open_journal(data, "real") as journal:
        journal.begin("real", AtTable(clock).rules, ["Aki", "Ben"], {})
        assert AtTable(clock, None, journal=journal).key == "setup.start"


def test_a_newer_journal_is_left_alone(played, data):
    with closing(sqlite3.connect(played)) as database:
        database.execute("PRAGMA user_version = 2")
    before = played.read_bytes()
    with pytest.raises(DealerError, match="newer dealer"):
        open_journal(data, "sim").__enter__()
    assert played.read_bytes() == before


DAMAGE = {
    "header": lambda raw: b"not a database!!" + raw[16:],
    "cut short": lambda raw: raw[: len(raw) // 2],
    "a page of zeros": lambda raw: raw[:4096] + bytes(4096) + raw[8192:],
    "one flipped rank": lambda raw: raw.replace(b'"Dealt","card":"7S"', b'"Dealt","card":"6S"'),
    "not text": lambda raw: raw.replace(b'"Dealt","card":"7S"', b'"Dealt","card":"\xffS"'),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_journal_is_kept_and_the_backup_offered(clock, played, data, how):
    damaged = DAMAGE[how](played.read_bytes())
    played.write_bytes(damaged)
    with open_journal(data, "sim") as journal:
        at = AtTable(clock, None, journal=journal)
        assert at.key == "trouble.damaged"
        at.press(DEAL)
        assert (at.prompt.kind, at.points) == ("result", {"Aki": 95, "Ben": 105})
        at.pull_the_plug()
    assert [path.read_bytes() for path in data.glob("journal.damaged-*.db")] == [damaged]


def test_the_backup_is_offered_again_if_the_plug_is_pulled_before_the_answer(played, data):
    played.write_bytes(b"junk" * 1000)
    for _ in range(2):
        with open_journal(data, "sim") as journal:
            assert journal.damage.backup_made


def test_a_backup_that_is_turned_down_is_kept_too(clock, played, data):
    played.write_bytes(b"")
    with open_journal(data, "sim") as journal:
        at = AtTable(clock, None, journal=journal)
        at.press(PLUS, DEAL)
        assert at.key == "setup.start"
    assert len(list(data.glob("journal.backup.old-*.db"))) == 1


def test_with_no_good_backup_it_says_so(clock, played, data):
    for path in (played, data / "journal.backup.db"):
        path.write_bytes(b"junk" * 1000)
    with open_journal(data, "sim") as journal:
        at = AtTable(clock, "Aki Ben", journal=journal)
        assert at.key == "trouble.no_backup"
        at.opened(BEN_WINS).play_until("result")


def test_a_lost_backup_is_made_again(clock, played, data):
    (data / "journal.backup.db").write_bytes(b"junk" * 1000)
    with open_journal(data, "sim") as journal:
        for _ in range(2):
            journal.back_up(1)
    (data / "journal.backup.db").replace(played)
    assert [game.names for game in stored_games(data)] == [["Aki", "Ben"]]


def test_a_full_disk_pauses_play_and_nothing_unsaved_is_shown(clock, data):
    with open_journal(data, "sim") as journal:
        at = AtTable(clock, journal=journal, rules={"preset": "home", "laps": 0}).opened(BEN_WINS)
        journal._database.execute("PRAGMA max_page_count = 1")
        at.play_until("trouble.disk")
        assert "full" in at.prompt.note.args["cause"]
        at.wait(60)
        assert (at.key, at.world.speed) == ("trouble.disk", 0)
        assert at.table.desk.sitting.entries == list(journal.entries(1))
        journal._database.execute("PRAGMA max_page_count = 100000")
        at.press(DEAL)
        at.play_until("showdown").play_until("result")
        assert sorted(at.ranks.split()) == sorted(at.on_the_mat.split())


def backup_is_offered(data):
    with open_journal(data, "sim") as journal:
        return bool(journal.damage and journal.damage.backup_made)


def test_rounds_lost_with_the_write_ahead_log_are_offered_from_the_backup(clock, played, data, tmp_path):
    with open_journal(data, "sim") as journal:
        at = AtTable(clock, None, journal=journal)
        at.rig.lay_out()
        points = at.play_until("result").points
        cut = shutil.copytree(data, tmp_path / "as a power cut leaves it")
        at.pull_the_plug()
    with (cut / "journal.db-wal").open("r+b") as log:
        log.seek(100)
        log.write(b"junk")  # SQLite takes this for the end of the log, without a word
    with open_journal(cut, "sim") as journal:
        at = AtTable(clock, None, journal=journal)
        assert at.key == "trouble.damaged"
        at.press(DEAL)
        assert at.points == points


def test_another_journal_put_in_its_place_is_played_as_it_is(clock, played, data, tmp_path):
    with open_journal(tmp_path / "other", "sim") as journal:
        journal.begin("sim", AtTable(clock).rules, ["Chie", "Dai"], {})
    shutil.copy(tmp_path / "other" / "journal.db", played)
    assert not backup_is_offered(data)


def test_a_backup_with_a_flipped_rank_is_not_offered(played, data):
    for path in (played, data / "journal.backup.db"):
        path.write_bytes(DAMAGE["one flipped rank"](path.read_bytes()))
    assert not backup_is_offered(data)


def test_damage_that_the_start_missed_does_not_lock_people_out(clock, played, data, monkeypatch):
    monkeypatch.setattr("dealer.storage.folder.LARGEST_CHECKED_WHOLE", 0)
    with closing(sqlite3.connect(played)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'preferences'").fetchone()
    with played.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(Damaged), open_journal(data, "sim") as journal:
        AtTable(clock, None, journal=journal)
    assert backup_is_offered(data)


def test_damage_in_play_is_not_taken_for_a_full_disk(clock, played, data):
    def play():
        with open_journal(data, "sim") as journal:
            at = AtTable(clock, None, journal=journal)
            journal._database.execute("ALTER TABLE entries RENAME TO lost")
            at.done()

    with pytest.raises(Damaged):
        play()
    assert backup_is_offered(data)


def test_a_flipped_letter_in_a_preference_is_passed_over(clock, data):
    with open_journal(data, "sim") as journal:
        journal.prefer("language", {"en": "jb"})
        assert AtTable(clock, None, journal=journal).says == "Oicho-Kabu: start a game"


@pytest.fixture
def cannot_save(clock):
    at = AtTable(clock).opened(BEN_WINS).until("bet")
    at.journal._database.execute("PRAGMA query_only = ON")
    return at


def test_the_pause_stays_one_question_while_it_tries_again(cannot_save):
    cannot_save.done()
    asked = cannot_save.prompt
    cannot_save.wait(60)
    assert (cannot_save.key, cannot_save.prompt.id) == ("trouble.disk", asked.id)
    cannot_save.journal._database.execute("PRAGMA query_only = OFF")
    cannot_save.until("result")


def test_a_bet_from_a_phone_waits_for_the_disk_and_is_not_called_refused(cannot_save):
    at = cannot_save
    assert at.table.send(SeatMove(at.table.turn_of("Ben"), Bet("Ben", 1, 7))) is None
    assert not at.until("trouble.disk").view.round.hands[1].bets
    at.journal._database.execute("PRAGMA query_only = OFF")
    assert at.until("bet").view.round.hands[1].bets == (Bet("Ben", 1, 7),)


def test_a_disk_that_is_full_at_the_start_is_named(tmp_path, monkeypatch):
    error = sqlite3.OperationalError("disk I/O error")  # all that SQLite says when its index cannot grow
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
    monkeypatch.setattr("shutil.disk_usage", lambda path: Mock(free=0))
    with pytest.raises(CannotSave, match="the disk is full"), explained(tmp_path / "journal.db"):
        raise error
