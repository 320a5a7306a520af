"""Puts a Text into English or Japanese, from the catalogues in `texts/`."""

import functools
import locale
import os
import re
import tomllib
from importlib import resources

from dealer.errors import DealerError
from dealer.text import Argument, Language, Text

_COLUMN = {"en": 0, "ja": 1}
_COMMA = {"en": ", ", "ja": "、"}


@functools.cache
def catalogue() -> dict[str, list[str]]:
    """Each key's English and Japanese. A key with `.one` added is used when `count` is 1."""
    entries: dict[str, list[str]] = {}
    for file in (resources.files("dealer.displays") / "texts").iterdir():
        if file.name.endswith(".toml"):
            entries |= tomllib.loads(file.read_text("utf-8"))
    return entries


def translate(text: Text, language: Language) -> str:
    entries = catalogue()
    singular = entries.get(f"{text.key}.one") if text.args.get("count") == 1 else None
    pattern = (singular or entries[text.key])[_COLUMN[language]]
    return pattern.format_map({name: _spelled(value, language) for name, value in text.args.items()})


def _spelled(value: Argument, language: Language) -> str | int | float:
    if isinstance(value, Text):
        return translate(value, language)
    if isinstance(value, tuple):
        return _COMMA[language].join(str(_spelled(item, language)) for item in value)
    return value


def language_of(wish: str | None) -> Language:
    """From a flag or a setting; the locale's for None or "auto"."""
    if wish is None or wish == "auto":
        named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
        local = next(filter(None, named), None) or locale.getlocale()[0] or ""
        return "ja" if local.lower().startswith("ja") else "en"
    code = re.split("[-_.]", wish.lower())[0]
    if code == "en":
        return "en"
    if code == "ja":
        return "ja"
    raise DealerError(f"there is no language {wish!r}; use en or ja")
