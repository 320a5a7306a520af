"""Tells a card that its player puts back from one that the banker deals, by where the arm came from.

Nothing is assumed about the seats. The banker's edge of the mat is the one over which this deal has come,
and a player who reaches over that same edge cannot be told from the banker.
"""

from collections import Counter

from dealer.mat.geometry import Edge
from dealer.mat.seen import Phase
from dealer.mat.tracking.cards import THIRD, TrackedHand, Visitor
from dealer.rules.hands import BANKER

CLEAR_LEAD = 3  # cards that must have come over one edge for each that came over the other
HANDING_SECONDS = 2.5  # within which a player lays a card that was handed across the mat
WARY_DEALS = 5  # for which a player's arm proves nothing, once one has laid a card that came to it unseen


class Arms:
    """The arms that reach over the mat."""

    def __init__(self) -> None:
        self._wary_for = 0
        self.start_again()

    def start_again(self) -> None:
        """Begins a new deal, for which the mat may have been turned."""
        self._wary_for = max(0, self._wary_for - 1)
        self._dealt_over: Counter[Edge] = Counter()
        self._crossed: dict[int, Edge] = {}  # by place, since each hand last lay at rest
        self._before: dict[int, tuple[Edge, float]] = {}  # by the arm before that, with when it went

    def add(self, place: int, edges: Edge) -> None:
        self._crossed[place] = self._crossed.get(place, Edge.NONE) | edges

    def whose(self, hand: TrackedHand, took_a_card: bool) -> Visitor:
        """Who has touched a hand since it last lay at rest. A player may lay a card for the banker."""
        arm = self._by_its_edge(hand)
        return Visitor.UNKNOWN if arm is Visitor.PLAYER and self._wary_for and not took_a_card else arm

    def leave(self, hand: TrackedHand, had: int, phase: Phase, now: float) -> None:
        """A hand that `had` so many cards lies at rest again."""
        has = len(hand.cards)
        if had == THIRD < has and phase < Phase.SHOWDOWN and self._by_its_edge(hand) is Visitor.PLAYER:
            self._wary_for = WARY_DEALS
        if (edges := self._crossed.pop(hand.place, None)) is None:
            return
        if had < has <= THIRD:
            self._dealt_over[edges] += 1
        else:
            self._before[hand.place] = edges, now

    def _by_its_edge(self, hand: TrackedHand) -> Visitor:
        edge = self._crossed.get(hand.place, Edge.NONE)
        if hand.place == BANKER or edge not in (Edge.FAR, Edge.NEAR):
            return Visitor.UNKNOWN
        if self._is_the_bankers(edge):
            return Visitor.BANKER
        before, went_at = self._before.get(hand.place, (edge, 0))
        may_be_handed = before != edge and hand.seen_at - went_at < HANDING_SECONDS
        return Visitor.PLAYER if self._is_the_bankers(~edge) and not may_be_handed else Visitor.UNKNOWN

    def _is_the_bankers(self, edge: Edge) -> bool:
        return self._dealt_over[edge] >= CLEAR_LEAD * max(1, self._dealt_over[~edge])
