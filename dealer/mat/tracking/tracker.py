"""Takes each look at the mat, and keeps what is known of the hands."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dealer.cards import Card
from dealer.mat.geometry import Edge, card_middle
from dealer.mat.lane import Hand
from dealer.mat.reader import MatReading
from dealer.mat.seen import Lying, Moment, Phase, SeenHand, SeenHands
from dealer.mat.tracking.arms import Arms
from dealer.mat.tracking.cards import (
    FIRST,
    NEAR,
    SECOND,
    THIRD,
    UNMOVED,
    Sight,
    TrackedCard,
    TrackedHand,
    Visitor,
    alike,
    leave_a_gap,
)
from dealer.mat.tracking.counting import Counting
from dealer.mat.tracking.matching import by_face, by_position
from dealer.mat.tracking.showing import SETTLED_SECONDS, Showing
from dealer.mat.tracking.slips import leeway_at, may_hide_a_card
from dealer.rules.hands import BANKER


class Tracker:
    """Give it every look at the mat, and read `hands`."""

    def __init__(self) -> None:
        self._hands: dict[int, TrackedHand] = {}
        self._seen: dict[int, SeenHand] = {}
        self._arms = Arms()
        self._is_stale = True  # something may have changed since `hands` was last called
        self._moment: Moment | None = None
        self._now = self._changed_at = 0.0

    def start_again(self) -> None:
        """Begins a new deal. A lane is ignored while it still holds the cards of the last."""
        for place, hand in self._hands.items():
            lying = [card.face for card in hand.lying if card.face] or hand.leftovers
            leftovers = [] if hand.is_swept or hand.is_another else lying
            self._hands[place] = TrackedHand(place, in_view=hand.in_view, leftovers=leftovers)
        self._arms.start_again()
        self._is_stale = True

    def resume(self, record: Mapping[int, Sequence[Card | None]]) -> None:
        """Picks a deal up from its record, in which None is a card that lay face down."""
        self._hands = {
            place: TrackedHand(place, is_bare=not record[place], was_unseen=True) for place in record
        }
        for place, cards in record.items():
            # Doubts are not stored, and a hand that lay turned up without being counted may have been in one.
            self._hands[place].unsure = len(cards) > 1 and all(cards)
            self._hands[place].cards = [
                TrackedCard(nth, lying=Lying.FACE_UP, up_since=-math.inf, face_since=-math.inf, shown=card)
                if card
                else TrackedCard(nth, lying=Lying.FACE_DOWN, laid_down=True)
                for nth, card in enumerate(cards)
            ]
        self._is_stale = True

    def set_aside(self, place: int, keep: int) -> None:
        """Takes all but the first `keep` cards of a hand out of play, though they may still lie there."""
        hand = self._hand(place)
        if hand.cards[keep:]:
            hand.set_aside += [card for card in hand.cards[keep:] if not card.is_away]
            hand.cards, self._is_stale = hand.cards[:keep], True
            hand.unsure = hand.was_altered = hand.has_parted_a_pair = hand.had_four = False
            hand.glimpsed, hand.extra_edges_seen = set(), 0

    def note_an_answer(self, place: int) -> None:
        """People have said what a hand holds, which covers only the cards that they have seen so far."""
        self._hand(place).answered_at, self._is_stale = self._now, True

    def see(self, reading: MatReading, now: float, moment: Moment) -> None:
        has_moved_on, self._moment, self._now = moment is not self._moment, moment, now
        for hand in [self._hand(place) for place in range(moment.fields + 1)]:
            look = reading.hands.get(hand.place)
            if look is None:
                self._lose_sight_of(hand, in_view=hand.place in reading.moving)
                self._arms.add(hand.place, reading.moving.get(hand.place, Edge.EITHER))
                continue
            if look != hand.last_look:
                self._see_at_rest(hand, look, reading.step, moment)
            hand.seen_at = now
            if has_moved_on or not hand.is_settled:
                self._let_time_pass(hand, moment)
        if self._changed_at == now:
            Counting(self._hands, moment, now).forget_cards_that_moved()

    def hands(self, fields: int) -> SeenHands:
        """Gives the very same object for as long as nothing in it changes."""
        if self._is_stale or len(self._seen) != fields + 1:
            hands = [self._hand(place) for place in range(fields + 1)]
            leeway = leeway_at(hands)
            seen = {hand.place: hand.seen(may_hide_a_card(hand, leeway)) for hand in hands}
            self._seen, self._is_stale = self._seen if seen == self._seen else seen, False
        return self._seen

    def still_for(self, place: int) -> float:
        """The seconds since a hand last changed or was touched."""
        return max(0, self._now - self._hand(place).still_since)

    @property
    def quiet_for(self) -> float:
        """The seconds since any card came, went or was turned."""
        return self._now - self._changed_at

    def _hand(self, place: int) -> TrackedHand:
        return self._hands.get(place) or self._hands.setdefault(place, TrackedHand(place))

    def _lose_sight_of(self, hand: TrackedHand, in_view: bool) -> None:
        self._is_stale |= hand.is_settled or hand.in_view != in_view
        hand.in_view, hand.is_settled, hand.still_since, hand.last_look = in_view, False, math.inf, None
        if not in_view:
            hand.was_emptied = hand.was_unseen = True

    def _see_at_rest(self, hand: TrackedHand, look: Hand, step: float, moment: Moment) -> None:
        def outline() -> object:
            return hand.is_swept, hand.is_bare, [(card.lying, card.face) for card in hand.cards]

        before, had, sights = outline(), len(hand.cards), _in_play(hand, _sights(look, step))
        hand.touched_by = self._arms.whose(hand, took_a_card=len(sights) < len(hand.lying))
        if _is_swept(hand, sights, moment) and not self._shows_a_missed_draw(hand, sights):
            is_own = any(alike(card.face, sight.face) for card in hand.cards for sight in sights)
            hand.is_swept = hand.was_emptied = True
            hand.may_have_more &= hand.touched_by is not Visitor.BANKER
            hand.is_another = not is_own and _is_another(hand, sights, moment)
        else:
            self._follow(hand, sights, moment)
            hand.shows_an_extra_edge = any(spot.only_peeps_out for spot in look)
            hand.extra_edges_seen += hand.shows_an_extra_edge and hand.last_look is None
        hand.is_bare = not sights
        self._arms.leave(hand, had, moment.phase, self._now)
        if outline() != before:
            hand.still_since = self._changed_at = self._now
        elif hand.last_look is None:
            hand.touched_in_vain_at = self._now
        hand.still_since = min(hand.still_since, self._now)
        hand.in_view, hand.is_settled, hand.was_unseen, hand.last_look = True, False, False, look
        self._is_stale = True

    def _shows_a_missed_draw(self, hand: TrackedHand, sights: list[Sight]) -> bool:
        """Whether the banker's lane has a face that nobody has seen, which is therefore no top of a pile."""
        if hand.place != BANKER or len(hand.cards) != THIRD:
            return False
        known = [card.face for each in self._hands.values() for card in each.cards]
        return any(sight.face and not any(alike(sight.face, face) for face in known) for sight in sights)

    def _follow(self, hand: TrackedHand, sights: list[Sight], moment: Moment) -> None:
        for card in hand.cards if hand.is_swept else ():  # it had only been picked up
            card.see(None, self._now)
        if hand.could_draw:  # a card may have come in time, although fingers have hidden it until now
            moment = replace(moment, may_draw=moment.may_draw | {hand.place})
        known = by_face(hand, sights)
        hand.is_swept, hand.was_emptied = False, not known and (hand.was_emptied or not sights)
        hand.is_another = not known and _is_another(hand, sights, moment)
        if hand.is_another and (moment.phase is Phase.OVER or all(card.shown for card in hand.cards)):
            sights = []
        Counting(self._hands, moment, self._now).take_in(
            hand, sights, by_position(hand, sights, known, moment)
        )

    def _let_time_pass(self, hand: TrackedHand, moment: Moment) -> None:
        hand.last_phase, hand.could_draw = moment.phase, hand.place in moment.may_draw
        if not hand.is_settled and self._now - hand.still_since >= SETTLED_SECONDS:
            Counting(self._hands, moment, self._now).settle(hand)
            hand.is_settled = self._is_stale = True
        elif hand.place not in moment.may_draw and any(card.came_up_early for card in hand.cards):
            Counting(self._hands, moment, self._now).judge_an_early_face(hand)
            self._is_stale = True
        if Showing(self._hands, moment, self._now).show_what_is_due(hand):
            self._is_stale = True
            if any(card.shown_at == self._now for card in hand.cards):
                self._changed_at = self._now


