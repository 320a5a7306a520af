import pytest

from dealer.errors import DealerError
from dealer.names import clean_name, clean_names, find_name, parse_name


def test_spaces_and_accents_are_tidied():
    assert clean_name("  Zoe\u0308\u3000Aki ") == "Zoë Aki"


def test_a_name_cannot_steer_a_terminal():
    assert clean_name("\x1b[2J\u202e") == r"\x1b[2J\u202e"


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Aki", " Aki"], "twice"), (["Aki", "ａｋｉ"], "twice"), ([" "], "empty"), (["x" * 41], "longer")],
)
def test_bad_names_are_refused(names, cause):
    with pytest.raises(DealerError, match=cause):
        clean_names(names)


@pytest.mark.parametrize("name", ["aki", "Ａｋｉ", "A\u200bki", "Aki\u200d", "A ki", "\ufeffAki"])
def test_names_that_people_would_take_for_one_are_one(name):
    assert find_name(name, ["Ben", "Aki"]) == "Aki"


@pytest.mark.parametrize("text", ["", " ", "\u200b", "\u3164", "\u200d", "x" * 41])
def test_a_name_that_shows_nothing_or_too_much_is_none(text):
    assert parse_name(text) is None


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("花子（はなこ）", ("花子", "はなこ")),
        ("健 (ケン)", ("健", "ケン")),
        ("Aki (mum)", ("Aki (mum)", None)),
    ],
)
def test_kana_in_brackets_after_kanji_is_a_reading(text, typed):
    assert parse_name(text) == typed
