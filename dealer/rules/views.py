"""What may be seen of a round: by everyone, and by one seat."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dealer.cards import Card
from dealer.rules.events import Bet
from dealer.rules.hands import BANKER, Value, value_of
from dealer.rules.layout import Laid
from dealer.rules.needs import Need, NeedChallenge, NeedDecision
from dealer.rules.round import Round
from dealer.rules.ruleset import RuleSet
from dealer.rules.settlement import Contest, Settlement


@dataclass(frozen=True, slots=True)
class FaceUp:
    index: int
    card: Card | None  # None until it has been read


@dataclass(frozen=True, slots=True)
class FaceDown:
    """It has no field that could hold a card."""

    index: int


@dataclass(frozen=True, slots=True)
class HandView:
    place: int
    cards: tuple[FaceUp | FaceDown, ...]
    bets: tuple[Bet, ...]  # one for each player, the decider's first
    drew: bool | None  # None until decided
    challenged: bool
    value: Value | None  # once two or more cards all lie face up


class Breach(NamedTuple):
    """A wish to draw or stand that the draw limits forbade."""

    by: str
    place: int
    on: Value
    wanted_draw: bool
    overruled: bool  # otherwise it was played, before the rank was known


@dataclass(frozen=True, slots=True)
class RoundView:
    rules: RuleSet
    banker: str
    points: Mapping[str, int]  # when the round began
    hands: tuple[HandView, ...]  # by place: the banker's, then the fields
    need: Need | None
    most: Mapping[str, int]  # the largest further bet of each player
    settlement: Settlement | None
    calls: Mapping[int, Contest]  # by field; under a table camera they come one by one, before the settlement
    breaches: tuple[Breach, ...]  # empty until the round is settled


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str
    public: RoundView
    peeks: Mapping[int, Card]  # the face-down cards that this seat may look at, by index


def face_of(laid: Laid) -> FaceUp | FaceDown:
    return FaceUp(laid.index, laid.card) if laid.up else FaceDown(laid.index)


def public_view(round_: Round) -> RoundView:
    return RoundView(
        rules=round_.rules,
        banker=round_.banker,
        points=round_.points,
        hands=tuple(_hand(round_, place) for place in (BANKER, *round_.fields)),
        need=round_.need,
        most={name: round_.betting.most(name) for name in round_.betting.players},
        settlement=round_.settlement,
        calls=round_.settlement.contests if round_.settlement else round_.calls,
        breaches=_breaches(round_) if round_.settlement else (),
    )


def seat_view(round_: Round, name: str) -> SeatView:
    peeks = {laid.index: laid.card for laid in own_cards(round_, name) if laid.card}
    return SeatView(name, public_view(round_), peeks)


def own_cards(round_: Round, name: str) -> list[Laid]:
    """The face-down cards that this person may look at."""
    places = {bet.field for bet in round_.betting.bets if bet.by == name}
    bankers_turn = round_.need == NeedDecision(name, BANKER) or BANKER in round_.decisions
    if name == round_.banker and (bankers_turn or isinstance(round_.need, NeedChallenge)):
        places.add(BANKER)
    return [laid for laid in round_.layout.cards if laid.place in places and not laid.up]


def _hand(round_: Round, place: int) -> HandView:
    cards = round_.layout.hands.get(place, [])
    ranks = [laid.card.rank for laid in cards if laid.up and laid.card]
    stakes: dict[str, int] = {}
    for bet in round_.betting.bets:
        if bet.field == place:
            stakes[bet.by] = stakes.get(bet.by, 0) + bet.points
    return HandView(
        place=place,
        cards=tuple(map(face_of, cards)),
        bets=tuple(Bet(name, place, points) for name, points in stakes.items()),
        drew=round_.decisions[place].draw if place in round_.decisions else None,
        challenged=place in round_.challenged,
        value=value_of(round_.rules, ranks, place) if len(cards) == len(ranks) >= 2 else None,
    )


def _breaches(round_: Round) -> tuple[Breach, ...]:
    breaches = []
    for place, move in round_.decisions.items():
        forced = round_.forced(place)
        if forced is not None and all(round_.layout.shown(place)) and (forced != move.draw or move.overruled):
            on = round_.value(place, cards=2)
            breaches.append(Breach(move.by, place, on, wanted_draw=not forced, overruled=forced == move.draw))
    return tuple(breaches)
