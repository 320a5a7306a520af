"""Follows a whole game on the mat, from deal to deal. The table and `dealer follow` both run on it."""

import math
from collections import Counter
from collections.abc import Mapping

from dealer.cards import Card
from dealer.mat.doubts import Cause, Doubt
from dealer.mat.following import Findings, Play
from dealer.mat.phases import moment_of
from dealer.mat.reader import MatReading, Wanted
from dealer.mat.seen import Lying, Moment, Phase, SeenHand, SeenHands
from dealer.mat.tracking.showing import ALONE_SECONDS, SETTLED_SECONDS
from dealer.mat.tracking.tracker import Tracker
from dealer.rules.bank_draw import BankDraw
from dealer.rules.events import Dealt, Event, Opened, Read, Voided
from dealer.rules.game import Game
from dealer.rules.hands import BANKER
from dealer.rules.needs import NeedCard, NeedRank
from dealer.rules.round import Round
from dealer.rules.settlement import Contest

GATHERED_SECONDS = 0.3  # that the mat must have been bare
THINKING_SECONDS = 6.0  # that a banker who shows a poor hand has to draw, unless a field is turned up
# How long a doubt must last before people are troubled with it.
SEEN_SECONDS = 1.2  # something lies where it should not
UNSEEN_SECONDS = 2.5  # nothing lies where a card should, or people are likely to put it right unasked
HELD_SECONDS = 3.5  # of a quiet table, while it waits for a card that may not exist


