"""Compares the record with the mat once the cards are turned up, and names the next thing to put right."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from dealer.cards import Card
from dealer.mat.lane import Spot
from dealer.rules.layout import Laid


@dataclass(frozen=True)
class Swapped:
    """Two cards lie in each other's places. The mat counts."""

    one: Laid
    other: Laid


@dataclass(frozen=True)
class Different:
    """Another card lies in this one's place, or its rank was never known. The mat counts."""

    laid: Laid
    card: Card


@dataclass(frozen=True)
class Strayed:
    """A card lies on the wrong hand, and is moved to where it was dealt."""

    laid: Laid
    lies_on: int


@dataclass(frozen=True)
class Surplus:
    """A hand has a card that was never dealt to it, which is set aside."""

    place: int
    card: Card


@dataclass(frozen=True)
class Lacking:
    """A card is found and laid on its hand, or the round is void."""

    laid: Laid


@dataclass(frozen=True)
class Unread:
    """Somebody must say what a hand holds besides the cards `seen`."""

    place: int
    seen: tuple[Card, ...]


Cure = Swapped | Different | Strayed | Surplus | Lacking | Unread


@dataclass
class _Difference:
    seen: list[Card]
    missing: list[Laid]
    extra: list[Card]
    unread: int


def find_cure(
    record: Mapping[int, Sequence[Laid]],
    mat: Mapping[int, Sequence[Spot]],
    places: Collection[int],
    confirmed: Collection[int] = (),
) -> Cure | None:
    """None when the hands at `places` hold the ranks that the record says, in any order.

    `confirmed` has the indices of cards that were seen in place earlier; a counter may lie on them now.
    """
    hands = {place: _compare(record.get(place, ()), spots, confirmed) for place, spots in mat.items()}
    wrong = {place: hands[place] for place in places if hands[place].missing or hands[place].extra}
    # A stray card explains two hands at once, so it is looked for first.
    for place, hand in hands.items():
        for card in hand.extra:
            if (laid := _dealt_elsewhere(card, hands)) and {place, laid.place} & set(wrong):
                home = hands[int(laid.place)]
                if len(hand.extra) > len(hand.missing) or len(home.missing) > len(home.extra) + home.unread:
                    return Strayed(laid, place)
    return next((_cure(place, hand, hands) for place, hand in wrong.items()), None)


def _cure(place: int, hand: _Difference, hands: Mapping[int, _Difference]) -> Cure:
    if len(hand.extra) > len(hand.missing):
        return Surplus(place, hand.extra[-1])
    if hand.unread:
        return Unread(place, tuple(hand.seen))
    if len(hand.extra) < len(hand.missing):
        return Lacking(hand.missing[-1])
    laid, card = hand.missing[0], hand.extra[0]
    other = _dealt_elsewhere(card, hands)
    return Swapped(laid, other) if other and laid.card else Different(laid, card)


def _dealt_elsewhere(card: Card, hands: Mapping[int, _Difference]) -> Laid | None:
    missing = [laid for hand in hands.values() for laid in hand.missing]
    return next((laid for laid in missing if laid.card and may_be(card, laid.card)), None)


def may_be(one: Card, other: Card) -> bool:
    """Whether two readings can be of the same card."""
    return one.rank == other.rank and (one.suit == other.suit or not (one.suit and other.suit))


# From the surest match to the least. Suits never count, but they tell which of two sevens is the odd one.
_MATCHES: tuple[Callable[[Card, Spot], bool], ...] = (
    lambda card, spot: card == spot.card,
    lambda card, spot: spot.card is not None and card.rank == spot.card.rank,
    lambda card, spot: card.rank == spot.likely_rank,
)


def _compare(record: Sequence[Laid], mat: Sequence[Spot], confirmed: Collection[int]) -> _Difference:
    missing, spots, seen = list(record), list(mat), []
    for matches in _MATCHES:
        for laid in list(missing):
            if laid.card and (spot := next((spot for spot in spots if matches(laid.card, spot)), None)):
                missing.remove(laid)
                spots.remove(spot)
                seen.append(spot.card or laid.card)
    extra = [spot.card for spot in spots if spot.card]
    unread = len(spots) - len(extra)
    hidden = [laid for laid in missing if laid.index in confirmed]
    if len(hidden) == len(missing) <= unread and not extra:
        missing = []
    return _Difference(seen + extra, missing, extra, unread)
