import string
import tomllib
from importlib import resources

import pytest

from dealer.devices.panel_wire import CHARACTERS
from dealer.displays.lcd.layout import wrap
from dealer.displays.lcd.wording import Wording, sections
from dealer.text import say

SCRIPTS = [("en", "romaji"), ("ja", "katakana"), ("ja", "romaji")]
TABLE = tomllib.loads((resources.files("dealer.displays") / "texts" / "table.toml").read_text("utf-8"))
SHORT = {key: texts for section in sections().values() for key, texts in section.items()}

# Rows, and their width: a button's text follows "DEAL:", and a choice the cursor.
ROOM = {"button": (1, 15), "row": (1, 20), "choice": (2, 19), "page": (3, 20), "note": (2, 20)}
LONGEST = {
    **dict.fromkeys(["points", "most", "paid", "due", "count"], 999),
    **dict.fromkeys(["field", "banker", "nth", "total", "times"], 9),
    **dict.fromkeys(["least", "size", "longest", "missing", "doubled", "strangers", "unreadable"], 52),
    **dict.fromkeys(["rank", "was", "highest"], "10"),
    "name": "Wilhelmi",
    "names": ("Wilhelmi", "Ben"),
    "romaji": "shichiken",
    "kana": "クッピン",
    "hand": say("hand", romaji="shippin", kana="シッピン"),
    "place": say("place.field", field=8),
    "pack": say("pack.52"),
    "rules": "doumae",
    "draw": "0-3",
    "stand": "7-9",
    "cards": "[10]",
    "fields": "1 2 3 4 5",
    "counts": "A=1 10=0 J=1 Q=2 K=3",
    "verdict": "Wins, 9 to 8",
    "cause": "it stopped",
    "when": "2026-12-31 23:59",
    "button": "DEAL",
}


def arguments(pattern):
    return {name for _, name, _, _ in string.Formatter().parse(pattern) if name}


def test_every_message_of_the_table_has_a_short_form_with_no_argument_of_its_own():
    keys = {key.removesuffix(".one") for key in TABLE}
    assert keys == {key for key in SHORT if not key.startswith("lcd.")}
    for key in keys:
        assert set().union(*map(arguments, SHORT[key])) <= set().union(*map(arguments, TABLE[key])), key


@pytest.mark.parametrize(("language", "letters"), SCRIPTS)
def test_every_text_fits_its_room_in_characters_that_the_lcd_has(language, letters):
    words, too_long = Wording(language, letters, LONGEST["names"]), []
    for section, texts in sections().items():
        height, width = ROOM[section]
        for key in texts:
            rows = wrap(words.say(key, **LONGEST), width)
            assert rows
            assert set("".join(rows)) <= CHARACTERS, key
            assert letters == "katakana" or "".join(rows).isascii(), key
            if len(rows) > height:
                too_long.append((key, rows))
    assert not too_long


def test_particles_are_spelt_as_spoken_in_romaji_and_joined_on_in_kana():
    text = say("trouble.no_backup")
    assert Wording("ja", "romaji", []).text(text) == "kiroku ga kowareta. bakkuappu wa arimasen"
    assert Wording("ja", "katakana", []).text(text) == "ｷﾛｸｶﾞ ｺﾜﾚﾀ. ﾊﾞｯｸｱｯﾌﾟﾊ ｱﾘﾏｾﾝ"


def test_a_name_is_never_taken_for_a_pattern():
    assert Wording("en", "romaji", ["{field}"]).say("bet.field", name="{field}") == "{field}: bet where?"
