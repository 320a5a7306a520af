"""Serves the preview to a browser on this computer, and to nobody else."""

import asyncio
import base64
import concurrent.futures
import contextlib
import html
import json
import re
import threading
from collections.abc import Coroutine, Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import resources
from typing import Any, cast, get_args

import cv2

from dealer.devices.errors import DeviceError
from dealer.shoe.diagnostics.preview import Action, Preview
from dealer.translator import Translator

# Any port, since ssh may forward it under another.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1)(:\d+)?")


@contextlib.contextmanager
def serving(preview: Preview, loop: asyncio.AbstractEventLoop, t: Translator, port: int) -> Iterator[str]:
    """Gives the page's address. Requests are answered while `loop` runs."""
    try:
        server = _Server(("127.0.0.1", port), _Handler)
    except OSError as error:
        raise DeviceError("preview.no_port", port=port, cause=error.strerror or "") from None
    server.preview, server.loop, server.t = preview, loop, t
    with server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    preview: Preview
    loop: asyncio.AbstractEventLoop
    t: Translator


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def handle(self) -> None:
        with contextlib.suppress(OSError, RuntimeError, concurrent.futures.CancelledError):
            super().handle()  # the page or the preview may close in mid-request

    def do_GET(self) -> None:
        t = self.server.t
        if not self._is_own_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path == "/":
            page = (resources.files(__package__) / "preview.html").read_text("utf-8")
            page = re.sub(r"\[\[(\S+)]]", lambda key: html.escape(t(key[1])), page)
            self._send("text/html", page.replace('lang="en"', f'lang="{t.language}"'))
        elif self.path == "/frame":
            picture, lines = self._on_loop(self.server.preview.frame())
            jpeg = None
            if picture is not None:
                jpeg = base64.b64encode(cv2.imencode(".jpg", picture)[1].tobytes()).decode()
            self._send("application/json", json.dumps({"jpeg": jpeg, "lines": [t(line) for line in lines]}))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        if not self._is_own_page():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif (action := self.path[1:]) in get_args(Action):
            self._on_loop(self.server.preview.act(cast(Action, action)))
            self._send("application/json", "{}")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """Ten requests a second would flood the terminal."""

    def _is_own_page(self) -> bool:
        """Another site open in the same browser must neither see the picture nor turn the servo."""
        host = self.headers.get("Host", "")
        return bool(_LOOPBACK.fullmatch(host)) and self.headers.get("Origin") in (None, f"http://{host}")

    def _on_loop(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self.server.loop).result()

    def _send(self, kind: str, text: str) -> None:
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
        self.wfile.write(body)
