"""What lies on the shoe's window. It is read ahead, while a hand takes the last card."""

from dealer.cards import Card
from dealer.clock import Clock
from dealer.shoe.camera import NoCard, ReadResult, ShoeCamera, agreed
from dealer.shoe.feeder import Feeder
from dealer.shoe.host import Host

LOOKS_TO_OUTLAST_OLD_FRAMES = 2
JUST_NOW_SECONDS = 0.25


class ReadAhead:
    def __init__(self, feeder: Feeder, camera: ShoeCamera, clock: Clock) -> None:
        self._feeder, self._camera, self._clock = feeder, camera, clock
        self.ahead: ReadResult | None = None  # None when cards may have moved since
        self._ahead_at = 0.0

    def remember(self, sight: ReadResult) -> None:
        self.ahead, self._ahead_at = sight, self._clock.now()

    def forget(self) -> None:
        self.ahead = None

    async def look(self) -> ReadResult:
        return await self._camera.read_stable(self._feeder.still_since)

    async def look_past(self, last: ReadResult | None) -> ReadResult:
        """An old frame gives itself away only by showing `last`. If that is no card, any may be old."""
        sight = await self.look()
        if not isinstance(last, Card) or agreed(last, sight):
            for _ in range(LOOKS_TO_OUTLAST_OLD_FRAMES):
                sight = await self.look()
        return sight

    async def now(self, host: Host) -> ReadResult:
        """A reading made ahead needs only one frame to confirm it."""
        ahead = self.ahead
        if ahead and ahead is not NoCard.UNSEEN and not self._camera.disabled:
            if self._clock.now() - self._ahead_at < JUST_NOW_SECONDS:
                return ahead
            if common := agreed(ahead, await self._camera.read_once()):
                return common
        return await self._camera.read_or_ask(self._feeder.still_since, host)

    async def shows_again(self, card: ReadResult | None) -> bool:
        """Whether a card that has left the slot was pushed back in, not taken."""
        sight = await self._camera.read_once()
        if common := agreed(self.ahead, sight):
            self.remember(common)
            return False
        self.forget()
        if isinstance(sight, Card) and agreed(card, sight):
            sight = await self.look_past(card)
        return isinstance(sight, Card) and bool(agreed(card, sight))
