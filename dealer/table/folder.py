"""The data folder: one program at a time, and a damaged journal is kept, never overwritten."""

import contextlib
import sqlite3
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from dealer.errors import DealerError
from dealer.table.backup import Backup, keep_aside
from dealer.table.database import Damaged, explained, open_for_reading, open_for_writing, touch_privately
from dealer.table.journal import FILE_NAME, Journal, Kind

# A larger journal would slow the start, so of that only the game in play is checked.
LARGEST_CHECKED_WHOLE = 4 * 1024 * 1024


class Damage(NamedTuple):
    kept: Path | None  # None when the journal had vanished
    backup_made: datetime | None  # None when there is no good backup


class DataFolder:
    def __init__(self, path: Path) -> None:
        self._path = path / FILE_NAME
        self._backup = Backup(path)
        self._journal: Journal | None = None
        if path.exists() and not path.is_dir():
            raise DealerError(f"{path} is a file; the data folder must be a folder")
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = _locked(path / "lock")

    def inspect(self, kind: Kind) -> Damage | None:
        """Move a damaged journal out of the way. The caller then restores the backup, or gives it up."""
        kept = None
        try:
            if self._holds_a_journal(kind):
                return None
        except Damaged:
            kept = keep_aside(self._path, "damaged")
        made = self._backup.made() if self._backup.is_good() else None
        return Damage(kept, made) if kept or made else None

    def restore_backup(self) -> None:
        self._backup.restore(self._path)

    def open(self) -> Journal:
        self._journal = Journal(open_for_writing(self._path), self._path, self._backup)
        return self._journal

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._lock.close()

    def _holds_a_journal(self, kind: Kind) -> bool:
        database = open_for_reading(self._path)
        if not database:
            return False
        with explained(self._path), contextlib.closing(database):
            if self._path.stat().st_size <= LARGEST_CHECKED_WHOLE:
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise Damaged(self._path, verdict)
            if game := Journal(database, self._path).last_game(kind):
                list(game.entries())
        return True


def _locked(path: Path) -> sqlite3.Connection:
    """SQLite's lock works on every system, and goes with the process however that ends."""
    with explained(path):
        touch_privately(path)
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise DealerError(
                f"another dealer is using {path.parent}; stop it, or give this one its own --data DIR"
            ) from None
    return lock
