"""Cards that are dealt by hand and shown to a webcam."""

import asyncio
from collections.abc import Callable

from dealer.cards import Card
from dealer.clock import Clock
from dealer.devices.webcam import Webcam
from dealer.vision.frame import Frame
from dealer.vision.watch import GONE, Watcher

STILL_HELD_SECONDS = 2.0


class ByHand:
    """It looks only while a card is wanted, so a face-down card is neither read nor put on the screen."""

    def __init__(self, webcam: Webcam | None, new_watcher: Callable[[], Watcher], clock: Clock) -> None:
        self._webcam, self._new_watcher, self._clock = webcam, new_watcher, clock
        self._watcher = new_watcher()
        self.picture: Frame | None = None
        self._keyed_rank, self._keyed_at = 0, 0.0
        self._shuffled, self._last_frame_at = False, 0.0

    @property
    def has_camera(self) -> bool:
        return self._webcam is not None

    def shuffled(self) -> None:
        self._shuffled = True

    def keyed_in(self, card: Card) -> None:
        """It may still be held up, and must not count again if the camera now makes it out."""
        self._keyed_rank, self._keyed_at = card.rank, self._clock.now()

    async def shown(self) -> Card:
        """The next card that is held up; with no webcam, never. Raises CameraError."""
        if not self._webcam:
            await asyncio.Event().wait()
        try:
            while True:
                self.picture, card = await self._clock.work(self._see)
                just_keyed = self._clock.now() - self._keyed_at < STILL_HELD_SECONDS
                if card and not (just_keyed and card.rank == self._keyed_rank):
                    return card
        finally:
            self.picture = None

    def _see(self) -> tuple[Frame, Card | None]:
        assert self._webcam
        frame, seconds = self._webcam.next()
        # After a shuffle the last card may come again; but a video has waited, and is still showing it.
        if self._shuffled and seconds - self._last_frame_at > GONE:
            self._watcher = self._new_watcher()
        self._shuffled, self._last_frame_at = False, seconds
        return frame, self._watcher.see(frame, seconds)
