"""The format of a journal or its backup: its tables, its checksums, and the migration from format 1.

SQLite would hand back a flipped bit as another card, and a lost row as a shorter game. So an entry has a
checksum, a game has a seal that counts its entries, and the header lists the games.
"""

import contextlib
import functools
import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from pydantic import TypeAdapter

from dealer.errors import DealerError
from dealer.rules.events import Opened
from dealer.storage.database import Damaged, connect, connect_to_read, explained, touch_privately
from dealer.storage.entries import encode

VERSION = 2
_MOST_GAMES = 10**6  # that a backup of format 1 can lack

# The statements that lead to each format from the one before. They never change.
_MIGRATIONS = {
    1: (
        "CREATE TABLE games (\n    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, began TEXT NOT NULL,"
        " body TEXT NOT NULL, crc INTEGER NOT NULL\n)",
        "CREATE INDEX games_of_kind ON games (kind, id)",
        "CREATE TABLE entries (\n    game INTEGER NOT NULL, step INTEGER NOT NULL, body TEXT NOT NULL,"
        " crc INTEGER NOT NULL,\n    PRIMARY KEY (game, step)\n) WITHOUT ROWID",
        "CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    ),
    2: (
        "DROP INDEX games_of_kind",
        "DROP TABLE preferences",
        "CREATE TABLE seals (game INTEGER PRIMARY KEY, steps INTEGER, revision INTEGER, crc INTEGER)",
        "CREATE TABLE header (id INTEGER PRIMARY KEY, body TEXT, crc INTEGER)",
    ),
}

# A game goes on only as what it began as: the simulator must not peek at real cards.
Kind = Literal["real", "sim", "bots"]


class Damage(NamedTuple):
    """What came of recovering a damaged journal."""

    kept: str | None  # the damaged file's new name; None when it had vanished
    saved: int  # games, whole or in part
    incomplete: int  # games that are lost, wholly or in part


@dataclass(frozen=True)
class Header:
    revision: int = 0  # counts its changes
    last_id: int = 0
    absent: frozenset[int] = frozenset()  # games that are lost, or not yet copied to the backup
    latest: dict[Kind, int] = field(default_factory=dict)
    preferences: dict[str, Any] = field(default_factory=dict)
    damage: Damage | None = None  # until people have been told
    lost_steps: frozenset[int] = frozenset()  # games whose last steps are lost, likewise

    @property
    def ids(self) -> list[int]:
        return [number for number in range(1, self.last_id + 1) if number not in self.absent]

    def has(self, number: int) -> bool:
        return number <= self.last_id and number not in self.absent


_HEADER = TypeAdapter(Header)


class GameRow(NamedTuple):
    """A game without its entries."""

    id: int
    kind: Kind
    began: str
    body: str  # the rules and who sat down, as JSON
    steps: int = 0
    revision: int = 0  # counts its writes; `steps` cannot, because some are taken back

    @property
    def identity(self) -> int:
        """Tells it from the game of the same number in another journal."""
        return _crc(f"{self.id} {self.kind} {self.began} {self.body}")

    @property
    def seal(self) -> int:
        return _crc(f"{self.identity} {self.steps} {self.revision}")


class JournalFile:
    """Every method may raise Damaged or CannotSave. Those that write belong in a `transaction`."""

    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self.database, self.path = database, path
        try:
            self.version = self._read_version()
        except DealerError:
            self.close()
            raise

    @classmethod
    def to_read(cls, path: Path) -> "JournalFile":
        """In whichever format it has. A missing file reads as an empty one."""
        with explained(path):
            return cls(connect_to_read(path) if path.exists() else sqlite3.connect(""), path)

    @classmethod
    def to_write(cls, path: Path, mode: Literal["WAL", "DELETE"]) -> "JournalFile":
        """Made or migrated if need be. WAL syncs less often; DELETE leaves everything in one file."""
        with explained(path), contextlib.ExitStack() as unless_kept:
            touch_privately(path)
            file = unless_kept.enter_context(contextlib.closing(cls(connect(path), path)))
            file.database.executescript(f"PRAGMA journal_mode = {mode}; PRAGMA synchronous = FULL")
            file.migrate()
            unless_kept.pop_all()
        return file

    def close(self) -> None:
        self.database.close()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        with explained(self.path), self.database:
            self.database.execute("BEGIN")
            yield

    def migrate(self) -> None:
        if self.version == VERSION:
            return
        with self.transaction():
            header = self.header()
            games = [self.game(number) for number in header.ids]
            _apply_migrations(self.database, self.version, VERSION)
            for game in games:
                self._write_seal(game)
            self.write_header(header)
        self.version = VERSION
        self.checkpoint()

    def checkpoint(self) -> None:
        """Move what is in the write-ahead log to the file itself. If that fails it stays safe in the log."""
        with contextlib.suppress(sqlite3.Error):
            self.database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    # Reading

    def header(self) -> Header:
        if self.version < 2:
            return self._header_of_format_1() if self.version else Header()
        ((body, crc),) = self._rows("SELECT body, crc FROM header WHERE id = 1") or [(None, None)]
        if not _matches(body, crc):
            raise Damaged(self.path, "its list of games is wrong")
        return _HEADER.validate_json(body)

    def ids_without_header(self) -> list[int]:
        """The games that can be found when the header is damaged."""
        with contextlib.suppress(Damaged):
            played = "SELECT id FROM games NOT INDEXED WHERE EXISTS (SELECT 1 FROM entries WHERE game = id)"
            return sorted({number for (number,) in self._rows(played) if isinstance(number, int)})
        return []

    def game(self, number: int) -> GameRow:
        if self.version < 2:
            count = "(SELECT count(*) FROM entries WHERE game = id)"
            query = f"SELECT crc, NULL, kind, began, body, {count}, {count} FROM games WHERE id = ?"
        else:
            query = (
                "SELECT games.crc, seals.crc, kind, began, body, steps, revision"
                " FROM games JOIN seals ON game = id WHERE id = ?"
            )
        for crc, seal, *columns in self._rows(query, number):
            game = GameRow(number, *columns)
            is_sealed = game.seal == seal if self.version > 1 else isinstance(game.began, str)
            if is_sealed and _matches(game.body, crc) and game.kind in get_args(Kind):
                return game
        raise Damaged(self.path, f"game {number} is missing or has a wrong checksum")

    def entries(self, game: GameRow, since: int = 0) -> list[str | None]:
        """As stored, with None for each that is missing or damaged."""
        query = "SELECT step, CAST(body AS BLOB), crc FROM entries WHERE game = ? AND step >= ? ORDER BY step"
        bodies: list[str | None] = []
        with contextlib.suppress(Damaged), explained(self.path):
            for expected, (step, body, crc) in enumerate(
                self.database.execute(query, (game.id, since)), since
            ):
                bodies.append(
                    body.decode() if step == expected and body and zlib.crc32(body) == crc else None
                )
        return bodies + [None] * (game.steps - since - len(bodies))

    def whole_entries(self, game: GameRow, since: int = 0) -> list[str]:
        bodies = self.entries(game, since)
        if None in bodies or since + len(bodies) != game.steps:
            raise Damaged(self.path, f"a step of game {game.id} is missing or has a wrong checksum")
        return [body for body in bodies if body]

    def last_opening(self, number: int) -> int:
        """No step before this one is ever taken back."""
        query = "SELECT step FROM entries WHERE game = ? AND body = ? ORDER BY step DESC LIMIT 1"
        ((step,),) = self._rows(query, number, encode(Opened())) or [(0,)]
        return step if isinstance(step, int) else 0

    def check(self, whole: bool) -> None:
        """The tables' shapes, the header and the latest games; or with `whole`, every page and row."""
        if self.version and not _schema_of(self.version) <= set(self._rows(_SCHEMA_QUERY)):
            raise Damaged(self.path, "its tables have changed")
        if whole and self._rows("PRAGMA integrity_check(1)") != [("ok",)]:
            raise Damaged(self.path, "its pages do not agree")
        header = self.header()
        for number in header.ids if whole else header.latest.values():
            self.whole_entries(self.game(number))
        self.check_for_stray_steps()

    def check_for_stray_steps(self) -> None:
        """Format 1 has no seals, so a game whose last steps cannot be found would pass for a shorter one."""
        found = "SELECT count(*) FROM games NOT INDEXED CROSS JOIN entries ON game = id"
        if self.version == 1 and self._rows(f"SELECT ({found}) = count(*) FROM entries") != [(1,)]:
            raise Damaged(self.path, "it has steps that belong to no game")

    # Writing

    def write_header(self, header: Header) -> None:
        body = json.dumps(_HEADER.dump_python(header, mode="json"))
        self.database.execute("REPLACE INTO header VALUES (1, ?, ?)", (body, _crc(body)))

    def write_game(self, game: GameRow, bodies: Sequence[str] = (), since: int = 0) -> None:
        """These entries take the place of any from step `since` on."""
        if not since:
            self.database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?)", (*game[:4], _crc(game.body)))
        self.database.execute("DELETE FROM entries WHERE game = ? AND step >= ?", (game.id, since))
        rows = [(game.id, step, body, _crc(body)) for step, body in enumerate(bodies, since)]
        self.database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)
        self._write_seal(game._replace(steps=since + len(bodies)))

    def erase(self) -> None:
        for table in ("games", "seals", "entries"):
            self.database.execute(f"DELETE FROM {table}")

    def _write_seal(self, game: GameRow) -> None:
        values = (game.id, game.steps, game.revision, game.seal)
        self.database.execute("REPLACE INTO seals VALUES (?, ?, ?, ?)", values)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self.database.execute(query, values).fetchall()

    def _read_version(self) -> int:
        """0 for a file in which nothing has been stored."""
        ((version,),) = self._rows("PRAGMA user_version")
        if version > VERSION:
            raise DealerError(
                f"{self.path} was written by a newer dealer (format {version}), so upgrade to open it;"
                " if it was not, it is damaged: move it away, and the backup is offered"
            )
        if version < 0 or (not version and self._rows(_SCHEMA_QUERY)):
            raise Damaged(self.path, "it is not a journal")
        return int(version)

    def _header_of_format_1(self) -> Header:
        games = self._rows("SELECT id, kind FROM games NOT INDEXED")
        last = games[-1][0] if games else 0
        first = last - len(games) + 1 if isinstance(last, int) else 0
        if not 0 < first < _MOST_GAMES or any(
            n != at or kind not in get_args(Kind) for at, (n, kind) in enumerate(games, first)
        ):
            raise Damaged(self.path, "its list of games is wrong")
        header = Header(0, last, frozenset(range(1, first)), {kind: number for number, kind in games})
        for key, value in self._rows("SELECT key, value FROM preferences"):
            with contextlib.suppress(ValueError, TypeError):
                header = replace(header, preferences={**header.preferences, str(key): json.loads(value)})
        return header


_SCHEMA_QUERY = "SELECT type, name, tbl_name, sql FROM sqlite_master"


def _apply_migrations(database: sqlite3.Connection, old: int, new: int) -> None:
    for version in range(old + 1, new + 1):
        for statement in (*_MIGRATIONS[version], f"PRAGMA user_version = {version}"):
            database.execute(statement)


@functools.cache
def _schema_of(version: int) -> set[Any]:
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        _apply_migrations(database, 0, version)
        return set(database.execute(_SCHEMA_QUERY))


def _crc(text: str) -> int:
    return zlib.crc32(text.encode())


def _matches(body: object, crc: object) -> bool:
    return isinstance(body, str) and _crc(body) == crc
