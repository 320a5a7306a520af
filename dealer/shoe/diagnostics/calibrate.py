"""Finds the camera's window and exposure and the servo's direction and strokes, and saves them."""

import contextlib
import statistics
from pathlib import Path

from dealer.config.settings import (
    BRIGHTEST_EMPTY,
    LONGEST_EXPOSURE,
    LONGEST_STROKE,
    SHORTEST_EXPOSURE,
    WHOLE_PICTURE,
    ServoSettings,
    Settings,
    load_settings,
)
from dealer.config.settings_file import save_settings
from dealer.devices.camera import crop
from dealer.devices.machine import Machine, open_camera, open_machine
from dealer.errors import DealerError
from dealer.shoe.diagnostics.bench import Bench, Instruction, Untested
from dealer.shoe.diagnostics.picture import (
    DIMMEST_PAPER,
    WASHED_OUT,
    find_window,
    load_reader,
    paper_level,
    settled_frame,
    unreadable,
)
from dealer.shoe.diagnostics.trial_feeder import TrialFeeder
from dealer.vision.frame import Frame

CARDS = 5
GOOD_PAPER, PAPER_TOLERANCE = 215, 15
EXPOSURE_TRIES = 10
NOMINAL_STROKE_SECONDS = 70 / 157  # millimetres to the beam, and a second
LIMIT_IN_STROKES = 3  # worn cards slip
LONGEST_REVERSE = 0.5
LEAST_CONTRAST = 2  # between the darkest card and an empty shoe


async def run_calibration(bench: Bench, folder: Path) -> list[str]:
    """Returns the sections saved. The camera and the servo are each saved whole or not at all."""
    settings = load_settings(folder)
    factory = bench.open_pins()
    with contextlib.closing(open_machine(settings, bench.clock, factory, bench.capture)) as machine:
        calibration = _Calibration(bench, settings, machine, TrialFeeder(bench, factory, machine, settings))
        await calibration.run()
    if calibration.changes:
        save_settings(folder, calibration.changes)
    return list(calibration.changes)


class _Calibration:
    def __init__(self, bench: Bench, settings: Settings, machine: Machine, feeder: TrialFeeder) -> None:
        self.changes: dict[str, dict[str, object]] = {}
        self._bench = bench
        self._settings = settings
        self._machine = machine
        self._feeder = feeder
        self._exposure = settings.camera.exposure_ms
        self._window = WHOLE_PICTURE
        self._cards: list[Frame] = []  # whole pictures at the exposure found

    async def run(self) -> None:
        self._machine.lamp.on()
        try:
            await self._bench.person.do(Instruction.LOAD)
        except Untested:
            raise DealerError("calibrating needs someone to load cards; run it in a terminal") from None
        await self._bench.examine("exposure", self._find_exposure)
        await self._bench.examine("servo", self._time_strokes)
        await self._bench.examine("window", self._find_window)
        await self._bench.examine("empty shoe", self._find_empty)

    async def _find_exposure(self) -> str:
        frame = await self._expose(self._exposure)
        for _ in range(EXPOSURE_TRIES):
            white = paper_level(frame)
            # Washed out, there is no telling by how much.
            factor = 0.5 if white >= WASHED_OUT else min(GOOD_PAPER / max(white, 1), 4)
            better = round(min(max(self._exposure * factor, SHORTEST_EXPOSURE), LONGEST_EXPOSURE), 1)
            if abs(white - GOOD_PAPER) <= PAPER_TOLERANCE or better == self._exposure:
                break
            frame = await self._expose(better)
        if paper_level(frame) < DIMMEST_PAPER:
            raise DealerError("the card is dark at any exposure; dealer doctor tests the lamp")
        if paper_level(frame) >= WASHED_OUT:
            raise DealerError(
                "the card is washed out at any exposure; give the lamp a larger resistor, "
                "or use a camera whose exposure can be set"
            )
        self._cards.append(frame)
        return f"camera.exposure_ms = {self._exposure:g}"

    async def _expose(self, exposure: float) -> Frame:
        machine, bench = self._machine, self._bench
        trial = self._settings.camera.model_copy(update={"exposure_ms": exposure, "window": WHOLE_PICTURE})
        machine.camera.close()
        machine.camera = open_camera(trial, bench.clock, bench.capture)
        self._exposure = exposure
        return await settled_frame(machine.camera, bench.clock)

    async def _time_strokes(self) -> str:
        feeder = self._feeder
        times = [await feeder.first()]
        await feeder.hand_over()
        while len(times) < CARDS:
            await self._see_another_card()
            times.append(await feeder.again())
            await feeder.hand_over()
        direction = feeder.direction
        limit = round(min(max(LIMIT_IN_STROKES * max(times), 0.5), LONGEST_STROKE), 1)
        # A slower roller needs longer to pull the next card back as far.
        slowness = statistics.median(times) / NOMINAL_STROKE_SECONDS
        reverse = round(min(ServoSettings().reverse_seconds * slowness, LONGEST_REVERSE), 2)
        self.changes["servo"] = {"direction": direction, "forward_limit": limit, "reverse_seconds": reverse}
        return (
            f'a card takes {min(times):.2f} to {max(times):.2f} s; servo.direction = "{direction}", '
            f"servo.forward_limit = {limit:g}, servo.reverse_seconds = {reverse:g}"
        )

    async def _see_another_card(self) -> None:
        if self._cards:
            with contextlib.suppress(DealerError):  # the camera's own tests will say so
                self._cards.append(await settled_frame(self._machine.camera, self._bench.clock))

    async def _find_window(self) -> str:
        self._bench.needs("exposure")
        lefts, tops, rights, bottoms = zip(*map(find_window, self._cards), strict=True)
        self._window = (min(lefts), min(tops), max(rights), max(bottoms))
        reader = load_reader(self._settings.camera.v_is)
        cards = [reader.one(crop(frame, self._window).copy()).card for frame in self._cards]
        if cards.count(None) * 2 > len(cards):
            raise unreadable()
        read = " ".join(str(card or "unsure") for card in cards)
        return f"camera.window = {list(self._window)}; the cards read as {read}"

    async def _find_empty(self) -> str:
        self._bench.needs("window")
        await self._bench.person.do(Instruction.EMPTY)
        empty = float(crop(await settled_frame(self._machine.camera, self._bench.clock), self._window).mean())
        darkest_card = min(float(crop(frame, self._window).mean()) for frame in self._cards)
        if empty * LEAST_CONTRAST > darkest_card:
            raise DealerError(
                "an empty shoe looks nearly as bright as a card; see that the weight is black below and "
                "covers the window, and that the camera is one whose exposure can be set"
            )
        # Nearer to empty, so that a dark back or a court card is not taken for no card at all.
        line = float(round(min(empty + (darkest_card - empty) / 5, BRIGHTEST_EMPTY)))
        self.changes["camera"] = {
            "window": list(self._window),
            "exposure_ms": self._exposure,
            "empty_below": line,
        }
        return f"it is {empty:.0f} and a card at least {darkest_card:.0f}; camera.empty_below = {line:g}"
