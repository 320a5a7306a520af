"""Puts a Text into the LCD's own short words."""

import functools
import re
import tomllib
from collections.abc import Iterable
from importlib import resources
from typing import Literal

from dealer.displays.lcd.letters import UNSHOWN, spell
from dealer.displays.lcd.people import labels
from dealer.text import Argument, Language, Text, say
from dealer.translator import translate

Letters = Literal["katakana", "romaji"]
NAME_ARGUMENTS = ("name", "names")

_PARTICLES = {"ハ": "ワ", "ヘ": "エ"}


@functools.cache
def sections() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((resources.files("dealer.displays.lcd") / "texts.toml").read_text("utf-8"))


@functools.cache
def _pattern(key: str, language: Language, katakana: bool) -> str | None:
    texts = next((section[key] for section in sections().values() if key in section), None)
    if texts is None:
        return None
    english, kana, *romaji = texts
    if language == "en":
        return english
    if romaji and not katakana:
        return romaji[0]
    return "\n".join(_katakana(row) if katakana else _romaji(row) for row in kana.split("\n"))


def _katakana(kana: str) -> str:
    """A particle is written apart for the romaji's sake, and in kana joins the word before it."""
    return spell(re.sub(r"(?<=[ァ-ー]) ([ハガヲニヘトノデモカ])(?=[ ?.]|$)", r"\1", kana), katakana=True)


def _romaji(kana: str) -> str:
    return spell(re.sub(r"(?<= )[ハヘ](?=[ ?]|$)", lambda found: _PARTICLES[found[0]], kana), katakana=False)


class Wording:
    """`people` come in the order that numbers those whose names cannot be told apart."""

    def __init__(self, language: Language, letters: Letters, people: Iterable[str]) -> None:
        self._language = language
        self._katakana = letters == "katakana"
        self._labels = _labels(tuple(dict.fromkeys(people)), self._katakana)

    def name(self, name: str) -> str:
        return self._labels[name]

    def say(self, key: str, /, **args: Argument) -> str:
        return self.text(say(key, **args))

    def text(self, text: Text) -> str:
        pattern = _pattern(text.key, self._language, self._katakana)
        if pattern is None:  # the full Japanese has kanji
            return self._plain(translate(text, "en"))
        return pattern.format_map({key: self._argument(key, value) for key, value in text.args.items()})

    def _argument(self, key: str, value: Argument) -> str | float:
        if isinstance(value, Text):
            return self.text(value)
        if isinstance(value, tuple):
            return ", ".join(str(self._argument(key, item)) for item in value)
        if isinstance(value, str):
            return self.name(value) if key in NAME_ARGUMENTS else self._plain(value)
        return value

    def _plain(self, text: str) -> str:
        return spell(text, self._katakana).replace(UNSHOWN, "?")


@functools.lru_cache(maxsize=8)
def _labels(people: tuple[str, ...], katakana: bool) -> dict[str, str]:
    return labels(people, katakana)


def names_in(value: Argument, key: str = "") -> list[str]:
    if isinstance(value, Text):
        return [name for key, inner in value.args.items() for name in names_in(inner, key)]
    if isinstance(value, tuple):
        return [name for inner in value for name in names_in(inner, key)]
    return [value] if isinstance(value, str) and key in NAME_ARGUMENTS else []
