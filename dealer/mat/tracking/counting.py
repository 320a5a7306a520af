"""Works out how many cards each hand has been dealt, from the cards that come to its lane and leave it.

The lane alone does not say, because players pick cards up. So a hand is marked when somebody may be holding
a card of it that was never counted.
"""

from collections.abc import Mapping, Sequence

from dealer.mat.seen import Lying, Moment, Phase
from dealer.mat.tracking.cards import (
    FIRST,
    GAP,
    NEAR,
    SECOND,
    THIRD,
    Sight,
    TrackedCard,
    TrackedHand,
    Visitor,
    alike,
)
from dealer.mat.tracking.matching import Matches, is_dealt_beside_a_held_card, left_over
from dealer.mat.tracking.slips import change_in, may_be_a_slip
from dealer.rules.hands import BANKER

BRIEF_SECONDS = 1.0  # a card that lay for less than this, and has gone, may never have been there
DRAW_SECONDS = 0.8  # the least that it takes to lay a third card and to turn the second up
BATCH_SECONDS = 2.5  # for each card, at most, while the second cards are being dealt
MOVED_WITHIN_SECONDS = 4.0  # a back that leaves one hand and comes to another this soon is the same card
TURNED_IN_PLACE = 0.35  # steps towards the third mark that a card may move as it is turned up
OVERLAP = 0.5  # steps beyond the other cards within which a third is seldom laid, but may be held


