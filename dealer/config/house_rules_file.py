"""Writes a rule set as a house-rule file, with a comment on every key."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from dealer.config.house_rules import PRESETS, file_keys_of
from dealer.rules.ruleset import RuleSet
from dealer.text import Text, say

_EXAMPLE = {"kana": "ピンゾロ", "cards": ["A", "A", "A"], "rank": 9, "pays": 5}


def commented_file(rules: RuleSet, translate: Callable[[Text], str]) -> str:
    def comment(key: str) -> list[str]:
        return _remarks(translate(say(f"rules.key.{key}", presets=PRESETS)).splitlines())

    keys = file_keys_of(rules)
    specials = keys.pop("specials")
    lines = comment("file")
    for key, value in keys.items():
        lines += [
            "",
            *comment(key),
            *(_section(key, value) if isinstance(value, dict) else _pairs({key: value})),
        ]
    lines += ["", *comment("specials")]
    for name, hand in specials.items():
        lines += ["", *_section(f"specials.{_key(name)}", hand)]
    if not specials:
        lines += ["", *comment("example"), *_remarks(_section("specials.pinzoro", _EXAMPLE))]
    return "\n".join(lines) + "\n"


def _remarks(lines: list[str]) -> list[str]:
    return [f"# {line}" for line in lines]


def _section(name: str, keys: Mapping[str, Any]) -> list[str]:
    return [f"[{name}]", *_pairs(keys)]


def _pairs(keys: Mapping[str, Any]) -> Iterator[str]:
    # Numbers, truth values, printable strings and lists of them are written in TOML as in JSON.
    return (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items())


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)
