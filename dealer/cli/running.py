"""What surrounds a command's work: signals that stop it, the language of its errors, and the browser."""

import asyncio
import contextlib
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Coroutine, Iterator
from typing import Any, TypeVar

from dealer.clock import Clock
from dealer.text import Language
from dealer.translator import TextError

T = TypeVar("T")

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def until_stopped(clock: Clock, work: Coroutine[Any, Any, T], after_ctrl_c: T | None = None) -> T | None:
    """None after any other signal. By default SIGTERM would skip all cleaning up, the servo's included."""
    task, received = clock.loop.create_task(work), set[int]()

    def stop(number: int, _: object) -> None:
        received.add(number)
        clock.post(task.cancel)

    with contextlib.ExitStack() as handlers:
        for number in _SIGNALS:
            if number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN:  # under nohup
                continue
            before = signal.signal(number, stop)
            handlers.callback(signal.signal, number, before)
        try:
            return clock.loop.run_until_complete(task)
        except asyncio.CancelledError:
            return after_ctrl_c if signal.SIGINT in received else None


@contextlib.contextmanager
def errors_in(language: Language) -> Iterator[None]:
    """Put an error's message into that language, if it has a translation."""
    try:
        yield
    except TextError as error:
        raise TextError(error.text, language) from None


def open_browser(url: str) -> None:
    """Not where there is no desktop: Python would start a text browser in this terminal."""
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
