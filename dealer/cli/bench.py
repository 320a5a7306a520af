"""The bench that `doctor` and `calibrate` share: a real shoe and the terminal, or the simulator."""

import contextlib
import select
import sys
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from dealer.clock import Clock, VirtualClock
from dealer.config.settings import Settings
from dealer.devices.buttons import Button
from dealer.devices.panel_port import find_picos, serial_connector
from dealer.devices.pins import pi_pin_factory
from dealer.errors import DealerError
from dealer.names import printable
from dealer.shoe.diagnostics.bench import (
    Bench,
    Connect,
    Finding,
    Instruction,
    Observation,
    Untested,
    Verdict,
    until,
)

_COLOURS = {Verdict.OK: "green", Verdict.FAILED: "bold red", Verdict.SKIPPED: "yellow"}


def shoe_folder(folder: Path, sim: bool) -> Path:
    """The simulated shoe has settings of its own, so that calibrating it cannot spoil a real one's."""
    return folder / "simulated" if sim else folder


@contextlib.contextmanager
def open_bench(sim: bool) -> Iterator[Bench]:
    with contextlib.closing(VirtualClock() if sim else Clock()) as clock:
        if sim:
            from dealer.sim.builder import simulated_bench

            yield simulated_bench(clock, _show)
        else:
            yield Bench(clock, _AtTheTerminal(), _show, pi_pin_factory, None, _find_panel)


def _show(finding: Finding) -> None:
    verdict, text = Text(finding.verdict, _COLOURS[finding.verdict]), printable(finding.text)
    console = Console()
    if not console.is_terminal:
        print(f"{finding.verdict:<8}{finding.part:<15}{text}", flush=True)
        return
    row = Table.grid()
    for width in (8, 15, None):
        row.add_column(width=width, overflow="fold")
    row.add_row(verdict, finding.part, Text(text))
    console.print(row)


def _find_panel(settings: Settings) -> Connect:
    if settings.panel.port == "none":
        raise Untested('panel.port is "none"')
    if settings.panel.port == "auto":
        try:
            find_picos()
        except DealerError as absent:
            raise Untested(f"the panel is optional, and {absent}") from None
    return serial_connector(settings.panel.port)


class _AtTheTerminal:
    async def do(self, instruction: Instruction) -> None:
        await _ask(f"{instruction} Then press Enter.")

    async def answer(self, question: Observation) -> bool:
        while (word := await _ask(f"{question} [y/n]")) not in ("y", "yes", "n", "no"):
            pass
        return word.startswith("y")

    def take_card(self) -> None:
        print("> Take the card from the slot.", flush=True)

    def press(self, button: Button, on_panel: bool) -> None:
        print(f"> Press {button.name}{' on the panel' if on_panel else ''}.", flush=True)


async def _ask(words: str) -> str:
    print(f"> {words} ", end="", flush=True)
    at_terminal = sys.stdin.isatty()
    # The loop must run meanwhile, or the panel takes the Pi for gone.
    while at_terminal and sys.platform != "win32" and not await until(_line_typed, 1):
        pass
    line = sys.stdin.readline()
    if not (at_terminal and line):
        print()
    if not line:
        raise Untested("nobody is at the keyboard")
    return line.strip().lower()


def _line_typed() -> bool:
    return bool(select.select([sys.stdin], [], [], 0)[0])
