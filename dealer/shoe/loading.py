"""Between rounds: leading people through emptying, shuffling and loading."""

from dealer.cards import Card
from dealer.clock import first
from dealer.shoe.eye import Blank, Eye, Sight
from dealer.shoe.host import Host, Step


class Loading:
    def __init__(self, eye: Eye) -> None:
        self._eye = eye
        self.emptied = False  # since the last loading

    async def watch_for_emptying(self) -> bool:
        """False if there is no picture to tell by."""
        self.emptied = self.emptied or await self._eye.until_empty()
        return self.emptied

    async def lead(self, host: Host) -> Sight:
        """Returns the bottom card. A camera that was given up is taken back if it can read that."""
        eye = self._eye
        while not self.emptied and not eye.shut:
            pressed = await first(self._seen_empty(), host.ask(Step.EMPTY_IT))
            if not pressed or await host.ask(Step.NOT_EMPTIED):
                break
        await host.ask(Step.LOAD)
        was_shut, eye.shut = eye.shut, False
        while (sight := await eye.glance()) is Blank.EMPTY and not was_shut:
            await host.ask(Step.STILL_EMPTY)
        eye.shut, self.emptied = was_shut and not isinstance(sight, Card), False
        return sight

    async def _seen_empty(self) -> bool:
        """False, so that it can race a press of DEAL. With no picture there is nothing to wait for either."""
        await self.watch_for_emptying()
        return False
