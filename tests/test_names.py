import pytest

from dealer.errors import DealerError
from dealer.names import clean_name, clean_names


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
