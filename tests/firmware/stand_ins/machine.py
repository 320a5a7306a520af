"""The Pico's `machine` module, as far as the panel uses it, for MicroPython on a desktop."""

import errno
import os
import sys

LCD_ADDRESS = int(os.getenv("LCD_ADDRESS") or 0x27)
RESET = 42  # the exit status

grounded = 0  # a bit for each GP pin
happenings = []  # for the bench, which empties it


class Pin:
    IN, PULL_UP = 0, 1

    def __init__(self, number, mode=None, pull=None):
        self.number = number
        self._pulled_up = mode == Pin.IN and pull == Pin.PULL_UP

    def value(self):
        return int(self._pulled_up and not grounded >> self.number & 1)


class I2C:
    def __init__(self, bus, *, sda, scl, freq):
        self._wired = (bus, sda.number, scl.number) == (0, 4, 5) and freq <= 100_000

    def writeto(self, address, data):
        if not self._wired or address != LCD_ADDRESS:
            raise OSError(errno.EIO)
        happenings.append("i2c:" + bytes(data).hex())


class PWM:
    def __init__(self, pin):
        self._wired = pin.number == 15
        self._hertz = 0

    def freq(self, hertz):
        if hertz < 8:
            raise ValueError("freq too small")
        self._hertz = hertz

    def duty_u16(self, duty):
        if self._wired:
            happenings.append(f"tone:{self._hertz if duty else 0}")


def reset():
    sys.exit(RESET)


class _MicroPython:
    """The desktop's own kbd_intr deals in signals; a Pico's looks at the bytes that arrive."""

    def kbd_intr(self, byte):
        happenings.append(f"interrupt:{byte}")


sys.modules["micropython"] = _MicroPython()
