"""Tests each part in turn, and says what to do about each failure."""

import asyncio
import contextlib
from collections.abc import Collection
from pathlib import Path

import cv2
import numpy as np
from gpiozero import Factory

from dealer.config.settings import FILE_NAME, Settings, load_settings
from dealer.devices.camera import CameraError
from dealer.devices.camera_list import attached_cameras
from dealer.devices.errors import DeviceError
from dealer.devices.machine import Machine, open_machine
from dealer.devices.ribbon_camera import ribbon_cameras
from dealer.devices.shoe_camera import ReopeningCamera
from dealer.devices.table_camera import open_table_camera
from dealer.shoe.diagnostics.bench import Bench, Instruction, Observation, Untested, Verdict
from dealer.shoe.diagnostics.controls import Controls
from dealer.shoe.diagnostics.picture import (
    DIMMEST_PAPER,
    PICTURES,
    WASHED_OUT,
    lamp_on_and_off,
    load_reader,
    paper_level,
    reflected_light,
    saving_on_failure,
    settled_frame,
)
from dealer.shoe.diagnostics.trial_feeder import TrialFeeder
from dealer.text import Text, say
from dealer.vision.frame import Frame
from dealer.vision.packs import load_pack
from dealer.vision.reader import Reader

LEAST_LAMP_GAIN = 20  # grey levels
STROKE_HEADROOM = 1.5
BRIEF_TURN_SECONDS = 1

# In the order of testing, each with the parts that must be opened before it can be tested alone.
PARTS: dict[str, tuple[str, ...]] = {
    "settings": (),
    "rules": (),
    "reader": (),
    "pins": (),
    "camera": (),
    "table camera": (),
    "beam": ("pins",),
    "lamp": ("pins", "camera"),
    "picture": ("reader", "pins", "camera"),
    "servo": ("pins",),
    "panel": (),
    "panel buttons": ("panel",),
    "Pi buttons": ("pins",),
}


async def run_doctor(bench: Bench, folder: Path, shoe_folder: Path, only: Collection[str] = ()) -> None:
    """`folder` has the table's settings and `shoe_folder` the shoe's; they differ for a simulated shoe."""
    with contextlib.ExitStack() as opened:
        await _Doctor(bench, folder, shoe_folder, opened).run(only)


