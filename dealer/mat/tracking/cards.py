"""What is remembered of each card and each hand, from one look at the mat to the next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from dealer.cards import Card
from dealer.mat.lane import Hand
from dealer.mat.seen import Lying, Phase, SeenCard, SeenHand

FIRST, SECOND, THIRD = 0, 1, 2
# Distances along a lane are in the steps between the marks for a hand's cards.
UNMOVED, NEAR = 0.2, 0.6
GAP = 1.6  # between two cards that leave room for another between them


class Visitor(Enum):
    UNKNOWN = auto()
    BANKER = auto()
    PLAYER = auto()


class Sight(NamedTuple):
    """A card as one look shows it."""

    at: float  # 0 is the mark for a hand's first card
    face: Card | None
    likely_rank: int | None
    is_back: bool

    @property
    def is_unread(self) -> bool:
        return not (self.face or self.is_back)


@dataclass(eq=False)
class TrackedCard:
    at: float  # while it is secret, where its back last lay
    came_at: float = -math.inf
    laid_at: float = math.inf  # where it first lay
    lying: Lying = Lying.AWAY
    left_at: float = -math.inf
    laid_down: bool = False
    came_unread: bool = False  # so it may be a back that was not known for one
    was_laid_open: bool = False  # it came face up and legible, with every other card of its hand in place
    may_be_another: bool = False  # it came face up while a secret card of its hand was not on the mat
    last_moved_by: Visitor = Visitor.UNKNOWN  # of a second card, while its hand may draw
    came_up_early: bool = False  # a face took the place of its back while its field could still draw
    sight: Sight | None = None  # in the last look
    up_since: float = math.inf
    alone_since: float = math.inf  # since when the same face has lain in the same place
    rested: Card | None = None  # a face that has lain alone, since the card's back was last seen
    is_due: bool = False  # it would be no secret now, if it lay face up
    shown: Card | None = None
    shown_at: float = 0.0
    face_since: float = math.inf  # when the face that it shows was first turned up in its hand
    is_gathered: bool = False

    @property
    def glimpse(self) -> Card | None:
        return self.sight.face if self.sight else None

    @property
    def face(self) -> Card | None:
        return self.glimpse or self.shown

    @property
    def is_secret(self) -> bool:
        return self.laid_down and not self.shown

    @property
    def is_away(self) -> bool:
        return self.lying is Lying.AWAY

    def see(self, sight: Sight | None, now: float) -> None:
        """Takes in how the card lies now. None means that it is not there."""
        last, self.sight = self.sight, sight
        if not sight:
            self.left_at, self.lying = self.left_at if self.is_away else now, Lying.AWAY
            return
        if not (last and alike(last.face, sight.face) and abs(sight.at - last.at) < UNMOVED):
            self.alone_since = now
        if not self.shown:
            self.up_since = math.inf if sight.is_back else min(self.up_since, now)
            self.face_since = self.up_since if sight.is_back else min(self.face_since, now) if last else now
        if sight.is_back:
            self.lying, self.laid_down, self.rested = Lying.FACE_DOWN, self.laid_down or not self.shown, None
            self.came_up_early = False
        elif self.shown:  # a counter or another card may hide its index by now
            rank = sight.face.rank if sight.face else sight.likely_rank
            self.lying = Lying.FACE_UP if rank in (None, self.shown.rank) else Lying.UNREAD
        else:
            self.lying = Lying.FACE_UP if sight.face else Lying.UNREAD
        if sight.is_back or not self.is_secret:
            self.at = sight.at

    def seen(self) -> SeenCard:
        is_open = self.is_due and self.sight and self.sight.is_unread and self.lying is Lying.UNREAD
        likely = self.sight.likely_rank if self.sight and is_open else None
        return SeenCard(
            self.lying,
            self.shown,
            likely,
            self.laid_down,
            self.is_gathered,
            self.up_since,
            self.face_since,
            self.may_be_another,
            self.last_moved_by is Visitor.PLAYER,
        )


@dataclass
class TrackedHand:
    """The fields that it shares with SeenHand are explained there."""

    place: int
    cards: list[TrackedCard] = field(default_factory=list)
    in_view: bool = False
    is_settled: bool = False
    may_have_more: bool = False
    unsure: bool = False
    was_altered: bool = False
    is_swept: bool = False
    is_bare: bool = True
    is_another: bool = False
    answered_at: float = math.inf
    faces_since: dict[Card, float] = field(default_factory=dict)  # of every face that it has shown
    glimpsed: set[Card] = field(default_factory=set)  # faces that were seen in it, and not yet shown anywhere
    still_since: float = math.inf
    touched_in_vain_at: float = -math.inf  # when a hand last came and went, and seemed to change nothing
    seen_at: float = math.inf  # when it last lay at rest
    may_have_missed_a_draw: bool = False  # a visit may have brought a third card, and hidden one
    had_four: bool = False  # cards that lay there together
    has_parted_a_pair: bool = False  # two of its cards seem to have come as one
    shows_an_extra_edge: bool = False  # which may be that of a card that lies almost squarely under another
    extra_edges_seen: int = 0  # after so many separate visits
    touched_by: Visitor = Visitor.UNKNOWN  # just before the last look
    last_look: Hand | None = None
    last_phase: Phase = Phase.OPENING  # when it was last seen at rest
    could_draw: bool = False  # at that time
    was_unseen: bool = False  # it has been out of view since then
    was_emptied: bool = False  # or out of view, since any of its cards was last seen
    leftovers: list[Card] = field(default_factory=list)  # of the last deal, until they have been gathered
    set_aside: list[TrackedCard] = field(default_factory=list)  # out of play, but not yet taken off the mat

    @property
    def lying(self) -> list[TrackedCard]:
        return [card for card in self.cards if not card.is_away]

    def seen(self, may_hide_a_card: bool) -> SeenHand:
        cards = [card.seen() for card in self.cards]
        if self.covers_its_first():
            cards[FIRST] = replace(cards[FIRST], lying=Lying.FACE_UP)
        return SeenHand(
            tuple(cards),
            self.in_view,
            self.is_settled,
            self.may_have_more,
            self.unsure,
            self.was_altered,
            may_hide_a_card,
            self.is_swept,
            self.is_bare,
            self.is_another,
            self.answered_at,
        )

    def covers_its_first(self) -> bool:
        """Whether a known first card cannot be seen while all the rest lie there. Nobody holds on to one."""
        if not FIRST + 1 < len(self.cards) <= THIRD + 1 or self.unsure or self.was_altered:
            return False
        first, *others = self.cards
        are_there = all(card.lying in (Lying.FACE_UP, Lying.FACE_DOWN) for card in others)
        is_replaced = any(card.sight and card.sight.at < max(first.at, FIRST) + UNMOVED for card in others)
        may_be_buried = leave_a_gap([card.sight for card in self.cards if card.sight])
        return bool(first.shown) and first.is_away and are_there and (may_be_buried or not is_replaced)


def leave_a_gap(sights: Sequence[Sight]) -> bool:
    """Whether these are two cards with room for a third between them, where they would hide it."""
    return len(sights) == 2 and abs(sights[1].at - sights[0].at) > GAP


def alike(one: Card | None, other: Card | None) -> bool:
    """Whether two readings may be of the same card. Suits never count, but they tell two sevens apart."""
    if not (one and other):
        return False
    return one.rank == other.rank and (one.suit == other.suit or None in (one.suit, other.suit))
