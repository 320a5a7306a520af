"""JSON Lines as people save them, a line at a time, so that a bad one never stops the rest."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dealer.config.files import SHIFT_JIS, decode, warn_of_shift_jis
from dealer.errors import DealerError

LONGEST_LINE = 256 * 1024
_TOO_LONG = f"it is longer than the limit of {LONGEST_LINE // 1024} KiB"
_BYTES = "latin-1"  # keeps every byte, so that each line can be decoded on its own


class Line(NamedTuple):
    number: int
    text: str
    trouble: str | None = None

    def value(self) -> object:
        if self.trouble:
            raise DealerError(self.trouble)
        try:
            return json.loads(self.text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            raise DealerError(f"it is not JSON: {_cause(error, self.number)}") from None
        except (ValueError, RecursionError):
            raise DealerError("it holds a number too long, or lists nested too deep") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(keys := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise DealerError(f'the key "{key[:40]}" is there twice; delete one')
    return keys


def _cause(error: json.JSONDecodeError, first: int) -> str:
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return "it is cut short"
    line = f"line {first + error.lineno - 1}, " if error.lineno > 1 else ""
    near = error.doc[error.pos :].partition("\n")[0][:16]
    fix = '; it needs straight double quotes (")' if near[0] in "“”‘’'" else ""
    if re.search(r",\s*[]}]", error.doc[max(0, error.pos - 8) : error.pos + 2]):
        fix = "; delete the comma before the closing bracket"
    return f"see {line}column {error.colno}, at {near}{fix}"


def json_lines(file: io.BufferedReader, source: str) -> Iterator[Line]:
    """Blank lines are skipped, and a value laid out over several indented lines is taken whole."""
    opened: list[Line] = []
    size = 0
    for line in _lines(file, source):
        if opened and _continues(line) and size <= LONGEST_LINE:
            opened.append(line)
            size += len(line.text)
            continue
        if opened:
            yield _joined(opened, size)
            opened = []
        if line.text.rstrip().endswith(("{", "[", ",")):
            opened, size = [line], len(line.text)
        elif line.text.strip() or line.trouble:
            yield line
    if opened:
        yield _joined(opened, size)


def _continues(line: Line) -> bool:
    return line.text.startswith((" ", "\t", "\n", '"', "}", "]"))


def _joined(lines: list[Line], size: int) -> Line:
    text = "".join(line.text for line in lines)
    return Line(lines[0].number, text, _TOO_LONG if size > LONGEST_LINE else None)


def _lines(file: io.BufferedReader, source: str) -> Iterator[Line]:
    # UTF-16 and UTF-32 cannot be cut into lines before they are decoded. Other files are decoded a line at a
    # time, since they may have been joined from several, or be damaged in one place.
    start = decode(file.peek()[:16])
    encoding = start.encoding if start and start.encoding.startswith(("utf_16", "utf_32")) else _BYTES
    if encoding == _BYTES and b"\0" in file.peek() and b'{"' not in file.peek():
        raise DealerError(f"{source} is not text; rounds are JSON Lines, as dealer export writes them")
    with io.TextIOWrapper(file, encoding, errors="replace") as reader:
        for number, text in enumerate(iter(lambda: reader.readline(LONGEST_LINE + 1), ""), start=1):
            if len(text.rstrip("\n")) > LONGEST_LINE:
                yield Line(number, "", _TOO_LONG)
                while text and not text.endswith("\n"):
                    text = reader.readline(LONGEST_LINE)
            elif encoding != _BYTES:
                yield Line(number, text.lstrip("\ufeff"))
            else:
                yield _decoded(number, text.encode(_BYTES), source)


def _decoded(number: int, raw: bytes, source: str) -> Line:
    if not (decoded := decode(raw.rstrip(b"\x1a"))):  # old Windows tools end a file with Ctrl-Z
        return Line(number, "", "it is not text in UTF-8, UTF-16 or Shift-JIS; save it as UTF-8")
    if decoded.encoding == SHIFT_JIS:
        warn_of_shift_jis(source)
    return Line(number, decoded.text)
