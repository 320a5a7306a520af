"""Computer players. Each is shown only what its seat may see."""

import random
from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Literal

from dealer.names import find_name
from dealer.rules.events import Bet, Challenged, Decided, Done, Move
from dealer.rules.hands import BANKER, value_of
from dealer.rules.needs import NeedBets, NeedChallenge, NeedDecision
from dealer.rules.views import SeatView
from dealer.strategy.expectation import (
    against_each_field,
    best_challenge,
    choices,
    field_worths,
    forced_at,
    ranks_at,
)
from dealer.text import Language

Style = Literal["casual", "sharp"]

_NAMES = {
    "en": ("Tanuki", "Kitsune", "Tsuru", "Kame", "Usagi", "Saru", "Neko", "Koi", "Inu"),
    "ja": ("たぬき", "きつね", "つる", "かめ", "うさぎ", "さる", "ねこ", "こい", "いぬ"),
}


def bot_names(count: int, taken: Collection[str], language: Language) -> list[str]:
    """Names for so many bots. None can be taken for one of `taken`, in either language."""
    free = [
        name
        for name, *spellings in zip(_NAMES[language], *_NAMES.values(), strict=True)
        if not any(find_name(spelling, taken) for spelling in spellings)
    ]
    return free[:count]


class Bot(ABC):
    """Keeps to the rules, and leaves each free choice to its style."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def move(self, view: SeatView) -> Move:
        """Its answer to what the round needs of this seat."""
        match view.public.need:
            case NeedBets():
                has_room = view.public.most[view.name] >= view.public.rules.least_bet
                return (self._bet(view) if has_room else None) or Done(view.name)
            case NeedDecision(_, place, blind):
                if blind or len(ranks_at(view, place)) < 2:  # an unknown total is as good as a new one
                    return Decided(view.name, place, self._rng.random() < 0.5)
                forced = forced_at(view, place)
                return Decided(view.name, place, self._draws(view, place) if forced is None else forced)
            case NeedChallenge(_, fields):
                return Challenged(view.name, self._challenges(view, fields))
        raise ValueError(f"{view.name} has no move to make")

    @abstractmethod
    def _bet(self, view: SeatView) -> Bet | None: ...

    @abstractmethod
    def _draws(self, view: SeatView, place: int) -> bool: ...

    @abstractmethod
    def _challenges(self, view: SeatView, fields: tuple[int, ...]) -> tuple[int, ...]: ...


def _has_bet(view: SeatView) -> bool:
    return any(bet.by == view.name for hand in view.public.hands for bet in hand.bets)


class Casual(Bot):
    """Bets at random, and draws by its own total alone."""

    _DRAWS_ON = (1, 1, 1, 1, 0.9, 0.5, 0.15, 0, 0, 0)  # the chance, by total

    def _bet(self, view: SeatView) -> Bet | None:
        public, rules = view.public, view.public.rules
        if _has_bet(view) and self._rng.random() < 0.75:
            return None
        stake = max(rules.least_bet, min(public.most[view.name] // 2, public.points[view.name] // 10))
        field = self._rng.randrange(1, len(public.hands))
        return Bet(view.name, field, self._rng.randrange(rules.least_bet, stake + 1, rules.bet_step))

    def _draws(self, view: SeatView, place: int) -> bool:
        rules = view.public.rules
        total, special = value_of(rules, ranks_at(view, place), place)
        # Only `pair_may_draw` leaves a choice on a total that must stand: it sometimes tries for three alike.
        tempted = total in rules.must_stand and any(hand.alike == 3 for hand in rules.specials)
        return not special and self._rng.random() < (0.25 if tempted else self._DRAWS_ON[total])

    def _challenges(self, view: SeatView, fields: tuple[int, ...]) -> tuple[int, ...]:
        total, special = value_of(view.public.rules, ranks_at(view, BANKER), BANKER)
        if special or total >= 7:
            return fields
        middling = total >= 5
        return tuple(field for field in fields if middling and view.public.hands[field].drew)


class Sharp(Bot):
    """Does what the coach would advise. Where no field is in its favour it still bets, but the least."""

    def _bet(self, view: SeatView) -> Bet | None:
        if _has_bet(view):
            return None
        public, worths = view.public, field_worths(view)
        field = max(worths, key=worths.__getitem__)
        # A field's worth counts on the best-paid hand being paid in full.
        covered = public.points[public.banker] // max([1, *(hand.pays for hand in public.rules.specials)])
        stake = (
            min(public.most[view.name], public.points[view.name] // 5, covered) if worths[field] > 0 else 0
        )
        return Bet(view.name, field, max(public.rules.least_bet, stake - stake % public.rules.bet_step))

    def _draws(self, view: SeatView, place: int) -> bool:
        (choice,) = choices(view, place).values()
        return choice.draw > choice.stand

    def _challenges(self, view: SeatView, fields: tuple[int, ...]) -> tuple[int, ...]:
        return best_challenge(against_each_field(view), must_stand=forced_at(view, BANKER) is False)


def make_bot(style: Style, rng: random.Random) -> Bot:
    """A bot of that style, whose random choices come from `rng`."""
    return Sharp(rng) if style == "sharp" else Casual(rng)