class Counting:
    """The bookkeeping of one moment, over all the hands."""

    def __init__(self, hands: Mapping[int, TrackedHand], moment: Moment, now: float) -> None:
        self._hands, self._moment, self._now = hands, moment, now
        self._fields = [hand for place, hand in hands.items() if BANKER < place <= moment.fields]

    def take_in(self, hand: TrackedHand, sights: Sequence[Sight], matches: Matches) -> None:
        """Brings a hand up to date with a look. What matches none of its cards is a new one."""
        had, change = len(hand.cards), change_in(hand, sights, matches)
        unturned = (card for card in matches if card.is_secret and not (card.rested and hand.place == BANKER))
        is_in_place = len(matches) == had and all(matches[card].is_back for card in unturned)
        is_awaited = had == THIRD and hand.place in self._moment.drew & self._moment.may_draw
        is_awaited &= all(card in matches for card in hand.lying)  # or an arm may be hiding one
        hand.may_have_more |= hand.was_unseen and had <= THIRD and change.was_turned
        if hand.place == BANKER and had == THIRD:
            hand.may_have_missed_a_draw |= self._now - hand.seen_at >= DRAW_SECONDS
        if had == THIRD:
            self._doubt_the_second(hand, matches.get(hand.cards[SECOND]))
        for card in hand.cards:
            card.see(matches.get(card), self._now)
        for sight in left_over(sights, matches):
            is_out_of_place = had == THIRD and any(sight.at < one.at + OVERLAP for one in matches.values())
            may_be_secret = is_out_of_place or not (is_in_place or is_awaited)
            is_a_third = sight.is_back and is_dealt_beside_a_held_card(hand)
            self._add(hand, sight, may_be_secret and not is_a_third)
        if self._moment.phase > Phase.OPENING:
            hand.glimpsed |= {c.glimpse for c in hand.cards if c.glimpse and not alike(c.glimpse, c.shown)}
            hand.had_four |= len(sights) > THIRD + 1
        hand.has_parted_a_pair |= change.have_parted and len(hand.cards) > THIRD
        hand.unsure |= may_be_a_slip(hand, change, self._moment, self._fields)
        if had <= THIRD < len(hand.cards):
            _put_in_order(hand)
        if hand.cards and hand.cards[-1].lying is Lying.FACE_DOWN:  # which no peek looks like
            _trust_the_third(hand)
        self._forget_what_has_gone(hand, is_settled=False)

    def settle(self, hand: TrackedHand) -> None:
        """What has lain untouched for long is no peek, and no hand that is half turned up."""
        self._forget_what_has_gone(hand, is_settled=True)
        if len(hand.cards) > len(hand.lying) == THIRD + 1:
            may_be_back = any(card.laid_down for card in hand.lying[SECOND:])  # as a card of its own
            may_be_back &= not hand.had_four
            hand.was_altered |= any(
                card.is_away and not (card.laid_down and may_be_back) for card in hand.cards
            )
            hand.cards = hand.lying
        _trust_the_third(hand)
        self.judge_an_early_face(hand)

    def judge_an_early_face(self, hand: TrackedHand) -> None:
        """A face that took the place of a second card's back is either that card or a third."""
        if len(hand.cards) != THIRD:
            return
        second = hand.cards[SECOND]
        if not (second.came_up_early and second.is_secret and second.glimpse and (sight := second.sight)):
            return
        second.came_up_early = False
        if sight.at - second.at < TURNED_IN_PLACE:
            hand.may_have_more |= second.last_moved_by is not Visitor.PLAYER
        else:  # a third card was laid, and the second lies under it or was taken up with no look between
            hand.cards[SECOND:] = [TrackedCard(second.at, second.came_at, laid_down=True), second]
            second.laid_down = second.may_be_another = False

    def forget_cards_that_moved(self) -> None:
        """A hand keeps a card that was lifted from it, unless that card turns out to lie on another."""
        hands = self._hands.values()
        lying = {card.shown for hand in hands for card in hand.lying if card.shown and card.shown.suit}
        for hand in hands:
            hand.cards = [card for card in hand.cards if not (card.is_away and card.shown in lying)]
            hand.glimpsed -= lying

    def _doubt_the_second(self, hand: TrackedHand, sight: Sight | None) -> None:
        """A third card that is laid where a held second card lay looks just like the second."""
        second, is_a_field = hand.cards[SECOND], hand.place != BANKER
        if not (second.is_secret and hand.place in self._moment.may_draw):
            return
        if (second.sight and second.sight.is_back) != (sight and sight.is_back):  # it came, went or turned
            second.last_moved_by = hand.touched_by
        has_been_gone = second.is_away and self._now - second.left_at > BRIEF_SECONDS
        if sight and sight.is_back and has_been_gone and not is_a_field:
            second.came_at = self._now  # what went may have been a stray
        if sight:
            has_jumped = sight.is_back and not second.is_away and sight.at - second.at > NEAR
            hand.may_have_missed_a_draw |= has_jumped and hand.touched_by is not Visitor.PLAYER
            hand.may_have_more |= second.is_away and sight.is_back and hand.touched_by is not Visitor.PLAYER
            second.came_up_early = is_a_field and not sight.is_back
            was_out_of_sight = second.is_away or hand.was_unseen
            second.may_be_another = second.came_up_early and (second.may_be_another or was_out_of_sight)

    def _add(self, hand: TrackedHand, sight: Sight, may_be_secret: bool) -> None:
        card = TrackedCard(sight.at, self._now, laid_at=sight.at, may_be_another=may_be_secret)
        card.was_laid_open, card.came_unread = bool(sight.face) and not may_be_secret, sight.is_unread
        card.see(sight, self._now)
        if len(hand.cards) != SECOND:
            hand.cards.append(card)
        elif hand.place == BANKER:  # the banker may look at it before it has ever been seen face down
            card.may_be_another = not sight.is_back
            hand.cards.append(card)
        elif hand.cards[FIRST].is_secret and not sight.is_back:  # a field's first card is its open one
            card.may_be_another = False
            hand.cards.insert(FIRST, card)
        else:
            self._add_a_fields_second(hand, card)
        if sight.is_back and len(hand.cards) <= THIRD:
            self._take_back_a_stray(hand)

    def _add_a_fields_second(self, hand: TrackedHand, card: TrackedCard) -> None:
        """A player may take the second card up before it is ever seen, and then this may be the third."""
        dealt = [other for other in self._fields if len(other.cards) > SECOND]
        batch = [other.cards[SECOND] for other in dealt]
        laid_at = max(hand.seen_at, self._now - BATCH_SECONDS)  # the banker's fingers may have lingered
        ages = [laid_at - second.came_at for second in batch]
        is_late = bool(ages) and (min(ages) > BATCH_SECONDS or max(ages) > BATCH_SECONDS * len(ages))
        may_draw = hand.place in self._moment.may_draw
        hand.may_have_more |= is_late and may_draw
        if not may_draw and self._moment.phase > Phase.OPENING:  # it has been held until the showdown
            card.laid_down, card.may_be_another = True, False
        elif card.laid_down:
            for other in () if is_late else dealt:  # any of those that lie face up were laid so by mistake
                other.cards[SECOND].may_be_another &= other.cards[SECOND].laid_down or other.may_have_more
        elif card.at - hand.cards[FIRST].at > GAP:
            hand.cards.append(TrackedCard(hand.cards[FIRST].at + 1, laid_down=True))
            card.may_be_another = True
        else:
            was_visited = laid_at - hand.touched_in_vain_at < max(ages, default=0) + BATCH_SECONDS
            is_of_the_batch = not (is_late or was_visited) and any(second.laid_down for second in batch)
            card.may_be_another = self._moment.phase > Phase.OPENING and not is_of_the_batch
            hand.may_have_more |= card.may_be_another and was_visited
        hand.cards.append(card)

    def _take_back_a_stray(self, hand: TrackedHand) -> None:
        """A back that has just left a hand of three and come to one that lacked it was on the wrong hand."""
        lately = self._now - MOVED_WITHIN_SECONDS
        for other in self._hands.values():
            left = [card for card in other.cards if card.is_secret and card.is_away and card.left_at > lately]
            came_apart = len({card.came_at for card in other.cards[SECOND:]}) > 1  # a pair is no stray
            has_one_too_many = len(other.cards) == THIRD + 1 and other.cards[SECOND].laid_down and came_apart
            if other is not hand and has_one_too_many and other.unsure and left:
                other.cards.remove(left[-1])
                other.unsure = other.has_parted_a_pair = False
                other.may_have_more |= other.cards[SECOND].lying is not Lying.FACE_DOWN
                return

    def _forget_what_has_gone(self, hand: TrackedHand, is_settled: bool) -> None:
        hand.cards = [card for nth, card in enumerate(hand.cards) if self._keeps(hand, nth, card, is_settled)]

    def _keeps(self, hand: TrackedHand, nth: int, card: TrackedCard, is_settled: bool) -> bool:
        """Whether a card still counts. One that has gone and was no part of the hand is not waited for."""
        if not card.is_away:
            return True
        if nth >= THIRD and hand.place in self._moment.stood and hand.cards[SECOND].lying is Lying.FACE_DOWN:
            return False  # nobody asked for it, and it was taken off before the hand was turned up
        if card.shown:
            has_a_face = any(other.lying is Lying.FACE_UP for other in hand.cards)
            was_replaced = self._moment.phase is Phase.OPENING and has_a_face
            return not was_replaced and card.shown.rank <= self._moment.highest_rank
        if nth == FIRST or (nth == SECOND and card.laid_down):
            return card.laid_down
        is_brief = card.may_be_another or card.left_at < card.came_at + BRIEF_SECONDS
        is_covered = card.rested and any(
            other.glimpse and other.came_at == card.left_at for other in hand.cards
        )
        went_with_the_rest = nth >= THIRD and all(other.left_at == card.left_at for other in hand.cards)
        has_lain = card.was_laid_open or bool(is_covered) or went_with_the_rest or not is_brief
        hand.may_have_more |= not has_lain
        has_lain |= card.laid_down and not is_settled  # a back may come back as a peek
        card.laid_down |= nth == SECOND and not card.was_laid_open  # an unread card may have been a back
        return has_lain


def _trust_the_third(hand: TrackedHand) -> None:
    """A third card cannot be the second while the second lies beside it."""
    if len(hand.lying) == THIRD + 1:
        hand.lying[THIRD].may_be_another = False


def _put_in_order(hand: TrackedHand) -> None:
    """When a field's held card comes back, what was taken for it turns out to have been the third."""
    second, third = hand.cards[SECOND : THIRD + 1]
    if hand.place != BANKER and second.may_be_another:
        second.may_be_another = False
        if second.laid_down:
            hand.cards[SECOND : THIRD + 1], third.laid_down = (third, second), True
