"""Tests each part in turn, and says what to do about each failure."""

import asyncio
import contextlib
from pathlib import Path

import cv2
import numpy as np
from gpiozero import Factory

from dealer.config.house_rules import load_rules
from dealer.config.settings import FILE_NAME, Settings, load_settings
from dealer.devices.camera import Camera, CameraError
from dealer.devices.machine import Machine, open_camera, open_machine
from dealer.devices.ribbon_camera import ribbon_cameras
from dealer.errors import DealerError
from dealer.shoe.diagnostics.bench import Bench, Instruction, Observation, Untested, Verdict
from dealer.shoe.diagnostics.controls import Controls
from dealer.shoe.diagnostics.picture import (
    DIMMEST_PAPER,
    WASHED_OUT,
    load_reader,
    paper_level,
    settled_frame,
    unreadable,
)
from dealer.shoe.diagnostics.trial_feeder import TrialFeeder
from dealer.vision.frame import Frame
from dealer.vision.reader import Reader

LEAST_LAMP_GAIN = 20  # grey levels
STROKE_HEADROOM = 1.5
BRIEF_TURN_SECONDS = 1


async def run_doctor(bench: Bench, folder: Path, shoe_folder: Path) -> None:
    """`folder` has the table's settings and `shoe_folder` the shoe's; they differ for a simulated shoe."""
    with contextlib.ExitStack() as opened:
        await _Doctor(bench, folder, shoe_folder, opened).run()


