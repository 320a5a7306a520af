import asyncio
import json

import pytest
from websockets.exceptions import ConnectionClosed

from dealer.displays.web import connection
from dealer.displays.web.connection import Connection
from dealer.translator import catalogue
from tests.displays.web.rig import Wire


def closing_of(wire):
    with pytest.raises(ConnectionClosed) as closed:
        wire.until(lambda scene: False)
    code, reason = closed.value.rcvd.code, closed.value.rcvd.reason
    assert code != connection.REFUSED or f"web.closed.{reason}" in catalogue("en")
    return code, reason


@pytest.mark.parametrize(
    "message",
    ["", "{", "[]", "[" * 2000, b"{}", '{"do": "explode"}', '{"do": "down", "button": "big", "prompt": 1}'],
    ids=lambda message: repr(message[:16]),
)
def test_nonsense_is_hung_up_on_and_the_table_goes_on(serve, screen_of, message, caplog):
    rig = serve()
    wire = screen_of(rig)
    wire.socket.send(message)
    assert closing_of(wire) == (connection.REFUSED, "garbled")
    assert screen_of(rig).press("deal")["stage"] == "result"
    assert not caplog.records


def test_a_long_message_is_refused(serve, screen_of):
    wire = screen_of(serve())
    wire.send(do="type", prompt=1, text="x" * connection.LONGEST_MESSAGE)
    assert closing_of(wire)[0] == 1009


def test_a_flood_is_refused(serve, screen_of, monkeypatch):
    monkeypatch.setattr(connection, "MESSAGES_PER_SECOND", 0)
    wire = screen_of(serve())
    for _ in range(connection.MESSAGES_AT_ONCE + 1):
        wire.send(do="up", button="yes")
    assert closing_of(wire) == (connection.REFUSED, "too_fast")


def test_a_phone_that_never_greets_is_hung_up_on(serve, opened, monkeypatch):
    monkeypatch.setattr(connection, "GREETING_SECONDS", 0)
    assert closing_of(opened(Wire(serve(phones=True), "/phone/socket"))) == (connection.REFUSED, "silent")


@pytest.mark.parametrize("secret", ["", "guess", "合言葉"])
def test_without_the_secret_a_phone_is_told_nothing_of_the_table(serve, opened, secret):
    wire = opened(Wire(serve(phones=True), "/phone/socket"))
    wire.send(secret=secret, token="")
    assert closing_of(wire) == (connection.REFUSED, "secret")
    assert set(wire.scene) <= {"words"}


class SlowSocket:
    def __init__(self):
        self.sent, self.reading = [], asyncio.Event()

    async def accept(self):
        pass

    async def receive(self):
        await asyncio.Event().wait()

    async def send_text(self, text):
        await self.reading.wait()
        self.sent.append(json.loads(text))


def test_a_page_that_stops_reading_is_owed_only_the_newest_scene(clock):
    socket = SlowSocket()

    async def connected():
        return Connection(socket)

    page = clock.run(connected())
    clock.loop.create_task(page.run(print))
    for number in range(1000):
        page.show(count=str(number), same="true")
        clock.advance(0.01)
    socket.reading.set()
    clock.advance(0.01)
    assert socket.sent == [{"count": 0, "same": True}, {"count": 999}]
