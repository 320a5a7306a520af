"""Strokes of the roller, each ended by the beam or by a time limit."""

import asyncio
import contextlib
import logging
from collections import deque
from enum import Enum, auto

from dealer.clock import Clock
from dealer.config.settings import ServoSettings
from dealer.devices.beam import Beam
from dealer.devices.roller import Roller

log = logging.getLogger(__name__)

RUN_OUT_SECONDS = 0.04  # the overrun takes the card's tail off the roller
NUDGE_SECONDS = 0.04  # two of the servo's pulses
UNJAM_SECONDS = 0.6
EARLY = 0.6  # of the usual stroke
JITTER_SECONDS = 0.1  # a busy processor alone can make strokes differ by this much
JUST_OVER_HALF = 0.55
DESIGNED_STROKE_SECONDS = 0.45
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
        self.came_from_the_window = False  # the last card surely did, going by the time that it took
        self.still_since = clock.now()
        beam.on_change = self._on_edge

    @property
    def blocked(self) -> bool:
        return self._beam.broken

    async def present(self) -> Stroke:
        """Roll until the beam breaks."""
        began, self.came_from_the_window = self._clock.now(), False
        if not await self._roll(self._settings.forward_limit):
            log.warning("stroke: no card within %.2f s", self._settings.forward_limit)
            return Stroke.NOTHING
        seconds = (self._broken_at or self._clock.now()) - began
        usual = self._usual_seconds
        early = bool(self._strokes) and seconds < min(EARLY * usual, usual - JITTER_SECONDS)
        log.info("stroke: %.3f s%s", seconds, ", early" if early else "")
        self.came_from_the_window = not early and len(self._strokes) >= STROKES_TO_KNOW_THE_PACE
        self._strokes.append(seconds)
        return Stroke.EARLY if early else Stroke.ARRIVED

    async def reverse_halfway(self) -> None:
        """Twice over, this returns a card from anywhere on its way."""
        await self._reverse(JUST_OVER_HALF * self._usual_seconds)

    async def pull_back(self) -> None:
        """Return the second card, which the first has dragged along."""
        await asyncio.sleep(RUN_OUT_SECONDS)
        await self._reverse(self._settings.reverse_seconds)

    async def unjam(self) -> None:
        await self._reverse(UNJAM_SECONDS)

    async def nudge(self) -> None:
        await self._roll(NUDGE_SECONDS)
        await self._reverse(max(self._settings.reverse_seconds, 3 * NUDGE_SECONDS))

    async def until_clear(self, timeout: float | None = None) -> bool:
        """False if the beam is still broken after `timeout` seconds."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while self.blocked:
                    await self._edge()
        return not self.blocked

    @property
    def _usual_seconds(self) -> float:
        """The upper quartile, since each card that lay halfway made a short stroke."""
        strokes = sorted(self._strokes)
        return strokes[len(strokes) * 3 // 4] if strokes else DESIGNED_STROKE_SECONDS

    async def _roll(self, limit: float) -> bool:
        self._presenting, self._broken_at = True, None
        try:
            async with asyncio.timeout(self._roller.forward(limit)):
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
                await asyncio.sleep(self._roller.reverse(seconds))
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
