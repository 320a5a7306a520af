"""Finding the panel's Pico among the USB ports, and a serial port that never keeps its caller waiting."""

import asyncio
import contextlib
import errno
import itertools
from collections.abc import Callable
from typing import Protocol

import serial

from dealer.devices.errors import DeviceError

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
            raise DeviceError(_why_not(error), device=device, cause=str(error)) from None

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


def _why_not(error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.ENOENT:
            return "panel.no_port"
        case errno.EACCES:
            return "panel.forbidden"
        case errno.EAGAIN | errno.EBUSY:
            return "panel.busy"
        case _:
            return "panel.bad_port"


def find_picos() -> list[str]:
    """The ports of the Picos that run MicroPython. Raises DeviceError if there is none."""
    try:
        from serial.tools import list_ports  # on Windows, importing it loads system libraries

        ports = list_ports.comports()
    except (ImportError, OSError, AttributeError) as error:
        raise DeviceError("panel.cannot_list", cause=str(error)) from None
    picos = sorted(port.device for port in ports if (port.vid, port.pid) == MICROPYTHON_PICO)
    if not picos:
        raise DeviceError("panel.no_pico")
    return picos


def serial_connector(setting: str) -> Callable[[], Port]:
    """Opens the port that `panel.port` names. With "auto", each call tries the next Pico."""
    turns = itertools.count()

    def connect() -> Port:
        if setting == "none":
            raise DeviceError("panel.switched_off")
        devices = find_picos() if setting == "auto" else [setting]
        return SerialPort(devices[next(turns) % len(devices)])

    return connect
