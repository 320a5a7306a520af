"""Holds each hand on the mat against the record, and says whether it can be counted or what is in doubt."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from dealer.cards import Card
from dealer.mat.seen import Lying, Phase, SeenCard, SeenHands
from dealer.rules.hands import BANKER, forced_draw, value_of
from dealer.rules.layout import Laid
from dealer.rules.round import Round

GOOD_TOTAL = 7  # the least on which hardly anybody draws


class Cause(Enum):
    DREW_OR_STOOD = auto()  # the number of cards is not what a press said
    UNSURE = auto()  # the hand can be read, but it is not what the camera saw being dealt
    MAYBE_HELD = auto()  # its second card may be its third, and the real second in somebody's hand
    DIFFERENT = auto()  # a rank is not the one that the shoe read or a person keyed in
    SWAPPED = auto()
    STRAYED = auto()  # a card lies here that was dealt to the `other` hand
    SURPLUS = auto()
    LACKING = auto()
    FOREIGN = auto()  # a card is not of this game's pack
    UNREAD = auto()
    FACE_DOWN = auto()
    OUT_OF_SIGHT = auto()


@dataclass(frozen=True)
class Doubt:
    cause: Cause
    place: int
    cards: tuple[Card | None, ...] = ()  # the hand as it lies; None is a back or an unread card
    at_showdown: bool = False
    card: Card | None = None  # the one that it is about
    other: int | None = None
    other_cards: tuple[Card | None, ...] = ()  # of the `other` hand, or of this one before a card left it
    said_draw: bool = False


class Comparison:
    """One look at a round. The mat says how many cards a hand has `by_hand`, or else the feeder does."""

    def __init__(self, round_: Round, hands: SeenHands, by_hand: bool, counters: bool, waits: bool) -> None:
        self._round, self._hands, self._by_hand, self._counters = round_, hands, by_hand, counters
        self._waits = waits  # for a card that somebody may be about to lay

    def at_showdown(self, place: int, insist: bool) -> tuple[Card, ...] | Doubt | None:
        """The hand's cards if they can be counted. None while it is waited for, unless people `insist`."""
        hand, cards = self._hands[place], self._as_it_lies(place)
        sides = {seen.lying for seen in hand.lying}
        is_held = any(
            seen.lying is Lying.AWAY and not seen.card for seen in hand.cards[: self._said_count(place)]
        )
        if not hand.in_view:
            return Doubt(Cause.OUT_OF_SIGHT, place, at_showdown=True) if insist else None
        if len(cards) > 3:
            return self._too_many(place, cards, at_showdown=True)
        if Lying.FACE_DOWN in sides:
            return Doubt(Cause.FACE_DOWN, place, cards, True) if insist else None
        is_waiting = any(seen.lying is Lying.FACE_UP and not seen.card for seen in hand.lying)
        if is_waiting and not (insist and hand.is_settled):
            return None  # it has not lain still for long enough
        is_held |= self._by_hand and len(hand.cards) == 1  # a second card may be taken up before it is seen
        is_held |= len(hand.cards) == 2 and hand.cards[1].may_be_another and self._said_count(place) == 3
        if is_held and cards and not (hand.is_turned_up or insist or self._stray_of(place)):
            return None
        faces = tuple(card for card in cards if card)
        if len(faces) < len(cards):
            return Doubt(Cause.UNREAD, place, cards, True)
        if doubt := self._foreign(place, faces, True) or self._miscount(place, faces, is_held):
            return doubt
        if len(faces) == 2 and len(self._vouched_for(place, True)) < 2:
            if place != BANKER and self._may_be_held(place, faces):
                return Doubt(Cause.MAYBE_HELD, place, faces, True)
            may_be_half_shown = (hand.may_have_more and self._by_hand) or len(hand.cards) > 2
            if may_be_half_shown and self._waits and not hand.is_settled:
                return None  # even if it has gone, it may only have been picked up to be laid afresh
            if self._must_have_drawn(place, faces):
                return Doubt(Cause.UNSURE, place, faces, True)
        return self._misread(place, faces)

    def since_it_was_whole(self, place: int) -> Doubt | None:
        """What speaks against a hand that was counted. Cards that are being gathered do not."""
        hand, counted = self._hands[place], self._round.whole[place]
        fresh = [seen for seen in hand.lying if seen.lying is Lying.FACE_UP and not seen.is_gathered]
        strangers = _without(filter(None, (seen.card for seen in fresh)), counted.cards)
        cards = self._as_it_lies(place)
        is_news = any(seen.card in strangers and seen.face_since > hand.answered_at for seen in fresh)
        if counted.keyed and not is_news:
            return None
        if self._by_hand and len(counted.cards) == 3 and len(cards) == 2 and all(cards) and not strangers:
            is_taken_off = (hand.is_settled or len(hand.cards) == 2) and not hand.is_swept
            return (
                Doubt(Cause.UNSURE, place, cards, True, other_cards=counted.cards) if is_taken_off else None
            )
        has_gained_one = len(counted.cards) < len(cards) <= 3 and any(
            s.lying is Lying.UNREAD for s in hand.lying
        )
        if not (strangers or has_gained_one) or len(cards) < len(counted.cards):
            return None
        return Doubt(Cause.UNSURE if all(cards) and len(cards) <= 3 else Cause.UNREAD, place, cards, True)

    def in_mid_round(self, phase: Phase) -> Iterator[Doubt]:
        """What is plainly amiss before the showdown. None of it depends on a secret rank."""
        for place, hand in self._hands.items():
            cards, record = self._as_it_lies(place), self._record(place)
            if not hand.in_view or place in self._round.whole:
                continue
            if foreign := self._foreign(place, hand.faces, False):
                yield foreign
            elif self._by_hand and (len(cards) > 3 or (phase is Phase.OPENING and len(hand.faces) > 1)):
                yield Doubt(Cause.SURPLUS, place, cards)
            elif self._by_hand and self._differs_from_the_press(place, phase):
                yield Doubt(Cause.DREW_OR_STOOD, place, cards, said_draw=self._said_count(place) == 3)
            elif not self._all_backs_are_down():
                continue  # a face that is out of place may be somebody's secret card
            elif not self._by_hand and len(cards) > len(record):
                yield self._too_many(place, cards, at_showdown=False)
            elif doubt := self._misplaced(place):
                yield doubt

    def _record(self, place: int) -> list[Laid]:
        return self._round.layout.hands.get(place, [])

    def _vouched_for(self, place: int, secret_too: bool) -> list[Card]:
        """The ranks that the shoe read or a person gave."""
        laid = self._record(place)
        return [one.card for one in laid if one.card and not one.only_seen and (one.up or secret_too)]

    def _said_count(self, place: int) -> int | None:
        """How many cards the hand should have, if anything but the camera says so."""
        if not self._by_hand:
            return len(self._record(place))
        said = self._round.decisions.get(place)
        return 2 + said.draw if said and not said.assumed else None

    def _as_it_lies(self, place: int) -> tuple[Card | None, ...]:
        lying = self._hands[place].lying
        if place == BANKER and self._round.rules.challenge:  # the two that were turned up first are the first
            lying = tuple(sorted(lying, key=lambda seen: seen.face_since))
        expected = _without(self._vouched_for(place, self._round.at_showdown), self._hands[place].faces)

        def named(seen: SeenCard) -> Card | None:
            if seen.lying is Lying.FACE_UP:
                return seen.card
            # A rank that is only likely may confirm a card that is expected, but never names another.
            match = next((card for card in expected if card.rank == seen.likely_rank), None)
            if match:
                expected.remove(match)
            return match

        return tuple(map(named, lying))

    def _may_be_held(self, place: int, faces: tuple[Card, ...]) -> bool:
        """Whether one of two cards may be a third. A player who shows a good hand early has not drawn."""
        second = self._hands[place].cards[1]
        value = value_of(self._round.rules, [card.rank for card in faces], place)
        is_good = bool(value.special) or value.total >= GOOD_TOTAL
        return second.may_be_another and not (second.is_by_its_player and is_good)

    def _must_have_drawn(self, place: int, faces: tuple[Card, ...]) -> bool:
        """Whether two cards are too few for the rules, so that the camera may be missing a third."""
        round_, has_stakes = self._round, place == BANKER or not self._counters
        is_forced = forced_draw(round_.rules, [card.rank for card in faces], place)
        is_too_few = bool(is_forced) and not self._said_count(place) and place not in round_.challenged
        return has_stakes and is_too_few and not (place == BANKER and round_.challenged == round_.backed)

    def _foreign(self, place: int, faces: Iterable[Card], at_showdown: bool) -> Doubt | None:
        card = next((card for card in faces if not self._round.rules.has_rank(card.rank)), None)
        return card and Doubt(Cause.FOREIGN, place, self._as_it_lies(place), at_showdown, card)

    def _miscount(self, place: int, faces: tuple[Card, ...], is_held: bool) -> Doubt | None:
        hand, count = self._hands[place], self._said_count(place)
        if len(faces) < 2 or (not self._by_hand and count and len(faces) < count):
            return self._stray_of(place) or Doubt(Cause.LACKING, place, faces, True)
        if count and len(faces) != count:
            may_be_unseen = len(faces) < count and (hand.is_swept or hand.may_hide_a_card)
            if self._by_hand and not (is_held or may_be_unseen):
                return Doubt(Cause.DREW_OR_STOOD, place, faces, True, said_draw=count == 3)
            return (
                self._too_many(place, faces, True)
                if len(faces) > count
                else Doubt(Cause.UNSURE, place, faces, True)
            )
        # A press of draw accounts for a third card, but not for a change among the others.
        is_changed = hand.was_altered or hand.may_hide_a_card
        is_accounted_for = count == 3 and len(hand.cards) <= 3 and not is_changed
        is_vouched_for = is_accounted_for or len(self._vouched_for(place, True)) == len(faces)
        is_short = len(faces) < len(hand.cards) if self._by_hand else is_held
        if not is_vouched_for and (is_short or hand.unsure or is_changed):
            dealt = tuple(seen.card for seen in hand.cards)
            is_another_hand = len(faces) < len(dealt) <= 3 and all(dealt)
            return Doubt(Cause.UNSURE, place, faces, True, other_cards=dealt if is_another_hand else ())
        return None

    def _misread(self, place: int, faces: tuple[Card, ...]) -> tuple[Card, ...] | Doubt:
        vouched, rules = self._vouched_for(place, True), self._round.rules
        if missing := _without(vouched, faces):
            return self._different(place, faces, missing, at_showdown=True)
        if len(vouched) < len(faces):
            return faces
        # The right ranks may lie in any order, unless that makes or breaks a special hand, such as a run.
        values = {value_of(rules, [card.rank for card in cards], place) for cards in (faces, vouched)}
        if len(values) > 1:
            return Doubt(Cause.UNSURE, place, faces, True)
        return _in_the_order_of(vouched, faces)

    def _different(
        self, place: int, cards: tuple[Card | None, ...], missing: list[Card], at_showdown: bool
    ) -> Doubt:
        extra = _without(
            filter(None, cards), [laid.card for laid in self._record(place) if laid.up or at_showdown]
        )
        other = self._home_of(extra[0], place, at_showdown) if extra else None
        if other is not None and not _without(missing[:1], self._hands[other].faces):
            others = self._as_it_lies(other)
            if len(others) == len(self._record(other)) and (all(others) or not at_showdown):
                return Doubt(Cause.SWAPPED, place, cards, at_showdown, extra[0], other, others)
        return Doubt(Cause.DIFFERENT, place, cards, at_showdown, missing[0])

    def _too_many(self, place: int, cards: tuple[Card | None, ...], at_showdown: bool) -> Doubt:
        record = [laid.card for laid in self._record(place) if laid.up or at_showdown]
        extra = _without(filter(None, cards), record) if all(record) and not self._by_hand else []
        card = extra[-1] if extra else None
        other = self._home_of(card, place, at_showdown) if card else None
        return Doubt(
            Cause.SURPLUS if other is None else Cause.STRAYED, place, cards, at_showdown, card, other
        )

    def _misplaced(self, place: int) -> Doubt | None:
        """A face-up card that is not where the record has it, and was never seen there."""
        hand, record = self._hands[place], self._record(place)
        missing = _without(self._vouched_for(place, False), [seen.card for seen in hand.cards])
        if any(seen.lying is not Lying.FACE_DOWN and not seen.card for seen in hand.lying):
            return None
        if not missing:  # the rank that the shoe read instead may still be somebody's secret
            is_read = len(self._vouched_for(place, True)) == len(record) == len(hand.lying)
            is_another = is_read and _without(hand.faces, self._vouched_for(place, True))
            return Doubt(Cause.UNSURE, place, self._as_it_lies(place)) if is_another else None
        if len(hand.cards) < len(record):
            return self._stray_of(place) or Doubt(
                Cause.LACKING, place, self._as_it_lies(place), card=missing[0]
            )
        if _without(hand.faces, [laid.card for laid in record if laid.up]) and len(hand.lying) == len(record):
            return self._different(place, self._as_it_lies(place), missing, at_showdown=False)
        return None

    def _stray_of(self, place: int) -> Doubt | None:
        """A card of this hand that lies on another."""
        at_showdown = self._round.at_showdown
        for other, hand in self._hands.items():
            is_open = other != place and other not in self._round.whole
            if is_open and (at_showdown or len(hand.lying) > len(self._record(other))):
                doubt = self._too_many(other, self._as_it_lies(other), at_showdown)
                if doubt.other == place:
                    return doubt
        return None

    def _home_of(self, card: Card, lies_on: int, secret_too: bool) -> int | None:
        """The hand that was dealt this card and does not show it."""
        for place, hand in self._hands.items():
            is_hidden = secret_too and any(seen.lying is Lying.FACE_DOWN for seen in hand.lying)
            lacks = _without(self._vouched_for(place, secret_too), hand.faces)
            if (
                place != lies_on
                and place not in self._round.whole
                and not is_hidden
                and not _without([card], lacks)
            ):
                return place
        return None

    def _differs_from_the_press(self, place: int, phase: Phase) -> bool:
        hand, count = self._hands[place], self._said_count(place)
        if count == 2:
            third = hand.cards[2:3]
            return any(seen.lying is Lying.FACE_DOWN or (seen.card and seen in hand.lying) for seen in third)
        has_gone_on = place != BANKER and phase >= Phase.BANKERS_TURN
        return count == 3 and has_gone_on and max(len(hand.cards), len(self._record(place))) < 3

    def _all_backs_are_down(self) -> bool:
        return self._by_hand or not any(
            seen.laid_down and not seen.card and seen.lying is not Lying.FACE_DOWN
            for hand in self._hands.values()
            for seen in hand.cards
        )


def _in_the_order_of(dealt: Sequence[Card], faces: Sequence[Card]) -> tuple[Card, ...]:
    """The dealt cards, but with the suit that shows. The one that was dealt may lie face down elsewhere."""
    others = [face for face in faces if face.suit and face not in dealt]
    return tuple(
        card if card in faces else next((face for face in others if face.rank == card.rank), card)
        for card in dealt
    )


def _without(cards: Iterable[Card], others: Sequence[Card | None]) -> list[Card]:
    """The cards that are left when each of `others` has taken one of its rank, its own suit for choice."""
    left, inexact = list(cards), Counter[int]()
    for other in filter(None, others):
        if other in left:
            left.remove(other)
        else:
            inexact[other.rank] += 1
    for rank in inexact.elements():
        if same := next((card for card in left if card.rank == rank), None):
            left.remove(same)
    return left
