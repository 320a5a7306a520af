"""What really reaches a positional servo's wire, through gpiozero and lgpio."""

import io
import itertools
import os
import signal
import sys
import threading
import time
from contextlib import closing

import pytest

from dealer.config.feeders import Build
from dealer.config.settings import PinSettings, ServoSettings
from dealer.devices.arm import Arm
from dealer.devices.machine import open_machine
from dealer.devices.pins import pi_pin_factory
from rigs.gpio_chip import INPUT, PULL_DOWN, eventually


def arm_on(clock, **servo):
    return closing(Arm(PinSettings(), ServoSettings(**servo), pi_pin_factory(), clock))


@pytest.fixture
def waves(gpio, monkeypatch):
    """The widths in each wave that lgpio is given."""
    asked, tx_wave = [], gpio.lgpio.tx_wave

    def spied(handle, line, pulses):
        asked.append([pulse.pulse_delay for pulse in pulses if pulse.group_bits])
        return tx_wave(handle, line, pulses)

    monkeypatch.setattr(gpio.lgpio, "tx_wave", spied)
    return asked


def test_nothing_is_sent_at_start_up_or_at_exit(gpio, clock):
    with closing(pi_pin_factory()) as pins, closing(open_machine(Build.ARM.settings, clock, pins)):
        time.sleep(0.1)
        assert {number for number, line in enumerate(gpio.lines) if line.flags} == {18}
    assert (gpio.board.edge_count, gpio.lines[18].flags) == (0, INPUT | PULL_DOWN)


@pytest.mark.parametrize(("rest", "push"), [(1070, 1930), (2230, 1310)])
def test_a_swing_goes_gently_from_rest_to_the_far_end_and_back(gpio, waves, clock, rest, push):
    with arm_on(clock, rest_pulse=rest, push_pulse=push) as arm:
        arm.swing()
    [widths] = waves
    steps = [abs(after - before) for before, after in itertools.pairwise(widths)]
    assert (widths[0], widths[-1], {min(widths), max(widths)}) == (rest, rest, {rest, push})
    assert max(steps) <= 50
    assert gpio.pulses(18) == widths


@pytest.mark.parametrize("pulse", [1090, 1150])
def test_the_wire_carries_widths_between_whole_percents(gpio, clock, pulse):
    with arm_on(clock, rest_pulse=pulse) as arm:
        arm.move_to(pulse)
    assert set(gpio.pulses(18)) == {pulse}


def test_the_servo_is_released_at_rest_though_the_program_does_nothing_more(gpio, waves, clock):
    with arm_on(clock, stroke_seconds=0.1) as arm:
        arm.swing()
        assert eventually(lambda: len(gpio.pulses(18)) == len(waves[0]))
        edges = gpio.board.edge_count
        time.sleep(0.1)
        assert (gpio.board.edge_count, gpio.lines[18].level) == (edges, 0)


def test_a_swing_asked_for_during_another_follows_it(gpio, waves, clock):
    with arm_on(clock, stroke_seconds=0.1) as arm:
        one, both = arm.swing(), arm.swing()
    assert both == pytest.approx(2 * one)
    assert len(gpio.pulses(18)) == sum(map(len, waves))


def test_an_arm_that_was_moved_away_is_brought_to_rest_at_exit(gpio, waves, clock):
    with arm_on(clock) as arm:
        arm.move_to(1200)
    arm.swing()
    assert [(wave[0], wave[-1]) for wave in waves] == [(1000, 1200), (1200, 1000)]
    assert len(gpio.pulses(18)) == sum(map(len, waves))


def test_a_calibration_that_is_given_up_leaves_the_arm_at_its_saved_rest(gpio, waves, dealer, monkeypatch):
    dealer("init", "--feeder", "arm")
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n\n+\n\n\n"))
    assert dealer("calibrate").code == 1
    assert (waves[-2][-1], waves[-1][-1]) == (1030, 1000)


def test_a_game_that_is_stopped_in_mid_swing_leaves_the_arm_at_rest(gpio, waves, dealer, monkeypatch):
    def press_until_it_swings():
        for button in itertools.islice(itertools.cycle((PinSettings().deal, PinSettings().yes)), 100):
            gpio.drive(button, 0)
            time.sleep(0.05)
            gpio.drive(button, 1)
            if eventually(lambda: gpio.board.edge_count, 0.3):
                break
        os.kill(os.getpid(), signal.SIGTERM)

    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    dealer("init", "--feeder", "arm")
    threading.Thread(target=press_until_it_swings, daemon=True).start()
    flags = ("--players", "Aki,Ben", "--table-camera", "none", "--no-browser", "--port", 0)
    assert dealer("play", *flags).code == 0
    assert (len(waves), len(gpio.pulses(18)), waves[0][-1]) == (1, len(waves[0]), 1000)
