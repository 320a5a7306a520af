"""The servo's pulses on the real lgpio over a fake GPIO chip, while every core is kept busy.

python -m benchmarks.pulses [--no-priority]    (needs gcc, lgpio, and leave to use real-time priority)
"""

import contextlib
import importlib
import os
import subprocess
import sys
import time

from dealer.clock import Clock
from dealer.config.settings import Settings
from dealer.devices.pins import pi_pin_factory
from dealer.devices.roller import Roller
from rigs.gpio_chip import pi_5

NUDGES, NUDGE_SECONDS, RUN_SECONDS = 100, 0.03, 10
TOLERANCE_MICROSECONDS = 200


def main() -> None:
    settings = Settings()
    with contextlib.ExitStack() as stack:
        chip = stack.enter_context(pi_5())
        if "--no-priority" in sys.argv:
            importlib.import_module("dealer.devices.lgpio_pins").real_time_threads = contextlib.nullcontext
        clock = stack.enter_context(contextlib.closing(Clock()))
        roller = Roller(settings.pins, settings.servo, pi_pin_factory(), clock)
        for _ in range(2 * (os.cpu_count() or 1)):
            stack.callback(subprocess.Popen([sys.executable, "-c", "while True: pass"]).kill)

        def stroke(seconds: float) -> list[float]:
            before = chip.board.edge_count
            time.sleep(roller.forward(seconds))
            roller.stop()
            return chip.pulses(settings.pins.servo, before, with_delays=True)

        counts = [len(stroke(NUDGE_SECONDS)) for _ in range(NUDGES)]
        widths = stroke(RUN_SECONDS)
    wrong = sum(abs(width - settings.servo.forward_pulse) > TOLERANCE_MICROSECONDS for width in widths)
    print(f"{NUDGES} nudges of 30 ms: {counts.count(2)} sent both pulses, {counts.count(0)} sent none")
    print(f"{len(widths)} pulses: {min(widths):.0f} to {max(widths):.0f} µs, {wrong} off by over 200 µs")


if __name__ == "__main__":
    main()