class _Doctor:
    # Each is set by the test of its part, which later tests name with `needs`.
    _settings: Settings
    _reader: Reader
    _factory: Factory
    _machine: Machine
    _camera: Camera

    def __init__(self, bench: Bench, folder: Path, shoe_folder: Path, opened: contextlib.ExitStack) -> None:
        self._bench = bench
        self._folder, self._shoe_folder = folder, shoe_folder
        self._opened = opened
        self._last_instruction: Instruction | None = None
        self._empty_brightness = 0.0

    async def run(self) -> None:
        examine = self._bench.examine
        await examine("settings", self._read_settings)
        if self._bench.parts(Verdict.FAILED):
            return  # the pins are unknown, and driving the wrong one can do harm
        controls = self._opened.enter_context(contextlib.closing(Controls(self._bench, self._settings)))
        await examine("rules", self._rules)
        await examine("reader", self._load_reader)
        await examine("pins", self._pins)
        await examine("camera", self._frames)
        await examine("beam", self._beam)
        await examine("lamp", self._lamp)
        await examine("picture", self._picture)
        await examine("servo", self._servo)
        await examine("panel", controls.panel)
        await examine("panel buttons", controls.panel_buttons)
        await examine("Pi buttons", lambda: self._pi_buttons(controls))

    async def _read_settings(self) -> str:
        load_settings(self._folder)
        self._settings = load_settings(self._shoe_folder)
        path = self._folder / FILE_NAME
        return str(path) if path.exists() else f"the defaults; dealer init writes them to {path}"

    async def _rules(self) -> str:
        name = load_settings(self._folder).rules_in(self._folder)
        load_rules(name)
        return name

    async def _load_reader(self) -> str:
        self._reader = load_reader(self._settings.camera.v_is)
        return f"the models run on OpenCV {cv2.__version__} and NumPy {np.__version__}"

    async def _pins(self) -> str:
        bench = self._bench
        self._factory = bench.open_pins()
        self._machine = open_machine(self._settings, bench.clock, self._factory, bench.capture)
        self._opened.callback(self._machine.close)
        self._machine.lamp.on()
        return f"the pins of a Raspberry Pi {self._factory.board_info.model} are free"

    async def _frames(self) -> str:
        settings = self._settings.camera
        # A camera of its own, since it can be tried without the pins.
        self._camera = open_camera(settings, self._bench.clock, self._bench.capture)
        self._opened.callback(self._camera.close)
        try:
            await self._frame()
            height, width, _ = (await self._frame()).shape
        except CameraError as error:
            hoped_for_ribbon = settings.source == "auto" and self._bench.capture is None
            if error.cause != "stopped" and hoped_for_ribbon:
                ribbon_cameras()
            raise
        return f"the camera sends frames; the window is {width} × {height} pixels"

    async def _beam(self) -> str:
        self._bench.needs("pins")
        await self._instruct(Instruction.EMPTY)
        broken_when_clear = self._machine.beam.broken
        if "camera" in self._bench.parts(Verdict.OK):  # while the shoe is empty anyway
            with contextlib.suppress(CameraError):
                self._empty_brightness = float((await self._frame()).mean())
        await self._instruct(Instruction.BLOCK)
        pins = self._settings.pins
        wire = f"GPIO {pins.beam} (pins.beam)"
        match broken_when_clear, self._machine.beam.broken:
            case False, True:
                return "it sees a card in the slot"
            case True, False:
                other = "low" if pins.beam_broken == "high" else "high"
                raise DealerError(f'the beam reads backwards; set pins.beam_broken to "{other}"')
            case True, True:
                raise DealerError(
                    f"the beam is always broken; check the receiver's wire to {wire}, that sender and "
                    "receiver are the right way round and face each other, and that the sender has power"
                )
        raise DealerError(
            f"the beam never breaks; check the receiver's wire to {wire} and shade the slot from sunlight. "
            "Infrared shines through some plastic cards: give the sender a larger resistor"
        )

    async def _lamp(self) -> str:
        self._bench.needs("pins", "camera")
        pin, lamp = self._settings.pins.lamp, self._machine.lamp
        if pin is None:
            raise Untested('pins.lamp is "none"')
        await self._instruct(Instruction.LOAD)
        lit = paper_level(await self._frame())
        lamp.off()
        try:
            unlit = paper_level(await self._frame())
        finally:
            lamp.on()
        if lit - unlit >= min(LEAST_LAMP_GAIN, max(lit / 2, 5)):
            return "it lights the card"
        if max(lit, unlit) < DIMMEST_PAPER:
            raise DealerError(
                f"the card stays dark; check the lamp's wire to GPIO {pin} (pins.lamp), that the LEDs and "
                "the transistor are the right way round, and that nothing covers the lens"
            )
        raise DealerError(
            f"the card is lit even with GPIO {pin} (pins.lamp) low; close the camera box and check the "
            'transistor, or for a lamp that is always on, set pins.lamp to "none"'
        )

    async def _picture(self) -> str:
        self._bench.needs("pins", "camera", "reader")
        if self._settings.pins.lamp is not None:
            self._bench.needs("lamp")
        await self._instruct(Instruction.LOAD)
        frame = await self._frame()
        empty_below = self._settings.camera.empty_below
        if frame.mean() < empty_below:
            raise DealerError(
                "a card is as dark as an empty shoe, as is usual until you run dealer calibrate"
            )
        if self._empty_brightness >= empty_below:
            raise DealerError(
                "an empty shoe looks as bright as a card; see that the weight is black below and covers "
                "the window, then run dealer calibrate"
            )
        if card := self._reader.one(frame).card:
            return f"the bottom card reads as {card}"
        if not DIMMEST_PAPER <= paper_level(frame) < WASHED_OUT:
            fault = "dark" if paper_level(frame) < DIMMEST_PAPER else "bright"
            raise DealerError(f"the picture is too {fault} to read; run dealer calibrate")
        raise unreadable()

    async def _servo(self) -> str:
        self._bench.needs("pins")
        await self._instruct(Instruction.LOAD)
        feeder = TrialFeeder(self._bench, self._factory, self._machine, self._settings)
        if "beam" not in self._bench.parts(Verdict.OK):
            self._machine.roller.forward(BRIEF_TURN_SECONDS)
            await asyncio.sleep(BRIEF_TURN_SECONDS)
            await feeder.confirm_turning()
            raise Untested("it turns, but feeding needs the beam first")
        seconds = await feeder.first()
        await feeder.hand_over()
        if not await self._bench.person.answer(Observation.ONE_CARD):
            raise DealerError("cards come two at a time; close the gate until one card passes and two do not")
        if feeder.direction != self._settings.servo.direction:
            raise DealerError("the roller turns the wrong way; dealer calibrate sets servo.direction")
        limit = self._settings.servo.forward_limit
        if seconds * STROKE_HEADROOM > limit:
            raise DealerError(
                f"a card takes {seconds:.2f} s, too long for servo.forward_limit of {limit:g} s; "
                "check the servo's supply, wipe the tyres, then run dealer calibrate"
            )
        return f"a card reaches the beam in {seconds:.2f} s"

    async def _pi_buttons(self, controls: Controls) -> str:
        self._bench.needs("pins")
        return await controls.pi_buttons(self._factory)

    async def _instruct(self, instruction: Instruction) -> None:
        if instruction is not self._last_instruction:
            await self._bench.person.do(instruction)
            self._last_instruction = instruction

    async def _frame(self) -> Frame:
        return await settled_frame(self._camera, self._bench.clock)