def _sights(look: Hand, step: float) -> list[Sight]:
    return [
        Sight(
            (spot.middle.imag - card_middle(SECOND)) / step + SECOND,
            spot.card,
            spot.likely_rank,
            spot.face_down,
        )
        for spot in look
        if not spot.only_peeps_out
    ]


def _in_play(hand: TrackedHand, sights: list[Sight]) -> list[Sight]:
    """Leaves out the last deal's cards and those that were set aside, until they have gone."""
    faces = [sight.face for sight in sights if sight.face]
    left = sum(any(alike(face, old) for old in hand.leftovers) for face in faces)
    may_be_left = not faces and any(sight.is_unread for sight in sights)
    if hand.leftovers and (may_be_left or left >= min(2, len(hand.leftovers), max(1, len(faces)))):
        return []
    hand.leftovers = []
    for card in list(hand.set_aside):
        if sight := next((sight for sight in reversed(sights) if _still_lies(card, sight)), None):
            sights.remove(sight)
        else:
            hand.set_aside.remove(card)
    return sights


def _still_lies(card: TrackedCard, sight: Sight) -> bool:
    if card.face:
        return alike(card.face, sight.face) and abs(sight.at - card.at) < NEAR
    return not sight.face and abs(sight.at - card.at) < UNMOVED


