"""The lamp in the camera box."""

from gpiozero import Factory, OutputDevice

from dealer.config.settings import PinSettings
from dealer.devices.pins import claiming


class Lamp:
    """Starts off. With no pin the lamp is wired to burn always, and there is nothing to switch."""

    def __init__(self, pins: PinSettings, factory: Factory) -> None:
        self._output: OutputDevice | None = None
        if pins.lamp is not None:
            with claiming("lamp", pins.lamp):
                self._output = OutputDevice(pins.lamp, pin_factory=factory)

    @property
    def switchable(self) -> bool:
        return self._output is not None

    def on(self) -> None:
        if self._output is not None:
            self._output.on()

    def off(self) -> None:
        if self._output is not None:
            self._output.off()

    def close(self) -> None:
        self.off()
        if self._output is not None:
            self._output.close()
            self._output = None
