"""Which phone has which seat."""

import secrets
from collections.abc import Callable

from dealer.table.view import TableView


def same(given: str, secret: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, secret)


def _cards_are_secret(view: TableView) -> bool:
    """From the fields' second cards until the showdown: the only time that there is anything to peek at."""
    if not view.round or view.round.settlement:
        return False
    return any(len(hand.cards) > 1 for hand in view.round.hands)


class Claims:
    """A seat is never taken from its phone by another, since a locked phone looks like a dead one."""

    def __init__(self) -> None:
        self._tokens: dict[str, str] = {}
        # Taken with cards already face down, perhaps only to see them: shown none until the next round.
        self.late: set[str] = set()

    @property
    def names(self) -> list[str]:
        return list(self._tokens)

    def take(self, name: str, view: TableView) -> str:
        self._tokens[name] = secrets.token_urlsafe(16)
        if _cards_are_secret(view):
            self.late.add(name)
        return self._tokens[name]

    def free(self, name: str) -> None:
        self._tokens.pop(name, None)

    def seat_of(self, token: str) -> str | None:
        return next((name for name, own in self._tokens.items() if same(token, own)), None)

    def follow(self, view: TableView, expects: Callable[[str], bool]) -> None:
        """Seats last from one game to the next, for those who play again."""
        if not _cards_are_secret(view):
            self.late.clear()
        bots = {seat.name for seat in view.seats if seat.bot}
        self._tokens = {n: token for n, token in self._tokens.items() if expects(n) and n not in bots}
