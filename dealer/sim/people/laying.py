"""How a card gets from the pack or the feeder to the mat, slips included."""

from dealer.rules.hands import BANKER, Place
from dealer.rules.needs import NeedCard
from dealer.sim.hands import Hands, goes_face_up
from dealer.sim.people.account import DealtCard
from dealer.sim.people.gestures import Gestures
from dealer.sim.people.habits import Habit, Slip
from dealer.sim.people.party import Party
from dealer.sim.state import LanePosition, Placed, SimCard
from dealer.table.dialogs.topics import PlayTopic
from dealer.table.sources.shoe_source import ShoeTopic
from dealer.table.table import Table
from dealer.table.views.view import TableView

_DOUBLES = (Slip.DOUBLE, Slip.DOUBLE_APART)
STAYS_STUCK = 0.3  # the chance that two cards which came as one do not part even when they are turned up
QUICK_PACE = 0.4  # the share of the usual time that a quick banker takes


class Laying:
    """Lays each card and writes it into the account. The slips are made unawares, so nobody is told."""

    def __init__(self, party: Party) -> None:
        self._party, self._gestures = party, Gestures(party)

    def slip_for(self, place: int, face_up: bool, *more: Slip) -> Slip | None:
        """What goes wrong with the card that is due, if anything."""
        party = self._party
        possible = [Slip.WRONG_FIELD, Slip.DROP, *more, *(_DOUBLES if party.state.hopper else ())]
        possible += [] if face_up else [Slip.FACE_UP]
        possible += [Slip.SWAP] if self._card_before(place, face_up) else []
        return party.slip_among(*possible)

    async def deal(
        self, place: int, face_up: bool, is_wanted: bool = True, is_taken_up: bool = False
    ) -> None:
        """The banker deals a card from the pack, which is kept as the world's hopper."""
        party = self._party
        slip = self.slip_for(place, face_up) if is_wanted else None
        lane, pace = self.lane_for(place, slip), QUICK_PACE if party.has(Habit.QUICK) else 1
        is_third = lane != BANKER and len(party.account.hand(place)) == 2
        is_handed = is_third and party.leads and party.has(Habit.HANDING)
        if is_handed:
            with party.tabletop.reaching(lane, is_the_bankers=True):
                await party.pause(0.3, 0.8)
            await party.pause(0, 1.0)
        cards = [party.state.hopper.pop(0)]
        cards += [party.state.hopper.pop(0)] if slip in _DOUBLES and party.state.hopper else []
        with party.tabletop.reaching(lane, is_the_bankers=not is_handed) as reach:
            reach.card, reach.shows_face = cards[0], face_up
            await party.pause(0.15 * pace, 0.35 * pace)
            reach.card = None
            self.lay(cards, place if is_wanted else None, lane, face_up, slip)
            if is_taken_up and not slip:  # its player has it before the lane has come to rest
                party.state.mat[-1].lifted = True
                party.world.changed()
            await party.pause(0.2 * pace, 0.5 * pace)
            await self._gestures.linger()
        await party.pause(0.3 * pace, 0.8 * pace)
        if slip is Slip.FACE_UP and party.chance(0.5):
            await self._gestures.lay_face_down(lane, party.state.laid_at(lane)[-1])

    def lane_for(self, place: int, slip: Slip | None) -> int:
        """Where a card for that hand lands. One that goes astray mostly lands next door."""
        party = self._party
        if slip is not Slip.WRONG_FIELD:
            return place
        others = [other for other in party.places if other != place]
        return party.rng.choices(others, [1 / (other - place) ** 2 for other in others])[0]

    def lay(
        self, cards: list[SimCard], place: int | None, lane: int, face_up: bool, slip: Slip | None
    ) -> None:
        """The first of `cards` is dealt to `place`, or to nobody, and all of them land in `lane`."""
        party, state, account = self._party, self._party.state, self._party.account
        before = self._card_before(lane, face_up)
        face_up = face_up or slip is Slip.FACE_UP
        for card in cards:
            card.face_up = face_up
        if place is not None:
            account.cards.append(DealtCard(place, cards[0].tag, is_secret=not face_up, is_known=face_up))
        if place != lane:
            account.strays.append(cards[0].tag)
        placed = Placed(lane, cards, self._gestures.free_pose(lane), stuck=party.chance(STAYS_STUCK))
        state.mat.append(placed)
        touched = {lane, lane if place is None else place}
        match slip:
            case Slip.DOUBLE_APART if placed.pose and len(cards) > 1:
                beside = self._gestures.pose_on(placed.pose.mark + party.rng.uniform(0.3, 1.0))
                state.mat.append(Placed(lane, [cards.pop()], beside))
            case Slip.SWAP if before:
                touched.add(self._swap(before, placed))
            case Slip.DROP:
                state.floor += state.mat.pop().cards
            case Slip.PUSH_BACK:
                state.slot, cards[0].face_up = state.mat.pop().cards, False
                party.world.push_back(party.rng.uniform(0, party.world.wiring.travel - 1))
        if slip:
            party.note(slip, *touched)
        party.world.changed()

    def lay_for_the_bank(self, cards: list[SimCard], name: str, along_the_fields: bool) -> None:
        """A card of the draw for the bank. Nobody slips here, and the checker does not judge it."""
        party = self._party
        mark, lane = divmod(len(party.state.mat), len(party.fields))
        for card in cards:
            card.face_up = True
        party.account.cards.append(DealtCard(name, cards[0].tag, is_known=True))
        party.state.mat.append(
            Placed(name, cards, LanePosition(mark), lane=lane + 1 if along_the_fields else None)
        )
        party.world.changed()

    def _card_before(self, place: int, face_up: bool) -> Placed | None:
        """The card laid last, if it is of the same batch. Only such cards are in the hand together."""
        account, mat = self._party.account, self._party.state.mat
        if not (account.cards and mat) or BANKER in (place, (last := account.cards[-1]).place):
            return None
        is_alike = len(account.hand(last.place)) == len(account.hand(place)) + 1 < 3
        is_there = mat[-1].place == last.place and mat[-1].cards[0].tag == last.tag
        return mat[-1] if is_alike and is_there and mat[-1].cards[0].face_up == face_up else None

    def _swap(self, before: Placed, placed: Placed) -> int:
        """Cards that have changed places count as they lie. Gives the other hand."""
        one, other = self._party.account.cards[-2:]
        before.cards, placed.cards = placed.cards, before.cards
        one.tag, other.tag = other.tag, one.tag
        assert isinstance(before.place, int)
        return before.place


