"""A second copy of the journal. It grows by a round at a time, so a long journal is no slower to back up."""

import contextlib
import logging
import sqlite3
from datetime import datetime
from pathlib import Path

from dealer.errors import DealerError
from dealer.storage.database import Damaged, check_whole, explained, open_for_reading, open_for_writing

log = logging.getLogger(__name__)

FILE_NAME = "journal.backup.db"
_SIDE_FILES = ("-wal", "-shm", "-journal")


def keep_aside(path: Path, why: str) -> Path:
    """Rename a database and its side files to a name that is free."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    names = (f"{path.stem}.{why}-{stamp}{f'-{n}' if n else ''}.db" for n in range(10_000))
    kept = next(path.with_name(name) for name in names if not path.with_name(name).exists())
    for suffix in (*_SIDE_FILES, ""):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    return kept


class Backup:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._database: sqlite3.Connection | None = None

    def catch_up(self, journal: sqlite3.Connection, game: int) -> None:
        """Never stops play: what cannot be copied now is copied after a later round."""
        try:
            with explained(self.path):
                self._copy(journal, self._opened(journal), game)
        except DealerError as error:
            log.warning("the journal was not backed up: %s", error)
            self.close()
            if isinstance(error, Damaged) and not self.is_good():
                keep_aside(self.path, "damaged")

    def is_good(self) -> bool:
        try:
            database = open_for_reading(self.path)
            if not database:
                return False
            with explained(self.path), contextlib.closing(database):
                check_whole(database, self.path)
                return bool(database.execute("SELECT max(id) FROM games").fetchone()[0])
        except Damaged:
            return False

    def is_ahead_of(self, journal: sqlite3.Connection, game: int) -> bool:
        """SQLite takes damage in its log for the log's end, and drops what follows without a word."""
        last = journal.execute("SELECT * FROM games ORDER BY id DESC LIMIT 1").fetchone()
        ends = "SELECT (SELECT max(id) FROM games), (SELECT count(*) FROM entries WHERE game = ?)"
        theirs = journal.execute(ends, (game,)).fetchone()
        with contextlib.suppress(DealerError), explained(self.path):
            if database := open_for_reading(self.path):
                with contextlib.closing(database):
                    if database.execute("SELECT * FROM games WHERE id = ?", last[:1]).fetchone() == last:
                        return bool(database.execute(ends, (game,)).fetchone() > theirs)
        return False

    def made(self) -> datetime:
        files = (self.path, Path(f"{self.path}-wal"))
        return datetime.fromtimestamp(
            max(f.stat().st_mtime for f in files if f.exists() and f.stat().st_size)
        )

    def restore(self, journal: sqlite3.Connection) -> None:
        with explained(self.path), contextlib.closing(open_for_writing(self.path)) as source:
            source.backup(journal)

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _opened(self, journal: sqlite3.Connection) -> sqlite3.Connection:
        if not self._database:
            self._database = open_for_writing(self.path)
            if not _is_part_of(self._database, journal):  # somebody has put another journal in its place
                self.close()
                keep_aside(self.path, "old")
                self._database = open_for_writing(self.path)
        return self._database

    def _copy(self, journal: sqlite3.Connection, backup: sqlite3.Connection, game: int) -> None:
        first, last = backup.execute(
            "SELECT (SELECT min(id) FROM games), (SELECT max(id) FROM games)"
        ).fetchone()
        # A backup that was begun late works back through the older games, one each time.
        older = (first or game) - 1
        with backup:
            backup.execute("BEGIN")
            for number in {older, game, *range(last or game, game)}:
                games = journal.execute("SELECT * FROM games WHERE id = ?", (number,))
                backup.executemany("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?)", games)
                (step,) = backup.execute("SELECT max(step) FROM entries WHERE game = ?", (number,)).fetchone()
                entries = journal.execute(
                    "SELECT * FROM entries WHERE game = ? AND step > ?",
                    (number, -1 if step is None else step),
                )
                backup.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", entries)
            backup.executemany(
                "REPLACE INTO preferences VALUES (?, ?)", journal.execute("SELECT * FROM preferences")
            )


def _is_part_of(backup: sqlite3.Connection, journal: sqlite3.Connection) -> bool:
    game = backup.execute("SELECT * FROM games ORDER BY id DESC LIMIT 1").fetchone()
    entry = backup.execute("SELECT * FROM entries ORDER BY game DESC, step DESC LIMIT 1").fetchone()
    if game and game != journal.execute("SELECT * FROM games WHERE id = ?", game[:1]).fetchone():
        return False
    same_step = "SELECT * FROM entries WHERE game = ? AND step = ?"
    return not entry or entry == journal.execute(same_step, entry[:2]).fetchone()
