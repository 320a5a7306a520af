"""Reads keys without blocking the loop, and leaves the terminal as it was found."""

import asyncio
import codecs
import contextlib
import os
import select
import termios
from collections import deque
from collections.abc import Iterator

from dealer.displays.terminal.keys import ends_mid_key, keys_in

ESCAPE_WAIT = 0.05  # for the rest of an arrow key, which a slow line may split


@contextlib.contextmanager
def key_by_key(descriptor: int) -> Iterator[None]:
    if not os.isatty(descriptor):
        yield
        return
    before, mode = termios.tcgetattr(descriptor), termios.tcgetattr(descriptor)
    mode[0] &= ~termios.IXON  # Ctrl-S would freeze the picture of a game that goes on
    mode[3] &= ~(termios.ICANON | termios.ECHO)
    mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
    # Ctrl-Z and Ctrl-\ would stop the program with the servo still turning.
    mode[6][termios.VSUSP] = mode[6][termios.VQUIT] = os.fpathconf(descriptor, "PC_VDISABLE")
    termios.tcsetattr(descriptor, termios.TCSANOW, mode)
    try:
        yield
    finally:
        with contextlib.suppress(termios.error):  # the line may have dropped
            termios.tcflush(descriptor, termios.TCIFLUSH)  # keys meant for the game must not reach the shell
            termios.tcsetattr(descriptor, termios.TCSANOW, before)


class Keyboard:
    def __init__(self, descriptor: int, encoding: str) -> None:
        self._descriptor = descriptor
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="ignore")
        self._keys: deque[str] = deque()

    async def next(self) -> str:
        """The key "end" once there are no more."""
        while not self._keys:
            self._keys.extend(await self._batch())
        return self._keys.popleft()

    async def _batch(self) -> list[str]:
        if (text := await self._read()) is None:
            return ["end"]
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(ESCAPE_WAIT):
                while ends_mid_key(text) and (more := await self._read()) is not None:
                    text += more
        return keys_in(text)

    async def _read(self) -> str | None:
        try:
            await self._readable()
            raw = os.read(self._descriptor, 4096)
        except BlockingIOError:
            return ""
        except OSError:
            return None
        return self._decoder.decode(raw) if raw else None

    async def _readable(self) -> None:
        await asyncio.sleep(0)
        if select.select([self._descriptor], [], [], 0)[0]:
            return  # always so for a file or /dev/null, which the loop would refuse to watch
        loop, ready = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._descriptor, ready.set)
        try:
            await ready.wait()
        finally:
            loop.remove_reader(self._descriptor)
