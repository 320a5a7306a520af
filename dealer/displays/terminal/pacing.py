"""Holds each piped key back until the table will take it, as a person at the keys would."""

import asyncio

from dealer.devices.buttons import Button
from dealer.displays.terminal.keys import awaits_a_person
from dealer.table.evening import RESULT_GUARD_SECONDS
from dealer.table.prompts import DRUMMING_SECONDS
from dealer.table.questions import GUARD_SECONDS
from dealer.table.table import Table
from dealer.table.view import Prompt

STEP = 0.05
PATIENCE = 10.0  # with a table that neither asks anything nor moves on
_ANSWERS = {Button.DEAL, Button.YES, Button.NO}


class Pacer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._now = asyncio.get_running_loop().time
        self._prompt, self._since = table.view.prompt, self._now()
        self._pressed_at = dict.fromkeys(Button, -DRUMMING_SECONDS)
        self._answered: Prompt | None = None

    def pressed(self, button: Button) -> None:
        prompt = self._table.view.prompt
        self._pressed_at[button] = self._now()
        # A choice may leave its prompt as it was; any other answer must be seen to take effect.
        if button in prompt.buttons.keys() & _ANSWERS and (button is Button.DEAL or not prompt.choices):
            self._answered = prompt

    async def ready(self) -> None:
        began = self._now()
        while not self._is_ready() and self._now() - max(began, self._since) < PATIENCE:
            await asyncio.sleep(STEP)
        self._answered = None

    def _is_ready(self) -> bool:
        prompt, now = self._table.view.prompt, self._now()
        if prompt.id != self._prompt.id:
            self._prompt, self._since = prompt, now
        guard = RESULT_GUARD_SECONDS if prompt.kind in ("result", "standings") else GUARD_SECONDS
        quiet_from = max(self._pressed_at[button] for button in _ANSWERS) + DRUMMING_SECONDS
        asks = awaits_a_person(prompt)
        return asks and prompt != self._answered and now > max(self._since + guard, quiet_from) + STEP / 2
