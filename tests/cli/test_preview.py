import cv2

from dealer.config.house_rules import load_rules
from dealer.rules.events import Ended
from dealer.storage.folder import open_journal


def test_save_writes_the_picture_and_says_what_it_reads(dealer, tmp_path):
    ran = dealer("preview", "--sim", "--save", tmp_path / "窓.jpg")
    assert (ran.code, ran.out[:6], "Beam: clear" in ran.out) == (0, "Reads ", True)
    assert cv2.imread(str(tmp_path / "窓.jpg")).shape == (480, 640, 3)


def test_save_wants_a_pictures_name(dealer, tmp_path):
    assert "must end in .png or .jpg" in dealer("preview", "--sim", "--save", tmp_path / "journal.db").err


def test_never_while_a_table_runs(dealer, data, tmp_path):
    with open_journal(data, "sim"):
        ran = dealer("preview", "--sim", "--save", tmp_path / "next.png")
    assert (ran.code, "no preview during a game" in ran.err) == (1, True)
    assert not (tmp_path / "next.png").exists()


def test_stopping_the_table_in_mid_game_does_not_open_it(dealer, data):
    with open_journal(data, "real") as journal:
        game = journal.begin("real", load_rules("home"), ["Aki", "Ben"], {})
    assert "end the unfinished game" in dealer("preview").err
    with open_journal(data, "real") as journal:
        journal.append(game, 0, Ended())
    assert "there is no shoe here" in dealer("preview").err
