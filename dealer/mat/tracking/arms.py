"""Tells a card that its player puts back from one that the banker deals, by where the arm came from.

Nothing is assumed about the seats. The banker's edge of the mat is the one over which this deal has come,
and a player who reaches over that same edge cannot be told from the banker.
"""

from collections import Counter

from dealer.mat.geometry import Edge
from dealer.mat.seen import Phase
from dealer.mat.tracking.cards import THIRD, TrackedHand
from dealer.rules.hands import BANKER

CLEAR_LEAD = 3  # cards that must have come over one edge for each that came over the other
WARY_DEALS = 5  # for which arms prove nothing, once a player lays a card that came to them unseen


class Arms:
    """The arms that reach over the mat."""

    def __init__(self) -> None:
        self._wary_for = 0
        self.start_again()

    def start_again(self) -> None:
        """Begins a new deal, for which the mat may have been turned."""
        self._wary_for = max(0, self._wary_for - 1)
        self._dealt_over: Counter[Edge] = Counter()
        self._latest: dict[int, Edge] = {}  # since each hand last lay at rest
        self._previous: dict[int, Edge] = {}  # of the visit before that, unless it brought a card
        self._earlier: dict[int, Edge] = {}  # of all the visits before, while any of its cards was away

    def add(self, place: int, edges: Edge) -> None:
        self._latest[place] = self._latest.get(place, Edge.NONE) | edges

    def is_its_players(self, place: int) -> bool:
        """Whether a player has just touched a hand, and the banker has not since it lay complete."""
        return not self._wary_for and self._is_the_players_edge(place)

    def leave(self, hand: TrackedHand, had: int, phase: Phase) -> None:
        """A hand that `had` so many cards lies at rest again."""
        place, has = hand.place, len(hand.cards)
        if had == THIRD < has and phase < Phase.SHOWDOWN and self._is_the_players_edge(place):
            was_handed_in_view = self._previous.get(place, Edge.NONE) & ~self._latest[place]
            self._wary_for = self._wary_for if was_handed_in_view else WARY_DEALS
        if (latest := self._latest.pop(place, None)) is not None:
            self._previous[place] = latest if had == has else Edge.NONE
            self._dealt_over[latest] += had < has <= THIRD
            # What stirs a lane and crosses no edge may have been anybody.
            self._earlier[place] = self._earlier.get(place, Edge.NONE) | (latest or Edge.EITHER)
        if len(hand.lying) == has:
            self._earlier.pop(place, None)

    def _is_the_players_edge(self, place: int) -> bool:
        edge = self._latest.get(place, Edge.NONE)
        if place == BANKER or edge not in (Edge.FAR, Edge.NEAR) or self._earlier.get(place, edge) != edge:
            return False
        return self._dealt_over[~edge] >= CLEAR_LEAD * max(1, self._dealt_over[edge])
