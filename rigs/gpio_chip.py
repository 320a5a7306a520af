"""A Pi 5 whose GPIO chip is gpio_chip.c, under the real lgpio wheel and the real gpiozero."""

import contextlib
import ctypes
import functools
import importlib.util
import itertools
import operator
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from gpiozero.pins import local

from dealer.devices import pins

PI_5 = 0xD04171
# As a recent kernel numbers them.
PI_5_CHIPS = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}
INPUT, OUTPUT, PULL_DOWN = 1 << 2, 1 << 3, 1 << 9
EDGES = 1 << 16


def _struct(**fields):
    return type("Struct", (ctypes.Structure,), {"_fields_": list(fields.items())})


_int = ctypes.c_int
_Board = _struct(
    labels=ctypes.c_char * 32 * 32,
    forbidden=_int,
    lines=_struct(flags=ctypes.c_ulonglong, level=_int, wired=_int, busy=_int, chip=_int) * 54,
    edge_count=_int,
    edges=_struct(ns=ctypes.c_longlong, due_ns=ctypes.c_longlong, line=_int, level=_int) * EDGES,
)


def is_available():
    return sys.platform == "linux" and shutil.which("gcc") and importlib.util.find_spec("_lgpio")


@functools.cache
def _load():
    """lgpio's extension is loaded as a dependency of the chip, which binds its open and ioctl to ours."""
    source, extension = Path(__file__).with_suffix(".c"), importlib.util.find_spec("_lgpio").origin
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        build = ["gcc", "-shared", "-fPIC", "-w", "-o", "chip.so", source, "-Wl,--no-as-needed", extension]
        subprocess.run(build, check=True)
        library = ctypes.CDLL(f"{scratch}/chip.so", os.RTLD_DEEPBIND)
        return library, importlib.import_module("lgpio")


class GpioChip:
    def __init__(self, devices):
        self._library, self.lgpio = _load()
        self._devices = devices
        self.board = _Board.in_dll(self._library, "board")
        ctypes.memset(ctypes.byref(self.board), 0, ctypes.sizeof(self.board))
        self.lines = self.board.lines
        for line in self.lines:
            line.wired = -1
        self.trains = []  # the width in µs and the count of each train of pulses that was asked for
        self.number_chips(PI_5_CHIPS)

    def number_chips(self, labels):
        for number, label in enumerate(self.board.labels):
            label.value = labels.get(number, "").encode()
            node = self._devices / f"gpiochip{number}"
            node.touch() if label.value else node.unlink(missing_ok=True)

    def drive(self, line, level):
        self._library.drive(line, level)

    def pulses(self, line, since=0, with_delays=False):
        """The width in µs of each pulse on the wire. The processor's delays are for benchmarks alone."""
        edges = (self.board.edges[n % EDGES] for n in range(since, self.board.edge_count))
        pairs = itertools.pairwise(edge for edge in edges if edge.line == line)
        when = operator.attrgetter("ns" if with_delays else "due_ns")
        return [(when(down) - when(up)) / 1e3 for up, down in pairs if up.level]

    def is_pulsing(self):
        return bool(self.trains) and bool(self.lgpio.tx_busy(*self._line, self.lgpio.TX_PWM) == 1)

    def _spy(self, tx_pulse):
        def spied(handle, line, on, off, offset=0, count=0):
            if on:
                self._line = handle, line
                self.trains.append((on, count))
            return tx_pulse(handle, line, on, off, offset, count)

        return spied


@contextlib.contextmanager
def pi_5():
    factories = []
    with tempfile.TemporaryDirectory() as devices, contextlib.ExitStack() as patches:
        chip = GpioChip(Path(devices))
        back_end = importlib.import_module("dealer.devices.lgpio_pins")

        def make_factory(number, make=back_end.HeaderFactory):
            factories.append(make(number))
            return factories[-1]

        patches.enter_context(mock.patch.object(local, "get_pi_revision", return_value=PI_5))
        patches.enter_context(mock.patch.object(pins, "DEVICES", Path(devices)))
        patches.enter_context(mock.patch.object(back_end, "HeaderFactory", make_factory))
        patches.enter_context(mock.patch.object(chip.lgpio, "tx_pulse", chip._spy(chip.lgpio.tx_pulse)))
        try:
            yield chip
        finally:
            for line in chip.lines:
                line.busy = False
            for factory in factories:
                factory.close()
            local.LocalPiFactory._reservations.clear()


def eventually(condition, seconds=10):
    """lgpio and picamera2 work on threads of their own."""
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.002)
    return condition()
