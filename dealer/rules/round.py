"""One round: it says what it needs next, and is handed it."""

from collections.abc import Iterator, Mapping, Sequence

from dealer.cards import Card
from dealer.rules.betting import Betting
from dealer.rules.events import (
    Bet,
    BetUndone,
    CardsCorrected,
    Challenged,
    Corrected,
    Dealt,
    Decided,
    DecisionUndone,
    Done,
    Gathered,
    HandSeen,
    IllegalMove,
    PassUndone,
    Read,
    Retracted,
    RoundEvent,
    Showdown,
    Watched,
)
from dealer.rules.hands import BANKER, Place, Value, forced_draw, value_of, winner_of
from dealer.rules.layout import Laid, Layout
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
from dealer.text import say


class Round:
    """One round of Oicho-Kabu. Read `need`, and `apply` the event that answers it, until `need` is None.

    `points` is in seat order. With `checked` off, draw limits do not bind. A round that is `retold` from a
    record asks for no rank before the showdown, since a card that nobody saw then will never be known.
    """

    def __init__(
        self,
        rules: RuleSet,
        points: Mapping[str, int],
        banker: str,
        checked: bool = True,
        retold: bool = False,
    ) -> None:
        self.rules, self.points, self.banker = rules, points, banker
        self._checked, self._retold = checked, retold
        self.fields = range(1, rules.fields_for(len(points)) + 1)
        self._start()

    def _start(self) -> None:
        self.layout = Layout(self.rules)
        self.betting = Betting(self.rules, self.points, self.banker, len(self.fields))
        self.events: list[RoundEvent] = []  # those that stand: nothing undone or retracted
        self.decisions: dict[int, Decided] = {}
        self.challenged: tuple[int, ...] = ()
        self.watched = self.gathered = False
        self.whole: dict[int, HandSeen] = {}  # the hands that were seen whole at the showdown
        self.has_challenged = self._has_called = self._ranks_came_late = False
        self._retractable: Laid | None = None
        self._take_stock()

    def _take_stock(self) -> None:
        """Goes through the order of play again, and stops at the first step that has yet to be taken."""
        self.settlement: Settlement | None = None
        self.at_bankers_turn = False
        self.at_showdown = False  # every card has been dealt and every move made
        self._steps = self._play()
        self.need: Need | None = next(self._steps, None)

    # The order of play never depends on a rank. So a corrected card cannot unmake a move,
    # and even a banker with kuppin is asked, since not asking would give it away.

    def _play(self) -> Iterator[Need]:
        layout = self.layout
        if self.gathered:
            return self._settle()
        for place in self.first_cards:
            yield from layout.deal(place, 1, up=place != BANKER)
            if place != BANKER and not (first := layout.hands[place][0]).only_seen:
                yield from self._turn_up([first], asks=not self._retold)
        while players := self.betting.to_bet():
            yield NeedBets(players)
        if backed := self.backed:
            for place in self.second_cards:
                yield from layout.deal(place, 2, up=False)
            for turn in self.field_turns():
                yield from self._turn(turn)
            yield from self._bankers_turn(backed)
        self.at_showdown = True
        if backed:  # if all pass the banker's card stays face down, since a pass may yet be undone
            if not self._has_called and (self.watched or self.challenged != backed):
                yield NeedShowdown(self.banker)
            self._show(layout.cards)
            yield from layout.turn_up(self._cards_of((BANKER, *backed)))
        self._settle()

    def _turn(self, need: NeedDecision) -> Iterator[Need]:
        place = need.place
        if place in self.whole or (place not in self.decisions and len(self.layout.hands[place]) == 3):
            self._go_by_the_cards(need)
        if place not in self.decisions:
            yield need
        if self.decisions[place].draw:
            yield from self.layout.deal(place, 3, up=True)
            yield from self._turn_up(self.layout.hands[place][2:], asks=self._asks_at_once)

    def _bankers_turn(self, backed: tuple[int, ...]) -> Iterator[Need]:
        self.at_bankers_turn = True
        if self.rules.show_empty_fields:
            self._show(self._unwatched(self._cards_of([one for one in self.fields if one not in backed])))
        own = self.layout.hands[BANKER][: 2 if self.rules.challenge else 1]
        yield from self.layout.turn_up(self._unwatched(own))
        if self.rules.challenge:
            if not self.has_challenged:
                yield NeedChallenge(self.banker, backed)
            yield from self._turn_up(self._unwatched(self._cards_of(self.challenged)), self._asks_at_once)
            if self.challenged == backed:
                return
        yield from self.layout.deal(BANKER, 2, up=False)
        yield from self._turn(NeedDecision(self.banker, BANKER))

    def _unwatched(self, cards: Sequence[Laid]) -> list[Laid]:
        """Leaves out what the shoe read, if a camera will say when it is turned up. It may lie elsewhere."""
        return [laid for laid in cards if not (self.watched and laid.card)]

    @property
    def _asks_at_once(self) -> bool:
        """Under a camera, a card that should lie face up by now is read whenever it does."""
        return not (self.watched or self._retold)

    def _turn_up(self, cards: Sequence[Laid], asks: bool) -> Iterator[Need]:
        self._show(cards)
        if asks:
            yield from self.layout.turn_up(cards)

    def _show(self, cards: Sequence[Laid]) -> None:
        for laid in cards:
            laid.up = laid.up or laid.card is not None

    def _cards_of(self, places: Sequence[int]) -> list[Laid]:
        return [laid for place in places for laid in self.layout.hands[place]]

    def _go_by_the_cards(self, turn: NeedDecision) -> None:
        drew, said = len(self.layout.hands[turn.place]) == 3, self.decisions.get(turn.place)
        if not said or said.draw != drew:
            self.decisions[turn.place] = Decided(turn.by, turn.place, drew, assumed=True)

    def _settle(self) -> None:
        contests = self.calls if self.gathered else {field: self._contest(field) for field in self.backed}
        bets = [bet for bet in self.betting.bets if bet.field in contests]
        self.settlement = settle(self.points, self.banker, self.betting.players, bets, contests)

    def _contest(self, field: int) -> Contest:
        return self.contest_with(field, self.layout.ranks(field), self.layout.ranks(BANKER))

    def contest_with(self, field: int, ranks: Sequence[int], bankers_ranks: Sequence[int]) -> Contest:
        """How a field would fare if it and the banker held these ranks."""
        ours = value_of(self.rules, ranks, field)
        theirs = value_of(self.rules, bankers_ranks[: 2 if field in self.challenged else 3], BANKER)
        return Contest(ours, theirs, winner_of(self.rules, ours, theirs))

    @property
    def calls(self) -> dict[int, Contest]:
        """The outcome of each field with bets that has been seen whole, once the banker's hand has."""
        if BANKER not in self.whole or (self.rules.challenge and not self.has_challenged):
            return {}
        return {field: self._contest(field) for field in self.backed if field in self.whole}

    @property
    def backed(self) -> tuple[int, ...]:
        """The fields with bets."""
        return tuple(sorted(self.betting.deciders()))

    def field_turns(self) -> Iterator[NeedDecision]:
        """The fields that may draw, in their order, and who decides for each."""
        deciders = self.betting.deciders()
        for field in self.fields:
            if field in deciders:
                yield NeedDecision(deciders[field], field)
            elif self.rules.blind_draw and field + 1 in deciders:
                yield NeedDecision(deciders[field + 1], field, blind=True)

    def value(self, place: int, cards: int = 3) -> Value:
        return value_of(self.rules, self.layout.ranks(place)[:cards], place)

    def recorded(self, place: Place) -> list[Card | None]:
        """A hand as the record of the settled round has it. A card that was gathered face down is None."""
        hand = self.layout.hands.get(place, ())
        return self.layout.shown(place) if self.gathered else [laid.card for laid in hand]

    def forced(self, place: int) -> bool | None:
        """Whether the hand there must draw or must stand, going by the ranks now known."""
        ranks = self.layout.ranks(place)[:2]
        blind = place != BANKER and place not in self.betting.deciders()
        unknown = any(laid.card is None for laid in self.layout.hands[place])
        return None if blind or unknown else forced_draw(self.rules, ranks, place)

    def holds_a_secret(self, place: int) -> bool:
        """Whether the machine knows the rank of a face-down card of that hand."""
        return any(laid.card and not laid.up for laid in self.layout.hands[place])

    @property
    def first_cards(self) -> list[int]:
        """The hands in the order of the opening deal."""
        return [BANKER, *self.fields] if self.rules.banker_first else [*self.fields, BANKER]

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
        """Whether a rank came late or was corrected, so that draw limits may not have bound."""
        corrected = any(isinstance(e, Read | Corrected | CardsCorrected) for e in self.events)
        return not self._checked or corrected or self._ranks_came_late

    @property
    def can_undo_bets(self) -> bool:
        return bool(self.betting.bets) and len(self.layout.cards) == len(self.fields) + 1

    @property
    def undoable_passes(self) -> tuple[str, ...]:
        """The players who have passed, until second cards are dealt."""
        if len(self.layout.cards) != len(self.fields) + 1 or self.gathered:
            return ()
        bettors = {bet.by for bet in self.betting.bets}
        return tuple(e.by for e in self.events if isinstance(e, Done) and e.by not in bettors)

    @property
    def undoable_decision(self) -> Decided | None:
        """The last draw or stand of a hand with no secret, while nothing but its third card has followed."""
        match self.events:
            case [*_, Decided() as last] | [*_, Decided(draw=True) as last, Dealt()] if not self.watched:
                return None if self.holds_a_secret(last.place) else last
        return None

    @property
    def can_retract(self) -> bool:
        """Only until somebody has acted on the last card."""
        last = next(
            (e for e in reversed(self.events) if not isinstance(e, Read | Corrected | HandSeen)), None
        )
        return isinstance(last, Dealt) and any(laid is self._retractable for laid in self.layout.cards[-1:])

    def apply(self, event: RoundEvent) -> None:
        need = self.need
        match event:
            case Dealt() if isinstance(need, NeedCard):
                self.layout.lay(event, need)
                self._retractable = self.layout.cards[-1]
            case Bet() | Done() if isinstance(need, NeedBets):
                self.betting.apply(event)
            case Decided(place=place) if self.watched and place in self.decisions and need:
                return self._decide_again(event)
            case Decided() if isinstance(need, NeedDecision):
                self._decide(event, need)
            case Showdown() if isinstance(need, NeedShowdown):
                self._has_called = True
            case Challenged() if isinstance(need, NeedChallenge):
                self._challenge(event, need)
            case Read() if isinstance(need, NeedRank) and event.index == need.index:
                self.layout.name(event)
            case Read(index) if self._is_of_no_account(index):
                return self._name_idle_card(event)
            case Watched() | HandSeen() | Gathered():
                return self._follow(event)
            case Corrected():
                return self._correct(event)
            case CardsCorrected():
                return self._correct_together(event)
            case BetUndone():
                return self._undo_bet(event.index)
            case PassUndone(by):
                return self._undo_pass(by)
            case DecisionUndone():
                return self._undo_decision()
            case Retracted():
                return self._retract()
            case _:
                raise IllegalMove(
                    say("illegal.needs", need=wording(need)) if need else say("illegal.round_over")
                )
        self.events.append(event)
        self.need = next(self._steps, None)

    def _decide(self, move: Decided, need: NeedDecision) -> None:
        if (move.by, move.place) != (need.by, need.place):
            raise IllegalMove(say("illegal.needs", need=wording(need)))
        if self._checked and not move.assumed and self.forced(move.place) == (not move.draw):
            total, special = self.value(move.place)
            hand = say("hand", **special.name._asdict()) if special else total
            raise IllegalMove(
                say("illegal.must_stand" if move.draw else "illegal.must_draw", name=move.by, hand=hand)
            )
        self.decisions[move.place] = move

    def _decide_again(self, move: Decided) -> None:
        """The cards on the mat told otherwise than the first answer."""
        if move.by != self.decisions[move.place].by or move.place in self.whole:
            raise IllegalMove(say("illegal.turn_over"))
        self.decisions[move.place], self._ranks_came_late = move, True
        self.events.append(move)
        self._take_stock()

    def _follow(self, event: Watched | HandSeen | Gathered) -> None:
        match event:
            case Watched():
                self.watched = True
            case HandSeen():
                self._see(event)
            case Gathered():
                self.gathered = True
        self.events.append(event)
        self._take_stock()

    def _see(self, seen: HandSeen) -> None:
        place, cards = seen.place, seen.cards
        is_a_hand = place in (BANKER, *self.fields) and len(cards) <= 3
        if not is_a_hand or (seen.whole and (len(cards) < 2 or None in cards)):
            raise IllegalMove(say("illegal.not_whole"))
        before = [laid.card for laid in self.layout.hands.get(place, ())]
        self.layout.set_hand(place, cards, seen.keyed)
        self._ranks_came_late |= before != [laid.card for laid in self.layout.hands[place]]
        self.whole.pop(place, None)
        if seen.whole:
            self.whole[place] = seen
        said = self.decisions.get(place)
        if said and said.assumed and said.draw != (len(cards) == 3):
            del self.decisions[place]

    def _is_of_no_account(self, index: int) -> bool:
        """Whether that is an unknown card which settles nothing, so that nobody is asked for it."""
        if not (self.at_bankers_turn or self.at_showdown) or not 0 <= index < len(self.layout.cards):
            return False
        laid = self.layout.cards[index]
        return not laid.card and (not self.backed or laid.place not in (BANKER, *self.backed))

    def _name_idle_card(self, event: Read) -> None:
        self.layout.name(event)
        self.layout.cards[event.index].up = True
        self.events.append(event)

    def _challenge(self, move: Challenged, need: NeedChallenge) -> None:
        if move.by != need.by:
            raise IllegalMove(say("illegal.needs", need=wording(need)))
        for field in move.fields:
            if field not in need.fields:
                raise IllegalMove(say("illegal.idle_field", field=field))
        if len(set(move.fields)) < len(move.fields):
            raise IllegalMove(say("illegal.challenged_twice"))
        self.challenged, self.has_challenged = tuple(sorted(move.fields)), True

    def _correct(self, event: Corrected) -> None:
        if not any(laid.index == event.index and laid.up and laid.card for laid in self.layout.cards):
            raise IllegalMove(say("illegal.face_down"))
        self.layout.name(event)
        self.events.append(event)
        if self.settlement:
            self._settle()

    def _correct_together(self, event: CardsCorrected) -> None:
        cards = dict(event.cards)
        if not cards or len(cards) < len(event.cards):
            raise IllegalMove(say("illegal.bad_correction"))
        allowed = {laid.index for laid in self.layout.cards if self.at_showdown or (laid.up and laid.card)}
        if not cards.keys() <= allowed:
            raise IllegalMove(say("illegal.not_yet_shown"))
        self.layout.rename(cards)
        self.events.append(event)
        self._take_stock()

    def _undo_bet(self, index: int) -> None:
        if not self.can_undo_bets or not 0 <= index < len(self.betting.bets):
            raise IllegalMove(say("illegal.bet_stands"))
        at = [at for at, event in enumerate(self.events) if isinstance(event, Bet)][index]
        self._reopen_betting(at, self.betting.bets[index].by)

    def _undo_pass(self, by: str) -> None:
        if by not in self.undoable_passes:
            raise IllegalMove(say("illegal.pass_stands"))
        self._reopen_betting(self.events.index(Done(by)), by)

    def _undo_decision(self) -> None:
        if not (decision := self.undoable_decision):
            raise IllegalMove(say("illegal.turn_over"))
        self._replay(self.events[: self.events.index(decision)])

    def _reopen_betting(self, at: int, by: str) -> None:
        """Takes back the move at that position in `events`, and gives its player another turn."""
        later = self.events[at + 1 :]
        if self.rules.betting == "in_turn":  # later players chose in the light of this move, so they go again
            later = [event for event in later if not isinstance(event, Bet | Done)]
        self._replay(self.events[:at] + [event for event in later if event != Done(by)])

    def _retract(self) -> None:
        if not self.can_retract:
            raise IllegalMove(say("illegal.played_on"))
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
