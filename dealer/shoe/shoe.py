"""Getting one known card into a hand. A card that is in any doubt is set aside unseen."""

from collections.abc import AsyncIterator
from typing import Protocol

from dealer.cards import Card
from dealer.clock import Clock, first
from dealer.config.settings import Settings
from dealer.devices.machine import Machine
from dealer.shoe.camera import NoCard, ReadCard, ReadResult, ShoeCamera, agreed
from dealer.shoe.feed_events import NEXT_GOES_ASIDE, Feeding, SetAside
from dealer.shoe.feeder import Feeder, Stroke
from dealer.shoe.host import Host, Step
from dealer.shoe.loading import Loading
from dealer.shoe.read_ahead import ReadAhead

TRIES = 3
UNREADABLE_IN_A_ROW = 3
PATIENCE_SECONDS = 8.0


class Pack(Protocol):
    def lacks(self, card: Card) -> bool:
        """Whether the card does not belong in this game's pack."""

    def has_dealt(self, card: Card) -> bool: ...


class Shoe:
    """Any method may be cancelled: the next picks up as it would after a power cut."""

    def __init__(self, feeder: Feeder, camera: ShoeCamera, clock: Clock) -> None:
        self._feeder, self.camera = feeder, camera
        self._ahead, self.loading = ReadAhead(feeder, camera, clock), Loading(camera)
        self.unreadable = 0
        self.resume(None)

    def resume(self, on_its_way: Feeding | None) -> None:
        self._out = on_its_way
        self._in_slot = False  # the card of `_out` is known to have reached the slot
        self._rolled: ReadResult | None = None  # what the window showed before the last stroke
        self._timed = False  # that stroke took as long as one from the window does
        self._ahead.forget()
        self._last_dealt: Card | None = None
        self._gone: set[ReadResult | None] = set()  # cards seen to leave, played or not
        self._unreadable_in_a_row = 0
        self._just_loaded = False

    @property
    def offering(self) -> bool:
        return self._out is not None and not self._out.aside

    async def load(self, host: Host) -> None:
        self.resume(None)
        self._ahead.remember(await self.loading.lead(host))
        self._out, self._just_loaded = NEXT_GOES_ASIDE, True

    async def deal(self, host: Host, pack: Pack) -> Card | None:
        """Returns when a hand has taken a card: that card, or None if the camera has been given up."""
        taken = self.offering and await self._left_unwatched(host)
        while not taken:
            if self._in_slot:
                taken = await self._offer(host)
            else:
                await self._bring_out(host, pack)
        assert self._out
        self._last_dealt, self._out, self._in_slot = self._out.card, None, False
        return self._last_dealt

    async def spoil(self, host: Host) -> None:
        """Whatever comes out next, or is in the slot now, is to be set aside."""
        await self._intend(host, NEXT_GOES_ASIDE)

    async def run_through(self, host: Host) -> AsyncIterator[Card | None]:
        """Feed every card, to check the pack. None is one that could not be read."""
        self.resume(None)
        self.camera.disabled = False
        await host.ask(Step.CHECK_LOAD)
        while True:
            await self._clear_slot(host)
            host.tell(Step.CHECK_TAKE)
            sight = await self._read(host)
            if sight in (NoCard.EMPTY, NoCard.UNSEEN):
                break
            if await self._roll(host, sight) is not Stroke.NOTHING:
                host.tell(Step.CHECK_TAKE)
                await self._read_ahead()
                yield sight if isinstance(sight, Card) else None
                await self._feeder.until_clear(PATIENCE_SECONDS)
        self.resume(None)
        self.loading.emptied = sight is NoCard.EMPTY

    async def _left_unwatched(self, host: Host) -> bool:
        """A card was on its way when we stopped looking. Is it on the mat?"""
        assert self._out
        card = self._rolled = self._out.card
        self._in_slot = self._feeder.blocked
        self._ahead.forget()
        if self._in_slot:
            return False
        sight = await self._ahead.look_past(card)
        if card and isinstance(sight, Card) and card.surely_is(sight):
            self._out = None
            return False
        left = await host.ask(Step.DID_IT_LEAVE)
        if left and not self._never_left(sight):
            return True
        await self.spoil(host)
        if left:
            await host.ask(Step.TAKE_BACK)
        return False

    async def _bring_out(self, host: Host, pack: Pack) -> None:
        await self._clear_slot(host)
        if self._unreadable_in_a_row >= UNREADABLE_IN_A_ROW:
            return await self._ask_for_help(host, Step.FACE_UP)
        doubted = self._out is not None
        self._tell(host, Step.COMING)
        sight = await (self._ahead.now(host) if doubted else self._read(host))
        if sight is NoCard.EMPTY:
            return await self._ask_for_help(host, Step.EMPTY)
        await self._intend(host, NEXT_GOES_ASIDE if doubted else await self._judge(host, pack, sight))
        self._tell(host, Step.COMING)
        stroke = await self._roll(host, sight)
        self._in_slot = stroke is not Stroke.NOTHING
        self._timed = stroke is Stroke.ARRIVED and self._feeder.knows_its_pace
        if stroke is Stroke.EARLY:
            self._rolled = None
            if not doubted:
                await self._doubt(host)

    async def _judge(self, host: Host, pack: Pack, sight: ReadResult) -> Feeding:
        if sight is NoCard.UNREADABLE:
            self.unreadable += 1
            self._unreadable_in_a_row += 1
            return NEXT_GOES_ASIDE
        self._unreadable_in_a_row = 0
        if not isinstance(sight, Card):
            return Feeding(None)
        if pack.has_dealt(sight):
            if sight.surely_is(self._last_dealt):
                await self._doubt(host)
            if pack.has_dealt(sight):
                await host.ask(Step.TWICE)
            return NEXT_GOES_ASIDE
        from_an_old_frame = sight.suit is not None and sight in self._gone
        return NEXT_GOES_ASIDE if pack.lacks(sight) or from_an_old_frame else Feeding(sight)

    async def _roll(self, host: Host, sight: ReadResult) -> Stroke:
        self._rolled, self._timed = sight, False
        self._ahead.forget()
        for _ in range(TRIES):
            if (stroke := await self._feeder.present()) is not Stroke.NOTHING:
                return stroke
            await self._feeder.pull_back()
            if not agreed(sight, await self._ahead.look()):
                await self.spoil(host)
                await self._feeder.unjam()
                await self._ask_for_help(host, Step.JAM)
                break
        else:
            await self._ask_for_help(host, Step.NO_CARD)
        return Stroke.NOTHING

    async def _offer(self, host: Host) -> bool:
        """Wait for a hand. True if the card is in play, False if it was set aside or pushed back."""
        self._tell(host, Step.TAKE)
        if self._ahead.ahead is None:
            await self._read_ahead()
            if self.offering and self._never_left(self._ahead.ahead):
                await self._doubt(host)  # so the card in the slot is another
                if not self._feeder.blocked:
                    await host.ask(Step.TAKE_BACK)
                self._tell(host, Step.TAKE)
        if await self._until_taken(host):
            self._gone.add(self._rolled)
            if self._out and not self._out.aside:
                return True
            await host.note(SetAside())
            self._out, self._last_dealt, self._just_loaded = None, None, False
        elif self.offering:
            self._out = None
        self._in_slot = False
        return False

    def _never_left(self, sight: ReadResult | None) -> bool:
        """Whether the card that was read still lies on the window. Without suits, only timing can tell."""
        rolled = self._rolled
        if not isinstance(rolled, Card) or not isinstance(sight, Card):
            return False
        return sight.surely_is(rolled) or (not self._timed and bool(agreed(rolled, sight)))

    async def _until_taken(self, host: Host) -> bool:
        """False if the beam cleared because the card was pushed back in."""
        while True:
            while not await self._feeder.until_clear(PATIENCE_SECONDS if self.offering else None):
                if await first(self._cleared(), host.ask(Step.TAKEN_ALREADY)):
                    if await host.ask(Step.DID_IT_LEAVE):
                        return True
                    self._tell(host, Step.TAKE)
            pushed_back = await self._ahead.shows_again(self._rolled)
            if not self._feeder.blocked:
                return not pushed_back

    def _tell(self, host: Host, if_it_plays: Step) -> None:
        goes_aside = Step.BURN if self._just_loaded else Step.SET_ASIDE
        host.tell(goes_aside if self._out and self._out.aside else if_it_plays)

    async def _cleared(self) -> bool:
        """False, so that it can race a press of DEAL."""
        return not await self._feeder.until_clear()

    async def _clear_slot(self, host: Host) -> None:
        while self._feeder.blocked:
            self._ahead.forget()
            await first(self._cleared(), host.ask(Step.BLOCKED))

    async def _read_ahead(self) -> None:
        await self._feeder.pull_back()
        known_to_have_left = self._rolled if self.offering else None
        self._ahead.remember(await self._ahead.look_past(known_to_have_left))

    async def _read(self, host: Host) -> ReadResult:
        sight = await self._ahead.now(host)
        if sight is NoCard.UNREADABLE:
            await host.note(NEXT_GOES_ASIDE)
            self._ahead.forget()
            await self._feeder.nudge()
            sight = await self._ahead.now(host)
        return sight

    async def _intend(self, host: Host, feeding: Feeding) -> None:
        await host.note(feeding)
        self._out = feeding

    async def _doubt(self, host: Host) -> None:
        await self.spoil(host)
        if self._last_dealt or self.camera.disabled:
            await host.doubt_last_card()
            self._last_dealt = None

    async def _ask_for_help(self, host: Host, step: Step) -> None:
        """A hand will be in the shoe, and may leave a card halfway or show the bottom one."""
        await self.spoil(host)
        self._unreadable_in_a_row = 0
        self._ahead.forget()
        self._gone.clear()
        await host.ask(step)


def build_shoe(machine: Machine, read: ReadCard, clock: Clock, settings: Settings) -> Shoe:
    """A shoe from its parts, whether their pins are real or mock."""
    machine.lamp.on()
    feeder = Feeder(machine.roller, machine.beam, clock, settings.servo)
    return Shoe(feeder, ShoeCamera(machine.camera, read, clock, settings.camera), clock)
