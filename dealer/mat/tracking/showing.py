"""Decides when a face that the camera sees is no secret any more.

The reader does not read a lane that has a hand in it, but it can miss one. So a face that may be in
somebody's fingers must lie still for longer than a peek lasts, unless play has visibly gone on.
"""

from collections.abc import Iterator, Mapping

from dealer.cards import Card
from dealer.mat.seen import Lying, Moment, Phase
from dealer.mat.tracking.cards import FIRST, NEAR, TrackedCard, TrackedHand, alike
from dealer.rules.hands import BANKER

ALONE_SECONDS = 0.35  # that any face must lie untouched before it is believed
SETTLED_SECONDS = 2.5  # longer than a peek, or the pause between two cards that are being turned up


class Showing:
    """The faces of one moment, over all the hands."""

    def __init__(self, hands: Mapping[int, TrackedHand], moment: Moment, now: float) -> None:
        self._hands, self._moment, self._now = hands, moment, now

    def show_what_is_due(self, hand: TrackedHand) -> bool:
        """Says whether anything about the hand has changed."""
        has_changed = False
        for nth, card in enumerate(hand.cards):
            was_due, card.is_due = card.is_due, self._is_due(hand, nth, card)
            has_changed |= was_due != card.is_due
            face, alone_for = card.glimpse, self._now - card.alone_since
            if not face or alone_for < ALONE_SECONDS:
                continue
            if card.shown and card.shown.rank == face.rank:  # two of a rank may have changed places
                card.shown = face if face.suit else card.shown
                continue
            card.rested = face
            has_outlasted_a_peek = alone_for >= SETTLED_SECONDS and not hand.is_swept
            has_waited = has_outlasted_a_peek or not self._may_be_a_peek(hand, nth, card)
            if card.is_due and has_waited and not self._tops_a_pile(card, face):
                self._show(hand, card, face)
                has_changed = True
        return has_changed

    def _is_due(self, hand: TrackedHand, nth: int, card: TrackedCard) -> bool:
        moment = self._moment
        if hand.is_another and not hand.is_swept:
            return False
        if not card.laid_down:
            return True
        if hand.place == BANKER:
            return moment.phase >= Phase.DRAWS
        return nth == FIRST or moment.phase >= Phase.SHOWDOWN or hand.place in moment.turned_early

    def _may_be_a_peek(self, hand: TrackedHand, nth: int, card: TrackedCard) -> bool:
        if hand.place != BANKER:
            may_be_secret = card.may_be_another or (card.came_unread and nth != FIRST)
            return may_be_secret and self._moment.phase < Phase.SHOWDOWN
        if self._moment.phase is Phase.OVER:
            return False
        if (card.laid_down or card.came_unread) and any(other.is_away for other in hand.cards):
            return True  # an arm may be hiding that one
        if card.laid_down and len(hand.cards) == 1 and card.sight and abs(card.sight.at - card.at) > NEAR:
            return True  # a first card is turned up where it lay
        is_early = nth >= self._moment.banker_shows and (
            card.laid_down or card.came_unread or card.may_be_another
        )
        return is_early and not self._has_play_gone_on(hand, card)

    def _has_play_gone_on(self, banker: TrackedHand, card: TrackedCard) -> bool:
        """Whether the banker has taken or turned another card beside this one, or a field has been shown."""
        others = [other for other in banker.cards if other is not card]
        for other in others:
            was_secret_too = not other.shown or other.shown_at >= card.alone_since
            is_turned_too = (
                other.laid_down and other.glimpse and other.up_since > card.came_at and was_secret_too
            )
            if is_turned_too or other.came_at >= card.alone_since > card.came_at:
                return True
        dealt_at = max(one.came_at for one in banker.cards)
        return bool(others) and any(turned.alone_since > dealt_at for turned in self._turned_up_in_fields())

    def _turned_up_in_fields(self) -> Iterator[TrackedCard]:
        for place, hand in self._hands.items():
            if place != BANKER and place not in self._moment.turned_early:
                yield from (
                    one for one in hand.cards if one.laid_down and one.glimpse and not one.may_be_another
                )

    def _tops_a_pile(self, card: TrackedCard, face: Card) -> bool:
        """Whether this card lay on a hand that has been swept, so that it is only being gathered."""
        swept = (hand for hand in self._hands.values() if hand.is_swept and card not in hand.cards)
        return any(
            alike(face, other.face) and other.up_since < (card.up_since if face.suit else card.came_at)
            for hand in swept
            for other in hand.cards
        )

    def _show(self, hand: TrackedHand, card: TrackedCard, face: Card) -> None:
        assert card.sight
        hand.was_altered |= card.shown is not None and self._moment.phase > Phase.OPENING
        sources = [each for each in self._hands.values() if _may_have_lain_on(each, card, face)]
        # At the showdown, a card from another hand may be the top of a pile that is being gathered here.
        may_be_its_own = card.laid_down and not face.suit
        hand.was_altered |= bool(sources) and not may_be_its_own and self._moment.phase >= Phase.SHOWDOWN
        is_over = self._moment.phase is Phase.OVER
        card.is_gathered = any(is_over or each.is_swept or len(each.lying) < 2 for each in sources)
        card.face_since = hand.faces_since.setdefault(face, self._now if card.shown else card.face_since)
        card.shown, card.shown_at, card.lying, card.at = face, self._now, Lying.FACE_UP, card.sight.at


def _may_have_lain_on(hand: TrackedHand, card: TrackedCard, face: Card) -> bool:
    return any(_may_have_moved(other, face) for other in hand.cards if other is not card)


def _may_have_moved(card: TrackedCard, face: Card) -> bool:
    if not card.shown or (card.shown.suit and face.suit):
        return card.shown == face
    return card.is_away and card.shown.rank == face.rank
