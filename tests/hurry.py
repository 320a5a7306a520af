"""A clock for tests with real sockets or terminals: real time, but quicker."""

import asyncio
import selectors
import time

from dealer.clock import Clock


class HurriedClock(Clock):
    def __init__(self, times=10):
        self.times = times
        super().__init__()

    def _new_loop(self):
        times = self.times

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                return super().select(timeout and timeout / times)

        class Loop(asyncio.SelectorEventLoop):
            def time(self):
                return time.monotonic() * times

        return Loop(Selector())

    def alarm(self, seconds, action):
        return self.loop.call_later(seconds, action)

    def spend(self, seconds):
        time.sleep(seconds / self.times)
