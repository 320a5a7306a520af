"""The keys of a house-rule file, and how each changes the rules that it starts from."""

from collections.abc import Collection, Mapping
from typing import Any

from dealer.config import house_rules_values as values
from dealer.config.house_rules_values import Reader, one_of, whole
from dealer.errors import DealerError
from dealer.names import printable
from dealer.rules.ruleset import Name, Special

MOST_SPECIALS = 20
NOBODY = "nobody"  # as its holder, takes a special hand out of the game
COURTS = ("J", "Q", "K")
TOTALS = tuple("0123456789")

# Likely guesses that the nearest spelling would answer wrongly, or not at all.
_MEANT = {
    **dict.fromkeys(("max_bet", "maximum_bet"), "limit"),
    **dict.fromkeys(("jack", "queen", "king", "J", "Q", "K"), "courts"),
    **dict.fromkeys(("multiplier", "payout"), "pays"),
    "deck": "pack",
}

_flag = one_of(True, False)

PLAIN: dict[str, Reader[Any]] = {
    "pack": one_of(40, 48, 52),
    "fields": values.fields,
    "points": whole(1, 10**6),
    "banker_first": _flag,
    "betting": one_of("free", "in_turn"),
    "min_bet": whole(1, 10**6),
    "limit": whole(1, 10**9),
    "limit_on": one_of("player", "table"),
    "must_draw": values.totals,
    "must_stand": values.totals,
    "blind_draw": _flag,
    "show_empty_fields": _flag,
    "challenge": _flag,
    "ties": one_of("banker", "push"),
    "bank_passes": one_of("each_round", "never", "on_losing_all", "by_draw"),
    "laps": whole(0, 10**6),
    "rounds": whole(0, 10**6),
    "target": whole(0, 10**9),
}
KEYS = ("preset", *PLAIN, "courts", "total_names", "specials")

OF_A_SPECIAL: dict[str, Reader[Any]] = {
    "kana": values.word,
    "cards": values.cards,
    "ordered": _flag,
    "holder": one_of("banker", "field", "either", NOBODY),
    "rank": whole(1, 99),
    "pays": whole(1, 1000),
}


def changed(start: Mapping[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a RuleSet, from those of `start` and a file's keys."""
    _no_strays("", keys, KEYS)
    rules = {**start, **{key: read(key, keys[key]) for key, read in PLAIN.items() if key in keys}}
    for key, entries, read in (("courts", COURTS, whole(0, 9)), ("total_names", TOTALS, values.name)):
        if key in keys:
            given = values.table(key, keys[key])
            _no_strays(f"{key}.", given, entries)
            rules[key] = tuple(
                read(f"{key}.{entry}", given[entry]) if entry in given else start[key][at]
                for at, entry in enumerate(entries)
            )
    rules["specials"] = _specials(start.get("specials", ()), keys.get("specials", {}))
    return rules


def _no_strays(prefix: str, given: Mapping[str, Any], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            stray = f"{prefix}{printable(key[:40])}"
            raise DealerError(f"{stray} is not a rule; {_fix_for(key, prefix, known)}")


def _fix_for(key: str, prefix: str, known: Collection[str]) -> str:
    if prefix and key in KEYS:
        return f"move {key} to the top of the file, above the first [section]"
    if not prefix and key in OF_A_SPECIAL:
        return f"move {key} below the [specials.NAME] of its hand"
    for guess in (key.upper(), _MEANT.get(key), values.nearest(key, known)):
        if guess in known:
            return f"did you mean {prefix}{guess}?"
    return f"the keys {'there ' if prefix else ''}are {', '.join(known)}"


def _specials(start: tuple[Special, ...], given: Any) -> tuple[Special, ...]:
    """A table changes the preset's hands; a list takes their place."""
    if isinstance(given, list):
        start, given = (), _by_name(given)
    if not isinstance(given, Mapping):
        values.refuse("specials", given, "sections such as [specials.arashi], or [] for no special hands")
    if len(given) > 2 * MOST_SPECIALS:
        raise DealerError(f"specials has {len(given)} hands; keep at most {MOST_SPECIALS}")
    hands = {special.name.romaji: special for special in start}
    for key, entry in given.items():
        name = values.word("a name in specials", key)
        if special := _special(name, entry, hands):
            hands[name] = special
        else:
            hands.pop(name, None)
    if len(hands) > MOST_SPECIALS:
        raise DealerError(f"specials has {len(hands)} hands; keep at most {MOST_SPECIALS}")
    return tuple(sorted(hands.values(), key=lambda special: (-special.rank, special.name.romaji)))


def _by_name(entries: list[Any]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for entry in entries:
        if not isinstance(entry, Mapping) or "name" not in entry:
            values.refuse("an entry of specials", entry, 'a table with a name, such as name = "arashi"')
        name = values.word("specials.name", entry["name"])
        if name in named:
            raise DealerError(f"specials has {name} twice; rename or delete one")
        named[name] = {key: value for key, value in entry.items() if key != "name"}
    return named


def _special(name: str, entry: Any, hands: Mapping[str, Special]) -> Special | None:
    place = f"specials.{name}"
    if not isinstance(entry, Mapping):
        _no_strays("specials.", {name: entry} if name in KEYS else {}, ())
        values.refuse(place, entry, f'a section, [{place}]; to drop the hand, give it holder = "{NOBODY}"')
    _no_strays(f"{place}.", entry, OF_A_SPECIAL)
    given = {key: OF_A_SPECIAL[key](f"{place}.{key}", value) for key, value in entry.items()}
    if name not in hands and "cards" not in given:
        close = values.nearest(name, hands)
        fix = f"did you mean specials.{close}?" if close else 'give it cards, such as cards = ["9", "A"]'
        raise DealerError(f"{place} is not a hand of this preset, and has no cards; {fix}")
    if given.get("holder") == NOBODY:
        return None
    was = hands.get(name) or Special(Name(name, name), ())
    cards, alike = given.get("cards", (was.cards, was.alike))
    rest = {key: given.get(key, getattr(was, key)) for key in ("ordered", "holder", "rank", "pays")}
    return Special(Name(given.get("kana", was.name.kana), name), cards, alike, **rest)
