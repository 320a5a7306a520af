"""The data folder: one program at a time, and a damaged journal is kept, never overwritten."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from dealer.errors import DealerError
from dealer.storage.backup import Backup, keep_aside
from dealer.storage.database import (
    Damaged,
    check_whole,
    explained,
    open_for_reading,
    open_for_writing,
    touch_privately,
)
from dealer.storage.journal import FILE_NAME, Damage, Journal, Kind

# A larger journal would slow the start, so of that only the game in play is checked.
LARGEST_CHECKED_WHOLE = 2 * 1024 * 1024


@contextlib.contextmanager
def open_journal(folder: Path, kind: Kind) -> Iterator[Journal]:
    """If the old one was damaged this is empty, and its `damage` says so."""
    if folder.exists() and not folder.is_dir():
        raise DealerError(f"{folder} is a file; the data folder must be a folder")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path, backup = folder / FILE_NAME, Backup(folder)
    with contextlib.closing(_locked(folder / "lock")):
        damage = _inspect(path, kind, backup)
        try:
            with contextlib.closing(Journal(open_for_writing(path), path, backup)) as journal:
                journal.damage = damage
                yield journal
        except Damaged as error:
            if error.path == path:  # the next start might miss it again
                keep_aside(path, "damaged")
            raise


def _inspect(path: Path, kind: Kind, backup: Backup) -> Damage | None:
    kept = None
    try:
        if _holds_games(path, kind, backup):
            return None
    except Damaged:
        kept = keep_aside(path, "damaged")
    made = backup.made() if backup.is_good() else None
    return Damage(kept, made) if kept or made else None


def _holds_games(path: Path, kind: Kind, backup: Backup) -> bool:
    database = open_for_reading(path)
    if not database:
        return False
    with explained(path), contextlib.closing(database):
        journal = Journal(database, path)
        if path.stat().st_size <= LARGEST_CHECKED_WHOLE:
            check_whole(database, path)
        if game := journal.last_game(kind):
            list(game.entries())
        if not any(journal.games(newest_first=True)):
            return False
        if backup.is_ahead_of(database, game.id if game else 0) and backup.is_good():
            raise Damaged(path, "it has lost rounds that the backup has")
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
