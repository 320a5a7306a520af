"""Cards that are dealt by hand and shown to a webcam."""

from collections.abc import Callable

from dealer.cards import Card
from dealer.clock import Clock
from dealer.devices.webcam import Webcam
from dealer.vision.frame import Frame
from dealer.vision.watch import Watcher

STILL_HELD_SECONDS = 2.0


class ByHand:
    """It looks only while a card is wanted, so a face-down card is neither read nor put on the screen."""

    def __init__(self, webcam: Webcam, new_watcher: Callable[[], Watcher], clock: Clock) -> None:
        self._webcam, self._new_watcher, self._clock = webcam, new_watcher, clock
        self._watcher = new_watcher()
        self.picture: Frame | None = None
        self._keyed_rank, self._keyed_at = 0, 0.0

    def shuffled(self) -> None:
        """The last card shown may now come again."""
        self._watcher = self._new_watcher()

    def keyed_in(self, card: Card) -> None:
        """It may still be held up, and must not count again if the camera now makes it out."""
        self._keyed_rank, self._keyed_at = card.rank, self._clock.now()

    async def shown(self) -> Card:
        """The next card that is held up. Raises CameraError."""
        try:
            while True:
                self.picture, card = await self._clock.work(self._see)
                just_keyed = self._clock.now() - self._keyed_at < STILL_HELD_SECONDS
                if card and not (just_keyed and card.rank == self._keyed_rank):
                    return card
        finally:
            self.picture = None

    def _see(self) -> tuple[Frame, Card | None]:
        frame, seconds = self._webcam.next()
        return frame, self._watcher.see(frame, seconds)
