"""What a simulated person finds by holding the mat against the screen, and how they put it right."""

from collections import Counter
from typing import NamedTuple

from dealer.rules.hands import BANKER
from dealer.rules.views import FaceUp, HandView, RoundView
from dealer.sim.state import Placed, SimCard
from dealer.sim.world import World


def shown_ranks(hand: HandView) -> list[int | None]:
    """None for a card that the screen shows face down, or with no rank."""
    return [card.card.rank if isinstance(card, FaceUp) and card.card else None for card in hand.cards]


class Cure(NamedTuple):
    """An entry of the menu that NO opens, and the answers to the questions that follow it."""

    entry: str
    place: int = BANKER
    answers: tuple[int, ...] = ()


class Comparison:
    """Made when the cards are turned up. Of a card that the screen shows face down, nothing is known."""

    def __init__(self, world: World, round_: RoundView) -> None:
        self._world, self._round = world, round_
        self._lying = {hand.place: world.state.hand(hand.place) for hand in round_.hands}
        self._shown = {hand.place: shown_ranks(hand) for hand in round_.hands}

    def cure(self) -> Cure | None:
        """For the first difference in a hand that matters. Before the result, only counts are compared."""
        backed = [hand.place for hand in self._round.hands if hand.bets]
        places = [*backed, BANKER] if backed else []
        for place in places:
            if self._excess(place) < 0:
                return Cure("too_many" if self._other(excess=1) is not None else "lacks", place)
        for place in places:
            # Which of two cards was read, only the result shows.
            if self._excess(place) > 0 and (self._round.settlement or self._other(excess=-1) is not None):
                return Cure("too_many", place)
        for place in places:
            if self._round.settlement and self._missing(place):
                return self._cure_rank(place)
        return None

    def move_or_set_aside(self, place: int) -> None:
        source = place if self._excess(place) > 0 else self._other(excess=1)
        target = place if self._excess(place) < 0 else self._other(excess=-1)
        assert source is not None
        unshown = self._unshown(source)
        wanted = [card for card in unshown if target is not None and card.rank in self._missing(target)]
        card = wanted[0] if wanted else self._world.rng.choice(unshown)
        self._rearrange(source, [other for other in self._lying[source] if other is not card])
        if target is None:
            self._world.state.aside.append(card)
        else:
            self._rearrange(target, [*self._lying[target], card])
        self._world.changed()

    def find(self, place: int) -> bool:
        """Lay the card that this hand lacks, if it is on the floor."""
        if not (floor := self._world.state.floor):
            return False
        card = next((card for card in floor if card.rank in self._missing(place)), floor[0])
        floor.remove(card)
        card.face_up = True
        self._rearrange(place, [*self._lying[place], card])
        self._world.changed()
        return True

    def _cure_rank(self, place: int) -> Cure:
        shown, lying = self._missing(place)[0], self._unshown(place)[0].rank
        for other in self._shown:
            if lying in self._missing(other) and shown in [card.rank for card in self._unshown(other)]:
                return Cure("swap", place, (self._index(place, shown), self._index(other, lying)))
        if not self._round.rules.has_rank(lying):
            return Cure("void")
        return Cure("correct", place, (self._index(place, shown), lying))

    def _index(self, place: int, rank: int) -> int:
        """Of a card on the screen with this rank, preferably one under which the mat has another."""
        lying = [card.rank for card in self._lying[place]]
        alike = [at for at, shown in enumerate(self._shown[place]) if shown == rank]
        at = next((at for at in alike if lying[at : at + 1] != [rank]), alike[0])
        return self._round.hands[place].cards[at].index

    def _excess(self, place: int) -> int:
        return len(self._lying[place]) - len(self._shown[place])

    def _other(self, excess: int) -> int | None:
        return next((place for place in self._shown if self._excess(place) * excess > 0), None)

    def _missing(self, place: int) -> list[int]:
        shown = Counter(rank for rank in self._shown[place] if rank)
        return list((shown - Counter(card.rank for card in self._lying[place])).elements())

    def _unshown(self, place: int) -> list[SimCard]:
        """The cards there that the screen does not show."""
        return _match(self._shown[place], self._lying[place])[1]

    def _rearrange(self, place: int, cards: list[SimCard]) -> None:
        """Lay them in the order of the screen."""
        matched, rest = _match(self._shown[place], cards)
        ordered = [card or (rest.pop(0) if rest else None) for card in matched]
        state = self._world.state
        state.mat = [placed for placed in state.mat if placed.place != place]
        state.mat += [Placed(place, [card]) for card in (*ordered, *rest) if card]


def _match(ranks: list[int | None], cards: list[SimCard]) -> tuple[list[SimCard | None], list[SimCard]]:
    """A card for each rank where there is one, and the cards left over."""
    rest, matched = list(cards), []
    for rank in ranks:
        at = next((at for at, card in enumerate(rest) if card.rank == rank), None)
        matched.append(None if at is None else rest.pop(at))
    return matched, rest
