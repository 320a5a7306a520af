"""Draws and writes on a thread of its own, so that a slow line or a full pipe never holds up the table."""

import os
import select
import threading
from collections import deque
from collections.abc import Callable

PATIENCE = 2.0  # seconds, on closing, for what is still to be written


class Outlet:
    """Keeps the last `backlog` jobs. Each gives the text to write."""

    def __init__(self, descriptor: int, encoding: str, backlog: int) -> None:
        self._descriptor, self._encoding = descriptor, encoding
        self._jobs: deque[Callable[[], str]] = deque(maxlen=backlog)
        self._last_words: str | None = None
        self._changed = threading.Condition()
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._work, name="terminal", daemon=True)
        self._thread.start()

    def put(self, job: Callable[[], str]) -> None:
        with self._changed:
            self._jobs.append(job)
            self._changed.notify()

    def is_open(self) -> bool:
        """False once nobody reads. A job that failed raises here, on the caller's thread."""
        if self._failure and not isinstance(self._failure, OSError):
            raise self._failure
        return not self._failure

    def close(self, last_words: str = "") -> None:
        with self._changed:
            self._last_words = last_words
            self._changed.notify()
        self._thread.join(PATIENCE)

    def _work(self) -> None:
        while job := self._next():
            self._write(job)
        self._write(lambda: self._last_words or "")

    def _next(self) -> Callable[[], str] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs or self._last_words is not None)
            return self._jobs.popleft() if self._jobs else None

    def _write(self, job: Callable[[], str]) -> None:
        try:
            raw = job().encode(self._encoding, errors="replace")
            while raw:
                select.select([], [self._descriptor], [])  # another program may have left it non-blocking
                raw = raw[os.write(self._descriptor, raw) :]
        except Exception as error:
            self._failure = self._failure or error
