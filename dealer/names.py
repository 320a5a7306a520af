"""People's names: what is accepted, and how any text is made safe to print."""

import unicodedata
from collections.abc import Iterable

from dealer.errors import DealerError

LONGEST_NAME = 40
_DIRECTION_MARKS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_MARKS


def printable(text: str) -> str:
    """Spell out control characters, so that text cannot steer a terminal."""
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def clean_name(text: str) -> str:
    name = printable(" ".join(unicodedata.normalize("NFC", text).split()))
    if not name:
        raise DealerError("a name is empty")
    if len(name) > LONGEST_NAME:
        raise DealerError(f"the name {name[:12]}… is longer than {LONGEST_NAME} characters")
    return name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def clean_names(texts: Iterable[str]) -> list[str]:
    names: list[str] = []
    for name in map(clean_name, texts):
        if _folded(name) in map(_folded, names):
            raise DealerError(f"the name {name} is there twice")
        names.append(name)
    return names
