"""Cards that are dealt by hand and shown to a webcam."""

from collections.abc import Callable

from dealer.cards import Card
from dealer.clock import Clock
from dealer.devices.webcam import Webcam
from dealer.vision.frame import Frame
from dealer.vision.watch import Watcher


class ByHand:
    """It looks only while a card is wanted, so a face-down card is neither read nor put on the screen."""

    def __init__(self, webcam: Webcam, new_watcher: Callable[[], Watcher], clock: Clock) -> None:
        self._webcam, self._new_watcher, self._clock = webcam, new_watcher, clock
        self._watcher = new_watcher()
        self.picture: Frame | None = None

    def shuffled(self) -> None:
        """The last card shown may now come again."""
        self._watcher = self._new_watcher()

    async def shown(self) -> Card:
        """The next card that is held up. Raises CameraError."""
        try:
            while True:
                self.picture, card = await self._clock.work(self._see)
                if card:
                    return card
        finally:
            self.picture = None

    def _see(self) -> tuple[Frame, Card | None]:
        frame, seconds = self._webcam.next()
        return frame, self._watcher.see(frame, seconds)
