"""The shipped firmware under real MicroPython on one pty, the real driver on another, and a cable between.

The firmware's time moves in step with the test's clock.
"""

import contextlib
import os
import random
import select
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from dealer.devices.buttons import Button
from dealer.devices.panel_firmware import firmware_folder
from dealer.devices.panel_port import serial_connector
from dealer.sim.panel_lcd import SimLcd

MICROPYTHON = shutil.which("micropython")
STAND_INS = Path(__file__).parent / "stand_ins"
PINS = {Button.DEAL: 10, Button.YES: 11, Button.NO: 12, Button.MINUS: 13, Button.PLUS: 14}

needs_micropython = pytest.mark.skipif(not MICROPYTHON, reason="micropython is not on PATH")


def raw_pty():
    import tty

    near, far = os.openpty()
    tty.setraw(far)
    os.set_blocking(near, False)
    return near, far


def drain(fd):
    data = b""
    with contextlib.suppress(BlockingIOError):
        while chunk := os.read(fd, 4096):
            data += chunk
    return data


class Noise:
    """Changes, drops or adds a byte in one transfer of `one_in`, or loses or repeats the whole of it."""

    def __init__(self, seed, one_in):
        self.faults = 0
        self._random, self._one_in = random.Random(seed), one_in

    def __call__(self, data):
        if not data or self._random.randrange(self._one_in):
            return data
        self.faults += 1
        at = self._random.randrange(len(data))
        byte = self._random.choice([self._random.randbytes(1), b"\x03", b"\x04", b"\n", b"$"])
        head, tail = data[:at], data[at:]
        return self._random.choice(
            [head + byte + tail[1:], head + tail[1:], head + byte + tail, b"", data * 2]
        )


class Bench:
    """Has SimPanel's methods. `to_panel` and `to_host` may be replaced, to spoil what the cable carries."""

    def __init__(self, clock, folder, tick=0.01, lcd_address=0x27):
        self.tick = tick
        self.to_panel = self.to_host = lambda data: data
        self.device = folder / "ttyPanel"
        self.connect = serial_connector(str(self.device))
        self.hertz = 0
        self._clock, self._lcd_address = clock, lcd_address
        self._grounded = 0
        self._pico = self._host_pty = self._failure = None
        self.plug_in()
        self._timer = clock.loop.call_later(tick, self._tick)

    def plug_in(self):
        if not self._pico:
            self._power_on()
        self._host_pty = raw_pty()
        self.device.symlink_to(os.ttyname(self._host_pty[1]))

    def drop_usb(self):
        """The port vanishes, but the Pico keeps its power."""
        if self._host_pty:
            self.device.unlink()
            for fd in self._host_pty:
                os.close(fd)
        self._host_pty = None

    def unplug(self):
        self.drop_usb()
        if self._pico:
            self._pico.kill()
            self._pico.wait()
            for fd in (self._usb, self._orders, self._reports):
                os.close(fd)
        self._pico = None

    def close(self):
        self._timer.cancel()
        self.unplug()
        if self._failure:
            raise self._failure

    def set_button(self, button, down):
        self._grounded = self._grounded & ~(1 << PINS[button]) | down << PINS[button]

    def lines(self):
        return self._lcd.lines()

    def _power_on(self):
        self._usb, stdio = raw_pty()
        orders, self._orders = os.pipe()
        self._reports, reports = os.pipe()
        self._pico = subprocess.Popen(
            [MICROPYTHON, "-X", "heapsize=150K", "main.py"],
            stdin=stdio,
            stdout=stdio,
            pass_fds=(orders, reports),
            cwd=firmware_folder(),
            env={
                "MICROPYPATH": f":{STAND_INS}:{STAND_INS / 'lockstep'}",
                "ORDERS": str(orders),
                "REPORTS": str(reports),
                "LCD_ADDRESS": str(self._lcd_address or 0),
            },
        )
        for fd in (stdio, orders, reports):
            os.close(fd)
        self._started, self._ms = self._clock.now(), 0
        self._interrupt = 0x03
        self._lcd = SimLcd(0, self._lcd_address)
        self._take_report()

    def _tick(self):
        try:
            if self._pico:
                self._step()
        except AssertionError as failure:  # asyncio would only log it
            self._failure = failure
        else:
            self._timer = self._clock.loop.call_later(self.tick, self._tick)

    def _step(self):
        if self._host_pty and (data := self.to_panel(drain(self._host_pty[0]))):
            assert self._interrupt not in set(data), "Ctrl-C has stopped the firmware"
            os.write(self._usb, data)
        before, self._ms = self._ms, round((self._clock.now() - self._started) * 1000)
        os.write(self._orders, struct.pack(">II", self._ms - before, self._grounded))
        self._take_report()
        data = drain(self._usb)
        assert b"Traceback" not in data, data
        if self._host_pty and (data := self.to_host(data)):
            with contextlib.suppress(BlockingIOError):  # as on a Pico, what nobody reads is dropped
                os.write(self._host_pty[0], data)

    def _take_report(self):
        report = b""
        while not report.endswith(b"\n"):
            assert select.select([self._reports], [], [], 30)[0], "the firmware hangs"
            chunk = os.read(self._reports, 65536)
            assert chunk, "the firmware has ended"
            report += chunk
        for happening in report.decode().split():
            kind, _, value = happening.partition(":")
            if kind == "tone":
                self.hertz = int(value)
            elif kind == "interrupt":
                self._interrupt = int(value)
            else:
                self._lcd.receive(self._lcd_address, bytes.fromhex(value), self._ms)
