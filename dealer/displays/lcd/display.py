"""Keeps the panel showing the table: turns pages, passes notices on, and beeps."""

import asyncio

from dealer.devices.panel import Beep, Panel
from dealer.displays.lcd.layout import Rows, Screen
from dealer.displays.lcd.screens import screen_of, under_notice, wording_for
from dealer.displays.lcd.wording import Letters, Wording
from dealer.table.view import TableView
from dealer.text import Text

GLANCE_S = 1.2
READ_A_ROW_S = 0.8
REMIND_EVERY_TURNS = 4  # by then an ordinary notice has been withdrawn; a stuck button's has not

_BEEPS = {"trouble": Beep.FAULT, "result": Beep.RESULT, "standings": Beep.RESULT}
_TURNS = ("bet", "decide", "challenge")


class LcdDisplay:
    """All that it shows and sounds, and when, follows from the public view alone."""

    def __init__(self, panel: Panel, letters: Letters) -> None:
        self._panel, self._letters = panel, letters
        self._view: TableView | None = None
        self._screen = Screen(())
        self._turn = 0
        self._notices: list[tuple[Text, Wording]] = []
        self._standing: list[tuple[Text, Wording]] = []
        self._notice_page = 0
        self._timer: asyncio.TimerHandle | None = None
        self._announced: object = None

    def show(self, view: TableView) -> None:
        before, self._view = self._view, view
        words = wording_for(view, self._letters)
        screen, shown = screen_of(view, words), self._screen
        self._screen = screen
        # Someone who moves the cursor has stopped reading, and needs to see it.
        if before and before.prompt != view.prompt and (view.prompt.choices or view.prompt.number):
            self._notices, self._notice_page, shown = [], 0, Screen(())
        news = [notice.text for notice in view.notices if not before or notice not in before.notices]
        self._standing = [(notice.text, words) for notice in view.notices]
        reading = bool(self._notices)
        self._notices += [(text, words) for text in news]
        if screen != shown:
            self._turn = 0
        if reading:
            self._panel.show(self._notice_pages()[self._notice_page])
        elif news or screen != shown:
            self._draw()
        self._beep(view, before)

    def _notice_pages(self) -> list[Rows]:
        return under_notice(self._screen, *self._notices[0])

    def _draw(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._notices:
            rows, to_read = self._notice_pages()[self._notice_page], 2
        else:
            rows, to_read = self._screen.rows(self._turn), self._screen.turning
        self._panel.show(rows)
        if to_read or self._standing:
            self._timer = self._panel.clock.loop.call_later(
                GLANCE_S + to_read * READ_A_ROW_S, self._turn_page
            )

    def _turn_page(self) -> None:
        if not self._notices:
            self._turn += 1
            if self._turn % REMIND_EVERY_TURNS == 0:
                self._notices = list(self._standing)
        elif self._notice_page + 1 < len(self._notice_pages()):
            self._notice_page += 1
        else:
            self._notices, self._notice_page = self._notices[1:], 0
        self._draw()

    def _beep(self, view: TableView, before: TableView | None) -> None:
        """Once for a fault, a result or a person's turn, and not again on coming back from the menu."""
        prompt = view.prompt
        if before and view.accepted > before.accepted:
            self._panel.beep(Beep.TURN)
        occasion = (prompt.kind, prompt.who, prompt.text.key if prompt.kind == "trouble" else None)
        if prompt.overlay or occasion == self._announced:
            return
        self._announced = occasion
        if prompt.kind in _BEEPS:
            self._panel.beep(_BEEPS[prompt.kind])
        elif prompt.kind in _TURNS and prompt.buttons:
            self._panel.beep(Beep.TURN)
