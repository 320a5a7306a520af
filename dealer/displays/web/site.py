"""The addresses that are served. The gate has already decided who may ask for each."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, Router, WebSocketRoute

from dealer.displays.web.hub import Hub
from dealer.vision.frame import Frame

STATIC = Path(__file__).parent / "static"
PICTURE_WIDTH = 480
# Not left to `mimetypes`, which on Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_NOT_KEPT = {"cache-control": "no-store"}


def site(hub: Hub) -> Router:
    routes: list[BaseRoute] = [
        _file("/", STATIC / "screen.html"),
        WebSocketRoute("/socket", hub.screen),
        *(_file(f"/static/{f.relative_to(STATIC).as_posix()}", f) for f in _assets()),
    ]
    if invitation := hub.invitation:

        async def qr_code(_: Request) -> Response:
            return _picture(await asyncio.to_thread(invitation.qr_code), _TYPES[".svg"])

        routes += [
            _file("/phone", STATIC / "phone.html"),
            WebSocketRoute("/phone/socket", hub.phone),
            Route("/qr.svg", qr_code),
        ]
    if hub.station.webcam:
        routes.append(_camera("/webcam.jpg", hub.station.webcam))
    if hub.station.workings:
        routes.append(_camera("/shoe.jpg", hub.station.workings.picture))
    return Router(routes, redirect_slashes=False)


def _assets() -> list[Path]:
    return [file for file in STATIC.glob("*/*") if file.suffix in _TYPES]


def _file(address: str, file: Path) -> Route:
    async def get(_: Request) -> Response:
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix], headers=_NOT_KEPT)

    return Route(address, get)


def _camera(address: str, latest: Callable[[], Frame | None]) -> Route:
    async def get(_: Request) -> Response:
        frame = latest()
        return _picture(None if frame is None else await asyncio.to_thread(_jpeg, frame), "image/jpeg")

    return Route(address, get)


def _picture(content: bytes | None, media_type: str) -> Response:
    if content is None:
        return Response(status_code=204, headers=_NOT_KEPT)
    return Response(content, media_type=media_type, headers=_NOT_KEPT)


def _jpeg(frame: Frame) -> bytes:
    import cv2

    if (scale := PICTURE_WIDTH / frame.shape[1]) < 1:
        frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()
