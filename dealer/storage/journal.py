"""The journal: every game, as the entries that it is a fold of."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dealer.config.house_rules import all_keys_of, rules_from
from dealer.rules.events import Event
from dealer.rules.ruleset import RuleSet
from dealer.shoe.feed_events import FeedEvent
from dealer.storage.backup import Backup, keep_aside
from dealer.storage.database import Damaged, checked, crc_of, explained, open_for_reading, open_scratch
from dealer.storage.entries import Entry, decode, encode
from dealer.strategy.bots import Style

FILE_NAME = "journal.db"

# A game goes on only as what it began as: the simulator must not peek at real cards.
Kind = Literal["real", "sim", "bots"]


@dataclass
class StoredGame:
    id: int
    kind: Kind
    began: str
    _body: dict[str, Any] = field(repr=False)
    _journal: "Journal" = field(repr=False)

    @cached_property
    def rules(self) -> RuleSet:
        return rules_from(self._body["rules"])

    @property
    def names(self) -> list[str]:
        return list(self._body["names"])

    @property
    def bots(self) -> dict[str, Style]:
        return dict(self._body["bots"])

    @property
    def counters(self) -> bool:
        """People bet real counters, so its bets only mark the fields and its points mean nothing."""
        return bool(self._body.get("counters"))

    def entries(self) -> Iterator[Entry]:
        return self._journal.entries(self.id)

    def events(self) -> Iterator[Event]:
        return (entry for entry in self.entries() if not isinstance(entry, FeedEvent))


class Damage(NamedTuple):
    """Why a journal that had games in it is empty."""

    kept: Path | None  # None when the file had vanished
    backup_made: datetime | None  # None when there is no good backup


class Journal:
    """When a method that writes returns, what it wrote is on the disk. Raises CannotSave or Damaged."""

    def __init__(self, database: sqlite3.Connection, path: Path, backup: Backup | None = None) -> None:
        self._database, self._path, self._backup = database, path, backup
        self.damage: Damage | None = None

    @classmethod
    def scratch(cls) -> "Journal":
        return cls(open_scratch(), Path(FILE_NAME))

    def begin(
        self,
        kind: Kind,
        rules: RuleSet,
        names: Sequence[str],
        bots: Mapping[str, Style],
        counters: bool = False,
    ) -> int:
        keys = {"rules": all_keys_of(rules), "names": list(names), "bots": dict(bots)}
        body = json.dumps(keys | ({"counters": True} if counters else {}))
        began = datetime.now().astimezone().isoformat(timespec="seconds")
        with explained(self._path):
            row = self._database.execute(
                "INSERT INTO games (kind, began, body, crc) VALUES (?, ?, ?, ?)",
                (kind, began, body, crc_of(body)),
            )
        return row.lastrowid or 0

    def append(self, game: int, step: int, *entries: Entry) -> None:
        """Store all of them or none, from `step` on, in place of whatever the game had there or later."""
        rows = [(game, at, body, crc_of(body)) for at, body in enumerate(map(encode, entries), step)]
        with explained(self._path), self._database:
            self._database.execute("BEGIN")
            # A write that reported failure may have landed all the same.
            self._database.execute("DELETE FROM entries WHERE game = ? AND step >= ?", (game, step))
            self._database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)

    def entries(self, game: int) -> Iterator[Entry]:
        with explained(self._path):
            rows = self._database.execute(
                "SELECT step, body, crc FROM entries WHERE game = ? ORDER BY step", (game,)
            )
            for expected, (step, body, crc) in enumerate(rows):
                if step != expected:
                    raise Damaged(self._path, f"game {game} lacks step {expected}")
                yield decode(checked(self._path, body, crc, game))

    def games(self, kind: Kind | None = None, newest_first: bool = False) -> Iterator[StoredGame]:
        query = "SELECT id, kind, began, body, crc FROM games"
        query += (" WHERE kind = :kind" if kind else "") + " ORDER BY id" + (" DESC" if newest_first else "")
        with explained(self._path):
            for number, its_kind, began, body, crc in self._database.execute(query, {"kind": kind}):
                yield StoredGame(
                    number, its_kind, began, json.loads(checked(self._path, body, crc, number)), self
                )

    def last_game(self, kind: Kind) -> StoredGame | None:
        return next(self.games(kind, newest_first=True), None)

    def preference(self, key: str) -> Any:
        with explained(self._path):
            row = self._database.execute("SELECT value FROM preferences WHERE key = ?", (key,)).fetchone()
        with contextlib.suppress(ValueError, TypeError):
            return json.loads(row[0])

    def prefer(self, key: str, value: object) -> None:
        with explained(self._path):
            self._database.execute("REPLACE INTO preferences VALUES (?, ?)", (key, json.dumps(value)))

    def back_up(self, game: int) -> None:
        if self._backup:
            self._backup.catch_up(self._database, game)

    def mend(self, from_backup: bool) -> None:
        """A backup that is turned down is kept aside too."""
        if self._backup and from_backup:
            self._backup.restore(self._database)
        elif self._backup and self._backup.path.exists():
            with explained(self._path):
                keep_aside(self._backup.path, "old")
        self.damage = None

    def close(self) -> None:
        self._database.close()
        if self._backup:
            self._backup.close()


def stored_games(folder: Path, newest_first: bool = False) -> Iterator[StoredGame]:
    """Read only, so it works beside a running game. Use each game before the iterator ends."""
    if database := open_for_reading(folder / FILE_NAME):
        with contextlib.closing(database):
            yield from Journal(database, folder / FILE_NAME).games(newest_first=newest_first)
