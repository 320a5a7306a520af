"""Serves the screen and the phone page from the table's own loop."""

import asyncio
import contextlib
import errno
import os
import socket
from collections.abc import Iterator

import uvicorn

from dealer.displays.station import Station
from dealer.displays.web.gate import CountedConnection, Gate
from dealer.displays.web.hub import Hub
from dealer.displays.web.link import LONGEST_MESSAGE
from dealer.displays.web.site import site
from dealer.errors import DealerError

DEFAULT_PORT = 8137
PING_SECONDS = 10.0
PARTING_SECONDS = 0.05  # for the table's goodbye to reach the pages
# Kept small, so that a page on a poor link soon gets the newest scene instead of a queue of old ones.
SEND_BUFFER = 64 * 1024


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C belongs to the table, which has a servo to stop


class Screen:
    """`port` None is the usual one, or any if that is busy; 0 is any."""

    def __init__(self, station: Station, port: int | None, phones: bool) -> None:
        self._socket = _listener("0.0.0.0" if phones else "127.0.0.1", port)
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self._station, self._phones = station, phones

    async def serve(self) -> None:
        """Until cancelled."""
        server = _Server(_config(Gate(site(Hub(self._station, self.port, self._phones)))))
        serving = asyncio.create_task(server.serve([self._socket]))
        try:
            await asyncio.shield(serving)
        finally:
            serving.cancel()
            try:
                await asyncio.sleep(PARTING_SECONDS)
            finally:
                self._hang_up(server)
            if server.server_state.tasks:
                await asyncio.wait(server.server_state.tasks, timeout=1)

    def _hang_up(self, server: _Server) -> None:
        """Uvicorn's own shutdown would wait for a page that never reads."""
        for listener in server.servers if server.started else ():
            listener.close()
        self._socket.close()
        for connection in list(server.server_state.connections):
            connection.transport.abort()


def _config(app: Gate) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        interface="asgi3",
        http=CountedConnection,
        ws="websockets-sansio",
        ws_max_size=LONGEST_MESSAGE,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        lifespan="off",
        proxy_headers=False,  # who a peer is must not depend on what it says
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="error",
    )


def _listener(host: str, port: int | None) -> socket.socket:
    wanted = DEFAULT_PORT if port is None else port
    if not 0 <= wanted <= 65535:
        raise DealerError(f"there is no port {wanted}; give --port a number up to 65535")
    try:
        listener = socket.create_server((host, wanted), backlog=256)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listener(host, 0)
        cause = os.strerror(error.errno).lower() if error.errno else error
        raise DealerError(f"cannot serve on port {wanted}: {cause}; choose another with --port") from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    # Asyncio leaves Nagle's delay on for a socket made this way, which holds a scene back for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
