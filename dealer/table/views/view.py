"""All that a display is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from dealer.cards import Card
from dealer.rules.game import Ending
from dealer.rules.hands import Place, Value
from dealer.rules.ruleset import RuleSet
from dealer.rules.settlement import Contest
from dealer.rules.standings import Seat, Standings
from dealer.rules.views import FaceDown, FaceUp, RoundView
from dealer.shoe.pack_check import PackReport
from dealer.storage.evenings import Evening
from dealer.table.dialogs.prompts import Prompt
from dealer.table.sources.watch_chooser import Watching
from dealer.text import Language, Text


class Dealing(StrEnum):
    """Who moves the cards."""

    SHOE = auto()  # people take them from the shoe
    BY_HAND = auto()
    AUTOMATIC = auto()  # nobody has to, so there are no chores to speak of


class Notice(NamedTuple):
    id: int
    text: Text
    is_public: bool = True  # otherwise it is for one phone, or for the shared displays alone
    seat: str | None = None  # whose phone


@dataclass(frozen=True, slots=True)
class PrivateView:
    """What one seat alone may see."""

    name: str
    cards: Mapping[int, Card]  # its face-down cards, by their index in the deal
    values: Mapping[int, Value]  # by place, of each hand that those cards complete
    prompt: Prompt | None  # what its phone may answer: its turn, or a chore
    forced: bool | None  # at draw or stand: True if it must draw, False if it must stand
    hint: tuple[Text, ...] = ()
    notices: tuple[Text, ...] = ()  # those that concern this seat alone
    displays: frozenset[int] | None = None  # those on which the peek key is held; None is for all
    why_no_bet: Text | None = None  # in the round that is under way
    claimed: tuple[int, ...] = ()  # the fields on which it has said that it has counters
    claimable: tuple[int, ...] = ()  # those about which it may still say so
    has_just_joined: bool = False  # and has yet to play


@dataclass(frozen=True, slots=True)
class TableView:
    """Public, apart from `private`, which is None at any table with real cards."""

    language: Language
    rules: RuleSet
    prompt: Prompt
    paused: bool  # `prompt` belongs to the menu or an alarm, which phones are not shown
    seats: tuple[Seat, ...]
    everyone: tuple[str, ...]  # who has sat in this game, in the order of sitting down
    newcomers: tuple[str, ...]  # waiting for the round to end
    readings: Mapping[str, str]  # how names in kanji are read, in kana
    game: int | None  # its number in the journal; None before one begins
    banker: str | None  # of the round on the mat; from the shuffle on, of the next
    round_number: int  # of the round on the mat; 0 before the first
    round: RoundView | None  # stays on the mat until the next is dealt
    likely_calls: Mapping[int, Contest]  # by field, while the table camera waits in case another card comes
    bank_draw: Mapping[str, tuple[FaceUp | FaceDown, ...]] | None
    review: tuple[Text, ...]  # after the showdown, with a coach: how close each decision was
    standings: Standings | None  # of a game for points that has ended, or that the menu looks back at
    evening: Evening | None  # of that game; it stays while the next is set up
    shown_game: int | None  # the number of that game
    ending: Ending | None
    pack: PackReport | None  # while a pack is being checked
    notices: tuple[Notice, ...]  # each is withdrawn after a few seconds
    dealing: Dealing
    watching: Watching | None  # None with simulated cards
    counters: bool  # people bet real counters: show no points, stakes or bettors, only which fields have any
    holders: Mapping[int, tuple[str, ...]]  # with counters: whose phones have claimed each field, in order
    learnt_pack: str | None  # its name, if the cards have no index
    coach: bool
    sound: bool
    speech: bool
    solo: str | None  # the one person against bots on a laptop, who is "you"
    peeker: str | None  # who has something to see with Peek
    private: PrivateView | None  # the solo player's, or the peeker's during a peek

    def private_on(self, display: int) -> PrivateView | None:
        """`private`, unless it is a peek that was asked for on another display."""
        displays = self.private.displays if self.private else None
        return self.private if displays is None or display in displays else None

    @property
    def is_unchecked(self) -> bool:
        """Whether real cards are in use, and no camera sees where they lie."""
        return self.watching is not None and not self.watching.checks_the_mat

    @property
    def hands(self) -> Mapping[Place, tuple[FaceUp | FaceDown, ...]]:
        """The cards by place, whether a round or the draw for the bank is on the mat."""
        if self.round:
            return {hand.place: hand.cards for hand in self.round.hands}
        return dict((self.bank_draw or {}).items())
