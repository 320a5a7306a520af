"""What doctor, calibrate, feed-test and preview share: a real shoe and the terminal, or the simulator."""

import contextlib
import select
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from rich.cells import set_cell_size
from rich.console import Console
from rich.table import Table
from rich.text import Text

from dealer.cli.log import logging_to
from dealer.cli.options import data_folder
from dealer.cli.running import errors_in
from dealer.clock import Clock, VirtualClock
from dealer.config.settings import Settings, load_settings
from dealer.devices.buttons import Button
from dealer.devices.errors import DeviceError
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
    part_name,
    until,
)
from dealer.translator import Translator, language_of

_COLOURS = {Verdict.OK: "green", Verdict.FAILED: "bold red", Verdict.SKIPPED: "yellow"}
_YES, _NO = ("y", "yes", "はい"), ("n", "no", "いいえ")
_WIDTHS = (8, 15)


class Session(NamedTuple):
    """A simulated shoe has a `shoe_folder` of its own, so that calibrating it cannot spoil a real one."""

    bench: Bench
    folder: Path
    shoe_folder: Path
    t: Translator


@contextlib.contextmanager
def open_bench(
    command: str,
    sim: bool,
    data: Path | None,
    lang: str | None,
    real_time: bool = False,
    faults: float = 0,
    seed: int = 0,
    prompts: TextIO | None = None,
) -> Iterator[Session]:
    """Logs the run, and puts its errors into the person's language."""
    folder = data_folder(data)
    shoe_folder = folder / "simulated" if sim else folder
    t = Translator(language_of((_settings_if_good(folder) or Settings()).language if lang is None else lang))
    terminal = _Terminal(t, prompts or sys.stdout)
    with (
        errors_in(t.language),
        logging_to(folder, command + " --sim" * sim, _settings_if_good(shoe_folder)),
        contextlib.closing(VirtualClock() if sim and not real_time else Clock()) as clock,
    ):
        if sim:
            from dealer.sim.builder import simulated_bench

            bench = simulated_bench(clock, terminal.show, faults, seed)
        else:
            bench = Bench(clock, terminal, terminal.show, pi_pin_factory, None, _find_panel)
        yield Session(bench, folder, shoe_folder, t)


def _settings_if_good(folder: Path) -> Settings | None:
    try:
        return load_settings(folder)
    except DealerError:
        return None


def _find_panel(settings: Settings) -> Connect:
    if settings.panel.port == "none":
        raise Untested("doctor.panel.none")
    if settings.panel.port == "auto":
        try:
            find_picos()
        except DeviceError as absent:
            raise Untested("doctor.panel.absent", cause=absent.text) from None
    return serial_connector(settings.panel.port)


class _Terminal:
    def __init__(self, t: Translator, prompts: TextIO) -> None:
        self._t, self._prompts = t, prompts

    def show(self, finding: Finding) -> None:
        t, console = self._t, Console()
        verdict, part = t(f"bench.verdict.{finding.verdict.lower()}"), t(part_name(finding.part))
        text = printable(t(finding.text))
        if not console.is_terminal:
            print(*map(set_cell_size, (verdict, part), _WIDTHS), text, sep="", flush=True)
            return
        row = Table.grid()
        for width in (*_WIDTHS, None):
            row.add_column(width=width, overflow="fold")
        row.add_row(Text(verdict, _COLOURS[finding.verdict]), part, Text(text))
        console.print(row)

    async def do(self, instruction: Instruction, count: int = 40) -> None:
        await self._ask(self._t("bench.then_enter", task=self._t(f"bench.do.{instruction}", count=count)))

    async def answer(self, question: Observation) -> bool:
        while (word := await self._ask(self._t(f"bench.ask.{question}") + " [y/n]")) not in _YES + _NO:
            pass
        return word in _YES

    def take_card(self) -> None:
        self._print(f"> {self._t('bench.take_card')}\n")

    def press(self, button: Button, on_panel: bool) -> None:
        t = self._t
        self._print(f"> {t('bench.press_on_panel' if on_panel else 'bench.press', button=button.name)}\n")

    async def _ask(self, words: str) -> str:
        self._print(f"> {words} ")
        at_terminal = sys.stdin.isatty()
        # The loop must run meanwhile, or the panel takes the Pi for gone.
        while at_terminal and sys.platform != "win32" and not await until(_line_typed, 1):
            pass
        line = sys.stdin.readline()
        if not (at_terminal and line):
            self._print("\n")
        if not line:
            raise Untested("bench.nobody")
        return unicodedata.normalize("NFKC", line).strip().lower()

    def _print(self, text: str) -> None:
        print(text, end="", file=self._prompts, flush=True)


def _line_typed() -> bool:
    return bool(select.select([sys.stdin], [], [], 0)[0])
