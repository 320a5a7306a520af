"""The Pi's pins: the one back end that works on every model, and what all drivers on them share."""

import contextlib
import importlib
import logging
import tempfile
from collections.abc import Callable, Iterator

from gpiozero import DigitalInputDevice, Factory, PinUnknownPi
from gpiozero.pins import local

from dealer.errors import DealerError

log = logging.getLogger(__name__)


class NoShoe(DealerError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"there is no shoe here: {cause}. "
            "Without one, use dealer play --sim (no cards) or dealer play --by-hand (cards and a webcam)"
        )
        self.cause = cause


def pi_pin_factory() -> Factory:
    """gpiozero on lgpio. Left to itself, gpiozero only warns and falls back on what fails on a Pi 5."""
    try:
        # On import lgpio makes a pipe in the working directory, and fails if it may not write there.
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            lgpio = importlib.import_module("lgpio")
    except (ImportError, OSError) as error:
        if not _on_a_pi():
            raise NoShoe(f"this computer is not a Raspberry Pi ({error})") from None
        raise NoShoe(
            f"lgpio cannot be imported ({error}); run sudo apt install python3-lgpio, "
            "and make the venv with --system-site-packages"
        ) from None
    if not _on_a_pi():
        raise NoShoe("this computer is not a Raspberry Pi")
    try:
        return importlib.import_module("gpiozero.pins.lgpio").LGPIOFactory()
    except lgpio.error as error:
        raise NoShoe(
            f"the pins cannot be opened ({error}); run sudo adduser $USER gpio, and log in again"
        ) from None


def _on_a_pi() -> bool:
    try:
        local.get_pi_revision()
    except (PinUnknownPi, OSError, ValueError):
        return False
    return True


@contextlib.contextmanager
def claiming(key: str, pin: int) -> Iterator[None]:
    """Name the part whose pin cannot be had."""
    try:
        yield
    except Exception as error:  # lgpio's error class is not gpiozero's, and cannot be imported off a Pi
        raise DealerError(
            f"GPIO {pin} (pins.{key}) cannot be used ({error}); if dealer is already running, "
            "stop it (sudo systemctl stop dealer), or else choose another pin"
        ) from None


def watch(
    key: str, pin: int, factory: Factory, bounce: float, on_edge: Callable[[bool], None]
) -> DigitalInputDevice:
    """A pulled-up input that reports each edge, with True for low."""

    def report(low: bool) -> None:
        try:
            on_edge(low)
        except Exception:  # lgpio has one thread for the edges of all pins, and an exception ends it
            log.exception("an edge of pins.%s was lost", key)

    with claiming(key, pin):
        device = DigitalInputDevice(pin, pull_up=True, bounce_time=bounce, pin_factory=factory)
    device.when_activated = lambda: report(True)
    device.when_deactivated = lambda: report(False)
    return device
