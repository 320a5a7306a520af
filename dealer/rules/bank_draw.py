"""The draw for the bank: the lowest rank has it, and those who tie draw again."""

from collections.abc import Iterator, Sequence

from dealer.rules.events import Corrected, Dealt, IllegalMove, Read, Retracted, RoundEvent
from dealer.rules.layout import Laid, Layout
from dealer.rules.needs import Need, NeedCard, NeedRank
from dealer.rules.ruleset import RuleSet


class BankDraw:
    need: Need | None
    winner: str | None

    def __init__(self, rules: RuleSet, names: Sequence[str]) -> None:
        self.rules, self.names = rules, tuple(names)
        self._replay([])

    def _play(self) -> Iterator[Need]:
        names = list(self.names)
        while len(names) > 1:
            for name in names:
                yield from self.layout.deal(name, up=True)
            lowest = min(self.layout.ranks(name)[-1] for name in names)
            names = [name for name in names if self.layout.ranks(name)[-1] == lowest]
        self.winner = names[0]

    @property
    def can_retract(self) -> bool:
        return bool(self.layout.cards)

    def apply(self, event: RoundEvent) -> None:
        need, cards = self.need, self.layout.cards
        match event:
            case Dealt() if isinstance(need, NeedCard):
                self.layout.lay(event, need)
                self.need = next(self._steps, None)
            case Read() if isinstance(need, NeedRank) and event.index == need.index:
                self.layout.name(event)
                self.need = next(self._steps, None)
            case Corrected() if 0 <= event.index < len(cards) and cards[event.index].card:
                self.layout.name(event)
                self._replay(cards)
            case Retracted() if cards:
                self._replay(cards[:-1])
            case _:
                raise IllegalMove("that has no place in the draw for the bank")

    def _replay(self, cards: list[Laid]) -> None:
        self.layout = Layout(self.rules)
        self.winner = None
        self._steps = self._play()
        self.need = next(self._steps, None)
        for laid in cards:
            if self.need != NeedCard(laid.place, up=True):
                break  # the rest were drawn to settle a tie that, once corrected, never was
            self.apply(Dealt(laid.card))
