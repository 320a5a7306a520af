"""Presets and house-rule files, read into a RuleSet and written back as keys."""

import functools
import tomllib
from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from typing import Any

from dealer.cards import RANKS
from dealer.config import house_rules_values as values
from dealer.config.files import read_toml
from dealer.config.house_rules_checks import check
from dealer.config.house_rules_keys import COURTS, NOBODY, PLAIN, TOTALS, changed
from dealer.errors import DealerError
from dealer.rules.ruleset import RuleSet, Special

PRESETS = ("home", "doumae", "quick", "traditional", "arcade")
DEFAULT_PRESET = "home"


def load_rules(name_or_file: str) -> RuleSet:
    if name_or_file in PRESETS:
        return rules_from({"preset": name_or_file})
    path = Path(name_or_file).expanduser() if name_or_file.startswith("~/") else Path(name_or_file)
    if "\0" in name_or_file or (name_or_file == path.stem and not (name_or_file and _exists(path))):
        close = values.nearest(name_or_file, PRESETS)
        fix = f"did you mean {close}?" if close else f"use {', '.join(PRESETS)} or a file of house rules"
        raise DealerError(f"there is no preset or file {values.written(name_or_file)}; {fix}")
    if not (keys := read_toml(path)):
        raise DealerError(f'{path} has no rules in it; start it with preset = "{DEFAULT_PRESET}"')
    try:
        return rules_from(keys)
    except DealerError as error:
        raise DealerError(f"{path}: {error}") from None


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # too long for a file's name
        return False


def rules_from(keys: Mapping[str, Any]) -> RuleSet:
    """From the keys of a file, or of a record's `rules`."""
    if not isinstance(keys, Mapping):
        values.refuse("rules", keys, 'an object such as {"preset": "home"}')
    preset = values.one_of(*PRESETS)("preset", keys.get("preset", DEFAULT_PRESET))
    rules = RuleSet(preset=preset, **changed(_preset(preset), keys))
    check(rules)
    return rules


@functools.cache
def _preset(name: str) -> Mapping[str, Any]:
    keys = tomllib.loads((resources.files("dealer.config") / "presets" / f"{name}.toml").read_text("utf-8"))
    return changed(_preset(keys["preset"]) if "preset" in keys else {}, keys)


def all_keys_of(rules: RuleSet) -> dict[str, Any]:
    """Every key spelled out, so that a change to the preset would change nothing."""
    keys = file_keys_of(rules)
    hands = [{"name": name, **hand} for name, hand in keys["specials"].items() if hand["holder"] != NOBODY]
    return keys | {"specials": hands}


def keys_of(rules: RuleSet) -> dict[str, Any]:
    """The preset, and only what differs from it."""
    preset = {"preset": rules.preset}
    return preset | _differences(file_keys_of(rules), file_keys_of(rules_from(preset)))


def file_keys_of(rules: RuleSet) -> dict[str, Any]:
    """Every key as a file has it, where the preset's special hands stay unless nobody may hold them."""
    keys = {key: getattr(rules, key) for key in ("preset", *PLAIN)}
    least, most = rules.fields
    hands = {special.name.romaji: _keys_of_special(special) for special in rules.specials}
    for special in _preset(rules.preset)["specials"]:
        hands.setdefault(special.name.romaji, _keys_of_special(special) | {"holder": NOBODY})
    return keys | {
        "fields": least if least == most else [least, most],
        "must_draw": sorted(rules.must_draw),
        "must_stand": sorted(rules.must_stand),
        "courts": dict(zip(COURTS, rules.courts, strict=True)),
        "total_names": dict(zip(TOTALS, map(list, rules.total_names), strict=True)),
        "specials": hands,
    }


def _keys_of_special(special: Special) -> dict[str, Any]:
    alike = {count: word for word, count in values.ALIKE.items()}
    return {
        "kana": special.name.kana,
        "cards": alike.get(special.alike) or [RANKS[rank - 1] for rank in special.cards],
        "ordered": special.ordered,
        "holder": special.holder,
        "rank": special.rank,
        "pays": special.pays,
    }


def _differences(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _differences(value, theirs.get(key, {})) if isinstance(value, dict) else value
        for key, value in ours.items()
        if value != theirs.get(key)
    }
