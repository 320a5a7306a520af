"""`dealer install-panel` with the real mpremote, against MicroPython's own REPL on a pty."""

import contextlib
import importlib.util
import os
import select
import socket
import subprocess
import threading
from types import SimpleNamespace

import pytest

from dealer.devices.panel_firmware import firmware_folder
from tests.firmware.bench import MICROPYTHON, STAND_INS, needs_micropython, raw_pty

needs_mpremote = pytest.mark.skipif(not importlib.util.find_spec("mpremote"), reason="needs the panel extra")


class Pico(threading.Thread):
    """Runs main.py from its flash, then the REPL, and starts again when reset."""

    def __init__(self, flash):
        super().__init__()
        self.flash, self.lcd_address = flash, 0x27
        self._near, self._far = raw_pty()
        self.device = os.ttyname(self._far)
        self._powered = True

    def run(self):
        while self._powered:
            # A socket, because on a terminal this MicroPython discards waiting input and a Pico does not.
            usb, stdio = socket.socketpair()
            program = ["main.py"] if (self.flash / "main.py").exists() else []
            environment = {"MICROPYPATH": f":{STAND_INS}", "LCD_ADDRESS": str(self.lcd_address)}
            with stdio:
                process = subprocess.Popen(
                    [MICROPYTHON, "-i", *program], stdin=stdio, stdout=stdio, cwd=self.flash, env=environment
                )
            with process, usb:
                with contextlib.suppress(ConnectionError):
                    self._relay(usb)
                process.kill()

    def _relay(self, usb):
        while self._powered:
            for ready in select.select([usb, self._near], [], [], 0.05)[0]:
                if ready is not usb:
                    usb.sendall(os.read(self._near, 4096))
                elif data := usb.recv(4096):
                    os.write(self._near, data)
                else:
                    return

    def power_off(self):
        self._powered = False
        self.join()
        os.close(self._near)
        os.close(self._far)


@pytest.fixture
def ports(monkeypatch):
    ports = []
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    return ports


def listed(device):
    return SimpleNamespace(device=str(device), vid=0x2E8A, pid=0x0005)


def python_files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.py")}


@needs_micropython
@needs_mpremote
def test_installing_keeps_a_stranger_s_program_and_can_be_done_again_over_the_running_panel(
    dealer, tmp_path, ports
):
    (flash := tmp_path / "flash").mkdir()
    (flash / "main.py").write_text("print('blink')\n")
    expected = python_files(firmware_folder()) | {"main_before_dealer.py": b"print('blink')\n"}
    pico = Pico(flash)
    pico.start()
    ports.append(listed(pico.device))
    try:
        first = dealer("install-panel")
        assert (first.code, first.err) == (0, "")
        assert "main_before_dealer.py" in first.out
        assert "The panel is ready" in first.out
        assert python_files(flash) == expected

        (flash / "dealer_panel" / "lcd.py").write_text("an older version")
        pico.lcd_address = 0
        second = dealer("install-panel", "--port", pico.device)
        assert "installed, but the panel's LCD does not answer" in second.err
        assert python_files(flash) == expected
    finally:
        pico.power_off()


def test_with_no_pico_it_says_how_to_prepare_one(dealer, ports):
    ran = dealer("install-panel")
    assert ran.code == 1
    assert "BOOTSEL" in ran.err


def test_it_does_not_guess_between_two_picos(dealer, ports, tmp_path):
    ports += [listed(tmp_path / "one"), listed(tmp_path / "two")]
    assert "name one with --port" in dealer("install-panel").err


@needs_mpremote
def test_a_port_that_is_not_there_is_named(dealer, tmp_path):
    assert f"there is no port {tmp_path / 'gone'}" in dealer("install-panel", "--port", tmp_path / "gone").err


def test_without_mpremote_it_says_how_to_get_it(dealer, monkeypatch, tmp_path):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert "pip install mpremote" in dealer("install-panel", "--port", tmp_path / "pico").err
