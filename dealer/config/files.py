"""Text files as people save them: UTF-8, UTF-16 or Shift-JIS, with any line ending."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from dealer.errors import DealerError
from dealer.text import Language, Text
from dealer.translator import translate

LARGEST_TOML = 256 * 1024


class TextError(DealerError):
    """An error whose `text` can be put into either language."""

    def __init__(self, text: Text, language: Language = "en") -> None:
        super().__init__(translate(text, language))
        self.text = text


def decode(raw: bytes, source: str) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp932"]
    for encoding in encodings:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        # Shift-JIS swallows a Western é with the letter after it, and makes a rare kanji of the two.
        if "\0" not in text and (encoding != "cp932" or _is_japanese(text)):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise DealerError(f"{source} is not text in UTF-8, UTF-16 or Shift-JIS; save it as UTF-8")


def _is_japanese(text: str) -> bool:
    lone = re.findall(r"[A-Za-z][^\x00-\x7f](?![^\x00-\x7f])|(?<![^\x00-\x7f])[^\x00-\x7f][a-z]", text)
    return len(lone) * 2 <= len(re.findall(r"[^\x00-\x7f]", text))


def read_text(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(largest + 1)
    except OSError as error:
        raise DealerError(f"cannot read {path}: {error.strerror}") from None
    if len(raw) > largest:
        raise DealerError(f"{path} is larger than the limit of {largest // 1024:,} KiB")
    return decode(raw, str(path))


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, LARGEST_TOML)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DealerError(f"{path} is not valid TOML: {error}{_likely_cause(text, error)}") from None


def _likely_cause(text: str, error: Exception) -> str:
    place = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    if re.search("[“”‘’]", line):
        return f'; {line.strip()[:60]} has curly quotes, where it needs straight ones (")'
    if re.search("[\u3000\u00a0\uff01-\uff5e]", line):
        return f"; {line.strip()[:60]} has a full-width or no-break character, where it needs a plain one"
    if re.search(r"=\s*[^\W\d][^\"']*$", line):
        return f"; in {line.strip()[:60]}, put a word in quotes and write true or false in small letters"
    return f"; see {line.strip()[:60]}"
