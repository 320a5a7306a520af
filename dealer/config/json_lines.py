"""JSON Lines as people save them, a line at a time, so that a bad one never stops the rest."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import NamedTuple

from dealer.config.files import decode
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
            return json.loads(self.text)
        except json.JSONDecodeError as error:
            raise DealerError(f"it is not JSON: {_cause(error, self.number)}") from None
        except (ValueError, RecursionError):
            raise DealerError("it holds a number too long, or lists nested too deep") from None


def _cause(error: json.JSONDecodeError, first: int) -> str:
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return "it is cut short"
    line = f"line {first + error.lineno - 1}, " if error.lineno > 1 else ""
    near = error.doc[error.pos :].partition("\n")[0][:16]
    quotes = '; it needs straight double quotes (")' if near[0] in "“”‘’'" else ""
    return f"see {line}column {error.colno}, at {near}{quotes}"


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
    encoding = _encoding(file.peek(), source)
    with io.TextIOWrapper(file, encoding, errors="replace") as reader:
        for number, text in enumerate(iter(lambda: reader.readline(LONGEST_LINE + 1), ""), start=1):
            if len(text.rstrip("\n")) > LONGEST_LINE:
                yield Line(number, "", _TOO_LONG)
                while text and not text.endswith("\n"):
                    text = reader.readline(LONGEST_LINE)
            elif encoding != _BYTES:
                yield Line(number, text.lstrip("\ufeff"))
            else:
                yield _decoded(number, text.encode(_BYTES))


def _decoded(number: int, raw: bytes) -> Line:
    try:
        return Line(number, decode(raw.rstrip(b"\x1a"), "it"))  # old Windows tools end a file with Ctrl-Z
    except DealerError as error:
        return Line(number, "", str(error))


def _encoding(head: bytes, source: str) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if head.startswith((b"{\0", b"\0{")):
        return "utf-16-le" if head[0] else "utf-16-be"
    if b"\0" in head and b'{"' not in head:
        raise DealerError(f"{source} is not text; rounds are JSON Lines, as dealer export writes them")
    return _BYTES