class FeederHands(Hands):
    """The hands of whoever takes the cards from a feeder, and lays each where the screen says."""

    def __init__(self, party: Party, table: Table, feeder_reads: bool) -> None:
        self._party, self._laying = party, Laying(party)
        self._along_the_fields = party.is_watched and not feeder_reads
        self._slip: Slip | None = None  # that is due with the card in the slot
        self._owes_a_set_aside = False
        self._sees_two = False
        super().__init__(party.world, table)

    def on_leaving(self) -> None:
        """A card has just come into the slot."""
        party, view = self._party, self._table.view
        need = view.round.need if view.round else None
        self._slip, self._sees_two = None, party.looks()
        if view.prompt.topic is ShoeTopic.BURN:
            self._owes_a_set_aside = False
        if not isinstance(need, NeedCard) or not isinstance(need.place, int) or self._owes_a_set_aside:
            return
        if view.prompt.topic in (ShoeTopic.BURN, ShoeTopic.SET_ASIDE):
            self._slip = party.slip_among(Slip.LAY_SET_ASIDE)
        elif view.prompt.topic is PlayTopic.PLACE_CARD and len(party.state.slot) == 1:
            self._slip = self._laying.slip_for(need.place, need.up, Slip.PUSH_BACK)
        if self._slip in _DOUBLES:
            party.state.slot.append(party.state.hopper.pop(0))

    def misfeed(self) -> int | None:
        """The position in the deal of a card that people know to have come as two, or not to have come."""
        party, view = self._party, self._table.view
        if not (view.round.need if view.round else view.bank_draw and not view.banker):
            return None
        shown = [
            (card.index, place, nth) for place, hand in view.hands.items() for nth, card in enumerate(hand)
        ]
        for index, place, nth in sorted(shown, key=lambda one: one[0]):
            hand = party.account.hand(place)
            if nth >= len(hand) or hand[nth].came_double:
                return index
        is_in_play = view.prompt.topic not in (ShoeTopic.BURN, ShoeTopic.SET_ASIDE)
        sees_two = self._sees_two and is_in_play and any(card.askew for card in party.state.slot)
        return len(shown) if sees_two else None

    def wary(self) -> bool:
        return self._party.screen.is_dark or self.misfeed() is not None

    def tidy(self) -> None:
        """Sets aside each card that the screen has taken back, wherever it lies."""
        party, state, shown = self._party, self._party.state, self._table.view.hands
        for place in {dealt.place for dealt in party.account.cards}:
            for dealt in party.account.hand(place)[len(shown.get(place, ())) :]:
                party.account.cards.remove(dealt)
                together = [
                    one.cards for one in state.mat if any(card.tag == dealt.tag for card in one.cards)
                ]
                for tag in [card.tag for cards in together for card in cards]:
                    state.aside += filter(None, [state.take_away(tag)])
        party.world.changed()

    def lay(self, place: Place | None, face_up: bool) -> None:
        party, state, view = self._party, self._party.state, self._table.view
        slip, self._slip = self._slip, None
        if place is not None and self._owes_a_set_aside:
            place, self._owes_a_set_aside = None, False
        elif slip is Slip.LAY_SET_ASIDE and view.round and isinstance(view.round.need, NeedCard):
            place, face_up, self._owes_a_set_aside = view.round.need.place, goes_face_up(view), True
        if place is None:
            party.world.take()
            return
        self.tidy()
        cards, state.slot = state.slot, []
        feels_two = len(cards) > 1 and slip not in _DOUBLES and (self._sees_two or isinstance(place, str))
        if isinstance(place, str):
            self._laying.lay_for_the_bank(cards, place, self._along_the_fields)
        else:
            self._laying.lay(cards, place, self._laying.lane_for(place, slip), face_up, slip)
        party.account.cards[-1].came_double = feels_two

    def turn_as_shown(self, view: TableView) -> None:
        """People turn their own cards, in their own time."""
