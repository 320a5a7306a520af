"""The terminal table: keys in, and pictures or plain lines out."""

import asyncio
import codecs
import contextlib
import os
import sys

from dealer.clock import first
from dealer.devices.buttons import Button
from dealer.displays.station import Station
from dealer.displays.terminal.controls import Controls
from dealer.displays.terminal.full_screen import FullScreen
from dealer.displays.terminal.keyboard import Keyboard, key_by_key
from dealer.displays.terminal.pacing import Pacer
from dealer.displays.terminal.plain import PlainLines
from dealer.table.keypad import BOUNCE_SECONDS

TICK = 0.1  # for what the table does not announce: the webcam, a resized window, the end of a peek


async def run_terminal(station: Station, keys: int = 0, screen: int = 1) -> None:
    """Returns when the person quits, input ends, or nobody reads. `keys` and `screen` are descriptors."""
    encoding = codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name
    at_a_terminal = os.isatty(keys) and os.isatty(screen) and os.environ.get("TERM") != "dumb"
    whole = at_a_terminal and encoding == "utf-8"
    with (
        key_by_key(keys),
        contextlib.closing(FullScreen(screen) if whole else PlainLines(screen, encoding)) as output,
    ):
        await _Terminal(station, output, piped=not os.isatty(keys)).run(Keyboard(keys, encoding))


class _Terminal:
    def __init__(self, station: Station, output: FullScreen | PlainLines, piped: bool) -> None:
        self._station, self._output = station, output
        self._pacer = Pacer(station.table) if piped else None
        self._controls = Controls(station, self._press, can_peek=output.hides_peeks)
        self._running = True

    async def run(self, keyboard: Keyboard) -> None:
        self._station.table.watch(lambda _: self._show())
        try:
            await first(self._take_keys(keyboard), self._tick())
        finally:
            self._running = False

    def _show(self) -> None:
        if self._running:
            self._output.show(self._controls.scene())

    async def _tick(self) -> None:
        while self._output.is_open():
            await asyncio.sleep(TICK)
            self._show()

    async def _take_keys(self, keyboard: Keyboard) -> None:
        while not self._controls.quit:
            key = await keyboard.next()
            if self._pacer:
                await self._pacer.ready()
            if key == "redraw":
                self._output.redraw()
            elif self._controls.key(key):
                await asyncio.sleep(BOUNCE_SECONDS * 1.2)  # or the next would be taken for contact bounce
            self._show()

    def _press(self, button: Button) -> None:
        if self._pacer:
            self._pacer.pressed(button)
        self._station.press(button, True)
        self._station.press(button, False)
