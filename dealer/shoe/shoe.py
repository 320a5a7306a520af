"""Getting one known card into a hand: what the shoe does in each of its `states`."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Protocol, assert_never

from dealer.cards import Card
from dealer.clock import Clock
from dealer.config.settings import Settings
from dealer.devices.machine import Machine
from dealer.shoe.bottom_card import BottomCard
from dealer.shoe.camera_reader import CameraReader, NoCard, ReadCard, ReadResult, agreed
from dealer.shoe.feed_events import NEXT_GOES_ASIDE, FeedEvent, Feeding, SetAside, Unfinished
from dealer.shoe.feeder import Feeder, Stroke
from dealer.shoe.outcomes import Ask, DoubtLastCard, Loaded, Outcome, Request, Status, Store, Taken, Tell
from dealer.shoe.states import REPEATED_AFTER_A_CUT, TRANSITIONS, Event, State

log = logging.getLogger(__name__)  # never give it a card, or anything that depends on which card came

TRIES = 3
UNREADABLE_IN_A_ROW = 3
PATIENCE_SECONDS = 8.0

_REQUESTS = {
    State.ASK_TO_EMPTY: Request.EMPTY_IT,
    State.ASK_IF_SHUFFLED: Request.NOT_EMPTIED,
    State.ASK_TO_LOAD: Request.LOAD,
    State.STILL_EMPTY: Request.STILL_EMPTY,
    State.SLOT_BLOCKED: Request.BLOCKED,
    State.NO_CAMERA: Request.NO_CAMERA,
    State.EMPTY: Request.EMPTY,
    State.FACE_UP: Request.FACE_UP,
    State.NO_CARD: Request.NO_CARD,
    State.JAM: Request.JAM,
    State.SEEN_TWICE: Request.TWICE,
    State.STILL_BLOCKED: Request.TAKEN_ALREADY,
    State.ASK_IF_ON_MAT: Request.DID_IT_LEAVE,
    State.TAKE_BACK: Request.TAKE_BACK,
    State.REMINDING: Request.CLEAR_MAT,
}
_CARD_IS_OUT = (State.READING_AHEAD, State.IN_SLOT, State.CONFIRMING)


class Deal(Protocol):
    """What the shoe needs to know of the game to deal one card."""

    def lacks(self, card: Card) -> bool:
        """Whether the card does not belong in this game's pack."""

    def has_dealt(self, card: Card) -> bool: ...

    def pauses_after(self, card: Card) -> bool:
        """Whether people may act on this card before another is fed."""


