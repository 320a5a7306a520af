"""Strokes of the roller, each ended by the beam or by a time limit."""

import asyncio
import contextlib
from collections import deque
from enum import Enum, auto

from dealer.clock import Clock
from dealer.config.settings import ServoSettings
from dealer.devices.beam import Beam
from dealer.devices.roller import Roller

RUN_OUT_SECONDS = 0.04  # the overrun takes the card's tail off the roller
NUDGE_SECONDS = 0.03
UNJAM_SECONDS = 0.6
EARLY = 0.6  # of the usual stroke
STROKES_TO_KNOW_THE_PACE = 3
BEAM_POLL_SECONDS = 0.5  # in case an edge is lost


class Stroke(Enum):
    ARRIVED = auto()
    EARLY = auto()  # too soon for a card from the window: one was lying halfway
    NOTHING = auto()


class Feeder:
    def __init__(self, roller: Roller, beam: Beam, clock: Clock, settings: ServoSettings) -> None:
        self._roller, self._beam, self._clock, self._settings = roller, beam, clock, settings
        self._changed = asyncio.Event()
        self._presenting = False
        self._broken_at: float | None = None
        self._strokes: deque[float] = deque(maxlen=9)
        self.still_since = clock.now()
        beam.on_change = self._on_edge

    @property
    def blocked(self) -> bool:
        return self._beam.broken

    @property
    def knows_its_pace(self) -> bool:
        """Until then an early card may pass for one that came from the window."""
        return len(self._strokes) > STROKES_TO_KNOW_THE_PACE

    async def present(self) -> Stroke:
        """Roll until the beam breaks."""
        began, self._broken_at = self._clock.now(), None
        if not await self._roll(self._settings.forward_limit):
            return Stroke.NOTHING
        seconds = (self._broken_at or self._clock.now()) - began
        # The upper quartile is usual, since each card that lay halfway made a short stroke.
        early = bool(self._strokes) and seconds < EARLY * sorted(self._strokes)[len(self._strokes) * 3 // 4]
        self._strokes.append(seconds)
        return Stroke.EARLY if early else Stroke.ARRIVED

    async def pull_back(self) -> None:
        """Return the second card, which the first has dragged along."""
        await asyncio.sleep(RUN_OUT_SECONDS)
        await self._reverse(self._settings.reverse_seconds)

    async def unjam(self) -> None:
        await self._reverse(UNJAM_SECONDS)

    async def nudge(self) -> None:
        await self._roll(NUDGE_SECONDS)
        await self._reverse(max(self._settings.reverse_seconds, 3 * NUDGE_SECONDS))

    async def until_clear(self, patience: float | None = None) -> bool:
        """False if patience ran out first."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while self.blocked:
                    await self._edge()
        return not self.blocked

    async def _roll(self, limit: float) -> bool:
        self._presenting, self._broken_at = True, None
        try:
            self._roller.forward(limit)
            async with asyncio.timeout(limit):
                while self._broken_at is None and not self.blocked:
                    await self._edge()
        except TimeoutError:
            pass
        finally:
            self._stop()
        return self._broken_at is not None or self.blocked

    async def _reverse(self, seconds: float) -> None:
        try:
            if seconds:
                self._roller.reverse(seconds)
                await asyncio.sleep(seconds)
        finally:
            self._stop()

    def _stop(self) -> None:
        self._presenting = False
        self._roller.stop()
        self.still_since = self._clock.now()

    async def _edge(self) -> None:
        self._changed.clear()
        poll = self._clock.loop.call_later(BEAM_POLL_SECONDS, self._changed.set)
        try:
            await self._changed.wait()
        finally:
            poll.cancel()

    def _on_edge(self, broken: bool) -> None:
        # On the pin's thread, since the loop may be busy: 50 ms late is 8 mm.
        if broken and self._presenting and self._broken_at is None:
            self._roller.stop()
            self._broken_at = self._clock.now()
        self._clock.post(self._changed.set)
