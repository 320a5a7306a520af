import re
import string
from pathlib import Path

import pytest

import dealer
from dealer.displays.words import catalogue, language_of, translate
from dealer.errors import DealerError
from dealer.text import say


def test_every_key_that_the_source_says_has_both_languages():
    sources = "".join(path.read_text("utf-8") for path in Path(dealer.__file__).parent.glob("table/*.py"))
    assert set(re.findall(r'say\(\s*"([\w.]+)"', sources)) <= set(catalogue())
    assert all(len(both) == 2 and any(both) for both in catalogue().values())


def test_every_pattern_is_well_formed():
    names = {
        name
        for both in catalogue().values()
        for one in both
        for _, name, _, _ in string.Formatter().parse(one)
    }
    assert all(name is None or name.isidentifier() for name in names)


def test_a_name_is_never_taken_for_a_pattern():
    assert translate(say("setup.play", names=("{0}", "Ben")), "ja") == "始める：{0}、Ben"


@pytest.mark.parametrize(("locale", "language"), [("ja_JP.UTF-8", "ja"), ("de_DE.UTF-8", "en"), ("C", "en")])
def test_the_locale_picks_the_language(monkeypatch, locale, language):
    monkeypatch.setenv("LC_ALL", locale)
    assert language_of("auto") == language


def test_a_language_may_be_given_as_a_locale():
    assert language_of("ja_JP.UTF-8") == "ja"


def test_an_unknown_language_is_named():
    with pytest.raises(DealerError, match="'fr'; use en or ja"):
        language_of("fr")