class Shoe:
    """Begin with `load`, `deal` or `discard_next`, and pass the answer to each outcome to `advance`.

    Any call may be cancelled, and any outcome left unanswered: the next beginning picks up from there.
    """

    def __init__(self, machine: Machine, read: ReadCard, clock: Clock, settings: Settings) -> None:
        self._feeder = Feeder(machine.roller, machine.beam, clock, settings.servo)
        self.camera = CameraReader(machine.camera, machine.lamp, read, clock, settings.camera)
        self._bottom_card = BottomCard(self._feeder, self.camera, clock)
        self._deal: Deal
        self._emptied = False  # since the last loading
        self.unreadable = 0
        self.resume(Unfinished())

    def resume(self, unfinished: Unfinished) -> None:
        """Forget everything but what the journal says."""
        # `_leaving` is the card on its way out, to play or to be set aside.
        self._leaving, stray, self._just_loaded, last = unfinished
        self._last = Feeding(last) if last else None  # the card dealt, if nothing has come out since
        self._unstored: FeedEvent | None = None
        self._fed: ReadResult | None = None  # what the window showed before the last stroke
        self._seen_to_leave: set[ReadResult | None] = set()  # played or not
        self._unreadable_in_a_row = 0
        self._bottom_card.forget()
        if self._leaving == NEXT_GOES_ASIDE and self._feeder.blocked:
            self.state = State.READING_AHEAD
        else:
            self.state = State.REMINDING if stray else State.READY

    @property
    def offering(self) -> bool:
        """Whether a card is on its way into play."""
        return self._leaving is not None and not self._leaving.aside

    def load(self) -> Outcome:
        """Begin to lead people through emptying, shuffling and loading. It ends with `Loaded`."""
        self.resume(Unfinished())
        self.state = State.ASK_TO_LOAD if self._emptied or self.camera.disabled else State.ASK_TO_EMPTY
        return self._outcome()

    def deal(self, deal: Deal, undisturbed: bool = False) -> Outcome:
        """Begin to deal a card, or go on with one that was cut off. It ends with `Taken`.

        If the caller knows that nothing else has changed, it goes on from the very state that it was in.
        """
        self._deal = deal
        if not undisturbed and self.state not in REPEATED_AFTER_A_CUT:
            if self.offering:
                self.state = State.RECOVERING
            elif self.state not in _CARD_IS_OUT:
                self.state = State.READY
        return self._outcome()

    def discard_next(self) -> Store:
        """Whatever is in the slot, or else comes out next, is to be set aside."""
        self._discard("people reported a misfeed")
        self._last = None
        return Store(NEXT_GOES_ASIDE)

    async def advance(self, answer: bool = True) -> Outcome:
        """Take the answer to the last outcome, and do one step."""
        if self._unstored:
            self._unstored = None
            return self._outcome()
        try:
            event = await self._act(answer)
        except asyncio.CancelledError:
            self.state = TRANSITIONS[self.state].get(Event.CUT, self.state)
            raise
        if self.state in _REQUESTS:
            log.info("%s: answered %s", self.state.name, "yes" if answer else "no")
        self.state = TRANSITIONS[self.state][event]
        return self._outcome()

    async def until_seen_done(self, request: Request) -> None:
        """Returns when the sensors show that nobody need answer. For most requests, never."""
        match request:
            case Request.EMPTY_IT:
                if not await self.wait_until_emptied():
                    self._emptied = True  # with no picture there is nothing to wait for
            case Request.BLOCKED | Request.TAKEN_ALREADY:
                await self._feeder.until_clear()
            case Request.NO_CAMERA:
                await self.camera.until_it_works()
            case _:
                await asyncio.Event().wait()

    async def wait_until_emptied(self) -> bool:
        """False if there is no picture to tell by."""
        self._emptied = self._emptied or await self.camera.until_empty()
        return self._emptied

    async def run_through(self) -> AsyncIterator[Tell | Ask | Taken]:
        """Feed every card, to check the pack. One that could not be read is `Taken(None)`.

        It needs no answers, and ends when the shoe is empty or the camera is disabled.
        """
        self.resume(Unfinished())
        while not self.camera.disabled:
            if self._feeder.blocked:
                self._bottom_card.forget()
                yield Ask(Request.BLOCKED)
                continue
            yield Tell(Status.TAKE)
            if (seen := await self._bottom_card.now()) is NoCard.UNREADABLE:
                seen = await self._nudge()
            if seen is NoCard.EMPTY:
                self._emptied = True
                break
            if seen is NoCard.UNSEEN:
                yield Ask(Request.NO_CAMERA)
            elif (event := await self._roll(seen)) is Event.STUCK:
                yield Ask(Request.NO_CARD)
            elif event is Event.JAMMED:
                await self._feeder.unjam()
                yield Ask(Request.JAM)
            else:
                await self._read_ahead()
                yield Taken(seen if isinstance(seen, Card) else None)
                await self._feeder.until_clear(PATIENCE_SECONDS)
        self.resume(Unfinished())

    def _outcome(self) -> Outcome:
        if self._unstored:  # nothing moves and nothing is shown until it is stored
            return Store(self._unstored)
        if request := _REQUESTS.get(self.state):
            return Ask(request)
        if self.state is State.LOADED:
            return Loaded()
        if self.state is State.TAKEN and self._last:
            return Taken(self._last.card)
        if self.state in (State.LAST_CARD_SEEN_AGAIN, State.WRONG_CARD_CAME) and self._last:
            return DoubtLastCard()
        if self._leaving == NEXT_GOES_ASIDE:
            return Tell(Status.BURN if self._just_loaded else Status.SET_ASIDE)
        return Tell(Status.TAKE if self.state in _CARD_IS_OUT else Status.COMING)

    async def _act(self, answer: bool) -> Event:
        match self.state:
            case State.ASK_TO_EMPTY:
                return Event.OK if self._emptied else Event.UNSURE
            case State.ASK_IF_SHUFFLED:
                return Event.YES if answer else Event.NO
            case State.ASK_TO_LOAD | State.STILL_EMPTY:
                return await self._check_loaded()
            case State.READY:
                return self._check_ready()
            case State.READING:
                return self._choose(await self._bottom_card.now())
            case State.NUDGING:
                return self._choose(await self._nudge())
            case State.FEEDING:
                return await self._feed()
            case State.UNJAMMING:
                await self._feeder.unjam()
            case State.READING_AHEAD:
                await self._read_ahead()
                if self.offering and self._never_left():
                    self._discard("the card that was read is still on the window")
                    return Event.WRONG_CARD
            case State.IN_SLOT:
                cleared = await self._feeder.until_clear(PATIENCE_SECONDS if self.offering else None)
                return Event.CLEAR if cleared else Event.TIMEOUT
            case State.CONFIRMING:
                return await self._confirm()
            case State.ASK_IF_ON_MAT:
                return self._settle_by_answer(answer)
            case State.LAST_CARD_SEEN_AGAIN:
                self._last = None
                return Event.YES if answer else Event.NO
            case State.WRONG_CARD_CAME:
                self._last = None
                return Event.BLOCKED if self._feeder.blocked else Event.CLEAR
            case State.STILL_BLOCKED:
                return Event.BLOCKED if self._feeder.blocked else Event.CLEAR
            case State.NO_CAMERA:
                self.camera.disabled = not answer
            case State.RECOVERING:
                return await self._recover()
            case State.SLOT_BLOCKED | State.EMPTY | State.FACE_UP | State.NO_CARD | State.JAM:
                self._bottom_card.forget()
            case State.LOADED | State.TAKEN | State.SEEN_TWICE | State.TAKE_BACK | State.REMINDING:
                pass
            case _:
                assert_never(self.state)
        return Event.OK

    async def _check_loaded(self) -> Event:
        """A camera that was given up is taken back if it can read the bottom card."""
        camera = self.camera
        was_disabled, camera.disabled = camera.disabled, False
        seen = await camera.read_once()
        if seen is NoCard.EMPTY and not was_disabled:
            return Event.EMPTY
        camera.disabled = was_disabled and not isinstance(seen, Card)
        self._bottom_card.remember(seen)
        self._leaving, self._just_loaded, self._emptied = NEXT_GOES_ASIDE, True, False
        return Event.OK

    def _check_ready(self) -> Event:
        if self._feeder.blocked:
            return Event.BLOCKED
        if self._unreadable_in_a_row >= UNREADABLE_IN_A_ROW:
            self._discard_and_forget("the pack may be face up")
            return Event.UNREADABLE
        return Event.OK

    def _choose(self, seen: ReadResult) -> Event:
        """Decide whether the card on the window plays."""
        self._fed = seen
        if seen is NoCard.UNSEEN and not self.camera.disabled:
            return Event.NO_PICTURE
        if seen is NoCard.EMPTY:
            self._discard_and_forget("the shoe is empty")
            return Event.EMPTY
        if self._leaving:  # it goes aside whatever it is
            self._unstored = self._leaving
        elif seen is NoCard.UNREADABLE and self.state is State.READING:
            self._unstored = NEXT_GOES_ASIDE  # a cut in mid-nudge leaves it halfway
            return Event.UNREADABLE
        elif seen is NoCard.UNREADABLE:
            self.unreadable += 1
            self._unreadable_in_a_row += 1
            self._discard("unreadable")
        else:
            self._unreadable_in_a_row = 0
            return self._admit(seen if isinstance(seen, Card) else None)
        return Event.OK

    def _admit(self, card: Card | None) -> Event:
        if card and self._deal.has_dealt(card):
            self._discard("seen twice")
            return Event.DEALT_LAST if self._last and card.surely_is(self._last.card) else Event.DEALT_BEFORE
        if card and self._deal.lacks(card):
            self._discard("not of this pack")
        elif card and card.suit and card in self._seen_to_leave:
            self._discard("it was seen to leave, so the frame is old")
        else:
            self._leaving = self._unstored = Feeding(card)
        return Event.OK

    async def _feed(self) -> Event:
        assert self._fed
        event = await self._roll(self._fed)
        if event is Event.WRONG_CARD:
            self._fed = None
            self._discard("it came early, so it was lying halfway")
        elif event is not Event.OK:
            self._discard_and_forget("a jam" if event is Event.JAMMED else "no card came")
        return event

    async def _roll(self, seen: ReadResult) -> Event:
        self._bottom_card.forget()
        for attempt in range(1, TRIES + 1):
            if (stroke := await self._feeder.present()) is not Stroke.NOTHING:
                return Event.OK if stroke is Stroke.ARRIVED else Event.WRONG_CARD
            await self._feeder.pull_back()
            if not agreed(seen, await self._bottom_card.read()):
                log.warning("jam: the card moved, and did not arrive")
                return Event.JAMMED
            log.warning("retry: no card moved in try %d of %d", attempt, TRIES)
        return Event.STUCK

    async def _nudge(self) -> ReadResult:
        log.info("unreadable card: nudging it")
        self._bottom_card.forget()
        await self._feeder.nudge()
        return await self._bottom_card.read()

    async def _read_ahead(self) -> None:
        await self._feeder.pull_back()
        await self._bottom_card.read_past(self._fed if self.offering else None)

    def _never_left(self) -> bool:
        """Whether the card that was read still lies on the window. Without suits, only timing can tell."""
        fed, seen = self._fed, self._bottom_card.seen
        if not isinstance(fed, Card) or not isinstance(seen, Card):
            return False
        return seen.surely_is(fed) or (not self._feeder.came_from_the_window and bool(agreed(fed, seen)))

    async def _confirm(self) -> Event:
        """The beam is clear: was the card taken, or pushed back in?"""
        card = self._leaving.card if self._leaving else None
        # If another card follows at once, the time of its stroke shows whether this one was left halfway.
        thoroughly = card is not None and self._deal.pauses_after(card)
        again = await self._bottom_card.look_for(self._fed, thoroughly)
        if self._feeder.blocked:
            return Event.BLOCKED
        if again and card and not again.surely_is(card):
            return Event.UNSURE
        if again:
            log.warning("the card was pushed back in")
            self._leaving = None if self.offering else self._leaving
            return Event.IN_SHOE
        if self.offering:
            self._count_as_dealt()
            return Event.OK
        self._seen_to_leave.add(self._fed)
        self._leaving, self._last, self._just_loaded, self._unstored = None, None, False, SetAside()
        return Event.SET_ASIDE

    def _settle_by_answer(self, on_the_mat: bool) -> Event:
        if on_the_mat and not self._never_left():
            self._count_as_dealt()
            return Event.YES
        if self._feeder.blocked:
            return Event.BLOCKED
        self._discard("nobody can be sure where the last card went")
        return Event.WRONG_CARD if on_the_mat else Event.NO

    async def _recover(self) -> Event:
        """A card was on its way when we stopped looking. Is it in the slot, in the shoe, or on the mat?"""
        self._bottom_card.forget()
        if not self._leaving or self._leaving.aside:
            return Event.IN_SHOE
        card = self._fed = self._leaving.card
        if self._feeder.blocked:
            return Event.BLOCKED
        seen = await self._bottom_card.read_past(card)
        if isinstance(seen, Card) and seen.surely_is(card):
            self._leaving = None
            return Event.IN_SHOE
        return Event.UNSURE

    def _count_as_dealt(self) -> None:
        self._seen_to_leave.add(self._fed)
        self._last, self._leaving = self._leaving, None

    def _discard(self, cause: str) -> None:
        log.warning("a card is set aside: %s", cause)
        self._leaving = self._unstored = NEXT_GOES_ASIDE

    def _discard_and_forget(self, cause: str) -> None:
        """Somebody will reach into the shoe, and may leave a card halfway or show the bottom one."""
        self._discard(cause)
        self._last, self._unreadable_in_a_row = None, 0
        self._bottom_card.forget()
        self._seen_to_leave.clear()
