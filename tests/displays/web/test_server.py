import signal
import socket

import httpx
import pytest

from dealer.displays.web import server
from dealer.displays.web.server import ScreenServer
from dealer.errors import DealerError


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_without_phones_it_listens_on_loopback_alone(serve):
    rig = serve()
    assert rig.server._socket.getsockname()[0] == "127.0.0.1"
    assert httpx.get(rig.url, trust_env=False).text.startswith("<!doctype html>")
    for path in ("phone", "qr.svg", "webcam.jpg", "shoe.jpg", "mat.jpg"):
        assert httpx.get(rig.url + path, trust_env=False).status_code == 404


def test_a_busy_usual_port_gives_way_to_a_free_one(busy_port, monkeypatch):
    monkeypatch.setattr(server, "DEFAULT_PORT", busy_port)
    screen = ScreenServer(None, None, None, None)
    screen._socket.close()
    assert screen.port != busy_port
    assert screen.url == f"http://127.0.0.1:{screen.port}/"


def test_a_busy_port_that_was_asked_for_is_an_error(busy_port):
    with pytest.raises(DealerError, match=f"port {busy_port}: address already in use; choose another"):
        ScreenServer(None, busy_port, None, None)


@pytest.mark.parametrize("port", [-1, 65536])
def test_a_port_that_cannot_be(port):
    with pytest.raises(DealerError, match="there is no port"):
        ScreenServer(None, port, None, None)


def test_it_leaves_signals_to_the_table():
    before = signal.getsignal(signal.SIGINT)
    with server._Server(server._config(None)).capture_signals():
        assert signal.getsignal(signal.SIGINT) is before


def test_stopping_lets_go_of_buttons_and_of_the_port(serve, screen_of, caplog):
    rig = serve()
    screen = screen_of(rig)
    screen.send(do="down", button="yes", prompt=screen.scene["prompt"]["id"])
    screen.catch_up()
    rig.close()
    assert rig.presses == [("yes", True), ("yes", False)]
    assert not caplog.records
    ScreenServer(None, rig.port, None, None)._socket.close()
