"""What one seat alone is shown: its face-down cards, and its turn."""

from dealer.displays.web.link import Json
from dealer.displays.web.scene import value_scene, words_in
from dealer.rules.hands import value_of
from dealer.rules.needs import NeedBets, NeedChallenge, NeedDecision, NeedShowdown
from dealer.rules.views import FaceUp
from dealer.table.phrases import draw_limits
from dealer.table.table import Table
from dealer.text import Text, say


def peek_scene(table: Table, name: str) -> Json | None:
    """The cards by index, and by place the value of each hand that they complete."""
    seat = table.seat_view(name)
    if not seat or not seat.peeks:
        return None
    rules, values = seat.public.rules, {}
    for hand in seat.public.hands:
        cards = [laid.card if isinstance(laid, FaceUp) else seat.peeks.get(laid.index) for laid in hand.cards]
        if len(cards) > 1 and all(cards) and not hand.value:
            ranks = [card.rank for card in cards if card]
            values[hand.place] = value_scene(value_of(rules, ranks, hand.place), rules)
    return {"cards": {index: str(card) for index, card in seat.peeks.items()}, "values": values}


class Hint:
    """The coach's last advice to one page. It is worked out once a turn, since it holds up the loop."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._asked: tuple[str, int | None] | None = None
        self._lines: tuple[Text, ...] = ()

    def ask(self, name: str) -> None:
        if self._asked != (turn := (name, self._table.turn_of(name))):
            self._asked, self._lines = turn, self._table.hint(name)

    def scene(self, name: str) -> list[str]:
        fresh = self._asked == (name, self._table.turn_of(name))
        return [*map(words_in(self._table.view.language), self._lines)] if fresh else []


def peeker_scene(table: Table) -> Json | None:
    """Who has something to see behind the simulator's held key. This much is public."""
    name = table.peeker()
    if name is None or table.view.prompt.overlay:
        return None
    seat = table.seat_view(name)
    cards = bool(seat and seat.peeks)
    advice = table.view.coach and table.turn_of(name) is not None
    return {"name": name, "cards": cards} if cards or advice else None


def turn_scene(table: Table, name: str) -> Json | None:
    turn, round_, words = table.turn_of(name), table.view.round, words_in(table.view.language)
    if turn is None or round_ is None:
        return None
    rules = round_.rules
    match round_.need:
        case NeedBets():
            least, most = rules.min_bet, round_.most[name]
            stake = max(least, min(most, table.last_stake(name)))
            return {"id": turn, "kind": "bet", "least": least, "most": most, "stake": stake}
        case NeedDecision(_, place, blind):
            limits = words(say("decide.free") if blind else draw_limits(rules))
            return {"id": turn, "kind": "decide", "place": place, "blind": blind, "limits": limits}
        case NeedChallenge(_, fields):
            return {"id": turn, "kind": "challenge", "fields": fields}
        case NeedShowdown():
            return {"id": turn, "kind": "showdown"}
    return None
