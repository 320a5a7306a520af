"""The three places that cards come from, put together. Each part is closed with `stack`."""

import random
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Any

import cv2
import typer

from dealer.clock import Clock
from dealer.config.settings import Settings
from dealer.devices.machine import open_machine, pi_pin_factory
from dealer.devices.webcam import open_webcam
from dealer.errors import DealerError
from dealer.shoe.by_hand import ByHand
from dealer.shoe.camera import ReadCard
from dealer.shoe.shoe import Shoe
from dealer.sim.pictures import Drawings, Photographs
from dealer.sim.world import World
from dealer.vision.reader import Reader
from dealer.vision.watch import Watcher

NO_CAMERA = "none"

ByHandFlag = Annotated[bool, typer.Option("--by-hand", help="Real cards and a webcam, with no shoe.")]
CameraSource = Annotated[
    str | None, typer.Option("--camera", metavar="N|FILE", help="With --by-hand: a webcam, a video, or none.")
]


def check_flags(sim: bool, by_hand: bool, photos: Path | None, camera: str | None) -> None:
    if sim and by_hand:
        raise DealerError("--sim and --by-hand cannot be used together; choose one")
    if photos and not sim:
        raise DealerError("--photos is for the simulator; add --sim")
    if camera is not None and not by_hand:
        raise DealerError("--camera is for --by-hand; the shoe's camera is camera.source in the settings")


def card_reader(settings: Settings) -> ReadCard:
    reader = _reader(settings)
    return lambda frame: reader.one(frame).card


def pictures_from(photos: Path | None, pack: int) -> Drawings:
    return Photographs(photos, pack) if photos else Drawings()


def simulated_world(clock: Clock, seed: int | None, photos: Path | None, pack: int) -> World:
    return World(clock, random.Random(seed), pictures=pictures_from(photos, pack))


def pi_pins(stack: ExitStack) -> Any:
    return stack.enter_context(closing(pi_pin_factory()))


def real_shoe(stack: ExitStack, clock: Clock, settings: Settings, pins: Any) -> Shoe:
    machine = stack.enter_context(closing(open_machine(settings, clock, pins)))
    return Shoe(machine, card_reader(settings), clock, settings)


def webcam(stack: ExitStack, clock: Clock, settings: Settings, camera: str | None) -> ByHand:
    opened, reader = None, _reader(settings)
    if camera != NO_CAMERA:
        source = (
            0 if camera is None else int(camera) if camera.isdecimal() and len(camera) < 4 else Path(camera)
        )
        opened = stack.enter_context(closing(open_webcam(source, clock)))
    return ByHand(opened, lambda: Watcher(reader), clock)


def _reader(settings: Settings) -> Reader:
    cv2.setNumThreads(1)  # the nets are too small to gain from more, and the table needs a core
    return Reader(settings.camera.v_is)
