"""What lies on the shoe's window. It is read ahead, while a hand takes the last card."""

from dealer.cards import Card
from dealer.clock import Clock
from dealer.shoe.eye import Blank, Eye, Sight, agreed
from dealer.shoe.feeder import Feeder
from dealer.shoe.host import Host

LOOKS_TO_OUTLAST_OLD_FRAMES = 2
JUST_NOW_SECONDS = 0.25


class Window:
    def __init__(self, feeder: Feeder, eye: Eye, clock: Clock) -> None:
        self._feeder, self._eye, self._clock = feeder, eye, clock
        self.ahead: Sight | None = None  # None when cards may have moved since
        self._ahead_at = 0.0

    def remember(self, sight: Sight) -> None:
        self.ahead, self._ahead_at = sight, self._clock.now()

    def forget(self) -> None:
        self.ahead = None

    async def look(self) -> Sight:
        return await self._eye.look(self._feeder.still_since)

    async def look_past(self, last: Sight | None) -> Sight:
        """An old frame gives itself away only by showing `last`. If that is no card, any may be old."""
        sight = await self.look()
        if not isinstance(last, Card) or agreed(last, sight):
            for _ in range(LOOKS_TO_OUTLAST_OLD_FRAMES):
                sight = await self.look()
        return sight

    async def now(self, host: Host) -> Sight:
        """A reading made ahead needs only one frame to confirm it."""
        ahead = self.ahead
        if ahead and ahead is not Blank.UNSEEN and not self._eye.shut:
            if self._clock.now() - self._ahead_at < JUST_NOW_SECONDS:
                return ahead
            if common := agreed(ahead, await self._eye.glance()):
                return common
        return await self._eye.insist(self._feeder.still_since, host)

    async def shows_again(self, card: Sight | None) -> bool:
        """Whether a card that has left the slot was pushed back in, not taken."""
        sight = await self._eye.glance()
        if common := agreed(self.ahead, sight):
            self.remember(common)
            return False
        self.forget()
        if isinstance(sight, Card) and agreed(card, sight):
            sight = await self.look_past(card)
        return isinstance(sight, Card) and bool(agreed(card, sight))