def _is_swept(hand: TrackedHand, sights: Sequence[Sight], moment: Moment) -> bool:
    """Whether a hand that lay turned up has gone, and left its lane bare or with a pile on it."""
    own = ((card, sight) for card in hand.cards for sight in sights if alike(card.face, sight.face))
    if any(len(sights) > 1 or abs(sight.at - card.at) < UNMOVED for card, sight in own):
        return False
    backs = (sight for sight in sights if sight.is_back)
    if any(card.is_secret and abs(back.at - card.at) < NEAR for back in backs for card in hand.cards):
        return False  # the face was a peek
    if hand.is_swept or len(sights) > 1 or moment.phase < Phase.BANKERS_TURN:
        return hand.is_swept
    lying = hand.lying
    is_all_up = len(lying) > 1 and all(card.lying is not Lying.FACE_DOWN for card in lying)
    is_held = any(card.is_secret and card.is_away for card in hand.cards)
    has_turned = any(card.laid_down and card.glimpse and not card.may_be_another for card in lying[SECOND:])
    return is_all_up and (has_turned or not is_held)


def _is_another(hand: TrackedHand, sights: Sequence[Sight], moment: Moment) -> bool:
    """Whether a lane that shows none of its hand's cards may hold the first card of the next deal."""
    may_be_gathered = moment.phase is Phase.OVER or (moment.phase >= Phase.BANKERS_TURN and hand.was_emptied)
    may_bury_it = leave_a_gap(sights) and not sights[1].is_back
    if may_bury_it and not hand.was_unseen:  # the hand was laid afresh, with its first card in the middle
        return False
    return bool(may_be_gathered and sights and sights[0].face and hand.cards and hand.cards[FIRST].shown)
