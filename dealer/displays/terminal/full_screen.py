"""The table as a whole screen, painted in place: nothing scrolls, so no peek reaches the scrollback."""

import functools
import os

from rich.console import Console

from dealer.displays.terminal.cards import Size
from dealer.displays.terminal.lines import Line
from dealer.displays.terminal.outlet import Outlet
from dealer.displays.terminal.scene import Scene
from dealer.displays.terminal.screen import screen_lines

# The other screen, no cursor, no wrapping. Leaving clears first, for terminals that have only one screen.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[0m\x1b[H\x1b[J\x1b[?7h\x1b[?25h\x1b[?1049l"


class FullScreen:
    hides_peeks = True

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._console = Console(force_terminal=True, width=10_000, markup=False, emoji=False, highlight=False)
        self._outlet = Outlet(descriptor, "utf-8", backlog=1)
        self._asked: tuple[Scene, Size, int] | None = None
        self._wipes = 0
        # These belong to the outlet's thread.
        self._painted: list[str] = []
        self._canvas: tuple[Size, int] | None = None
        self._accepted: int | None = None

    def show(self, scene: Scene) -> None:
        asked = scene, self._size(), self._wipes
        if asked != self._asked or scene.picture is not (self._asked and self._asked[0].picture):
            self._asked = asked
            self._outlet.put(functools.partial(self._paint, *asked))

    def is_open(self) -> bool:
        return self._outlet.is_open()

    def redraw(self) -> None:
        self._wipes += 1

    def close(self) -> None:
        self._outlet.close(LEAVE if self._asked else "")

    def _size(self) -> Size:
        try:
            columns, rows = os.get_terminal_size(self._descriptor)
        except OSError:
            columns = rows = 0
        return Size(columns or 80, rows or 24)  # a serial line does not know

    def _paint(self, scene: Scene, size: Size, wipes: int) -> str:
        opening = "" if self._canvas else ENTER
        if self._canvas != (size, wipes):
            self._canvas, self._painted = (size, wipes), [""] * size.height
        bell = "\a" if self._accepted is not None and scene.view.accepted > self._accepted else ""
        self._accepted = scene.view.accepted
        before, self._painted = self._painted, self._rows(scene, size)
        changes = (f"\x1b[{nth + 1};1H{row}" for nth, row in enumerate(self._painted) if row != before[nth])
        return opening + "".join(changes) + bell

    def _rows(self, scene: Scene, size: Size) -> list[str]:
        console = self._console
        coloured = not console.no_color and console.color_system in ("256", "truecolor")
        with console.capture() as captured:
            console.print(Line("\n").join(screen_lines(scene, size, coloured)), end="", soft_wrap=True)
        return captured.get().split("\n")
