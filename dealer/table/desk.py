"""What every part of the table works with: the game, the prompts, and a way to store before showing."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from dealer.clock import Clock
from dealer.devices.buttons import Button
from dealer.rules.game import Game
from dealer.rules.round import Round
from dealer.rules.ruleset import RuleSet
from dealer.storage.database import CannotSave
from dealer.storage.entries import Entry
from dealer.storage.journaled_game import JournaledGame
from dealer.table.prompts import Prompts
from dealer.table.questions import Press
from dealer.text import Language, Text, say

T = TypeVar("T")

RETRY_SECONDS = 5.0


@dataclass
class Desk:
    clock: Clock
    prompts: Prompts
    language: Language
    rules: RuleSet  # those in force, or on offer for the next game
    sitting: JournaledGame | None = None
    review: tuple[Text, ...] = ()
    accepted: int = 0
    menu_closed: asyncio.Event = field(default_factory=asyncio.Event)
    _saving: asyncio.Lock = field(default_factory=asyncio.Lock)  # the alarm has room for one pause

    @property
    def game(self) -> Game:
        assert self.sitting
        return self.sitting.game

    @property
    def round(self) -> Round | None:
        return self.sitting.game.round if self.sitting else None

    @property
    def can_retract(self) -> bool:
        return bool(self.sitting and self.game.need and self.game.deal and self.game.deal.can_retract)

    async def record(self, entry: Entry) -> None:
        sitting = self.sitting
        assert sitting
        await self.stored(lambda: sitting.record(entry))
        self.prompts.changed()

    async def stored(self, write: Callable[[], T]) -> T:
        """Play waits for as long as the disk refuses the write. Raises Damaged."""
        async with self._saving:
            pause: asyncio.Task[Button] | None = None
            try:
                while True:
                    try:
                        return write()
                    except CannotSave as error:
                        if not pause or pause.done():
                            pause = asyncio.create_task(self.prompts.alarm.ask(_pause(error)))
                    await asyncio.wait([pause], timeout=RETRY_SECONDS)
            finally:
                if pause:
                    pause.cancel()
                    self.prompts.alarm.clear()


def _pause(error: CannotSave) -> Press:
    cause = say("trouble.cause", cause=str(error))
    return Press(kind="trouble", text=say("trouble.disk"), note=cause, labels={Button.DEAL: "retry"})
