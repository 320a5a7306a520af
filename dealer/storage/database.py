"""The SQLite file that holds a journal or its backup."""

import contextlib
import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path

from dealer.errors import DealerError

VERSION = 1
LEAST_ROOM = 64 * 1024

# Each row carries a checksum, because SQLite would hand back a flipped bit as another card.
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, began TEXT NOT NULL, body TEXT NOT NULL, crc INTEGER NOT NULL
);
CREATE INDEX games_of_kind ON games (kind, id);
CREATE TABLE entries (
    game INTEGER NOT NULL, step INTEGER NOT NULL, body TEXT NOT NULL, crc INTEGER NOT NULL,
    PRIMARY KEY (game, step)
) WITHOUT ROWID;
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, None)


class Damaged(DealerError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path} is damaged ({cause}); dealer play keeps it aside and offers the backup")
        self.path = path


class CannotSave(DealerError):
    """The disk is full, read-only or failing."""


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise Damaged(path, error) from None
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)
        if (code and code & 0xFF) in _SIGNS_OF_DAMAGE:
            raise Damaged(path, error) from None
        raise CannotSave(f"{path}: {'the disk is full' if _is_full(path) else error}") from None
    except OSError as error:
        raise CannotSave(f"{path}: {error.strerror}") from None


def _is_full(path: Path) -> bool:
    """SQLite may call it an I/O error, or a file that cannot be opened."""
    try:
        return shutil.disk_usage(path.parent).free < LEAST_ROOM
    except OSError:
        return False


def open_for_writing(path: Path) -> sqlite3.Connection:
    with explained(path):
        touch_privately(path)
        database = sqlite3.connect(path, isolation_level=None)
        try:
            is_new = _is_new(database, path)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = FULL")
            if is_new:
                database.executescript(_SCHEMA)
        except BaseException:
            database.close()
            raise
    return database


def open_for_reading(path: Path) -> sqlite3.Connection | None:
    """None where nothing has been stored."""
    if not path.exists():
        return None
    with explained(path), contextlib.ExitStack() as unless_kept:
        database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)
        unless_kept.callback(database.close)
        if _is_new(database, path):
            return None
        unless_kept.pop_all()
    return database


def open_scratch() -> sqlite3.Connection:
    """One that SQLite deletes when it is closed."""
    database = sqlite3.connect("", isolation_level=None)
    database.executescript(_SCHEMA)
    return database


def crc_of(body: str) -> int:
    return zlib.crc32(body.encode())


def checked(path: Path, body: object, crc: object, game: int) -> str:
    if not isinstance(body, str) or crc_of(body) != crc:
        raise Damaged(path, f"a checksum in game {game} is wrong")
    return body


def check_whole(database: sqlite3.Connection, path: Path) -> None:
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(path, verdict)
    for row in database.execute(
        "SELECT body, crc, id FROM games UNION ALL SELECT body, crc, game FROM entries"
    ):
        checked(path, *row)


def touch_privately(path: Path) -> None:
    """SQLite gives its side files the same mode."""
    if not path.exists():  # closing a file that is open elsewhere in this process would drop its locks
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    elif path.stat().st_mode & 0o077:
        with contextlib.suppress(OSError):  # a memory stick has no modes
            path.chmod(0o600)


def _is_new(database: sqlite3.Connection, path: Path) -> bool:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise DealerError(f"{path} was written by a newer dealer (format {version}); upgrade to open it")
    if version < VERSION and database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        raise Damaged(path, "it is not a journal")
    return bool(version < VERSION)
