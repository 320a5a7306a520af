import shutil

from dealer.rules.events import Corrected, Joined, Opened
from dealer.shoe.feed_events import NEXT_GOES_ASIDE, SetAside
from dealer.storage.folder import open_journal
from dealer.storage.journal import stored_games
from tests.rules.playing import card, rules
from tests.storage.past_games import BEN_WINS, games_in, store


def backed_up(data, tmp_path):
    """The games in a copy of the backup's one file."""
    (tmp_path / "copy").mkdir(exist_ok=True)
    shutil.copy(data / "journal.backup.db", tmp_path / "copy" / "journal.db")
    return games_in(tmp_path / "copy")


def test_after_a_kill_each_of_the_two_files_holds_every_finished_round_by_itself(data, tmp_path):
    with open_journal(data, "real") as journal:
        game = store(journal, *BEN_WINS)
        journal.back_up()
        finished = list(game.entries)
        game.record(Opened())
        assert backed_up(data, tmp_path) == {1: finished}
        shutil.copy(data / "journal.db", tmp_path / "copy")
        assert games_in(tmp_path / "copy") == {1: finished}


def test_steps_that_are_taken_back_leave_the_backup_too(data, tmp_path):
    with open_journal(data, "real") as journal:
        game = store(journal, *BEN_WINS, Opened(), NEXT_GOES_ASIDE, SetAside())
        journal.back_up()
        game.record(Corrected(0, card("4")), in_last_round=True)
    with open_journal(data, "real") as journal:  # it is shorter than its backup, and has lost nothing
        assert not journal.damage
        assert not journal.has_lost_steps(1)
        journal.back_up()
    assert backed_up(data, tmp_path) == {1: game.entries}
    assert not list(data.glob("*.old-*"))


def test_a_game_that_was_left_in_mid_round_is_copied_to_its_end(data, tmp_path):
    with open_journal(data, "real") as journal:
        game = store(journal, *BEN_WINS)
        journal.back_up()
        game.record(Joined("Chie"), Opened())
        store(journal)
        journal.back_up()
    assert backed_up(data, tmp_path) == games_in(data)


def test_a_backup_that_is_begun_late_works_back_through_the_older_games(data, tmp_path):
    with open_journal(data, "real") as journal:
        for _ in range(15):
            store(journal)
        journal.back_up()
        assert list(backed_up(data, tmp_path)) == list(range(5, 16))
        journal.back_up()
    assert backed_up(data, tmp_path) == games_in(data)


def test_a_lost_backup_is_made_again(played, data):
    (data / "journal.backup.db").write_bytes(b"junk" * 1000)
    with open_journal(data, "sim") as journal:
        journal.back_up()
    (data / "journal.backup.db").replace(played)
    assert [game.names for game in stored_games(data)] == [["Aki", "Ben"]]


def test_another_journal_put_in_its_place_is_played_as_it_is(played, data, tmp_path):
    with open_journal(tmp_path / "other", "sim") as journal:
        journal.begin("sim", rules(), ["Chie", "Dai"], {})
    shutil.copy(tmp_path / "other" / "journal.db", played)
    with open_journal(data, "sim") as journal:
        assert not journal.damage
        assert not journal.has_lost_steps(1)
        journal.back_up()
    assert backed_up(data, tmp_path) == {1: []}
    assert len(list(data.glob("journal.backup.old-*.db"))) == 1
