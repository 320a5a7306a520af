"""What came out when a whole pack was read."""

from collections import Counter
from dataclasses import dataclass, replace

from dealer.cards import Card, pack_of


@dataclass(frozen=True, slots=True)
class PackReport:
    size: int
    read: tuple[Card, ...] = ()
    unreadable: int = 0
    finished: bool = False
    has_suits: bool = True  # a learnt pack has none

    def plus(self, card: Card | None) -> "PackReport":
        if card is None:
            return replace(self, unreadable=self.unreadable + 1)
        return replace(self, read=(*self.read, card))

    @property
    def counts(self) -> Counter[Card]:
        """How often each card was read. Those whose suit was unsure count under a suit of None."""
        return Counter(self.read)

    @property
    def missing(self) -> list[Card]:
        """A card read without its suit stands in for one of its rank that was not seen."""
        counts = self.counts
        if not self.has_suits:
            ranks = range(1, self.size // 4 + 1)
            return [Card(rank) for rank in ranks for _ in range(4 - counts[Card(rank)])]
        unseen = [card for card in pack_of(self.size) if not counts[card]]
        gaps = Counter(card.rank for card in unseen)
        return [card for card in unseen if gaps[card.rank] > counts[Card(card.rank)]]

    @property
    def short_by(self) -> int:
        """Fewer than `missing` names, where an unsure suit leaves open which card is the missing one."""
        ranks = {card.rank for card in self.missing if card.suit}
        return len(self.missing) - sum(self.counts[Card(rank)] for rank in ranks)

    @property
    def doubled(self) -> list[Card]:
        counts, ranks = self.counts, Counter(card.rank for card in self.read)
        return [card for card in counts if (counts[card] > 1 if card.suit else ranks[card.rank] > 4)]

    @property
    def strangers(self) -> list[Card]:
        """Cards that do not belong in this pack, such as a king in the 40."""
        return [card for card in self.counts if card.rank > self.size // 4]

    @property
    def sound(self) -> bool:
        return not (self.missing or self.doubled or self.strangers or self.unreadable)
