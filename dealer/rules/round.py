"""One round: it says what it needs next, and is handed it."""

from collections.abc import Iterator, Mapping

from dealer.rules.betting import Betting
from dealer.rules.events import (
    Bet,
    BetUndone,
    CardsCorrected,
    Challenged,
    Corrected,
    Dealt,
    Decided,
    Done,
    IllegalMove,
    Read,
    Retracted,
    RoundEvent,
    Showdown,
)
from dealer.rules.hands import BANKER, Value, forced_draw, value_of, winner_of
from dealer.rules.layout import Layout
from dealer.rules.needs import (
    Need,
    NeedBets,
    NeedCard,
    NeedChallenge,
    NeedDecision,
    NeedRank,
    NeedShowdown,
    wording,
)
from dealer.rules.ruleset import RuleSet
from dealer.rules.settlement import Contest, Settlement, settle


class Round:
    """`points` is in seat order. With `checked` off, draw limits do not bind."""

    def __init__(self, rules: RuleSet, points: Mapping[str, int], banker: str, checked: bool = True) -> None:
        self.rules, self.points, self.banker, self._checked = rules, points, banker, checked
        self.fields = range(1, rules.fields_for(len(points)) + 1)
        self._start()

    def _start(self) -> None:
        self.layout = Layout(self.rules)
        self.betting = Betting(self.rules, self.points, self.banker, len(self.fields))
        self.events: list[RoundEvent] = []  # those that stand: nothing undone or retracted
        self.decisions: dict[int, Decided] = {}
        self.challenged: tuple[int, ...] = ()
        self.settlement: Settlement | None = None
        self.at_showdown = False  # every card has been dealt and every move made
        self._steps = self._play()
        self.need: Need | None = next(self._steps)

    # The order of play never depends on a rank. So a corrected card cannot unmake a move,
    # and even a banker with kuppin is asked, since not asking would give it away.

    def _play(self) -> Iterator[Need]:
        rules, layout = self.rules, self.layout
        for place in [BANKER, *self.fields] if rules.banker_first else [*self.fields, BANKER]:
            yield from layout.deal(place, up=place != BANKER)
        while players := self.betting.to_bet():
            yield NeedBets(players)
        if deciders := self.betting.deciders():
            for place in self.second_cards:
                yield NeedCard(place, up=False)
            for field in self.fields:
                if field in deciders:
                    yield from self._turn(NeedDecision(deciders[field], field))
                elif rules.blind_draw and field + 1 in deciders:
                    yield from self._turn(NeedDecision(deciders[field + 1], field, blind=True))
            yield from self._bankers_turn(tuple(sorted(deciders)))
        self.at_showdown = True
        yield from layout.turn_up([laid for place in (BANKER, *self.fields) for laid in layout.hands[place]])
        self._settle()

    def _turn(self, need: NeedDecision) -> Iterator[Need]:
        yield need
        if self.decisions[need.place].draw:
            yield from self.layout.deal(need.place, up=True)

    def _bankers_turn(self, backed: tuple[int, ...]) -> Iterator[Need]:
        layout = self.layout
        empty = [field for field in self.fields if field not in backed and self.rules.show_empty_fields]
        yield from layout.turn_up([laid for place in (*empty, BANKER) for laid in layout.hands[place]])
        if self.rules.challenge:
            yield NeedChallenge(self.banker, backed)
            yield from layout.turn_up([laid for field in self.challenged for laid in layout.hands[field]])
            if len(self.challenged) == len(backed):
                return
        else:
            yield NeedCard(BANKER, up=False)
        yield from self._turn(NeedDecision(self.banker, BANKER))
        self.at_showdown = True
        yield NeedShowdown(self.banker)

    def _settle(self) -> None:
        contests = {}
        banker = self.value(BANKER)
        for field in sorted(self.betting.deciders()):
            ours = self.value(field)
            theirs = self.value(BANKER, cards=2) if field in self.challenged else banker
            contests[field] = Contest(ours, theirs, winner_of(self.rules, ours, theirs))
        self.settlement = settle(self.points, self.banker, self.betting.players, self.betting.bets, contests)

    def value(self, place: int, cards: int = 3) -> Value:
        return value_of(self.rules, self.layout.ranks(place)[:cards], place)

    def forced(self, place: int) -> bool | None:
        """Whether the hand there must draw or must stand, going by the ranks now known."""
        ranks = self.layout.ranks(place)[:2]
        blind = place != BANKER and place not in self.betting.deciders()
        unknown = any(laid.card is None for laid in self.layout.hands[place])
        return None if blind or unknown else forced_draw(self.rules, ranks, place)

    @property
    def second_cards(self) -> list[int]:
        """The hands that get a card face down when the betting is over, in order."""
        return [*self.fields, BANKER] if self.rules.challenge else [*self.fields]

    @property
    def points_after(self) -> Mapping[str, int]:
        """Nothing changes hands until the round is settled."""
        return self.settlement.points if self.settlement else self.points

    @property
    def unchecked(self) -> bool:
        return not self._checked or any(isinstance(e, Read | Corrected | CardsCorrected) for e in self.events)

    @property
    def can_undo_bets(self) -> bool:
        return bool(self.betting.bets) and len(self.layout.cards) == len(self.fields) + 1

    @property
    def can_retract(self) -> bool:
        """Only until somebody has acted on the last card."""
        last = next((e for e in reversed(self.events) if not isinstance(e, Read | Corrected)), None)
        return isinstance(last, Dealt)

    def apply(self, event: RoundEvent) -> None:
        need = self.need
        match event:
            case Dealt() if isinstance(need, NeedCard):
                self.layout.lay(event, need)
            case Bet() | Done() if isinstance(need, NeedBets):
                self.betting.apply(event)
            case Decided() if isinstance(need, NeedDecision):
                self._decide(event, need)
            case Showdown() if isinstance(need, NeedShowdown):
                pass
            case Challenged() if isinstance(need, NeedChallenge):
                self._challenge(event, need)
            case Read() if isinstance(need, NeedRank) and event.index == need.index:
                self.layout.name(event)
            case Corrected():
                return self._correct(event)
            case CardsCorrected():
                return self._correct_together(event)
            case BetUndone():
                return self._undo_bet(event.index)
            case Retracted():
                return self._retract()
            case _:
                raise IllegalMove(f"the round needs {wording(need)}" if need else "the round is over")
        self.events.append(event)
        self.need = next(self._steps, None)

    def _decide(self, move: Decided, need: NeedDecision) -> None:
        if (move.by, move.place) != (need.by, need.place):
            raise IllegalMove(f"the round needs {wording(need)}")
        if self._checked and self.forced(move.place) == (not move.draw):
            total, special = self.value(move.place)
            hand = special.name.romaji if special else total
            raise IllegalMove(f"{move.by} must {'stand' if move.draw else 'draw'} on {hand}")
        self.decisions[move.place] = move

    def _challenge(self, move: Challenged, need: NeedChallenge) -> None:
        if move.by != need.by:
            raise IllegalMove(f"the round needs {wording(need)}")
        for field in move.fields:
            if field not in need.fields:
                raise IllegalMove(f"field {field} has no bets, so it cannot be challenged")
        if len(set(move.fields)) < len(move.fields):
            raise IllegalMove("a field is challenged twice")
        self.challenged = tuple(sorted(move.fields))

    def _correct(self, event: Corrected) -> None:
        if not any(laid.index == event.index and laid.up and laid.card for laid in self.layout.cards):
            raise IllegalMove("only a face-up card can be corrected")
        self.layout.name(event)
        self.events.append(event)
        if self.settlement:
            self._settle()

    def _correct_together(self, event: CardsCorrected) -> None:
        cards = dict(event.cards)
        if not cards or len(cards) < len(event.cards):
            raise IllegalMove("a correction names one or more cards, each once")
        allowed = {laid.index for laid in self.layout.cards if self.at_showdown or (laid.up and laid.card)}
        if not cards.keys() <= allowed:
            raise IllegalMove("only a face-up card can be corrected, or at the showdown any that was dealt")
        self.layout.rename(cards)
        self.events.append(event)
        if self.settlement:
            self._settle()
        elif isinstance(self.need, NeedRank) and self.need.index in cards:
            self.need = next(self._steps, None)

    def _undo_bet(self, index: int) -> None:
        if not self.can_undo_bets or not 0 <= index < len(self.betting.bets):
            raise IllegalMove("a bet can be undone only until second cards are dealt")
        at = [at for at, event in enumerate(self.events) if isinstance(event, Bet)][index]
        later = self.events[at + 1 :]
        if self.rules.betting == "in_turn":  # later players chose in the light of this bet, so they go again
            later = [event for event in later if not isinstance(event, Bet | Done)]
        reopened = Done(self.betting.bets[index].by)
        self._replay(self.events[:at] + [event for event in later if event != reopened])

    def _retract(self) -> None:
        if not self.can_retract:
            raise IllegalMove("the last card has been played on, and cannot be set aside")
        at = max(at for at, event in enumerate(self.events) if isinstance(event, Dealt))
        last = len(self.layout.cards) - 1
        ranks = [e for e in self.events[at + 1 :] if isinstance(e, Read | Corrected) and e.index != last]
        self._replay([*self.events[:at], *ranks])

    def _replay(self, events: list[RoundEvent]) -> None:
        self._start()
        for event in events:
            if isinstance(event, Read | Corrected) and not self.layout.cards[event.index].up:
                # A retraction has turned the card back over, but what was learnt of it still holds.
                self.layout.name(event)
                self.events.append(event)
            else:
                self.apply(event)
