import contextlib
import os
from types import SimpleNamespace

import pytest

from dealer.devices.panel_port import PORT_ERRORS, SerialPort, serial_connector
from dealer.errors import DealerError


@pytest.fixture
def pty():
    """Makes a pty; returns the device's end and the name that the host opens."""
    opened = []

    def make():
        near, far = os.openpty()
        opened.extend((near, far))
        return near, os.ttyname(far)

    yield make
    for fd in opened:
        os.close(fd)


def plug(monkeypatch, *ports):
    listed = [SimpleNamespace(device=device, vid=vid, pid=pid) for device, vid, pid in ports]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: listed)


def test_auto_takes_the_picos_in_turn_and_leaves_other_ports_alone(monkeypatch, pty):
    ends = {device: near for near, device in (pty(), pty())}
    others = [(pty()[1], 0x2341, 0x0043), (pty()[1], None, None), (pty()[1], 0x2E8A, 0x000C)]
    plug(monkeypatch, *others, *((device, 0x2E8A, 0x0005) for device in ends))
    connect = serial_connector("auto")
    for word in (b"1", b"2", b"3", b"4"):
        with contextlib.closing(connect()) as port:
            port.write(word)
    for device, expected in zip(sorted(ends), (b"13", b"24"), strict=True):
        got = b""
        while len(got) < 2:
            got += os.read(ends[device], 10)
        assert got == expected


@pytest.mark.parametrize(("setting", "cause"), [("auto", "no Pico"), ("none", 'is "none"')])
def test_having_no_port_is_explained(monkeypatch, setting, cause):
    plug(monkeypatch)
    with pytest.raises(DealerError, match=cause):
        serial_connector(setting)()


def test_a_port_in_use_is_explained(pty):
    _, device = pty()
    with contextlib.closing(SerialPort(device)), pytest.raises(DealerError, match="another program"):
        SerialPort(device)


def test_a_file_is_no_port(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(DealerError, match="cannot use"):
        SerialPort(str(tmp_path / "notes"))
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_device_that_never_reads_or_writes_cannot_hold_the_caller(pty):
    with contextlib.closing(SerialPort(pty()[1])) as port:
        for _ in range(40):
            port.write(b"x" * 4096)
        assert port.read() == b""


def test_an_unplugged_port_raises_a_port_error_and_still_closes():
    near, far = os.openpty()
    port = SerialPort(os.ttyname(far))
    os.close(near)
    os.close(far)
    with pytest.raises(PORT_ERRORS):
        port.read()
    port.close()
