"""The table camera's flag, and its set-up view."""

import asyncio
from typing import Annotated

import typer

from dealer.displays.context import MatPreview
from dealer.mat.watcher import MatWatcher
from dealer.table.mat_check import wanted_by
from dealer.table.table import Table

STALE_SECONDS = 2.0

TableCameraFlag = Annotated[
    str | None,
    typer.Option("--table-camera", metavar="auto|N|FILE", help="A camera over the printed mat, or none."),
]


class SetupView:
    """A display's `mat`. Pictures are taken only between rounds and while it asks, and soon dropped."""

    def __init__(self, table: Table, watcher: MatWatcher) -> None:
        self._table, self._watcher = table, watcher
        self._preview: MatPreview | None = None
        self._taking: asyncio.Task[None] | None = None
        self._expiry: asyncio.TimerHandle | None = None
        table.watch(lambda view: self._drop() if table.state.in_play else None)

    def __call__(self) -> MatPreview | None:
        if self._table.state.in_play:
            return None
        if not self._taking or self._taking.done():
            self._taking = self._watcher.clock.loop.create_task(self._take())
        return self._preview

    async def _take(self) -> None:
        reading, picture = await self._watcher.preview(wanted_by(self._table.state))
        self._preview = MatPreview(picture, tuple(advice.text for advice in reading.advice))
        if self._expiry:
            self._expiry.cancel()
        self._expiry = self._watcher.clock.loop.call_later(STALE_SECONDS, self._drop)

    def _drop(self) -> None:
        self._preview = None
        if self._taking:
            self._taking.cancel()
