"""Reads one value of a house-rule file, or says what it should have been."""

import difflib
import json
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import Any, NoReturn, TypeVar

from dealer.cards import RANKS
from dealer.errors import DealerError
from dealer.names import printable
from dealer.rules.ruleset import Name

LONGEST_HAND_NAME = 20
ALIKE = {"two_alike": 2, "three_alike": 3}

T = TypeVar("T")
Reader = Callable[[str, Any], T]  # of a key and its value


def written(value: object) -> str:
    try:
        text = printable(json.dumps(value, ensure_ascii=False, default=str))
    except (ValueError, RecursionError):
        return "too large"
    return text if len(text) <= 40 else text[:39] + "…"


def either(words: Collection[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, known: Collection[str]) -> str | None:
    plain = unicodedata.normalize("NFKC", word[:40]).lower().replace("-", "_")
    close = difflib.get_close_matches(plain, list(known), n=1, cutoff=0.7)
    sharing = [name for name in known if set(plain.split("_")) & set(name.split("_")) - {"on"}]
    return next(iter(close + sharing), None)


def refuse(key: str, value: object, wanted: str) -> NoReturn:
    quoted = isinstance(value, str) and (value.isdecimal() or value in ("true", "false"))
    unquote = ", without quotes" if quoted and '"' not in wanted else ""
    raise DealerError(f"{key} is {written(value)}, but must be {wanted}{unquote}")


def _within(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most  # to isinstance, true is a number


def whole(least: int, most: int) -> Reader[int]:
    def read(key: str, value: Any) -> int:
        if not _within(value, least, most):
            refuse(key, value, f"a whole number from {least} to {most:,}")
        return int(value)

    return read


def one_of(*choices: T) -> Reader[T]:
    def read(key: str, value: Any) -> T:
        if type(value) is not type(choices[0]) or value not in choices:
            refuse(key, value, either([written(choice) for choice in choices]))
        return choices[choices.index(value)]

    return read


def table(key: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        refuse(key, value, f"a section: [{key}] on a line of its own, with its keys below")
    return value


def totals(key: str, value: Any) -> frozenset[int]:
    if not isinstance(value, list) or not all(_within(total, 0, 9) for total in value):
        refuse(key, value, "a list of totals from 0 to 9, such as [0, 1, 2, 3], or [] for none")
    return frozenset(value)


def fields(key: str, value: Any) -> tuple[int, int]:
    bounds = value if isinstance(value, list) else [value, value]
    if len(bounds) != 2 or not all(_within(bound, 1, 10**9) for bound in bounds):
        refuse(key, value, "a number from 1, or the fewest and the most, such as [4, 8]")
    if bounds[0] > bounds[1]:
        refuse(key, value, f"the fewest and then the most: {bounds[::-1]}")
    return (bounds[0], bounds[1])


def word(key: str, value: Any) -> str:
    name = " ".join(unicodedata.normalize("NFC", value).split()) if isinstance(value, str) else ""
    if not 1 <= len(name) <= LONGEST_HAND_NAME or printable(value) != value:
        refuse(key, value, f'a name of 1 to {LONGEST_HAND_NAME} printable characters, such as "buta"')
    return name


def name(key: str, value: Any) -> Name:
    both = value if isinstance(value, list) else [value, value]
    if len(both) != 2:
        refuse(key, value, 'one name, or the Japanese and the English, such as ["ブタ", "buta"]')
    return Name(word(key, both[0]), word(key, both[1]))


def cards(key: str, value: Any) -> tuple[tuple[int, ...], int]:
    """The ranks, or how many alike."""
    if isinstance(value, str) and value in ALIKE:
        return (), ALIKE[value]
    ranks = [_rank(card) for card in value] if isinstance(value, list) and len(value) in (2, 3) else [0]
    if not all(ranks):
        wanted = 'two or three ranks from A to K, such as ["9", "A"], or "two_alike" or "three_alike"'
        refuse(key, value, wanted)
    return tuple(ranks), 0


def _rank(card: Any) -> int:
    if _within(card, 1, 10):
        return int(card)
    text = card.strip().upper() if isinstance(card, str) else ""
    return RANKS.index(text) + 1 if text in RANKS else int(text == "1")
