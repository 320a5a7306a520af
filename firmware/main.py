"""The dealer panel on a Raspberry Pi Pico. Only this file touches the hardware."""

import select
import sys
import time

import machine
import micropython

BUTTON_PINS = (10, 11, 12, 13, 14)  # DEAL, YES, NO, minus, plus; each closes to ground
BUZZER_PIN = 15
SDA_PIN, SCL_PIN = 4, 5

SCAN_MS = 2
READ_AT_ONCE = 64  # so that a flood of input never starves the buttons
KNOCK = b"\r\x03"  # what mpremote opens with
QUIET_BEFORE_KNOCK_MS = 100


class Board:
    def __init__(self):
        self.now = 0
        self.i2c = machine.I2C(0, sda=machine.Pin(SDA_PIN), scl=machine.Pin(SCL_PIN), freq=100_000)
        self._buttons = [machine.Pin(pin, machine.Pin.IN, machine.Pin.PULL_UP) for pin in BUTTON_PINS]
        self._buzzer = machine.PWM(machine.Pin(BUZZER_PIN))
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._last_byte_at = -QUIET_BEFORE_KNOCK_MS
        self._opening = b""

    def contacts(self):
        return [not pin.value() for pin in self._buttons]

    def tone(self, hertz):
        if hertz:
            self._buzzer.freq(hertz)
        self._buzzer.duty_u16(32768 if hertz else 0)

    def read(self):
        """Byte by byte: a longer read would block, and what follows a knock belongs to the REPL."""
        data = bytearray()
        while len(data) < READ_AT_ONCE and self._input.poll(0):
            byte = sys.stdin.buffer.read(1)
            self._listen_for_knock(byte)
            data.extend(byte)
        return bytes(data)

    def _listen_for_knock(self, byte):
        if self.now - self._last_byte_at >= QUIET_BEFORE_KNOCK_MS:
            self._opening = b""
        self._last_byte_at = self.now
        if len(self._opening) < len(KNOCK):
            self._opening += byte
            if self._opening == KNOCK:
                raise KeyboardInterrupt

    def write(self, data):
        sys.stdout.buffer.write(data)


def run(board):
    from dealer_panel.panel import Panel

    panel = Panel(board)
    before = time.ticks_ms()
    while True:
        time.sleep_ms(min(panel.step(board.now), SCAN_MS))
        ticks = time.ticks_ms()
        board.now += time.ticks_diff(ticks, before)
        before = ticks


def main():
    micropython.kbd_intr(-1)  # otherwise one stray 0x03 would end the program
    board = Board()
    try:
        run(board)
    except KeyboardInterrupt:
        return
    except Exception as error:
        sys.print_exception(error)
    finally:
        board.tone(0)
        micropython.kbd_intr(3)
    time.sleep_ms(3000)  # a way in for an update, should it fail at every start
    machine.reset()


main()
