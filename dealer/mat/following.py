"""Works out a round from the cards on the table: events for the engine, and doubts for people."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest

from dealer.cards import Card
from dealer.mat.doubts import GOOD_TOTAL, Cause, Comparison, Doubt
from dealer.mat.phases import is_followed, moment_of
from dealer.mat.seen import Lying, Phase, SeenHands
from dealer.rules.counters import counters_on
from dealer.rules.events import Challenged, Decided, Gathered, HandSeen, RoundEvent, Showdown, Watched
from dealer.rules.hands import BANKER, forced_draw, value_of
from dealer.rules.layout import Laid
from dealer.rules.needs import NeedBets, NeedChallenge, NeedDecision, NeedShowdown
from dealer.rules.round import Round
from dealer.rules.settlement import Contest

TOGETHER_SECONDS = 1.5  # between the cards of people who turn theirs up at the same time


@dataclass(frozen=True)
class Play:
    """How this table plays."""

    by_hand: bool  # otherwise a feeder gives each card, and a draw is a press
    counters: bool


def _to_record(laid: Laid | None, face: Card | None, is_due: bool) -> Card | None:
    """Only a person changes a rank that the shoe read or a person keyed in. The camera says when it is up."""
    if not (laid and laid.card):
        return face
    is_as_recorded = face and face.rank == laid.card.rank
    if laid.only_seen and not is_as_recorded:
        return face
    if laid.up:
        return laid.card
    return face if is_as_recorded and is_due else None


class Findings:
    """What one look at the table means for a round. Apply `events`, and ask again until there are none.

    With `insist`, people will not wait for the hands that remain. With counters they leave out `skipped`.
    `banker_had_time` says that the banker's hand has lain untouched for long enough to think about a draw.
    """

    def __init__(
        self,
        round_: Round,
        hands: SeenHands,
        play: Play,
        is_gathered: bool = False,
        insist: bool = False,
        skipped: Collection[int] = (),
        banker_had_time: bool = False,
    ) -> None:
        self._round, self._hands, self._play = round_, hands, play
        self._comparison = Comparison(round_, hands, play.by_hand, play.counters, waits=not is_gathered)
        self._moment = moment_of(round_, hands)
        self._is_gathered, self._skipped, self._banker_had_time = is_gathered, skipped, banker_had_time
        self._insist = insist or (is_gathered and play.by_hand and not play.counters)
        self.doubts: list[Doubt] = []
        self.events: tuple[RoundEvent, ...] = ()
        if round_.settlement:
            self.doubts = [*filter(None, map(self._comparison.since_it_was_whole, round_.whole))]
        elif not round_.watched:
            self.events = (Watched(),)
        else:
            self.events = tuple(self._hands_seen()) or tuple(self._moves())

    @cached_property
    def likely_calls(self) -> dict[int, Contest]:
        """How the fields fare whose calls only wait in case somebody is still holding a card."""
        round_, play = self._round, self._play
        is_open = not round_.settlement and (round_.has_challenged or not round_.rules.challenge)
        if not (is_open and self._is_to_be_counted(BANKER)) or self._moment.phase is not Phase.SHOWDOWN:
            return {}
        at_once, ranks = Comparison(round_, self._hands, play.by_hand, play.counters, waits=False), {}
        for place in (BANKER, *(field for field in round_.backed if field not in round_.calls)):
            counted = round_.whole.get(place)
            if isinstance(cards := counted.cards if counted else at_once.at_showdown(place, False), tuple):
                ranks[place] = [card.rank for card in cards if card]
        bankers = ranks.pop(BANKER, None)
        may_draw = bankers and len(bankers) == 2 and BANKER not in round_.whole
        if not bankers or (may_draw and not self._banker_has_finished(had_time=True)):
            return {}
        return {field: round_.contest_with(field, ranks[field], bankers) for field in ranks}

    def _hands_seen(self) -> Iterator[HandSeen]:
        round_, counted = self._round, []
        for place in self._hands:
            if place in round_.whole:
                if self._is_whole_no_longer(place):
                    yield HandSeen(place, round_.whole[place].cards)
                continue
            verdict = self._verdict(place) if self._is_to_be_counted(place) else None
            if isinstance(verdict, tuple):
                yield HandSeen(place, verdict, whole=True)
                continue
            if verdict:
                self.doubts.append(verdict)
                counted.append(place)
            if (cards := self._cards_to_record(place)) != round_.layout.shown(place):
                yield HandSeen(place, tuple(cards))
        early = self._comparison.in_mid_round(self._moment.phase)
        self.doubts += [doubt for doubt in early if doubt.place not in counted and self._matters(doubt)]

    def _matters(self, doubt: Doubt) -> bool:
        """A field without bets decides nothing, but under a feeder it may have another hand's card."""
        has_a_turn = doubt.place == BANKER or any(
            turn.place == doubt.place for turn in self._round.field_turns()
        )
        if self._moment.phase >= Phase.SHOWDOWN:
            return has_a_turn and (self._play.by_hand or doubt.cause is Cause.SURPLUS)
        return has_a_turn or self._moment.phase is Phase.OPENING or not self._play.by_hand

    def _is_whole_no_longer(self, place: int) -> bool:
        hand, counted = self._hands[place], self._round.whole[place]
        # Until a hand has been called, a card may yet come to it or leave it, such as the banker's draw.
        is_called = bool(self._round.calls) if place == BANKER else place in self._round.calls
        has_a_back = any(seen.lying is Lying.FACE_DOWN and not seen.card for seen in hand.lying)
        has_changed = has_a_back or len(hand.lying) not in (0, len(counted.cards))
        is_open = not (is_called or counted.keyed)
        return (is_open and has_changed) or bool(self._comparison.since_it_was_whole(place))

    def _is_to_be_counted(self, place: int) -> bool:
        round_ = self._round
        if (place != BANKER and place not in round_.backed) or place in self._skipped:
            return False
        if not round_.backed or round_.betting.to_bet() or self._banker_has_lost_a_card():
            return False
        is_due = self._moment.phase is Phase.SHOWDOWN or place in round_.challenged
        if self._play.by_hand:
            return is_due or self._insist or (place == BANKER and self._banker_holds_up_the_showdown())
        return round_.at_showdown or (is_due and place != BANKER and round_.at_bankers_turn)

    def _verdict(self, place: int) -> tuple[Card, ...] | Doubt | None:
        hand = self._hands[place]
        insist = self._insist or (place == BANKER and self._banker_holds_up_the_showdown() and hand.in_view)
        verdict = self._comparison.at_showdown(place, insist)
        if isinstance(verdict, Doubt) and verdict.cause is Cause.MAYBE_HELD:
            return verdict if BANKER in self._round.whole else None
        is_due = self._play.by_hand or self._round.at_showdown or place in self._round.challenged
        if isinstance(verdict, Doubt) and verdict.cause in (Cause.UNREAD, Cause.LACKING) and not is_due:
            return None  # it may be a back or in somebody's hand, and the banker has yet to decide
        if isinstance(verdict, Doubt) and place != BANKER and self._play.counters:
            # Nobody need turn up a field that has no counters, and the machine cannot tell which those are.
            is_shown = any(seen.laid_down and seen.lying is not Lying.FACE_DOWN for seen in hand.lying)
            return verdict if is_shown or verdict.cause in (Cause.SURPLUS, Cause.OUT_OF_SIGHT) else None
        may_yet_draw = isinstance(verdict, tuple) or (
            verdict and verdict.cause in (Cause.DREW_OR_STOOD, Cause.UNSURE)
        )
        if place == BANKER and may_yet_draw and len(hand.lying) == 2:
            return verdict if self._banker_has_finished(self._banker_had_time) else None
        return verdict

    def _banker_has_lost_a_card(self) -> bool:
        """Whether the hand that the fields would be called against has had its third card taken off."""
        hand, counted = self._hands[BANKER], self._round.whole.get(BANKER)
        has_two = len(hand.lying) == len(hand.faces) == 2 and not hand.is_swept
        return bool(self._play.by_hand and has_two and counted and not counted.keyed and counted.cards[2:])

    def _banker_holds_up_the_showdown(self) -> bool:
        """Whether every field has been turned up while the banker's hand cannot be seen to have been."""
        round_ = self._round
        fields = [self._hands[field] for field in round_.backed if field not in round_.challenged]
        is_all_up = bool(fields) and all(hand.is_turned_up or hand.is_swept for hand in fields)
        is_held = any(seen.lying is Lying.AWAY for seen in self._hands[BANKER].cards[1:])
        is_over = is_held or any(hand.is_swept for hand in fields)
        return is_all_up and is_over and self._moment.phase is Phase.BANKERS_TURN

    def _banker_has_finished(self, had_time: bool) -> bool:
        """With two cards face up, the banker has either stood or has yet to draw."""
        round_, hand = self._round, self._hands[BANKER]
        if round_.at_showdown or self._insist:
            return True
        if round_.rules.challenge and not round_.has_challenged:
            return False
        is_left = hand.is_settled or hand.is_swept
        forced = forced_draw(round_.rules, [card.rank for card in hand.faces], BANKER)
        if forced or BANKER in round_.decisions:
            fields = (self._hands[field] for field in round_.backed if field not in round_.whole)
            are_all_done = all(field.is_swept or len(field.faces) == len(field.cards) > 1 for field in fields)
            return is_left and (are_all_done or is_followed(round_, self._hands, within=math.inf))
        has_gone_on = is_followed(
            round_, self._hands, within=0 if round_.rules.challenge else TOGETHER_SECONDS
        )
        is_good = value_of(round_.rules, [card.rank for card in hand.faces], BANKER).total >= GOOD_TOTAL
        has_stood = is_left and (is_good or had_time or hand.is_swept) and not round_.rules.challenge
        return forced is False or has_gone_on or has_stood

    def _cards_to_record(self, place: int) -> list[Card | None]:
        """The hand as the screen should show it now."""
        round_, record = self._round, self._round.layout.hands.get(place, [])
        faces = [seen.card for seen in self._hands[place].cards]
        is_due = round_.at_bankers_turn and place in (BANKER, *self._moment.turned_early)
        count = self._count(place) if self._play.by_hand else len(record)
        return [
            _to_record(laid, face if face and round_.rules.has_rank(face.rank) else None, is_due)
            for _, laid, face in islice(zip_longest(range(count), record, faces), count)
        ]

    def _count(self, place: int) -> int:
        """How many cards a hand has been dealt by hand."""
        round_, phase, seen = self._round, self._moment.phase, self._hands[place].cards
        record, said = round_.layout.hands.get(place, []), round_.decisions.get(place)
        vouched_for = max((nth + 1 for nth, laid in enumerate(record) if not laid.only_seen), default=0)
        first = seen[0].card if seen else None
        is_known = place == BANKER or vouched_for or (first and round_.rules.has_rank(first.rank))
        if not is_known and (phase is Phase.OPENING or not (self._play.counters or round_.betting.bets)):
            return 0  # nobody bets on a card that the screen cannot show
        has_third = len(seen) > 2 and bool(seen[2].card or seen[2].laid_down)
        # Once people have been asked where a third card is, the showdown will tell, and play must go on.
        was_asked = (
            place != BANKER and phase >= Phase.BANKERS_TURN and self._hands[place].answered_at < math.inf
        )
        if said and said.draw and not said.assumed and (self._hands[place].may_have_drawn or was_asked):
            return 3
        may_draw = not said or said.assumed or said.draw
        most = 1 if phase is Phase.OPENING else 3 if has_third and may_draw else 2
        # By the banker's turn, a field that still lacks its cards is one that nobody plays.
        least = 2 if phase >= Phase.BANKERS_TURN and place != BANKER else 0
        return max(min(len(seen), most), least, vouched_for)

    def _moves(self) -> Iterator[RoundEvent]:
        round_, play, phase = self._round, self._play, self._moment.phase
        match round_.need:
            case NeedBets(players) if play.by_hand and play.counters:
                yield from counters_on(round_.fields, players)
            case NeedDecision(by, place) if play.by_hand and place != BANKER and self._has_gone_past(place):
                yield Decided(by, place, draw=False, assumed=True)
            case NeedChallenge(by, fields) if self._challenge_is_moot(fields):
                yield Challenged(by, tuple(field for field in fields if field in round_.whole))
            case NeedShowdown() if round_.calls.keys() == set(round_.backed):
                yield Showdown()
            case _ if play.counters and (play.by_hand or phase is Phase.SHOWDOWN):
                if self._is_gathered or (self._insist and BANKER in round_.whole and not self._waits()):
                    yield Gathered()

    def _waits(self) -> bool:
        """Whether a field is in doubt, or has only just been turned up."""
        hands = [self._hands[field] for field in self._round.backed if field not in self._round.whole]
        is_turned_up = any(hand.is_turned_up and len(hand.faces) < len(hand.lying) for hand in hands)
        return (
            is_turned_up
            or any(doubt.at_showdown for doubt in self.doubts)
            or bool(self._round.rules.challenge and not self._round.has_challenged)
        )

    def _has_gone_past(self, field: int) -> bool:
        later = (self._round.layout.hands[other] for other in self._round.fields if other > field)
        return self._moment.phase >= Phase.BANKERS_TURN or any(len(hand) > 2 for hand in later)

    def _challenge_is_moot(self, fields: tuple[int, ...]) -> bool:
        """Against a banker who draws no card, it makes no difference which fields were challenged."""
        banker = self._hands[BANKER]
        may_have_a_third = banker.was_altered or banker.may_hide_a_card or banker.unsure
        if not self._play.by_hand or len(banker.cards) != 2 or may_have_a_third:
            return False
        whole = self._round.whole.keys() & fields
        if self._is_gathered:
            return len(whole) == len(fields) or bool(whole and self._play.counters)
        # A field that was shown before the banker's cards may not be challenged, so the banker may yet draw.
        last = max(seen.up_since for seen in banker.cards)
        were_shown_after = (
            any(seen.up_since > last for seen in self._hands[field].cards) for field in fields
        )
        return len(whole) == len(fields) and all(were_shown_after)
