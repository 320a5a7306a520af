import sys
from pathlib import Path

import pytest
from gpiozero import PinUnknownPi
from gpiozero.pins import local

from dealer.config.settings import PinSettings, Settings
from dealer.devices.beam import Beam
from dealer.devices.buttons import Button, Buttons
from dealer.devices.lamp import Lamp
from dealer.devices.machine import open_machine, pi_pin_factory
from dealer.errors import DealerError
from tests.devices.stand_ins import install_module


def test_the_factory_is_gpiozeros_lgpio_whatever_the_environment_asks(lgpio, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert type(pi_pin_factory()).__name__ == "LGPIOFactory"


@pytest.mark.parametrize("importable", [True, False])
def test_a_laptop_is_pointed_to_the_other_ways_to_play(lgpio, monkeypatch, importable):
    def no_pi():
        raise PinUnknownPi

    monkeypatch.setattr(local, "get_pi_revision", no_pi)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio if importable else None)
    with pytest.raises(DealerError, match=r"no shoe here: .* not a Raspberry Pi.*--sim.*--by-hand"):
        pi_pin_factory()


def test_a_pi_gives_the_real_import_error(lgpio, monkeypatch, tmp_path):
    install_module(monkeypatch, tmp_path, "lgpio", "raise ImportError('liblgpio.so.1: cannot open')")
    with pytest.raises(DealerError, match=r"liblgpio\.so\.1: cannot open.*apt install python3-lgpio"):
        pi_pin_factory()


def test_lgpios_pipe_is_kept_out_of_the_working_directory(lgpio, monkeypatch, tmp_path):
    install_module(monkeypatch, tmp_path, "lgpio", "open('.lgd-nfy0', 'w').close(); import stop_here")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(DealerError, match="stop_here"):
        pi_pin_factory()
    assert Path.cwd() == tmp_path
    assert not (tmp_path / ".lgd-nfy0").exists()


def test_a_user_outside_the_gpio_group_is_told_to_join(lgpio):
    lgpio.permitted = False
    with pytest.raises(DealerError, match=r"can not open gpiochip.*adduser \$USER gpio"):
        pi_pin_factory()


def test_a_busy_pin_is_named_and_the_others_are_let_go(lgpio, clock):
    factory = pi_pin_factory()
    lgpio.busy = {27}
    with pytest.raises(DealerError, match=r"GPIO 27 \(pins.lamp\).*GPIO busy.*already running"):
        open_machine(Settings(), clock, factory)
    open_machine(Settings(pins=PinSettings(lamp=22)), clock, factory).close()


def test_a_failing_listener_does_not_end_lgpios_only_thread(lgpio, caplog):
    beam = Beam(PinSettings(), pi_pin_factory())
    beam.on_change = lambda broken: 1 / 0
    lgpio.drive(17, 0)
    assert lgpio.thread_alive
    assert "ZeroDivisionError" in caplog.text
    beam.close()


@pytest.mark.parametrize(("level", "high_means"), [("high", True), ("low", False)])
def test_either_kind_of_beam(lgpio, level, high_means):
    beam, heard = Beam(PinSettings(beam_broken=level), pi_pin_factory()), []
    beam.on_change = heard.append
    lgpio.drive(17, 0)
    lgpio.drive(17, 1)
    assert (heard, beam.broken) == ([not high_means, high_means], high_means)
    assert lgpio.debounce[17] <= 3000
    beam.close()


def test_parts_without_a_pin_claim_none(lgpio):
    pins = PinSettings(lamp=None, yes=None, no=None, minus=None, plus=None)
    factory = pi_pin_factory()
    lamp, buttons = Lamp(pins, factory), Buttons(pins, factory, print)
    lamp.on()
    lgpio.drive(5, 0)
    assert (set(lgpio.modes), buttons.held()) == ({5}, {Button.DEAL})
    lamp.close()
    buttons.close()
