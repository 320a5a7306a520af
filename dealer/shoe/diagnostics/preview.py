"""What the shoe's camera sees and reads, with the beam's state and a jog for the servo."""

import asyncio
from typing import Literal, NamedTuple

import cv2

from dealer.config.settings import WHOLE_PICTURE, Settings
from dealer.devices.camera import CameraError, crop
from dealer.shoe.diagnostics.bench import Bench
from dealer.shoe.diagnostics.picture import DIMMEST_PAPER, WASHED_OUT, load_reader, paper_level
from dealer.shoe.feeder import Feeder
from dealer.text import Text, say
from dealer.vision.annotate import annotated
from dealer.vision.frame_type import Frame

Action = Literal["back", "forward", "feed", "lamp"]

JOG_SECONDS = 0.06
WINDOW_COLOUR = (255, 200, 0)


class PreviewFrame(NamedTuple):
    """`picture` is the whole of the camera's, with the window and the index boxed; None with no camera."""

    picture: Frame | None
    lines: list[Text]


class Preview:
    """Holds the shoe's parts until it is closed."""

    def __init__(self, bench: Bench, settings: Settings) -> None:
        self._bench, self._window = bench, settings.camera.window
        self._reader = load_reader(settings.camera.v_is)
        whole = settings.camera.model_copy(update={"window": WHOLE_PICTURE})
        self._machine = machine = bench.open_machine(settings.model_copy(update={"camera": whole}))
        self._feeder = Feeder(machine.roller, machine.beam, bench.clock, settings.servo)
        self._moving = asyncio.Lock()
        self._lit = True
        machine.lamp.on()

    def close(self) -> None:
        self._machine.close()

    async def frame(self) -> PreviewFrame:
        try:
            picture, lines = await self._bench.clock.work(self._read)
        except CameraError as error:
            picture, lines = None, [error.text]
        beam = say("preview.beam_broken" if self._feeder.blocked else "preview.beam_clear")
        return PreviewFrame(picture, [*lines, beam])

    async def act(self, action: Action) -> None:
        """A press during a stroke is dropped, so that the roller stops when the pressing does."""
        roller, lamp = self._machine.roller, self._machine.lamp
        if self._moving.locked():
            return
        async with self._moving:
            was_blocked = self._feeder.blocked
            if action == "lamp":
                self._lit = not self._lit
                (lamp.on if self._lit else lamp.off)()
            elif action != "feed":
                await asyncio.sleep((roller.reverse if action == "back" else roller.forward)(JOG_SECONDS))
            elif not was_blocked:
                await self._feeder.present()
                await self._feeder.pull_back()
            if self._feeder.blocked and not was_blocked:
                self._bench.person.take_card()

    def _read(self) -> PreviewFrame:
        picture = self._machine.camera.fresh()
        window = crop(picture, self._window)
        reading, white = self._reader.one(window.copy()), round(paper_level(window))
        window[:] = annotated(window, [reading])
        height, width = picture.shape[:2]
        left, top, right, bottom = (
            round(at * size) for at, size in zip(self._window, (width, height) * 2, strict=True)
        )
        cv2.rectangle(picture, (left, top), (right - 1, bottom - 1), WINDOW_COLOUR, 2)
        light = "dark" if white < DIMMEST_PAPER else "bright" if white >= WASHED_OUT else "good"
        card = say("preview.reads", cards=str(reading.card)) if reading.card else say("preview.unread")
        return PreviewFrame(picture, [card, say(f"preview.light.{light}", level=white)])
