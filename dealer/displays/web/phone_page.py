"""What a phone may say. It never names a seat to act for: its token does."""

from collections.abc import Callable

from dealer.displays.web.claims import Claims
from dealer.displays.web.link import Json, Link, Refused, encoded
from dealer.displays.web.scene import words_in
from dealer.displays.web.seat_scene import Hint, peek_scene, turn_scene
from dealer.errors import DealerError
from dealer.names import LONGEST_NAME, clean_name
from dealer.rules.events import Bet, Challenged, Decided, Done
from dealer.table.commands import AskToJoin, Command, SeatGoesOn, SeatMove
from dealer.table.table import Table
from dealer.text import Text, say


class PhonePage:
    def __init__(self, link: Link, table: Table, claims: Claims, changed: Callable[[], None]) -> None:
        self.link, self._table, self._claims, self._changed = link, table, claims, changed
        self.token = ""
        self._hint = Hint(table)

    @property
    def name(self) -> str | None:
        return self._claims.seat_of(self.token) if self.token else None

    def seat_scene(self) -> Json | None:
        if not (name := self.name):
            return None
        table, late = self._table, name in self._claims.late
        return {
            "name": name,
            "late": late,
            "peek": None if late else peek_scene(table, name),
            "turn": turn_scene(table, name),
            "coach": table.view.coach and not late,
            "hint": [] if late else self._hint.scene(name),
        }

    def heard(self, message: Json) -> None:
        name = self.name
        if refusal := self._seated(name, message) if name else self._standing(message):
            self.link.tell(refusal=encoded(words_in(self._table.view.language)(refusal)))
        self._changed()

    def _standing(self, message: Json) -> Text | None:
        match message:
            case {"do": "sit", "name": str(name)}:
                return self._sit(name)
            case {"do": "join", "name": str(name)}:
                return self._join(name)
        return say("web.refused.no_seat")

    def _seated(self, name: str, message: Json) -> Text | None:
        match message:
            case {"do": "sit" | "join"}:
                return say("web.refused.seated")
            case {"do": "get_up"}:
                self._claims.free(name)
            case {"do": "hint"}:
                self._hint.ask(name)
            case _:
                return self._table.send(_move(name, message))
        return None

    def _sit(self, name: str) -> Text | None:
        view = self._table.view
        if not any(seat.name == name and not seat.bot for seat in view.seats):
            return say("web.refused.no_such_seat")
        if name in self._claims.names:
            return say("web.refused.seat_taken", name=name)
        self._take(name)
        return None

    def _join(self, typed: str) -> Text | None:
        try:
            name = clean_name(typed)
        except DealerError:
            return say("refused.name", longest=LONGEST_NAME)
        if name in self._claims.names or any(seat.name == name for seat in self._table.view.seats):
            return say("refused.name_taken", name=name)
        if not self._table.expects(name) and (refusal := self._table.send(AskToJoin(name))):
            return refusal
        self._take(name)
        return None

    def _take(self, name: str) -> None:
        self.token = self._claims.take(name, self._table.view)
        self.link.tell(token=encoded(self.token))


def _move(name: str, message: Json) -> Command:
    turn = message.get("turn")
    if type(turn) is not int:
        raise Refused("garbled")
    match message:
        case {"do": "bet", "field": field, "points": points} if _whole(field, points):
            return SeatMove(turn, Bet(name, field, points))
        case {"do": "done"}:
            return SeatMove(turn, Done(name))
        case {"do": "decide", "place": place, "draw": bool(draw)} if _whole(place):
            return SeatMove(turn, Decided(name, place, draw))
        case {"do": "challenge", "fields": list(fields)} if _whole(*fields):
            return SeatMove(turn, Challenged(name, tuple(fields)))
        case {"do": "showdown"}:
            return SeatGoesOn(turn, name)
    raise Refused("garbled")


def _whole(*numbers: object) -> bool:
    """JSON's true is an int to Python, and would reach the journal as one."""
    return all(type(number) is int for number in numbers)
