"""The five buttons, each between its pin and ground."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial

from gpiozero import DigitalInputDevice, Factory

from dealer.config.settings import PinSettings
from dealer.devices.errors import DeviceError
from dealer.devices.pins import on_a_pi, pi_pin_factory, watch

log = logging.getLogger(__name__)

BOUNCE_SECONDS = 0.015


class Button(StrEnum):
    DEAL = "deal"
    YES = "yes"
    NO = "no"
    MINUS = "minus"
    PLUS = "plus"


class Buttons:
    """Reports raw edges (True is down), perhaps on another thread. A button with no pin is left out."""

    def __init__(self, pins: PinSettings, factory: Factory, on_edge: Callable[[Button, bool], None]) -> None:
        self._inputs: dict[Button, DigitalInputDevice] = {}
        with contextlib.ExitStack() as claimed:
            for button in Button:
                if (pin := getattr(pins, button)) is not None:
                    device = watch(button, pin, factory, BOUNCE_SECONDS, partial(on_edge, button))
                    self._inputs[button] = claimed.enter_context(device)
            self._claimed = claimed.pop_all()

    def held(self) -> set[Button]:
        """Those that are down now."""
        return {button for button, device in self._inputs.items() if device.is_active}

    def close(self) -> None:
        self._inputs = {}
        self._claimed.close()


@contextlib.contextmanager
def open_buttons_if_on_a_pi(
    pins: PinSettings, on_edge: Callable[[Button, bool], None]
) -> Iterator[Buttons | None]:
    """The buttons alone, for play without a shoe. None where there are no pins to be had."""
    with contextlib.ExitStack() as opened:
        buttons = None
        try:
            if on_a_pi():
                factory = opened.enter_context(contextlib.closing(pi_pin_factory(pins.chip)))
                buttons = opened.enter_context(contextlib.closing(Buttons(pins, factory, on_edge)))
        except DeviceError as error:
            log.warning("playing without the GPIO buttons: %s", error)
        yield buttons