class Follower:
    """Call `see` with each look, store what `events` gives until it gives none, and ask about `doubt`."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self._tracker, self._now = Tracker(), 0.0
        self._deal: Round | BankDraw | None = None
        self._record: object = None  # enough of the game to tell that something has been stored
        self._is_between_deals = True  # the tracker has left the last deal behind, and waits for the next
        self._moment = Moment(Phase.OPENING, 0, 0)
        self._hands: SeenHands = {}
        # What follows from the hands and the record is worked out again only when one of them changes.
        self._stock: object = None
        self._findings: dict[object, Findings] = {}
        self._is_cleared = False
        self._forget_questions()

    def _forget_questions(self) -> None:
        self.doubt: Doubt | None = None
        self.likely_calls: Mapping[int, Contest] = {}  # of fields that may yet get another card
        self.insists = False  # people will not wait for the hands that remain to be turned up
        self.is_being_keyed = False  # people have begun to key in the hand that is in doubt
        self.skipped: set[int] = set()  # fields that people say will not be turned up
        self._noticed: dict[Doubt, float] = {}
        self._dismissed: set[tuple[Cause, int]] = set()

    def wanted(self, game: Game, pack: str | None) -> Wanted:
        """What the reader should look for. It is told no rank that is still secret."""
        self.keep_up_with(game)
        round_ = game.round if game.need else None
        expected = {
            int(place): [laid.card.rank for laid in hand if laid.card and (laid.up or round_.at_showdown)]
            for place, hand in (round_.layout.hands.items() if round_ else ())
            if round_
        }
        return Wanted(self._moment.fields, pack, [doubt.place for doubt in self._noticed], expected)

    def see(self, reading: MatReading, now: float, game: Game) -> None:
        self.keep_up_with(game)
        self._now = now
        self._tracker.see(reading, now, self._moment)
        self._take_stock(game)
        # A banker who shows two cards before anything was followed is left from some earlier round.
        is_left_over = (
            self._is_between_deals and [s.lying for s in self._hands[BANKER].cards].count(Lying.FACE_UP) > 1
        )
        if is_left_over or (self._is_gathered(game) and not self._is_needed(game)):
            self._tracker.start_again()
            self._is_between_deals = not game.need
            self._take_stock(game)

    def events(self, game: Game) -> tuple[Event, ...]:
        """What has happened on the mat that the game does not know yet."""
        self.keep_up_with(game)
        if isinstance(game.deal, BankDraw) and not self._is_between_deals:
            return self._of_the_draw(game, game.deal)
        if not game.round:
            return ()
        if self._is_between_deals:
            self._choose_a_doubt([])
            return ()
        had_time = self.still_for(BANKER) >= THINKING_SECONDS
        asked = self._is_gathered(game), self.insists, frozenset(self.skipped), had_time
        if not (findings := self._findings.get(asked)):
            findings = self._findings[asked] = Findings(game.round, self._hands, self.play, *asked)
        if not findings.events:
            self.likely_calls = findings.likely_calls
            is_open = self.doubt and self._outlasts_the_cards(self.doubt, game.round, findings.doubts)
            self._choose_a_doubt([self.doubt] if self.doubt and is_open else findings.doubts)
        return findings.events

    def opening(self, game: Game) -> tuple[Opened, ...]:
        """Between deals: whether people have begun the next. One card might only be a gathered pile."""
        self.keep_up_with(game)
        begun = sum(any(seen.card or seen.laid_down for seen in hand.lying) for hand in self._hands.values())
        return (Opened(),) if self._is_between_deals and begun > 1 else ()

    @property
    def is_bare(self) -> bool:
        """Whether the last deal's cards have been gathered."""
        return self._is_between_deals

    @property
    def is_in_view(self) -> bool:
        return any(hand.in_view for hand in self._hands.values())

    @property
    def shows_a_round(self) -> bool:
        """Whether a round's first cards are laid out. No draw for the bank has a card face down."""
        hands = self._hands
        has_a_back = any(seen.laid_down for seen in hands[BANKER].cards)
        return has_a_back and all(hand.lying for hand in hands.values())

    def hand(self, place: int) -> SeenHand:
        return self._hands[place]

    def still_for(self, place: int) -> float:
        """The seconds since a hand last changed or was touched."""
        return self._tracker.still_for(place)

    def has_landed(self, game: Game, need: NeedCard) -> bool:
        """Whether the card that is due has come to lie on the mat."""
        self.keep_up_with(game)
        assert game.deal
        if isinstance(need.place, str):
            return sum(
                seen.lying is not Lying.FACE_DOWN for hand in self._hands.values() for seen in hand.lying
            ) > len(game.deal.layout.cards)
        return len(self._hands[need.place].cards) > len(game.deal.layout.hands.get(need.place, ()))

    def take_back(self, game: Game) -> None:
        """The last card was taken out of play, and must not be counted again while it lies there."""
        layout = game.deal.layout if game.deal else None
        # In the draw for the bank, cards count in the order laid, wherever they lie.
        in_order = sorted(
            (seen.up_since, place) for place, hand in self._hands.items() for seen in hand.cards
        )
        drawn = Counter(place for _, place in in_order[: len(layout.cards) if layout else 0])
        for place in self._hands:
            self._tracker.set_aside(
                place, len(layout.hands.get(place, ())) if layout and game.round else drawn[place]
            )
        self._take_stock(game)

    def dismiss(self, for_now: bool) -> None:
        """People have answered the doubt. Unless it is only `for_now`, it rests until the showdown."""
        if self.doubt:
            self._tracker.note_an_answer(self.doubt.place)
        if self.doubt and not for_now:
            self._dismissed.add((self.doubt.cause, self.doubt.place))
        self.doubt, self._noticed, self.is_being_keyed = None, {}, False

    def keep_up_with(self, game: Game) -> None:
        """Takes note of what has been stored since the last call, such as a new deal."""
        deal, record = (
            game.deal,
            (game.deal, game.need, len(game.seats), game.round and game.round.events[-1:]),
        )
        if record == self._record:
            return
        self._record = record
        if deal is not self._deal:
            is_the_same_deal = isinstance(self._deal, BankDraw) and not deal and self.shows_a_round
            if isinstance(deal, Round) and deal.layout.cards:
                self._tracker.resume({place: deal.layout.shown(place) for place in (BANKER, *deal.fields)})
            elif not is_the_same_deal and not (self._is_between_deals and self.play.by_hand):
                self._tracker.start_again()
            self._deal, self._is_between_deals = deal, deal is None
            self._forget_questions()
        self._is_between_deals &= not game.need or not deal
        self._take_stock(game)

    def _take_stock(self, game: Game) -> None:
        round_ = None if self._is_between_deals else game.round
        fields = len(round_.fields) if round_ else game.rules.fields_for(len(game.seats))
        hands = self._tracker.hands(fields)
        if hands is self._hands and self._stock == (round_, self._record):
            return
        self._hands, self._stock, self._findings = hands, (round_, self._record), {}
        moment = moment_of(round_, hands) if round_ else Moment(Phase.OPENING, fields, game.rules.pack // 4)
        self._moment = self._moment if moment == self._moment else moment
        is_bare = all(hand.is_bare for hand in hands.values())
        self._is_cleared = is_bare and any(hand.cards for hand in hands.values())

    def _is_gathered(self, game: Game) -> bool:
        hands = self._hands.values()
        if isinstance(game.deal, BankDraw) and not game.need and not self._is_between_deals:
            return self._is_the_draw_gathered(game.deal)
        # Until the banker's hand is swept, people may only have picked their cards up to lay them afresh.
        is_unfinished = Phase.DRAWS < self._moment.phase < Phase.OVER and not self._hands[BANKER].is_swept
        if self._is_cleared:
            return self._tracker.quiet_for >= (SETTLED_SECONDS if is_unfinished else GATHERED_SECONDS)
        others, banker = [hand for hand in hands if hand.is_another], self._hands[BANKER]
        is_dealt = any(seen.lying is Lying.FACE_DOWN for seen in banker.lying[:1])
        is_lasting = not is_unfinished or is_dealt or any(hand.is_settled for hand in others)
        return len(others) > 1 and (banker.is_swept or not banker.faces) and is_lasting

    def _is_the_draw_gathered(self, draw: BankDraw) -> bool:
        drawn = {laid.card for laid in draw.layout.cards}
        lying = [seen for hand in self._hands.values() for seen in hand.lying]
        is_seen = all(map(self.still_for, self._hands))
        faces = (seen.card for seen in lying if seen.card or seen.lying is not Lying.FACE_DOWN)
        return is_seen and not any(face in drawn or not face for face in faces)

    def _is_needed(self, game: Game) -> bool:
        """Whether gathered cards must still be accounted for. Before any bet they are just dealt again."""
        round_ = game.round
        if not round_ or self._is_between_deals:
            return False
        if round_.settlement:
            return bool(self.doubt) and not self.play.counters
        if not self.play.by_hand:
            return True
        return bool(round_.betting.bets)

    def _of_the_draw(self, game: Game, draw: BankDraw) -> tuple[Event, ...]:
        """People have no lanes, so their cards count in the order laid, wherever they lie."""
        if self.play.by_hand and not game.played and self.shows_a_round:
            return (Voided(),)
        lying = [seen for hand in self._hands.values() for seen in hand.lying if seen.card]
        counted = Counter(laid.card.rank for laid in draw.layout.cards if laid.card)
        for seen in sorted(lying, key=lambda seen: seen.up_since):
            assert seen.card
            counted[seen.card.rank] -= 1
            if counted[seen.card.rank] < 0 and game.rules.has_rank(seen.card.rank):
                card = Card(seen.card.rank) if draw.layout.holds(seen.card) else seen.card
                if isinstance(draw.need, NeedRank):
                    return (Read(draw.need.index, card),)
                return (Dealt(card),) if draw.need and self.play.by_hand else ()
        return ()

    def _outlasts_the_cards(self, doubt: Doubt, round_: Round, fresh: list[Doubt]) -> bool:
        """Whether a question must be answered even if its hand is gathered meanwhile."""
        if not (counted := round_.whole.get(doubt.place)):
            return self.is_being_keyed
        # Points have moved on this hand, so only the sight of it as it was counted lifts the doubt.
        hand = self._hands[doubt.place]
        ranks = [sorted(card.rank for card in cards if card) for cards in (hand.faces, counted.cards)]
        is_put_right = ranks[0] == ranks[1] and len(hand.lying) == len(counted.cards)
        is_read_now = doubt.cause is Cause.UNREAD and any(other.place == doubt.place for other in fresh)
        return not (is_put_right or is_read_now or counted.keyed or self.play.counters)

    def _choose_a_doubt(self, doubts: list[Doubt]) -> None:
        doubts = [
            doubt
            for doubt in doubts
            if doubt.at_showdown or (doubt.cause, doubt.place) not in self._dismissed
        ]
        self._noticed = {
            doubt: self._noticed.get(doubt, self._now) if self._is_at_rest(doubt) else self._now
            for doubt in doubts
        }
        if self.doubt and self.doubt in doubts:
            return
        ripe = (doubt for doubt, since in self._noticed.items() if self._now - since >= self._patience(doubt))
        self.doubt, self.is_being_keyed = next(ripe, None), False

    def _is_at_rest(self, doubt: Doubt) -> bool:
        return self.still_for(doubt.place) > 0

    def _patience(self, doubt: Doubt) -> float:
        if self.insists and doubt.at_showdown and self._tracker.quiet_for > 2 * ALONE_SECONDS:
            return 0
        if doubt.cause is Cause.MAYBE_HELD:
            return 0 if self._tracker.quiet_for >= HELD_SECONDS else math.inf
        is_short = doubt.cause in (Cause.DREW_OR_STOOD, Cause.UNSURE) and len(doubt.cards) < 3
        is_early = self._moment.phase is Phase.OPENING or is_short
        return UNSEEN_SECONDS if is_early or doubt.cause is Cause.LACKING else SEEN_SECONDS
