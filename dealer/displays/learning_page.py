"""The page that `dealer learn-pack` serves to this machine alone, from a thread of its own."""

import queue
import secrets
import socket
import threading
import zlib
from importlib import resources
from typing import Any

import cv2
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from dealer.errors import DealerError
from dealer.translator import Translator
from dealer.vision.frame_type import Frame
from dealer.vision.packs.learning import CONTENTS, missing_designs, rank_in
from dealer.vision.packs.lesson import Lesson, card_text
from dealer.vision.packs.pose import corners_of

ACTIONS = ("take", "skip", "redo", "kind", "finish")
_LIVE_WIDTH = 800
_PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Frame-Options": "DENY"}


class LearningPage:
    """The live picture, the card to show next, and those learnt.

    What people press arrives in `presses` as (action, name). Port 0 is any that is free.
    """

    def __init__(self, t: Translator, port: int) -> None:
        self._t = t
        self.presses: queue.SimpleQueue[tuple[str, str]] = queue.SimpleQueue()
        self._state: dict[str, Any] = {}
        self._live: Frame | None = None
        self._pictures: list[Frame] = []
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise DealerError(
                f"cannot serve on port {port}: {error.strerror}; choose another --port"
            ) from None
        # The secret in the address keeps other sites in the same browser from the camera and the buttons.
        secret = secrets.token_urlsafe(9)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/{secret}/"
        config = uvicorn.Config(self._app(secret), lifespan="off", log_config=None, log_level="error")
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()

    def show(self, lesson: Lesson, frame: Frame | None, trouble: str = "") -> None:
        """Put the lesson as it now stands on the page."""
        t, pack = self._t, lesson.pack
        learnt = {design.name: design.picture for design in pack.designs}
        order = [*CONTENTS[pack.kind], *learnt]
        names = sorted([*learnt, *missing_designs(pack)], key=lambda name: (rank_in(name), order.index(name)))
        self._pictures = list(learnt.values())
        addresses = {
            name: f"design/{n}?{zlib.crc32(picture[::16].tobytes())}"
            for n, (name, picture) in enumerate(learnt.items())
        }
        other = "hanafuda" if pack.kind == "kabufuda" else "kabufuda"
        buttons = [("take", lesson.wanted), ("skip", lesson.wanted), ("kind", not learnt and other)]
        wanted = lesson.wanted and card_text(pack.kind, lesson.wanted)
        self._state = {
            "language": t.language,
            "title": t("learn.title", name=pack.name, count=len(learnt), total=len(names)),
            "ask": t("learn.show", card=wanted) if wanted else t("learn.all_done"),
            "status": trouble or (t(lesson.status) if wanted else ""),
            "hint": t("learn.redo_hint"),
            "ended": t("learn.ended"),
            "buttons": [
                {
                    "action": action,
                    "name": name,
                    "label": t(f"learn.button.{action}", kind=t(f"learn.{other}")),
                }
                for action, name in (*buttons, ("finish", "-"))
                if name
            ],
            "cards": [
                {
                    "name": name,
                    "label": t(card_text(pack.kind, name)),
                    "picture": addresses.get(name),
                    "wanted": name == lesson.wanted,
                }
                for name in names
            ],
        }
        if frame is not None:
            scale = _LIVE_WIDTH / frame.shape[1]
            live = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            if lesson.pose is not None:
                outline = (corners_of(lesson.pose) * scale).astype("int32")
                cv2.polylines(live, [outline], True, (80, 220, 60), 3, cv2.LINE_AA)
            self._live = live

    def close(self) -> None:
        self._server.should_exit = self._server.force_exit = True
        self._thread.join(2)

    def _app(self, secret: str) -> Starlette:
        html = (resources.files(__package__) / "learning_page.html").read_bytes()
        routes = [
            Route("/", lambda _: Response(html, headers=_PRIVATE, media_type="text/html")),
            Route("/state", lambda _: JSONResponse(self._state, headers=_PRIVATE)),
            Route("/live", lambda _: _jpeg(self._live)),
            Route("/design/{n:int}", self._design),
            Route("/{action}", self._press, methods=["POST"]),
        ]
        hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
        return Starlette(routes=[Mount(f"/{secret}", routes=routes)], middleware=[hosts])

    def _design(self, request: Request) -> Response:
        return _jpeg(dict(enumerate(self._pictures)).get(request.path_params["n"]))

    def _press(self, request: Request) -> Response:
        if request.path_params["action"] not in ACTIONS:
            return Response(status_code=404)
        self.presses.put((request.path_params["action"], request.query_params.get("name", "")))
        return Response(status_code=204)


def _jpeg(picture: Frame | None) -> Response:
    if picture is None:
        return Response(status_code=404)
    return Response(cv2.imencode(".jpg", picture)[1].tobytes(), headers=_PRIVATE, media_type="image/jpeg")
