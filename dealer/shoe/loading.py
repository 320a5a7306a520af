"""Between rounds: leading people through emptying, shuffling and loading."""

from dealer.cards import Card
from dealer.clock import first
from dealer.shoe.camera import NoCard, ReadResult, ShoeCamera
from dealer.shoe.host import Host, Step


class Loading:
    def __init__(self, camera: ShoeCamera) -> None:
        self._camera = camera
        self.emptied = False  # since the last loading

    async def watch_for_emptying(self) -> bool:
        """False if there is no picture to tell by."""
        self.emptied = self.emptied or await self._camera.until_empty()
        return self.emptied

    async def lead(self, host: Host) -> ReadResult:
        """Returns the bottom card. A camera that was given up is taken back if it can read that."""
        camera = self._camera
        while not self.emptied and not camera.disabled:
            pressed = await first(self._seen_empty(), host.ask(Step.EMPTY_IT))
            if not pressed or await host.ask(Step.NOT_EMPTIED):
                break
        await host.ask(Step.LOAD)
        was_disabled, camera.disabled = camera.disabled, False
        while (sight := await camera.read_once()) is NoCard.EMPTY and not was_disabled:
            await host.ask(Step.STILL_EMPTY)
        camera.disabled, self.emptied = was_disabled and not isinstance(sight, Card), False
        return sight

    async def _seen_empty(self) -> bool:
        """False, so that it can race a press of DEAL. With no picture there is nothing to wait for either."""
        await self.watch_for_emptying()
        return False