class _Doctor:
    # Each is set by the test of its part, which later tests name with `needs`.
    _settings: Settings
    _reader: Reader
    _factory: Factory
    _machine: Machine
    _camera: ReopeningCamera

    def __init__(self, bench: Bench, folder: Path, shoe_folder: Path, opened: contextlib.ExitStack) -> None:
        self._bench = bench
        self._folder, self._shoe_folder = folder, shoe_folder
        self._opened = opened
        self._last_instruction: Instruction | None = None
        self._light_when_empty = 0.0

    async def run(self, only: Collection[str]) -> None:
        bench = self._bench
        await bench.examine("settings", self._read_settings, quietly=bool(only) and "settings" not in only)
        if not bench.trusts("settings"):
            return  # the pins are unknown, and driving the wrong one can do harm
        controls = self._opened.enter_context(contextlib.closing(Controls(bench, self._settings)))
        tests = {
            "rules": self._rules,
            "reader": self._load_reader,
            "pins": self._pins,
            "camera": self._frames,
            "table camera": self._table_camera,
            "beam": self._beam,
            "lamp": self._lamp,
            "picture": self._picture,
            "servo": self._servo,
            "panel": controls.panel,
            "panel buttons": controls.panel_buttons,
            "Pi buttons": lambda: self._pi_buttons(controls),
        }
        wanted = only or [part for part in tests if part != "table camera" or self._has_table_camera]
        for part, test in tests.items():
            if part in wanted or any(part in PARTS[other] for other in wanted):
                await bench.examine(part, test, quietly=part not in wanted)

    @property
    def _has_table_camera(self) -> bool:
        return self._settings.table_camera is not None

    async def _read_settings(self) -> Text:
        load_settings(self._folder)
        self._settings = load_settings(self._shoe_folder)
        paths = dict.fromkeys(folder / FILE_NAME for folder in (self._folder, self._shoe_folder))
        if read := tuple(str(path) for path in paths if path.exists()):
            return say("device.verbatim", text=read)
        return say("doctor.settings.defaults", path=str(self._folder / FILE_NAME))

    async def _rules(self) -> Text:
        settings = load_settings(self._folder)
        rules = settings.load_rules(self._folder)
        if settings.pack:
            load_pack(self._folder, settings.pack).require_size(rules.pack)
        return say("device.verbatim", text=settings.rules_in(self._folder))

    async def _load_reader(self) -> Text:
        self._reader = load_reader(self._settings.camera.v_is)
        return say("doctor.reader.ok", opencv=cv2.__version__, numpy=np.__version__)

    async def _pins(self) -> Text:
        bench = self._bench
        self._factory = bench.open_pins(self._settings.pins.chip)
        self._machine = open_machine(self._settings, bench.clock, self._factory, bench.capture)
        self._opened.callback(self._machine.close)
        self._machine.lamp.on()
        return say("doctor.pins.ok", model=self._factory.board_info.model)

    async def _frames(self) -> Text:
        bench, settings = self._bench, self._settings
        # A camera of its own, since it can be tried without the pins.
        self._camera = ReopeningCamera(
            settings.camera, bench.clock, bench.capture, settings.cameras_but("shoe")
        )
        self._opened.callback(self._camera.close)
        real = bench.capture is None
        try:
            await self._frame()
            height, width, _ = (await self._frame()).shape
        except CameraError as error:
            if real and settings.camera.source == "auto" and error.cause != "stopped":
                _explain_no_ribbon(error)
            raise
        sends = say("doctor.camera.ok", width=width, height=height)
        names = tuple(camera.name for camera in attached_cameras() if camera.name) if real else ()
        if names and self._camera.attached:
            return say("doctor.camera.among", sends=sends, name=self._camera.attached.name, names=names)
        return sends

    async def _table_camera(self) -> Text:
        camera = open_table_camera(
            None, self._settings, self._shoe_folder, "camera" in self._bench.parts(Verdict.OK)
        )
        if camera is None:
            raise Untested("doctor.table_camera.none")
        with contextlib.closing(camera):
            height, width, _ = (await self._bench.clock.work(camera.next))[0].shape
        return say("doctor.table_camera.ok", width=width, height=height)

    async def _beam(self) -> Text:
        self._bench.needs("pins")
        await self._instruct(Instruction.EMPTY)
        machine, pins = self._machine, self._settings.pins
        broken_when_clear = machine.beam.broken
        if "camera" in self._bench.parts(Verdict.OK):  # while the shoe is empty anyway
            with contextlib.suppress(CameraError):
                frames = await lamp_on_and_off(self._camera, machine.lamp, self._bench.clock)
                self._light_when_empty = reflected_light(*frames)
        await self._instruct(Instruction.BLOCK)
        match broken_when_clear, machine.beam.broken:
            case False, True:
                return say("doctor.beam.ok")
            case True, False:
                raise DeviceError(
                    "doctor.beam.backwards", level="low" if pins.beam_broken == "high" else "high"
                )
            case True, True:
                raise DeviceError("doctor.beam.always", pin=pins.beam)
        raise DeviceError("doctor.beam.never", pin=pins.beam)

    async def _lamp(self) -> Text:
        self._bench.needs("pins", "camera")
        if (pin := self._settings.pins.lamp) is None:
            raise Untested("doctor.lamp.none")
        await self._instruct(Instruction.LOAD)
        frames = await lamp_on_and_off(self._camera, self._machine.lamp, self._bench.clock)
        lit, unlit = map(paper_level, frames)
        if lit - unlit >= min(LEAST_LAMP_GAIN, max(lit / 2, 5)):
            return say("doctor.lamp.ok")
        with saving_on_failure(frames[0], self._shoe_folder / PICTURES / "lamp.png"):
            if max(lit, unlit) < DIMMEST_PAPER:
                raise DeviceError("doctor.lamp.dark", pin=pin)
            raise DeviceError("doctor.lamp.always_lit", pin=pin)

    async def _picture(self) -> Text:
        self._bench.needs("pins", "camera", "reader")
        if self._settings.pins.lamp is not None:
            self._bench.needs("lamp")
        await self._instruct(Instruction.LOAD)
        frame, empty_below = await self._frame(), self._settings.camera.empty_below
        with saving_on_failure(frame, self._shoe_folder / PICTURES / "picture.png"):
            if frame.mean() < empty_below:
                raise DeviceError("doctor.picture.like_empty")
            if self._light_when_empty >= empty_below:
                raise DeviceError("doctor.picture.empty_is_bright")
            if card := self._reader.one(frame).card:
                return say("doctor.picture.ok", cards=str(card))
            if paper_level(frame) < DIMMEST_PAPER:
                raise DeviceError("doctor.picture.dark")
            if paper_level(frame) >= WASHED_OUT:
                raise DeviceError("doctor.picture.bright")
            raise DeviceError("doctor.picture.unreadable")

    async def _servo(self) -> Text:
        self._bench.needs("pins")
        await self._instruct(Instruction.LOAD)
        feeder = TrialFeeder(self._bench, self._factory, self._machine, self._settings)
        if not self._bench.trusts("beam"):
            await asyncio.sleep(self._machine.roller.forward(BRIEF_TURN_SECONDS))
            await feeder.confirm_turning()
            raise Untested("doctor.servo.needs_beam")
        seconds = await feeder.first()
        await feeder.hand_over()
        if not await self._bench.person.answer(Observation.ONE_CARD):
            raise DeviceError("doctor.servo.two", cure=say("adjust.close_gate"))
        if feeder.direction != self._settings.servo.direction:
            raise DeviceError("doctor.servo.wrong_way")
        limit = self._settings.servo.forward_limit
        if seconds * STROKE_HEADROOM > limit:
            raise DeviceError("doctor.servo.slow", seconds=seconds, limit=limit)
        return say("doctor.servo.ok", seconds=seconds)

    async def _pi_buttons(self, controls: Controls) -> Text:
        self._bench.needs("pins")
        return await controls.pi_buttons(self._factory)

    async def _instruct(self, instruction: Instruction) -> None:
        if instruction is not self._last_instruction:
            await self._bench.person.do(instruction)
            self._last_instruction = instruction

    async def _frame(self) -> Frame:
        return await settled_frame(self._camera, self._bench.clock)


def _explain_no_ribbon(error: CameraError) -> None:
    """With "auto", a broken picamera2 would pass for no camera at all."""
    try:
        ribbon_cameras()
    except CameraError as why:
        raise DeviceError("doctor.camera.or_ribbon", usb=error.text, ribbon=why.text) from None
