"""A 20x4 HD44780 in 4-bit mode behind a PCF8574, driven without ever sleeping."""

from errno import ETIMEDOUT

COLUMNS, ROWS = 20, 4
ROW_STARTS = (0x00, 0x40, 0x14, 0x54)
# 0x27 is a PCF8574 and 0x3F a PCF8574A, as sold; the rest are those with their jumpers closed.
ADDRESSES = (0x27, 0x3F, 0x20, 0x21, 0x22, 0x23, 0x24, 0x25, 0x26, 0x38, 0x39, 0x3A, 0x3B, 0x3C, 0x3D, 0x3E)
DATA, ENABLE, BACKLIGHT = 0x01, 0x04, 0x08
SET_ADDRESS = 0x80

POWER_UP_MS = 60
SLOW_COMMAND_MS = 6
SEARCH_EVERY_MS = 1000


def _nibbles(values, register=0):
    # The first byte settles the register line before ENABLE rises.
    out = bytearray((register | BACKLIGHT,))
    for value in values:
        pins = value << 4 | register | BACKLIGHT
        out.append(pins | ENABLE)
        out.append(pins)
    return out


def _bytes(values, register=0):
    return _nibbles([half for value in values for half in (value >> 4, value & 15)], register)


# Three 3s reach 8-bit mode from any state, even half-way through a byte; a 2 then leaves it.
# After that: two lines, display on with no cursor, left to right, clear.
WAKING = (_nibbles([3]), _nibbles([3]), _nibbles([3]), _nibbles([2]), _bytes([0x28, 0x0C, 0x06, 0x01]))


class Lcd:
    def __init__(self, i2c):
        self._i2c = i2c
        self._address = None
        self._wanted = [b" " * COLUMNS] * ROWS
        self._ready_at = POWER_UP_MS
        self.missing = False
        self.restart()

    def restart(self):
        """Assume nothing of the LCD's state, and draw everything again."""
        self._waking = list(WAKING)
        self._drawn = [None] * ROWS

    def show(self, cells):
        self._wanted = [cells[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS)]

    def due(self):
        return self._ready_at if self._drawn != self._wanted else None

    def step(self, now):
        """At most one row, 8 ms of the bus, so that the buttons are read in between."""
        if now < self._ready_at or self._drawn == self._wanted:
            return
        try:
            if self._address is None:
                self._find(now)
            elif self._waking:
                self._i2c.writeto(self._address, self._waking.pop(0))
                self._ready_at = now + SLOW_COMMAND_MS
            else:
                self._draw_a_row()
        except OSError:
            self._address = None
            self._ready_at = now + POWER_UP_MS
            self.restart()

    def _find(self, now):
        # Asking only our own addresses: a scan of a bus that is held low takes seconds.
        for address in ADDRESSES:
            try:
                self._i2c.writeto(address, bytes((BACKLIGHT,)))
            except OSError as error:
                if error.args[0] == ETIMEDOUT:
                    break
            else:
                self._address, self.missing = address, False
                self._ready_at = now + POWER_UP_MS
                return
        self.missing = True
        self._ready_at = now + SEARCH_EVERY_MS

    def _draw_a_row(self):
        for row, text in enumerate(self._wanted):
            if text != self._drawn[row]:
                self._i2c.writeto(self._address, _bytes([SET_ADDRESS | ROW_STARTS[row]]) + _bytes(text, DATA))
                self._drawn[row] = text
                return
