"""A simulated panel: the shipped firmware's logic on a stand-in board, below the real driver."""

import asyncio
import errno
import functools
import importlib
import importlib.util
import sys
from collections import deque
from collections.abc import Callable
from typing import Any

from dealer.clock import Clock
from dealer.devices.buttons import Button
from dealer.devices.panel_firmware import PACKAGE, firmware_folder
from dealer.devices.panel_port import Port
from dealer.errors import DealerError
from dealer.sim.panel_lcd import SimLcd

# A click can go down and up in one instant, which the firmware would rightly take for noise.
QUICKEST_FINGER_S = 0.02
_WIRING = (Button.DEAL, Button.YES, Button.NO, Button.MINUS, Button.PLUS)


@functools.cache
def _firmware() -> Any:
    spec = importlib.util.spec_from_file_location(PACKAGE, firmware_folder() / PACKAGE / "__init__.py")
    assert spec
    sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)
    return importlib.import_module(f"{PACKAGE}.panel").Panel


class _Cable:
    """The host's end of the USB cable."""

    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self.open = True
        self._deliver = deliver
        self._waiting = b""
        self._notify: Callable[[], object] = lambda: None

    def watch(self, loop: asyncio.AbstractEventLoop, look: Callable[[], None]) -> None:
        self._notify = lambda: loop.call_soon(look)

    def arrive(self, data: bytes) -> None:
        if self.open:
            self._waiting += data
            self._notify()

    def pull_out(self) -> None:
        self.arrive(b"")
        self.close()

    def read(self) -> bytes:
        self._check()
        data, self._waiting = self._waiting, b""
        return data

    def write(self, data: bytes) -> None:
        self._check()
        self._deliver(data)

    def close(self) -> None:
        self.open = False

    def _check(self) -> None:
        if not self.open:
            raise OSError(errno.EIO, "the cable is out")


class _Board:
    """What firmware/main.py gives the logic on a Pico."""

    def __init__(self, closed: set[Button], lcd_address: int | None) -> None:
        self.i2c = self
        self.now_ms = self.hertz = 0
        self.input = b""
        self.cable: _Cable | None = None
        self.lcd = SimLcd(0, lcd_address)
        self.drawn = False
        self._closed = closed

    def read(self) -> bytes:
        data, self.input = self.input, b""
        return data

    def write(self, data: bytes) -> None:
        if self.cable:
            self.cable.arrive(data)

    def contacts(self) -> list[bool]:
        return [button in self._closed for button in _WIRING]

    def tone(self, hertz: int) -> None:
        self.hertz = hertz

    def writeto(self, address: int, data: bytes) -> None:
        self.lcd.receive(address, data, self.now_ms)
        self.drawn = True


class SimPanel:
    """Plugged in from the start. It wakes only when the firmware has something to do.

    Use it on the clock's loop. `lcd_address=None` is a panel whose LCD is not wired.
    """

    def __init__(self, clock: Clock, lcd_address: int | None = 0x27) -> None:
        self.on_change: Callable[[], object] = lambda: None
        self._clock, self._lcd_address = clock, lcd_address
        self._closed: set[Button] = set()
        self._moves: dict[Button, deque[bool]] = {button: deque() for button in Button}
        self._timer: asyncio.TimerHandle | None = None
        self._lines = [" " * 20] * 4
        self.plug_in()

    def plug_in(self) -> None:
        self._plugged = True
        self._board = _Board(self._closed, self._lcd_address)
        self._logic = _firmware()(self._board)
        self._started = self._clock.loop.time()
        self._wake_in(0)

    def unplug(self) -> None:
        """The cable is its power too."""
        self._plugged = False
        self._board.hertz = 0
        if self._board.cable:
            self._board.cable.pull_out()
        self._display([" " * 20] * 4)

    def connect(self) -> Port:
        if not self._plugged:
            raise DealerError("the simulated panel is not plugged in")
        self._board.cable = _Cable(self._receive)
        return self._board.cable

    def set_button(self, button: Button, down: bool) -> None:
        self._moves[button].append(down)
        if len(self._moves[button]) == 1:
            self._move(button)

    def lines(self) -> list[str]:
        return list(self._lines)

    @property
    def hertz(self) -> int:
        """The buzzer's pitch, or 0."""
        return self._board.hertz

    def _move(self, button: Button) -> None:
        (self._closed.add if self._moves[button][0] else self._closed.discard)(button)
        self._step()
        self._clock.loop.call_later(QUICKEST_FINGER_S, self._moved, button)

    def _moved(self, button: Button) -> None:
        self._step()  # on a busy loop, the firmware may not have seen the last move through yet
        self._moves[button].popleft()
        if self._moves[button]:
            self._move(button)

    def _receive(self, data: bytes) -> None:
        self._board.input += data
        self._wake_in(0)

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.loop.call_later(seconds, self._step)

    def _step(self) -> None:
        if not self._plugged:
            return
        board = self._board
        board.now_ms = round((self._clock.loop.time() - self._started) * 1000)
        while not (wait_ms := self._logic.step(board.now_ms)):
            pass
        self._wake_in(wait_ms / 1000)
        if board.drawn:
            board.drawn = False
            self._display(board.lcd.lines())

    def _display(self, lines: list[str]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.on_change()
