"""A second copy of the journal, whole in one file. It grows by a round at a time."""

import logging
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from dealer.errors import DealerError
from dealer.storage.database import Damaged, explained, free_name, move
from dealer.storage.journal_file import JournalFile

log = logging.getLogger(__name__)

FILE_NAME = "journal.backup.db"
OLDER_GAMES_AT_A_TIME = 10  # for a backup that was begun late


def catch_up(journal: JournalFile, path: Path) -> None:
    """Copy what is new. A backup that is damaged, or is another journal's, is kept aside and begun again."""
    try:
        if why := _copy_unless_useless(journal, path):
            log.warning("the backup is begun again: it was %s", why)
            move(path, free_name(path, why))
            _copy_unless_useless(journal, path)
    except DealerError as error:
        log.warning("the journal was not backed up: %s", error)


def copy_whole(journal: JournalFile, path: Path) -> None:
    """Keep the backup aside, and make a new one. If that fails, `catch_up` makes it over time."""
    with suppress(DealerError), explained(path):
        move(path, free_name(path, "old"))
        with closing(JournalFile.to_write(path, "DELETE")) as backup:
            journal.database.backup(backup.database)


def is_ahead(path: Path, journal: JournalFile) -> bool:
    """Whether the backup has games or steps that this same journal once had."""
    ours = journal.header()
    with suppress(DealerError), closing(JournalFile.to_read(path)) as backup:
        if not ours.last_id:
            return bool(backup.ids_without_header())
        theirs = backup.header()
        pairs = [(journal.game(n), backup.game(n)) for n in ours.latest.values() if theirs.has(n)]
        if pairs and all(game.identity == copy.identity for game, copy in pairs):
            return theirs.last_id > ours.last_id or any(copy.revision > game.revision for game, copy in pairs)
    return False


def _copy_unless_useless(journal: JournalFile, path: Path) -> str | None:
    try:
        with closing(JournalFile.to_write(path, "DELETE")) as backup, backup.transaction():
            if not _is_copy_of(backup, journal):
                return "old"
            _copy(journal, backup)
    except Damaged as error:
        if error.path != path:
            raise
        return "damaged"
    return None


def _is_copy_of(backup: JournalFile, journal: JournalFile) -> bool:
    header = journal.header()
    for number in backup.header().latest.values():
        copy, game = backup.game(number), journal.game(number) if header.has(number) else None
        if not game or game.identity != copy.identity or game.revision < copy.revision:
            return False
    return True


def _copy(journal: JournalFile, backup: JournalFile) -> None:
    ours, theirs = journal.header(), backup.header()
    absent = {*theirs.absent, *range(theirs.last_id + 1, ours.last_id + 1)}
    for number in {*ours.latest.values(), *theirs.latest.values()}:
        game = journal.game(number)
        if number in absent or game != backup.game(number):
            since = backup.last_opening(number)
            backup.write_game(game, journal.whole_entries(game, since), since)
            absent.discard(number)
    for number in sorted(absent - ours.absent)[-OLDER_GAMES_AT_A_TIME:]:
        with suppress(Damaged):  # an old game's damage must not keep new rounds out
            game = journal.game(number)
            backup.write_game(game, journal.whole_entries(game))
            absent.discard(number)
    backup.write_header(replace(ours, absent=frozenset(absent)))
