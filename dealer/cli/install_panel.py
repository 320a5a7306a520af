"""`dealer install-panel`: put the firmware on the panel's Pico, and see that it runs."""

import asyncio
from contextlib import closing
from typing import Annotated

import typer

from dealer.cli.options import Data, data_folder
from dealer.clock import Clock
from dealer.config.settings import load_settings
from dealer.devices.panel import Beep, Panel
from dealer.devices.panel_firmware import install
from dealer.devices.panel_port import find_picos, serial_connector
from dealer.errors import DealerError
from dealer.names import printable

RESTART_S = 15


def install_panel(
    port: Annotated[
        str | None,
        typer.Option("--port", metavar="DEVICE", help="The Pico's serial port; by default it is found."),
    ] = None,
    data: Data = None,
) -> None:
    """Install or update the firmware of the panel's Pico."""
    setting = port or load_settings(data_folder(data)).panel.port
    if setting == "none":
        setting = "auto"
    device = _only_pico() if setting == "auto" else setting
    print(f"Copying the firmware to {printable(device)}", flush=True)
    if kept := install(device):
        print(f"The Pico had a main.py of its own, which is now {printable(kept)}.")
    with closing(Clock()) as clock:
        if trouble := clock.run(_try_out(clock, setting)):
            raise DealerError(f"the firmware is installed, but {trouble}")
    print("The panel is ready. If its LCD shows no text, turn the contrast screw on the back.")


def _only_pico() -> str:
    first, *others = find_picos()
    if others:
        raise DealerError(
            f"several Picos are plugged in ({first}, {', '.join(others)}); name one with --port"
        )
    return first


async def _try_out(clock: Clock, setting: str) -> str | None:
    """Wait for the panel to restart, and show a greeting on it. Gives its trouble, if it has any."""
    with closing(Panel(clock, serial_connector(setting), lambda button, down: None)) as panel:
        panel.start()
        deadline = clock.now() + RESTART_S
        while not panel.connected:
            if clock.now() > deadline:
                return f"the panel has not come back ({panel.trouble}); unplug it and plug it in again"
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.2)  # it looks for its LCD just after starting, and says so with each answer
        panel.show(["", "Firmware installed".center(20)])
        panel.beep(Beep.RESULT)
        await asyncio.sleep(0.4)
        return panel.trouble
