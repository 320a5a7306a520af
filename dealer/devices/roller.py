"""The feed roller, on a continuous servo."""

import threading

from gpiozero import Factory, PWMOutputDevice

from dealer.clock import Alarm, Clock
from dealer.config.settings import PinSettings, ServoSettings
from dealer.devices.pins import claiming

HERTZ = 50
PERIOD_MICROSECONDS = 1_000_000 // HERTZ


class Roller:
    """Turns until it is stopped or the stroke's limit passes. Any thread may call it.

    It stops by sending no pulses at all: on lgpio gpiozero turns the neutral 1500 µs into 1400 µs,
    at which the servo creeps on.
    """

    def __init__(self, pins: PinSettings, servo: ServoSettings, factory: Factory, clock: Clock) -> None:
        self._servo = servo
        self._clock = clock
        self._lock = threading.RLock()  # a signal handler may stop a stroke as its own thread starts it
        self._watchdog: Alarm | None = None
        self._strokes = 0
        with claiming("servo", pins.servo):
            self._output = PWMOutputDevice(pins.servo, frequency=None, pin_factory=factory)

    @property
    def running(self) -> bool:
        return self._watchdog is not None

    def forward(self, limit: float) -> None:
        self._turn(self._servo.forward_pulse, limit)

    def reverse(self, limit: float) -> None:
        self._turn(self._servo.reverse_pulse, limit)

    def stop(self) -> None:
        with self._lock:
            if self._watchdog is None:
                return
            self._output.frequency = None
            self._output.value = 0  # lgpio leaves the line as it was, which in mid-pulse is high
            self._disarm()

    def close(self) -> None:
        with self._lock:
            self.stop()
            self._output.close()

    def _turn(self, pulse: int, limit: float) -> None:
        with self._lock:
            if self._output.closed:
                return
            self._disarm()
            self._strokes = stroke = self._strokes + 1
            self._watchdog = self._clock.alarm(limit, lambda: self._expire(stroke))
            if self._output.frequency is None:
                self._output.frequency = HERTZ
            self._output.value = pulse / PERIOD_MICROSECONDS

    def _disarm(self) -> None:
        watchdog, self._watchdog = self._watchdog, None
        if watchdog is not None:
            watchdog.cancel()

    def _expire(self, stroke: int) -> None:
        with self._lock:
            if stroke == self._strokes:  # a timer that has already fired cannot be cancelled
                self.stop()
