"""Presets and house-rule files, read into a RuleSet."""

import tomllib
from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from typing import Any

from dealer.cards import RANKS
from dealer.config.files import read_toml
from dealer.errors import DealerError
from dealer.rules.ruleset import Name, RuleSet, Special

PRESETS = ("home", "doumae", "quick")


def load_rules(name_or_file: str) -> RuleSet:
    if name_or_file in PRESETS:
        return rules_from({"preset": name_or_file})
    return rules_from(read_toml(Path(name_or_file)))


def rules_from(keys: Mapping[str, Any]) -> RuleSet:
    flat = _flat(keys)
    fields = flat["fields"]
    flat["fields"] = (fields, fields) if isinstance(fields, int) else tuple(fields)
    flat["courts"] = tuple(flat["courts"][letter] for letter in "JQK")
    flat["must_draw"], flat["must_stand"] = frozenset(flat["must_draw"]), frozenset(flat["must_stand"])
    flat["total_names"] = tuple(Name(*flat["total_names"][str(total)]) for total in range(10))
    flat["specials"] = tuple(_special(name, **hand) for name, hand in flat.get("specials", {}).items())
    return RuleSet(**flat)


def _special(name: str, kana: str, cards: tuple[str, ...] = (), **rest: Any) -> Special:
    return Special(Name(kana, name), tuple(RANKS.index(card) + 1 for card in cards), **rest)


def _flat(keys: Mapping[str, Any]) -> dict[str, Any]:
    if "preset" not in keys:
        return dict(keys)
    if keys["preset"] not in PRESETS:
        raise DealerError(f"there is no preset {keys['preset']}")
    text = (resources.files("dealer.config") / "presets" / f"{keys['preset']}.toml").read_text("utf-8")
    return _flat(tomllib.loads(text)) | dict(keys)
