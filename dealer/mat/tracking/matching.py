"""Decides which of the cards that a look shows is which of those that a hand is known to have."""

from collections.abc import Callable, Sequence

from dealer.mat.seen import Lying, Moment, Phase
from dealer.mat.tracking.cards import FIRST, NEAR, SECOND, Sight, TrackedCard, TrackedHand, Visitor, alike
from dealer.rules.hands import BANKER

Matches = dict[TrackedCard, Sight]


def by_face(hand: TrackedHand, sights: Sequence[Sight]) -> Matches:
    """The cards that are known again wherever they lie."""
    matches = _pair_off(hand, sights, {}, lambda card, sight: alike(card.shown or card.rested, sight.face))
    return _pair_off(hand, sights, matches, _is_likely)


def by_position(hand: TrackedHand, sights: Sequence[Sight], known: Matches, moment: Moment) -> Matches:
    """Adds those that cannot be known by their faces. A new face is a secret card before it is any other."""
    cards = hand.cards
    if len(cards) == 1 and not ((first := cards[FIRST]).shown or first.rested):
        for sight in sights:  # it may have been turned up just as the next was laid
            if not first.glimpse or alike(first.glimpse, sight.face):
                are_others = (
                    first.is_secret and len(sights) > 1 and sight.is_back and sight.at > first.at + NEAR
                )
                return {} if are_others else {first: sight}

    # A stray card can make the banker seem to have gone on, so only the showdown rules a third card out.
    may_draw = hand.place in moment.may_draw or moment.phase < Phase.SHOWDOWN

    def may_be(card: TrackedCard, sight: Sight) -> bool:
        if card.shown:
            return sight.is_unread and (not card.is_away or abs(sight.at - card.at) < NEAR)
        if sight.face and (card.rested or (card.glimpse and not alike(card.glimpse, sight.face))):
            return False
        if not (card.is_away and cards[SECOND:] == [card] and may_draw):
            return True
        # The second card is in somebody's hand, so what comes may be the third.
        if is_dealt_beside_a_held_card(hand):
            return False
        return sight.at - card.at < NEAR and not (sight.face and hand.place in moment.drew)

    def has_replaced(card: TrackedCard, sight: Sight) -> bool:
        # The banker has one card at the opening, so a back in its place is that card, turned over.
        is_alone = hand.place == BANKER and (moment.phase is Phase.OPENING or card.lying is Lying.FACE_DOWN)
        only_covers_it = sight.is_back and card is cards[FIRST] and not is_alone
        return bool(card.shown) and not (card.is_away or only_covers_it) and abs(sight.at - card.at) < NEAR

    return _pair_off(hand, sights, _pair_off(hand, sights, known, may_be), has_replaced)


def is_dealt_beside_a_held_card(hand: TrackedHand) -> bool:
    """Whether the banker has just come to a hand of two whose player has taken the second card up."""
    if len(hand.cards) != SECOND + 1:
        return False
    second = hand.cards[SECOND]
    return second.is_away and second.last_moved_by is Visitor.PLAYER and hand.touched_by is Visitor.BANKER


def left_over(sights: Sequence[Sight], matches: Matches) -> list[Sight]:
    return [sight for sight in sights if all(sight is not other for other in matches.values())]


def _is_likely(card: TrackedCard, sight: Sight) -> bool:
    return bool(card.shown and not sight.face and card.shown.rank == sight.likely_rank)


def _pair_off(
    hand: TrackedHand, sights: Sequence[Sight], taken: Matches, fits: Callable[[TrackedCard, Sight], bool]
) -> Matches:
    """Adds the pairs that fit to those that are `taken`, the nearest first."""
    matches, free = dict(taken), left_over(sights, taken)
    pairs = [(card, sight) for card in hand.cards if card not in taken for sight in free if fits(card, sight)]
    for card, sight in sorted(pairs, key=lambda pair: _distance(*pair)):
        if card not in matches and left_over([sight], matches):
            matches[card] = sight
    return matches


def _distance(card: TrackedCard, sight: Sight) -> float:
    """A card is likelier to have slid a little than to have been turned over."""
    has_turned = card.is_secret != sight.is_back and not sight.is_unread
    return abs(sight.at - card.at) + NEAR * has_turned
