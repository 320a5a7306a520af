"""Keeps the simulated cards outside the process, so that they outlive a kill as real ones would."""

import random
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from dealer.errors import DealerError
from dealer.sim.judge import Notebook
from dealer.sim.stuff import Stuff
from dealer.sim.wiring import Wiring
from dealer.storage.database import explained, touch_privately

FILE_NAME = "simulated-table.db"


@dataclass
class Kept:
    stuff: Stuff = field(default_factory=Stuff)
    notebook: Notebook = field(default_factory=Notebook)


class Keepsake:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._adapter = TypeAdapter(Kept)
        with explained(self._path):
            touch_privately(self._path)
            self._database = sqlite3.connect(self._path, isolation_level=None)
            self._database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS kept (id INTEGER PRIMARY KEY, body BLOB)"
            )

    def load(self, rng: random.Random) -> Kept | None:
        try:
            if not (row := self._database.execute("SELECT body FROM kept").fetchone()):
                return None
            kept = self._adapter.validate_json(row[0])
        except (sqlite3.DatabaseError, ValidationError):
            raise DealerError(
                f"{self._path} is damaged; delete it, and the cards are laid out again"
            ) from None
        if kept.stuff.rolling and kept.stuff.hopper:  # the servo died somewhere in its stroke
            stuck_at = kept.stuff.hopper[0].stuck_at
            kept.stuff.advance = rng.uniform(
                kept.stuff.advance, Wiring().travel if stuck_at is None else stuck_at
            )
        return kept

    def save(self, kept: Kept) -> None:
        with explained(self._path):
            self._database.execute("REPLACE INTO kept VALUES (1, ?)", (self._adapter.dump_json(kept),))

    def close(self) -> None:
        self._database.close()
