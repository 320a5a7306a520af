"""Lines of styled text. Nothing here reads markup, so a name is only ever text."""

from collections.abc import Iterable, Sequence
from typing import Literal

from rich.cells import cell_len, chop_cells
from rich.text import Text as Line

from dealer.names import printable
from dealer.text import Argument, Language, Text, say
from dealer.translator import translate

__all__ = ["Line", "Voice", "beside", "fit", "flow", "wrap"]

_NO_LINE_START = tuple("、。）？！：")


class Voice:
    """Texts in one language, safe to print."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, text: Text) -> str:
        return printable(translate(text, self.language))

    def say(self, key: str, /, **args: Argument) -> str:
        return self(say(key, **args))


def fit(line: Line | str, width: int, align: Literal["left", "center", "right"] = "left") -> Line:
    """Exactly this wide. The padding takes no style from the line."""
    line = Line(line) if isinstance(line, str) else line.copy()
    if line.cell_len > width:
        line.truncate(max(width, 1), overflow="ellipsis")
    spare = width - line.cell_len
    left = {"left": 0, "center": spare // 2, "right": spare}[align]
    return Line.assemble(" " * left, line, " " * (spare - left))


def wrap(text: str, width: int, style: str = "") -> list[Line]:
    """At spaces, or anywhere in Japanese, which has none."""
    lines = []
    while cell_len(text) > width:
        head = chop_cells(text, width)[0]
        cut = len(head)
        if text[cut].isascii() and " " in head:
            cut = text.rindex(" ", 0, cut + 1) or cut
        elif text.startswith(_NO_LINE_START, cut) and cut > 1:
            cut -= 1
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ")
    return [Line(line, style) for line in (*lines, text)]


def flow(items: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """As many to a line as fit, and none split."""
    lines: list[Line] = []
    for item in items:
        if lines and lines[-1].cell_len + gap + item.cell_len <= width:
            lines[-1] = Line.assemble(lines[-1], " " * gap, item)
        else:
            lines.append(fit(item, min(width, item.cell_len)))
    return lines


def beside(blocks: Sequence[Sequence[Line]], widths: Sequence[int]) -> list[Line]:
    """Blocks side by side, from the top."""
    return [
        Line().join(
            fit(block[row] if row < len(block) else "", width)
            for block, width in zip(blocks, widths, strict=True)
        )
        for row in range(max(map(len, blocks)))
    ]
