"""Holds what the screen shows against the cards that really lie on the simulated mat."""

from dataclasses import dataclass, field

from dealer.rules.hands import BANKER, value_of, winner_of
from dealer.rules.settlement import Contest, settle
from dealer.rules.views import FaceUp, RoundView
from dealer.sim.state import WorldState
from dealer.table.view import TableView


@dataclass
class Tally:
    rounds: int = 0
    cards: int = 0
    misread: int = 0
    voided: int = 0
    wrong_settlements: int = 0


@dataclass
class CheckerState:
    tally: Tally = field(default_factory=Tally)
    points: dict[str, int] = field(default_factory=dict)  # as they ought to be
    in_play: bool = False
    last_shown: str = ""


def screen_summary(round_: RoundView | None, points: dict[str, int]) -> str:
    """All that people would miss if it were lost."""
    return repr((points, round_.hands if round_ else None))


class SettlementChecker:
    def __init__(self, state: WorldState, notebook: CheckerState) -> None:
        self._stuff, self._notebook = state, notebook

    def see(self, view: TableView) -> None:
        notebook, tally, round_ = self._notebook, self._notebook.tally, view.round
        shown = {seat.name: seat.points for seat in view.seats}
        if not view.round_number and not notebook.in_play:
            notebook.points = shown
        if notebook.in_play and not round_:
            tally.voided += 1
            tally.wrong_settlements += shown != notebook.points
        elif notebook.in_play and round_ and round_.settlement:
            self._count_cards(round_)
            tally.rounds += 1
            tally.wrong_settlements += shown != self._rightly_settled(round_)
            notebook.points = shown
        elif round_ and not round_.settlement:
            notebook.points = notebook.points or shown
        elif notebook.points and shown != notebook.points:  # points moved with no round to move them
            tally.wrong_settlements += 1
            notebook.points = shown
        notebook.in_play = bool(round_ and not round_.settlement)

    def _count_cards(self, round_: RoundView) -> None:
        mat, tally = self._stuff.mat, self._notebook.tally
        for card in (card for hand in round_.hands for card in hand.cards if isinstance(card, FaceUp)):
            faces = [piece.face for piece in mat[card.index].cards] if card.index < len(mat) else []
            tally.cards += 1
            tally.misread += [face and face.rank for face in faces] != [card.card and card.card.rank]

    def _rightly_settled(self, round_: RoundView) -> dict[str, int] | None:
        """None if the mat does not hold the hands that were played."""
        rules, points = round_.rules, self._notebook.points
        ranks: dict[int | str, list[int]] = {hand.place: [] for hand in round_.hands}
        for placed in self._stuff.mat:
            if placed.place not in ranks:
                return None
            ranks[placed.place] += [piece.face.rank if piece.face else 0 for piece in placed.cards]
        contests = {}
        for hand in (hand for hand in round_.hands if hand.bets):
            if any(len(ranks[at]) != len(round_.hands[at].cards) for at in (BANKER, hand.place)):
                return None
            ours = value_of(rules, ranks[hand.place], hand.place)
            theirs = value_of(rules, ranks[BANKER][: 2 if hand.challenged else 3], BANKER)
            contests[hand.place] = Contest(ours, theirs, winner_of(rules, ours, theirs))
        after = list(points).index(round_.banker) + 1
        players = [*list(points)[after:], *list(points)[:after]]
        bets = [bet for hand in round_.hands for bet in hand.bets]
        return dict(settle(points, round_.banker, players, bets, contests).points)
