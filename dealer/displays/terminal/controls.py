"""What each key does, and the little that the terminal remembers for itself."""

import asyncio
import unicodedata
from collections.abc import Callable

from dealer.devices.buttons import Button
from dealer.displays.station import Station
from dealer.displays.terminal.keys import field_keys, q_is_a_queen
from dealer.displays.terminal.scene import Peek, Scene
from dealer.names import LONGEST_NAME, printable
from dealer.table.commands import Choose, Command, OpenMenu, Typed
from dealer.text import Text, say

PEEK_SECONDS = 1.0  # longer than a held key takes to start repeating
REFUSAL_SECONDS = 4.0
LONGEST = {"name": LONGEST_NAME, "rank": 2, "number": 9}

_BUTTONS = {
    **dict.fromkeys(("enter", " "), Button.DEAL),
    "y": Button.YES,
    **dict.fromkeys(("n", "escape", "backspace"), Button.NO),
    **dict.fromkeys(("-", "ー", "left", "up"), Button.MINUS),
    **dict.fromkeys(("+", "=", "right", "down"), Button.PLUS),
}
_ON_A_NUMBER = {"up": Button.PLUS, "down": Button.MINUS}


class Controls:
    def __init__(self, station: Station, press: Callable[[Button], None], can_peek: bool) -> None:
        self._station, self._table, self._push = station, station.table, press
        self._can_peek = can_peek
        self._now = asyncio.get_running_loop().time
        self._prompt: int | None = None
        self._typed: str | None = None
        self._help_open = False
        self._page = 0
        self._peek: Peek | None = None
        self._peek_ends = 0.0
        self._peeking: str | None = None
        self._acted = False
        self._refusal: Text | None = None
        self._refusal_ends = 0.0
        self.quit = False

    def scene(self) -> Scene:
        self._follow_prompt()
        view, webcam, now = self._table.view, self._station.webcam, self._now()
        aiming = view.prompt.kind in ("rank", "check") and not self._help_open
        return Scene(
            view,
            peeker=self._peeker() if self._can_peek else None,
            peek=self._peek if now < self._peek_ends else None,
            typed=self._typed,
            refusal=self._refusal if now < self._refusal_ends else None,
            help_open=self._help_open,
            page=self._page,
            picture=webcam() if webcam and aiming else None,
        )

    def _follow_prompt(self) -> None:
        if self._prompt != self._table.view.prompt.id:
            self._prompt, self._typed, self._peek = self._table.view.prompt.id, None, None
            self._page *= self._help_open

    def _peeker(self) -> str | None:
        """Only if there is something for them to see."""
        name = self._table.peeker() if self._station.peeking else None
        if not name or not (seat := self._table.seat_view(name)):
            return None
        view = self._table.view
        coached = (
            view.coach and view.prompt.who == name and view.prompt.kind in ("bet", "decide", "challenge")
        )
        return name if (seat.peeks or coached) and not view.prompt.overlay else None

    def key(self, key: str) -> bool:
        """Whether the table was told anything."""
        self._follow_prompt()
        self._refusal, self._acted = None, False
        plain = unicodedata.normalize("NFKC", key).lower()  # a Japanese input method sends full-width keys
        if plain not in ("p", "tab", "page_up"):
            self._peek, self._peek_ends = None, 0.0
        if key == "end":
            self.quit = True
        elif key in ("tab", "page_up"):
            self._page += 1 if key == "tab" else -1
        elif self._help_open:
            self._help_key(plain)
        elif not self._typing_key(key, plain):
            self._table_key(plain)
        return self._acted

    def _help_key(self, key: str) -> None:
        if step := {Button.PLUS: 1, Button.MINUS: -1}.get(_BUTTONS.get(key, Button.NO)):
            self._page += step
        else:
            self._help_open, self._page = False, 0

    def _table_key(self, key: str) -> None:
        prompt = self._table.view.prompt
        if key == "q":
            self.quit = True
        elif key in ("?", "h"):
            self._help_open, self._page = True, 0
        elif key == "m":
            self._send(OpenMenu())
        elif key == "p":
            self._look()
        elif value := field_keys(prompt).get(key):
            self._send(Choose(prompt.id, value))
        elif button := (_BUTTONS | _ON_A_NUMBER if prompt.number else _BUTTONS).get(key):
            self._press(button)

    def _typing_key(self, key: str, plain: str) -> bool:
        """Whether the key was taken as typing."""
        view = self._table.view
        typing, typed = view.prompt.typing, self._typed
        if typing == "name" and typed is None:
            self._typed = "" if plain == "t" else None
            return plain == "t"
        if typing == "name" and len(key) == 1:
            self._type(key if printable(key) == key else "")
        elif (typing in ("rank", "number") and plain.isascii() and plain.isdigit()) or (
            typing == "rank" and (plain in ("a", "j", "k") or (plain == "q" and q_is_a_queen(view)))
        ):
            self._type(plain.upper())
        elif typed is None:
            return False
        else:
            return self._editing_key(key, typed)
        return True

    def _type(self, character: str) -> None:
        typing = self._table.view.prompt.typing or "name"
        typed = (self._typed or "") + character
        if typing == "rank" and typed != "10":
            typed = character  # a second rank takes the place of the first
        self._typed = typed[: LONGEST[typing]]

    def _editing_key(self, key: str, typed: str) -> bool:
        prompt = self._table.view.prompt
        if key == "enter":
            self._typed = None
            if typed and self._send(Typed(prompt.id, typed)) and prompt.typing == "number":
                self._press(Button.DEAL)
        elif key == "backspace":
            self._typed = typed[:-1] or ("" if prompt.typing == "name" else None)
        elif key == "escape":
            self._typed = None
        elif prompt.typing != "name":
            self._typed = None
            return False
        return True

    def _look(self) -> None:
        name = self._peeker()
        if not name or not self._can_peek:
            return self._refuse(say("terminal.no_peek_here" if name else "terminal.no_peek"))
        if self._now() >= self._peek_ends:  # a key held into another's turn must not show their card
            self._peeking = name
        self._peek_ends = self._now() + PEEK_SECONDS
        if not self._peek and name == self._peeking and (seat := self._table.seat_view(name)):
            self._peek = Peek(seat.peeks, self._table.hint(name))

    def _press(self, button: Button) -> None:
        self._acted = True
        self._push(button)

    def _send(self, command: Command) -> bool:
        self._acted = True
        if refusal := self._table.send(command):
            self._refuse(refusal)
        return not refusal

    def _refuse(self, refusal: Text) -> None:
        self._refusal, self._refusal_ends = refusal, self._now() + REFUSAL_SECONDS
