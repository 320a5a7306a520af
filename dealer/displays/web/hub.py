"""Keeps every open page showing the table."""

import asyncio
from collections import Counter

from starlette.websockets import WebSocket

from dealer.devices.buttons import Button
from dealer.displays.station import Station
from dealer.displays.web.claims import Claims, same
from dealer.displays.web.invitation import Invitation
from dealer.displays.web.link import Json, Link, Refused, encoded
from dealer.displays.web.phone_page import PhonePage
from dealer.displays.web.scene import (
    headline_scene,
    help_page,
    pack_scene,
    page_words,
    prompt_scene,
    table_scene,
    words_in,
)
from dealer.displays.web.screen_page import ScreenPage
from dealer.displays.web.seat_scene import peeker_scene
from dealer.table.view import TableView

MACHINE_SECONDS = 0.05  # the drawer's news waits, so that the answer to a press is not queued behind it
NETWORK_SECONDS = 5.0  # a Pi is often up before its Wi-Fi


class Hub:
    def __init__(self, station: Station, port: int, phones: bool) -> None:
        self.station, self._table = station, station.table
        self.invitation = Invitation(port) if phones else None
        self._loop = asyncio.get_running_loop()
        self._claims = Claims()
        self._screens: list[ScreenPage] = []
        self._phones: list[PhonePage] = []
        self._held: Counter[Button] = Counter()
        self._due = self._machine_due = False
        self._table.watch(self._table_changed)
        if station.workings:
            station.workings.watch(self._machine_changed)

    async def screen(self, socket: WebSocket) -> None:
        page = ScreenPage(Link(socket), self.station, self._held, self._free)
        self._screens.append(page)
        looking = asyncio.create_task(self._look_for_network())
        self._show_machine()
        self._changed()
        try:
            await page.link.run(page.heard)
        finally:
            looking.cancel()
            self._screens.remove(page)
            page.let_go()

    async def phone(self, socket: WebSocket) -> None:
        page = PhonePage(Link(socket), self._table, self._claims, self._changed)
        page.link.show(words=page_words(self._table.view.language))  # to word a refusal with
        try:
            await page.link.run(page.heard, lambda hello: self._admit(page, hello))
        finally:
            if page in self._phones:
                self._phones.remove(page)
                self._changed()

    def _admit(self, page: PhonePage, hello: Json) -> None:
        match hello:
            case {"secret": str(secret), "token": str(token)}:
                if not (self.invitation and same(secret, self.invitation.secret)):
                    raise Refused("secret")
                page.token = token
                self._phones.append(page)
                self._changed()
            case _:
                raise Refused("garbled")

    async def _look_for_network(self) -> None:
        while self.invitation:
            await asyncio.to_thread(self.invitation.look_for_network)
            self._changed()
            await asyncio.sleep(NETWORK_SECONDS)

    def _free(self, name: str) -> None:
        self._claims.free(name)
        self._changed()

    def _table_changed(self, view: TableView) -> None:
        self._claims.follow(view, self._table.expects)
        self._changed()

    def _changed(self) -> None:
        """Several changes in one turn of the loop make one scene."""
        if not self._due:
            self._due = True
            self._loop.call_soon(self._show)

    def _machine_changed(self) -> None:
        if not self._machine_due:
            self._machine_due = True
            self._loop.call_later(MACHINE_SECONDS, self._show_machine)

    def _show(self) -> None:
        self._due = False
        if not (self._screens or self._phones):
            return
        view = self._table.view
        awake = {page.name for page in self._phones}
        public = {
            "words": page_words(view.language),
            "help": help_page(view.rules, view.language),
            "table": encoded(table_scene(view)),
            "phones": encoded([[name, name in awake] for name in self._claims.names]),
        }
        self._show_screens(view, public)
        headline = encoded(headline_scene(view.prompt, words_in(view.language)))
        for page in self._phones:
            page.link.show(**public, headline=headline, seat=encoded(page.seat_scene()))

    def _show_screens(self, view: TableView, public: dict[str, str]) -> None:
        station = {
            "webcam": self.station.webcam is not None,
            "accepted": view.accepted,
            "peeker": peeker_scene(self._table) if self.station.peeking else None,
        }
        own = {
            "prompt": encoded(prompt_scene(view.prompt, words_in(view.language))),
            "pack": encoded(view.pack and pack_scene(view.pack)),
            "station": encoded(station),
            "invitation": encoded(self.invitation and {"url": self.invitation.url}),
        }
        for page in self._screens:
            page.link.show(**public, **own)
            page.show_peek()

    def _show_machine(self) -> None:
        self._machine_due = False
        if self.station.workings and self._screens:
            state = self.station.workings.state()
            read = state.last_read and str(state.last_read)
            machine = encoded(state._asdict() | {"held": sorted(state.held), "last_read": read})
            for page in self._screens:
                page.link.show(machine=machine)
