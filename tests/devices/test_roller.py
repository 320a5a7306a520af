"""What really reaches lgpio, through gpiozero's own factory."""

import random
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero import Servo

from dealer.clock import Clock
from dealer.config.settings import PinSettings, ServoSettings
from dealer.devices.pins import pi_pin_factory
from dealer.devices.roller import Roller
from dealer.sim.world import World


def roller_on(clock, **servo):
    return closing(Roller(PinSettings(), ServoSettings(**servo), pi_pin_factory(), clock))


def test_why_there_is_no_neutral_gpiozero_sends_1400_for_it(lgpio):
    with Servo(18, initial_value=0, pin_factory=pi_pin_factory()):
        assert lgpio.pwm[18] == 1400


@pytest.mark.parametrize(("back", "ahead"), [(800, 2200), (1000, 2000), (1200, 1800), (1400, 1600)])
def test_every_allowed_width_arrives_exactly_and_no_other(lgpio, clock, back, ahead):
    with roller_on(clock, clockwise_pulse=back, anticlockwise_pulse=ahead) as roller:
        roller.forward(1)
        roller.reverse(1)
        roller.stop()
        roller.forward(1)
    assert lgpio.pulses == [ahead, back, ahead]


def test_a_servo_mounted_the_other_way(lgpio, clock):
    with roller_on(clock, direction="clockwise") as roller:
        roller.forward(1)
    assert lgpio.pulses == [1000]


def test_a_stop_in_mid_pulse_leaves_the_line_low(lgpio, clock):
    with roller_on(clock) as roller:
        roller.forward(1)
        roller.stop()
        assert (lgpio.pwm, lgpio.levels[18]) == ({}, 0)


def test_a_watchdog_that_fires_as_it_is_cancelled_spares_the_next_stroke(lgpio):
    alarms = []
    too_late = SimpleNamespace(cancel=lambda: None)
    with roller_on(SimpleNamespace(alarm=lambda _, action: alarms.append(action) or too_late)) as roller:
        roller.forward(1)
        roller.reverse(1)
        alarms[0]()
        assert lgpio.pwm == {18: 1000}


def test_the_watchdog_needs_no_loop(lgpio):
    stopped = threading.Event()
    with closing(Clock()) as clock, roller_on(clock) as roller:
        lgpio.gpio_write = lambda *_: stopped.set()
        roller.forward(0.01)
        assert stopped.wait(10)
        assert lgpio.pwm == {}


def test_strokes_and_stops_from_many_threads(lgpio):
    def hammer(roller, errors):
        try:
            for _ in range(30):
                roller.forward(0.0001)
                roller.stop()
        except Exception as error:
            errors.append(error)

    errors = []
    with closing(Clock()) as clock, roller_on(clock) as roller:
        threads = [threading.Thread(target=hammer, args=(roller, errors)) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert (errors, lgpio.pwm, roller.running) == ([], {}, False)


def test_the_simulated_servo_creeps_at_neutral_as_the_real_one_does(clock):
    world = World(clock, random.Random(0))
    with Servo(18, initial_value=0, pin_factory=world.factory) as servo:
        clock.advance(0)
        assert -40 < world.speed < 0
        servo.detach()
        clock.advance(0)
        assert world.speed == 0
