"""Finding the panel's Pico among the USB ports, and a serial port that never keeps its caller waiting."""

import asyncio
import contextlib
import errno
import itertools
from collections.abc import Callable
from typing import Protocol

import serial
from serial.tools import list_ports

from dealer.errors import DealerError

MICROPYTHON_PICO = (0x2E8A, 0x0005)
POLL_S = 0.01
# Not zero: pyserial then spins for ever on a full buffer.
WRITE_TIMEOUT_S = 0.002

# pyserial also lets termios.error through, which is no OSError and which Windows lacks.
PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
with contextlib.suppress(ImportError):
    import termios

    PORT_ERRORS += (termios.error,)


class Port(Protocol):
    """No method waits. `read` and `write` raise one of PORT_ERRORS once the cable is out."""

    def watch(self, loop: asyncio.AbstractEventLoop, look: Callable[[], None]) -> None:
        """Call `look` on the loop whenever there may be something to read, until closed."""

    def read(self) -> bytes: ...

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class SerialPort:
    def __init__(self, device: str) -> None:
        self._poll: asyncio.TimerHandle | None = None
        try:
            self._serial = serial.Serial(
                device, 115200, timeout=0, write_timeout=WRITE_TIMEOUT_S, exclusive=True
            )
        except PORT_ERRORS as error:
            raise DealerError(_why_not(device, error)) from None

    def watch(self, loop: asyncio.AbstractEventLoop, look: Callable[[], None]) -> None:
        # Polled, because asyncio cannot wait on a serial port on every system.
        def poll() -> None:
            self._poll = loop.call_later(POLL_S, poll)
            look()

        self._poll = loop.call_later(POLL_S, poll)

    def read(self) -> bytes:
        return self._serial.read(4096)

    def write(self, data: bytes) -> None:
        with contextlib.suppress(serial.SerialTimeoutException):  # the protocol mends a torn line
            self._serial.write(data)

    def close(self) -> None:
        if self._poll:
            self._poll.cancel()
        with contextlib.suppress(*PORT_ERRORS):
            if self._serial.is_open and self._serial.out_waiting:
                self._serial.reset_output_buffer()  # or Linux waits 30 s for it to drain
        with contextlib.suppress(*PORT_ERRORS):
            self._serial.close()


def _why_not(device: str, error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.ENOENT:
            return f'there is no port {device}; plug the panel in, or set panel.port to "auto"'
        case errno.EACCES:
            return f"no permission to use {device}; run `sudo usermod -aG dialout $USER` and log in again"
        case errno.EAGAIN | errno.EBUSY:
            return f"another program is using {device}; stop it (the table: `sudo systemctl stop dealer`)"
        case _:
            return f"cannot use {device} as the panel's serial port: {error}"


def find_picos() -> list[str]:
    picos = sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) == MICROPYTHON_PICO)
    if not picos:
        raise DealerError(
            "no Pico with MicroPython is plugged in; use a USB cable that carries data, and for a new Pico "
            "hold BOOTSEL while plugging it in and copy the .uf2 file from micropython.org/download to it"
        )
    return picos


def serial_connector(setting: str) -> Callable[[], Port]:
    """Opens the port that `panel.port` names. With "auto", each call tries the next Pico."""
    turns = itertools.count()

    def connect() -> Port:
        if setting == "none":
            raise DealerError('panel.port is "none"; set it to "auto" to use a panel')
        devices = find_picos() if setting == "auto" else [setting]
        return SerialPort(devices[next(turns) % len(devices)])

    return connect
