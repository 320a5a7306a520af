"""What a page of the table screen may say."""

from collections import Counter
from collections.abc import Callable

from dealer.devices.buttons import Button
from dealer.displays.station import Station
from dealer.displays.web.link import Json, Link, Refused, encoded
from dealer.displays.web.scene import words_in
from dealer.displays.web.seat_scene import Hint, peek_scene
from dealer.table.commands import Choose, Command, OpenMenu, Typed


class ScreenPage:
    def __init__(
        self, link: Link, station: Station, held: Counter[Button], free: Callable[[str], None]
    ) -> None:
        """`held` counts the pages that hold each button, which goes up when the last lets go."""
        self.link, self._station, self._table = link, station, station.table
        self._held, self._free = held, free
        self._holding: set[Button] = set()
        self._peeker: str | None = None
        self._hint = Hint(station.table)

    def heard(self, message: Json) -> None:
        match message:
            case {"do": "down", "button": str(button), "prompt": int(prompt)} if button in list(Button):
                if prompt == self._table.view.prompt.id:
                    self._down(Button(button))
            case {"do": "up", "button": str(button)} if button in list(Button):
                self._up(Button(button))
            case {"do": "choose", "prompt": int(prompt), "value": str(value)}:
                self._send(Choose(prompt, value))
            case {"do": "type", "prompt": int(prompt), "text": str(text)}:
                self._send(Typed(prompt, text))
            case {"do": "menu"}:
                self._send(OpenMenu())
            case {"do": "peek", "held": bool(held)}:
                self._peeker = self._table.peeker() if held and self._station.peeking else None
                self.show_peek()
            case {"do": "free", "name": str(name)}:
                self._free(name)
            case _:
                raise Refused("garbled")

    def show_peek(self) -> None:
        """A key still held when the turn passes must not show the next person's card."""
        if self._peeker and self._peeker != self._table.peeker():
            self._peeker = None
        peek = None
        if name := self._peeker:
            cards = peek_scene(self._table, name) or {"cards": {}, "values": {}}
            self._hint.ask(name)
            peek = {**cards, "hint": self._hint.scene(name)}
        self.link.show(peek=encoded(peek))

    def let_go(self) -> None:
        for button in list(self._holding):
            self._up(button)

    def _down(self, button: Button) -> None:
        if button not in self._holding:
            self._holding.add(button)
            self._held[button] += 1
            if self._held[button] == 1:
                self._station.press(button, True)

    def _up(self, button: Button) -> None:
        if button in self._holding:
            self._holding.remove(button)
            self._held[button] -= 1
            if not self._held[button]:
                self._station.press(button, False)

    def _send(self, command: Command) -> None:
        if refusal := self._table.send(command):
            self.link.tell(refusal=encoded(words_in(self._table.view.language)(refusal)))
