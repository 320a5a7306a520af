"""dealer play"""

import os
import random
import subprocess
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing
from typing import Annotated

import typer

from dealer.cli import parts
from dealer.cli.options import Data, Lang, Photos, RulesName, Seed, Sim, data_folder
from dealer.cli.running import until_stopped
from dealer.cli.stations import by_hand_station, shoe_station, simulated_station
from dealer.cli.wishes import wishes_from
from dealer.clock import Clock, first
from dealer.config.settings import load_settings
from dealer.devices.camera import CameraError
from dealer.displays.station import Station
from dealer.errors import DealerError
from dealer.storage.folder import open_journal
from dealer.table.menu import Parting
from dealer.text import say
from dealer.translator import translate


def play(
    sim: Sim = False,
    by_hand: parts.ByHandFlag = False,
    camera: parts.CameraSource = None,
    rules: RulesName = None,
    players: Annotated[str | None, typer.Option(metavar="Aki,Ben", help="Names, in seat order.")] = None,
    bots: Annotated[int | None, typer.Option(metavar="N", help="How many bots join them.")] = None,
    bot_style: Annotated[str, typer.Option(metavar="casual|sharp", help="How well bots play.")] = "casual",
    coach: Annotated[bool, typer.Option("--coach", help="Let a seat ask for a hint.")] = False,
    lang: Lang = None,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play here, not in a browser.")] = False,
    phones: Annotated[bool, typer.Option("--phones", help="Let phones on this network take seats.")] = False,
    port: Annotated[int | None, typer.Option(metavar="N", help="The screen's port; by default 8137.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    seed: Seed = None,
    photos: Photos = None,
    data: Data = None,
) -> None:
    """Play a game, or go on with the one that is unfinished."""
    parts.check_flags(sim, by_hand, photos, camera)
    if terminal and (phones or port is not None):
        raise DealerError("--phones and --port need the screen, so they cannot be used with --terminal")
    if port is not None and not 0 <= port <= 65535:
        raise DealerError(f"--port is {port}, but must be from 0 to 65535")
    folder = data_folder(data)
    settings = load_settings(folder)
    wishes = wishes_from(settings, folder, rules, lang, players, bots, bot_style, coach, sim, by_hand)
    with ExitStack() as stack:
        pins = None if sim or by_hand else parts.pi_pins(stack)
        journal = stack.enter_context(open_journal(folder, "sim" if sim else "real"))
        clock = stack.enter_context(closing(Clock()))
        if sim:
            world = parts.simulated_world(clock, seed, photos, (wishes.rules or wishes.usual_rules).pack)
            station = simulated_station(stack, world, journal, wishes, settings)
        elif by_hand:
            try:
                webcam = parts.webcam(stack, clock, settings, camera)
            except CameraError as error:
                raise DealerError(f"{error} (with --camera {parts.NO_CAMERA}, ranks are keyed in)") from None
            station = by_hand_station(clock, webcam, journal, wishes, random.Random(seed))
        else:
            station = shoe_station(stack, clock, pins, journal, wishes, settings, random.Random(seed))
        show = _in_terminal(station) if terminal else _on_screen(station, port, phones, not no_browser)
        parting = until_stopped(clock, first(station.table.run(), show))
    if parting == "shut_down":
        _power_off()


async def _in_terminal(station: Station) -> Parting:
    from dealer.displays.terminal.app import run_terminal

    await run_terminal(station)
    return "quit"


async def _on_screen(station: Station, port: int | None, phones: bool, browser: bool) -> Parting:
    from dealer.displays.web.server import Screen

    screen = Screen(station, port, phones)
    print(translate(say("screen_is_at", url=screen.url), station.table.view.language), flush=True)
    # With no desktop, Python would start a text browser in this terminal.
    if browser and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)):
        threading.Thread(target=webbrowser.open, args=[screen.url], daemon=True).start()
    await screen.serve()
    return "quit"


def _power_off() -> None:
    done = subprocess.run(["systemctl", "poweroff"], capture_output=True, text=True, check=False)
    if done.returncode:
        raise DealerError(f"the game is saved, but the Pi would not shut down: {done.stderr.strip()}")
