"""What is known of the cards on the table. None of it has room for a rank that is still secret."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from dealer.cards import Card


class Phase(IntEnum):
    """How far a round has come, by the mat or by the record, whichever is further."""

    OPENING = auto()  # the first cards and the bets
    DRAWS = auto()  # the fields' second and third cards
    BANKERS_TURN = auto()
    SHOWDOWN = auto()
    OVER = auto()


@dataclass(frozen=True)
class Moment:
    """What the tracker is told of the round."""

    phase: Phase
    fields: int
    highest_rank: int
    turned_early: frozenset[int] = frozenset()  # fields that are due to be turned up before the showdown
    may_draw: frozenset[int] = frozenset()  # the hands for which a third card would not come too late
    drew: frozenset[int] = frozenset()  # those for which draw was pressed
    stood: frozenset[int] = frozenset()  # and those for which stand was
    has_calls: bool = False
    banker_shows: int = 0  # how many of the banker's cards the record is waiting to see turned up


class Lying(Enum):
    FACE_DOWN = auto()
    FACE_UP = auto()
    UNREAD = auto()  # something lies there that is neither a back nor a legible face
    AWAY = auto()  # in somebody's hand, under another card, or gathered


@dataclass(frozen=True)
class SeenCard:
    lying: Lying
    card: Card | None = None  # only once it has lain face up, left alone, at its proper turn
    likely_rank: int | None = None  # of an unread card that is no secret
    laid_down: bool = False  # it has been seen face down
    is_gathered: bool = False  # it lay on another hand, which is being cleared away
    up_since: float = math.inf  # when it was turned up, or laid so
    face_since: float = math.inf  # the same for its face, which is later if it took another card's place
    may_be_another: bool = False  # it came while a secret card of its hand was not on the mat
    is_by_its_player: bool = False  # who plainly was the last to move it, and not the banker

    @property
    def is_turned_up(self) -> bool:
        return self.laid_down and self.lying is Lying.FACE_UP and not self.may_be_another


@dataclass(frozen=True)
class SeenHand:
    cards: tuple[SeenCard, ...] = ()  # in the order that they came
    in_view: bool = False
    is_settled: bool = False  # it has lain untouched for so long that nobody is still busy with it
    may_have_more: bool = False  # somebody may be holding a card of it that was never counted
    unsure: bool = False  # a card came to it in a way that a slip would explain as well
    was_altered: bool = False  # a card that had been shown gave way to another
    may_hide_a_card: bool = False  # which no press of draw accounts for either
    is_swept: bool = False  # it was turned up and then taken away, and `cards` says how it last lay
    is_bare: bool = True  # nothing at all lies in its lane
    is_another: bool = False  # what lies in its lane now belongs to another deal
    answered_at: float = math.inf  # when people last answered a question about it

    @property
    def lying(self) -> tuple[SeenCard, ...]:
        return tuple(card for card in self.cards if card.lying is not Lying.AWAY)

    @property
    def may_have_drawn(self) -> bool:
        """Whether a third card may have been laid in the place of a second that somebody is holding."""
        return len(self.cards) == 2 and (self.may_have_more or self.cards[1].may_be_another)

    @property
    def faces(self) -> tuple[Card, ...]:
        """The cards that lie there face up and are no secret."""
        return tuple(seen.card for seen in self.cards if seen.card and seen.lying is Lying.FACE_UP)

    @property
    def is_turned_up(self) -> bool:
        """Whether somebody has turned up a card that lay face down."""
        return any(card.is_turned_up for card in self.cards)


SeenHands = Mapping[int, SeenHand]  # by place, with one for the banker and one for each field
