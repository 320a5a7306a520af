"""From the shoe's camera to what lies on its window."""

import asyncio
import contextlib
from collections.abc import Callable
from enum import Enum, auto

from dealer.cards import Card
from dealer.clock import Clock, first
from dealer.config.settings import CameraSettings
from dealer.devices.camera import Camera, CameraError
from dealer.shoe.host import Host, Step
from dealer.vision.frame import Frame

MOST_FRAMES = 4
POLL_SECONDS = 0.25
RETRY_SECONDS = 1.0


class NoCard(Enum):
    EMPTY = auto()
    UNREADABLE = auto()  # also a joker or a back
    UNSEEN = auto()  # there is no picture


ReadResult = Card | NoCard
ReadCard = Callable[[Frame], Card | None]


def agreed(one: ReadResult | None, other: ReadResult) -> ReadResult | None:
    """What two sights have in common, if they could be of one thing."""
    if one == other:
        return one
    if isinstance(one, Card) and isinstance(other, Card) and one.rank == other.rank:
        return None if one.suit and other.suit else Card(one.rank)
    return None


class ShoeCamera:
    def __init__(self, camera: Camera, read: ReadCard, clock: Clock, settings: CameraSettings) -> None:
        self._camera, self._read, self._clock, self._settings = camera, read, clock, settings
        self.disabled = False  # people have chosen to go on without the camera

    async def read_once(self) -> ReadResult:
        """One fresh frame."""
        try:
            return NoCard.UNSEEN if self.disabled else await self._see(self._clock.now())
        except CameraError:
            return NoCard.UNSEEN

    async def read_stable(self, still_since: float) -> ReadResult:
        """What two frames in a row agree on, once the cards have settled."""
        try:
            return await self._look(still_since)
        except CameraError:
            return NoCard.UNSEEN

    async def read_or_ask(self, still_since: float, host: Host) -> ReadResult:
        """As `read_stable`, but asks for help when there is no picture."""
        while True:
            try:
                return await self._look(still_since)
            except CameraError as error:
                self.disabled = not await first(host.ask(Step.NO_CAMERA, str(error)), self._until_it_works())

    async def until_empty(self) -> bool:
        """False if there is no picture to tell by."""
        try:
            while not await self._clock.work(self._sees_empty):
                await asyncio.sleep(POLL_SECONDS)
        except CameraError:
            return False
        return True

    async def _until_it_works(self) -> bool:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            with contextlib.suppress(CameraError):
                for _ in range(2):  # a frozen camera gives one good frame
                    await self._clock.work(self._camera.fresh)
                return True

    async def _look(self, still_since: float) -> ReadResult:
        if self.disabled:
            return NoCard.UNSEEN
        settled = still_since + self._settings.settle_seconds
        await asyncio.sleep(settled - self._clock.now())
        since, last = self._clock.now(), None
        for _ in range(MOST_FRAMES):
            sight = await self._see(since)
            if common := agreed(last, sight):
                return common
            last = sight
        return NoCard.UNREADABLE

    async def _see(self, since: float) -> ReadResult:
        def see() -> ReadResult:
            frame = self._camera.fresh(since)
            return self._read(frame) or (NoCard.EMPTY if self._is_dark(frame) else NoCard.UNREADABLE)

        return await self._clock.work(see)

    def _sees_empty(self) -> bool:
        frame = self._camera.fresh()
        return self._is_dark(frame) and not self._read(frame)

    def _is_dark(self, frame: Frame) -> bool:
        return bool(frame[::8, ::8].mean() < self._settings.empty_below)
