"""The signs that a hand may not hold what it seems to, although every card in it can be read.

Some are in the way that a card came, and some in how the hand lies. Each leads to a question at the showdown.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dealer.mat.seen import Lying, Moment, Phase
from dealer.mat.tracking.cards import NEAR, SECOND, THIRD, UNMOVED, Sight, TrackedHand, alike
from dealer.mat.tracking.matching import Matches, left_over
from dealer.rules.hands import BANKER

SPREAD = 0.75  # steps: two cards that came as one do not slide further apart than this
# A card that is laid alone misses its mark by not much more than the worst of the deal's other cards.
LEAST_LEEWAY, MOST_LEEWAY, LEEWAY_PER_MISS = 0.22, 0.35, 1.7


class HandChange(NamedTuple):
    """What has happened to a hand between two looks."""

    had: int  # cards, before it
    was_turned: bool  # a secret card was
    came_together: bool  # two cards did, or one came as another was put back
    have_parted: bool  # two cards lie as they would if they had come as one, and had only just parted


def change_in(hand: TrackedHand, sights: Sequence[Sight], matches: Matches) -> HandChange:
    """Call this before the hand has taken the look in."""
    secrets = ((card, sight) for card, sight in matches.items() if card.is_secret)
    turned = [(card, sight) for card, sight in secrets if not (sight.is_back or card.glimpse)]
    arrivals = left_over(sights, matches)
    returned = {card: sight for card, sight in matches.items() if card.is_away and not card.shown}
    came_together = len(arrivals) + sum(sight.is_back for sight in returned.values()) > 1
    if any(sight.face and card.lying is Lying.FACE_DOWN for card, sight in turned):
        # People seldom hold any card but a field's second, so another may have come from under this one.
        seldom_held = hand.cards if hand.place == BANKER else hand.cards[THIRD:]
        arrivals += [returned[card] for card in seldom_held if card in returned]
    is_close = any(_lies_by_its_like(sight, sights) for sight in arrivals)
    was_overlooked = len(hand.cards) == THIRD and hand.last_look is not None  # no arm has come since then
    was_laid_afresh = any(card.is_away and card.shown for card in matches)
    was_not_dealt = bool(turned) or came_together or was_overlooked or was_laid_afresh
    return HandChange(len(hand.cards), bool(turned), came_together, is_close and was_not_dealt)


def may_be_a_slip(
    hand: TrackedHand, change: HandChange, moment: Moment, fields: Sequence[TrackedHand]
) -> bool:
    """Whether a card that has just come may be a stray, or half of two that came as one."""
    is_the_bankers_first = hand.place == BANKER and not change.had and moment.phase is Phase.OPENING
    if change.have_parted or (is_the_bankers_first and change.came_together and not hand.was_unseen):
        return True
    return change.had <= THIRD < len(hand.cards) and _may_be_no_draw(hand, change, moment, fields)


def leeway_at(hands: Iterable[TrackedHand]) -> float:
    """The steps by which this banker may miss a mark, going by the first two cards of each hand."""
    misses = (abs(card.laid_at - nth) for hand in hands for nth, card in enumerate(hand.cards[:THIRD]))
    worst = max(filter(math.isfinite, misses), default=math.inf)
    return min(MOST_LEEWAY, max(LEAST_LEEWAY, LEEWAY_PER_MISS * worst))


def may_hide_a_card(hand: TrackedHand, leeway: float) -> bool:
    has_a_sign = any(sign(hand) for sign in (_has_an_extra_edge, _lacks_a_face, _leaves_room_for_a_third))
    return hand.has_parted_a_pair or has_a_sign or _overshoots_the_third_mark(hand, leeway)


def _may_be_no_draw(
    hand: TrackedHand, change: HandChange, moment: Moment, fields: Sequence[TrackedHand]
) -> bool:
    second, third = hand.cards[SECOND : THIRD + 1]
    if hand.was_unseen:
        return False
    are_two_backs = change.came_together and not any(card.face for card in hand.lying[-2:])
    may_be_the_second = third.laid_down and not (second.laid_down or second.may_be_another)
    if are_two_backs or may_be_the_second or (change.was_turned and moment.phase is Phase.DRAWS):
        return True
    if hand.place == BANKER:
        return _is_odd_for_the_banker(hand, change, moment)
    return _is_odd_for_a_field(hand, change, fields)


def _is_odd_for_the_banker(hand: TrackedHand, change: HandChange, moment: Moment) -> bool:
    first, second, third = hand.cards[: THIRD + 1]
    # The second card comes face down once the first is up, so whatever came sooner may be a stray.
    if third.laid_down and second.came_at < first.up_since and not second.face:
        return True
    if hand.may_have_more:
        return False
    if change.came_together:
        # The banker deals no third card before looking at the second, and that takes a while.
        return third.lying is Lying.FACE_DOWN or second.lying is not Lying.FACE_DOWN
    return moment.has_calls or _was_there_already(hand) or (third.laid_down and not second.laid_down)


def _is_odd_for_a_field(hand: TrackedHand, change: HandChange, fields: Sequence[TrackedHand]) -> bool:
    second, third = hand.cards[SECOND : THIRD + 1]
    if hand.may_have_more or second.may_be_another:
        return False
    if change.came_together:
        return Lying.FACE_DOWN not in (second.lying, third.lying)
    is_early = third.laid_down and any(len(other.cards) <= SECOND for other in fields)
    return _was_there_already(hand) or change.was_turned or is_early or hand.last_phase >= Phase.SHOWDOWN


def _was_there_already(hand: TrackedHand) -> bool:
    """Whether a third card is a back that lies before the second's, where no banker would lay it."""
    second, third = hand.cards[SECOND : THIRD + 1]
    return third.laid_down and second.lying is Lying.FACE_DOWN and third.at < second.at


def _lies_by_its_like(sight: Sight, sights: Sequence[Sight]) -> bool:
    others = (other for other in sights if other is not sight and other.is_back == sight.is_back)
    return any(abs(other.at - sight.at) < SPREAD for other in others)


def _has_an_extra_edge(hand: TrackedHand) -> bool:
    """An edge that was seen once and has gone was probably never there. One that came again was."""
    return hand.shows_an_extra_edge or hand.extra_edges_seen > 1


def _lacks_a_face(hand: TrackedHand) -> bool:
    """Whether a face that once lay in the hand is on none of its cards, now that all have been seen."""
    faces = [card.face for card in hand.cards]
    return all(faces) and not all(any(alike(old, face) for face in faces) for old in hand.glimpsed)


def _leaves_room_for_a_third(hand: TrackedHand) -> bool:
    """Whether a hand of two reaches to the third mark, after a draw may have been missed."""
    if len(hand.cards) != THIRD or not (hand.may_have_missed_a_draw or hand.may_have_more):
        return False
    beyond = max(hand.cards[SECOND].laid_at + NEAR, (SECOND + THIRD) / 2)
    return any(card.shown and card.at > beyond for card in hand.cards)


def _overshoots_the_third_mark(hand: TrackedHand, leeway: float) -> bool:
    """Whether the last card lies as it would if it had slid off another that came with it."""
    cards = sorted(hand.cards if hand.covers_its_first() else hand.lying, key=lambda card: card.at)
    if len(cards) != THIRD + 1:
        return False
    _, second, third = cards
    marks = [(second.at, third.at)]
    if abs(third.at - third.laid_at) < UNMOVED:  # a reading that wavers does not lift the doubt
        marks.append((second.laid_at, third.laid_at))
    return any(last > max(THIRD, before + 1) + leeway for before, last in marks)
