"""A 20x4 HD44780 with the Japanese ROM behind a PCF8574, that knows only what its I2C bus tells it."""

import errno

_REGISTER, _READ, _ENABLE, _BACKLIGHT = 1, 2, 4, 8
_ROW_STARTS = (0x00, 0x40, 0x14, 0x54)
_BYTE_MS = 0.09  # nine clocks at 100 kHz
_POWER_UP_MS, _FIRST_COMMAND_MS, _HOME_MS, _COMMAND_MS = 40.0, 4.1, 1.52, 0.037

_ROM = (
    "▒" * 0x20
    + "".join(map(chr, range(0x20, 0x7E))).replace("\\", "¥")
    + "→←"
    + " " * 0x21
    + bytes(range(0xA1, 0xE0)).decode("shift_jis")
    + "▒" * 0x20
)


class SimLcd:
    """Like the real one, it misses what is sent while it is busy and is blank until set up properly."""

    def __init__(self, now_ms: float, address: int | None = 0x27) -> None:
        self.address = address
        self._memory = bytearray(b" " * 0x80)
        self._pins = 0xFF & ~_ENABLE
        self._cursor = 0
        self._eight_bits, self._two_lines, self._on, self._fresh = True, False, False, True
        self._high_half: int | None = None
        self._bus_ms = now_ms
        self._busy_until = now_ms + _POWER_UP_MS

    def lines(self) -> list[str]:
        if not (self._on and self._two_lines and self._pins & _BACKLIGHT):
            return [" " * 20] * 4
        return ["".join(_ROM[code] for code in self._memory[start : start + 20]) for start in _ROW_STARTS]

    def receive(self, address: int, data: bytes, now_ms: float) -> None:
        if address != self.address:
            raise OSError(errno.EIO, "no acknowledgement")
        self._bus_ms = max(self._bus_ms, now_ms)
        for pins in data:
            self._bus_ms += _BYTE_MS
            before, self._pins = self._pins, pins
            if pins & ~before & _ENABLE and (pins ^ before) & _REGISTER:
                self._high_half = None  # the register line had no time to settle: the byte is spoilt
            elif before & ~pins & _ENABLE and not before & _READ and self._bus_ms >= self._busy_until:
                self._latch(before & 0xF0, bool(before & _REGISTER))

    def _latch(self, half: int, is_data: bool) -> None:
        if self._eight_bits:
            value = half | 0x0F  # the four unwired data lines float high
        elif self._high_half is None:
            self._high_half = half
            return
        else:
            value, self._high_half = self._high_half | half >> 4, None
        self._busy_until = self._bus_ms + (_FIRST_COMMAND_MS if self._fresh else _COMMAND_MS)
        self._fresh = False
        if is_data:
            self._memory[self._cursor] = value
            self._cursor = {0x27: 0x40, 0x67: 0x00}.get(self._cursor, (self._cursor + 1) & 0x7F)
        else:
            self._command(value)

    def _command(self, value: int) -> None:
        match value.bit_length():
            case 8:
                self._cursor = value & 0x7F
            case 6:
                self._eight_bits, self._two_lines = bool(value & 0x10), bool(value & 0x08)
            case 4:
                self._on = bool(value & 0x04)
            case 1 | 2:
                if value == 1:
                    self._memory[:] = b" " * 0x80
                self._cursor = 0
                self._busy_until = self._bus_ms + _HOME_MS
