"""The shoe behind the mock pins. Cards move only while the servo's pin is really pulsed."""

import asyncio
import random
from collections.abc import Callable, Iterable

from dealer.cards import Card
from dealer.clock import Clock
from dealer.devices.buttons import Button
from dealer.sim.lens import Lens, Scene, SimCapture
from dealer.sim.pictures import Drawings
from dealer.sim.pins import WiredPin, throttle, wired_factory
from dealer.sim.stuff import Piece, Placed, Stuff
from dealer.sim.wiring import Wiring

DRAGGED = 12.0  # mm that the second card follows the first
INDEX_IN_VIEW = 8.0  # mm that a card can move before its index leaves the window
WINDOW_UNCOVERED = 35.0  # mm after which the window shows the next card
PRESS_SECONDS = 0.08


class World:
    def __init__(
        self,
        clock: Clock,
        rng: random.Random,
        wiring: Wiring | None = None,
        pictures: Drawings | None = None,
        stuff: Stuff | None = None,
    ) -> None:
        self.clock, self.rng = clock, rng
        self.wiring, self.stuff = wiring or Wiring(), stuff or Stuff()
        self.factory = wired_factory()
        self.lens = Lens(clock, pictures or Drawings())
        self.watchers: list[Callable[[], None]] = []  # told of each change before the pins are
        self.on_stroke: Callable[[Piece], None] = lambda piece: None
        self.on_leaving: Callable[[Piece], None] = lambda piece: None
        self.held: set[Button] = set()
        self.speed = 0.0
        self._moved_at = clock.now()
        self._arrival: asyncio.TimerHandle | None = None
        pins = self.wiring.pins
        self._servo: WiredPin = self.factory.pin(pins.servo)
        self._lamp: WiredPin | None = self.factory.pin(pins.lamp) if pins.lamp else None
        self._beam: WiredPin = self.factory.pin(pins.beam)
        self._servo.on_output = lambda: clock.post(self._turn, throttle(self._servo), clock.now())
        if self._lamp:
            self._lamp.on_output = self._show
        self.changed()

    def capture(self, number: int) -> SimCapture:
        return SimCapture(self.lens)

    # What hands can do

    def load(self, cards: Iterable[Card | Piece]) -> None:
        """The first is the bottom card."""
        self.stuff.hopper = [card if isinstance(card, Piece) else Piece(card) for card in cards]
        for piece in self.stuff.hopper:
            piece.picture = self.rng.getrandbits(32)
        self.stuff.advance = 0.0
        self.changed()

    def empty(self) -> None:
        stuff = self.stuff
        stuff.aside += stuff.slot + stuff.hopper
        stuff.slot, stuff.hopper, stuff.advance = [], [], 0.0
        self.changed()

    def take(self, place: int | str | None = None) -> list[Piece]:
        """Whatever is in the slot goes to a place on the mat, or aside."""
        stuff = self.stuff
        pieces, stuff.slot = stuff.slot, []
        if place is None:
            stuff.aside += pieces
        elif pieces:
            stuff.mat.append(Placed(place, pieces))
        self.changed()
        return pieces

    def push_back(self, to: float = 0.0) -> None:
        stuff = self.stuff
        stuff.hopper, stuff.slot, stuff.advance = stuff.slot + stuff.hopper, [], to
        self.changed()

    def set_button(self, button: Button, down: bool) -> None:
        (self.held.add if down else self.held.discard)(button)
        if pin := getattr(self.wiring.pins, button):
            self.factory.pin(pin).hold(high=not down)
        for watcher in self.watchers:
            watcher()

    def press(self, button: Button) -> None:
        self.set_button(button, True)
        self.clock.loop.call_later(PRESS_SECONDS, self.set_button, button, False)

    # What the machine senses

    @property
    def beam_broken(self) -> bool:
        return bool(self.stuff.slot) if self.stuff.beam_stuck is None else self.stuff.beam_stuck

    def changed(self) -> None:
        """Call after altering `stuff`."""
        self.stuff.rolling = self.speed > 0
        self.lens.plugged = self.stuff.camera_plugged
        self._show()
        for watcher in self.watchers:
            watcher()
        self._beam.hold(high=self.beam_broken == (self.wiring.pins.beam_broken == "high"))

    def _show(self) -> None:
        self.lens.show(self._scene()._replace(lit=not self._lamp or bool(self._lamp.state)))

    def _scene(self) -> Scene:
        stuff = self.stuff
        uncovered = stuff.advance > WINDOW_UNCOVERED
        if len(stuff.hopper) <= uncovered:
            return Scene("empty")
        piece = stuff.hopper[uncovered]
        if self.speed or piece.smudged_for or (stuff.advance > INDEX_IN_VIEW and not uncovered):
            return Scene("blank")
        return Scene("back") if piece.face_up else Scene("card", piece.face, piece.picture)

    # The roller

    def _turn(self, throttle: float, at: float) -> None:
        speed, stuff = throttle * self.wiring.speed, self.stuff
        self._roll_until(at)
        if stuff.hopper and speed > 0 >= self.speed:
            self.on_stroke(stuff.hopper[0])
        elif stuff.hopper and speed <= 0 < self.speed:
            _wear_off(stuff.hopper[0])
        self.speed = speed
        self._await_arrival()
        self.changed()

    def _roll_until(self, time: float) -> None:
        stuff = self.stuff
        distance, self._moved_at = self.speed * max(0.0, time - self._moved_at), max(time, self._moved_at)
        if not stuff.hopper:
            return
        piece = stuff.hopper[0]
        furthest = piece.stuck_at if piece.stuck_at is not None else self.wiring.travel
        wedged = piece.stuck_at is not None and stuff.advance >= piece.stuck_at and piece.stuck_for > 1
        if not wedged:
            stuff.advance = max(0.0, min(furthest, stuff.advance + distance))

    def _await_arrival(self) -> None:
        if self._arrival:
            self._arrival.cancel()
        if self.speed > 0 and self.stuff.hopper and self.stuff.hopper[0].stuck_at is None:
            due = self._moved_at + (self.wiring.travel - self.stuff.advance) / self.speed
            self._arrival = self.clock.loop.call_at(due, self._arrive)

    def _arrive(self) -> None:
        stuff = self.stuff
        if not stuff.hopper:
            return
        piece = stuff.hopper.pop(0)
        stuff.slot.append(piece)
        stuff.advance, self._moved_at = DRAGGED if stuff.hopper else 0.0, self.clock.now()
        self.on_leaving(piece)
        self._await_arrival()
        self.changed()


def _wear_off(piece: Piece) -> None:
    piece.smudged_for, piece.stuck_for = max(0, piece.smudged_for - 1), max(0, piece.stuck_for - 1)
    if not piece.stuck_for:
        piece.stuck_at = None
