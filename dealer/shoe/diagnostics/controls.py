"""The doctor's tests of the panel and of the buttons, wherever they are wired."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator

from gpiozero import Factory

from dealer.config.settings import Settings
from dealer.devices.buttons import Button, Buttons
from dealer.devices.panel import Beep, Panel
from dealer.errors import DealerError
from dealer.shoe.diagnostics.bench import Bench, Observation, Untested, until

GREETING_SECONDS = 5
PRESS_SECONDS = 15
RELEASE_SECONDS = 5
TEST_LINES = ("dealer doctor", "ｵｲﾁｮｶﾌﾞ", "", "01234567890123456789")


class _Edges:
    def __init__(self) -> None:
        self.pressed: list[Button] = []
        self.down: set[Button] = set()

    def hear(self, button: Button, down: bool) -> None:
        if down:
            self.down.add(button)
            self.pressed.append(button)
        else:
            self.down.discard(button)


class Controls:
    def __init__(self, bench: Bench, settings: Settings) -> None:
        self._bench = bench
        self._settings = settings
        self._panel_edges = _Edges()
        self._panel: Panel | None = None

    def close(self) -> None:
        if self._panel:
            self._panel.close()

    async def panel(self) -> str:
        connect = self._bench.find_panel(self._settings)
        self._panel = panel = Panel(self._bench.clock, connect, self._panel_edges.hear)
        panel.start()
        panel.show(TEST_LINES)
        if not await until(lambda: panel.connected, GREETING_SECONDS) or panel.trouble:
            raise DealerError(panel.trouble or "the panel does not answer; plug it in again")
        await asyncio.sleep(0.5)
        panel.beep(Beep.RESULT)
        await asyncio.sleep(0.5)
        if faults := [fault async for fault in self._faults_noticed()]:
            raise DealerError("; ".join(faults))
        return "it answers, beeps and shows text"

    async def _faults_noticed(self) -> AsyncIterator[str]:
        answer = self._bench.person.answer
        if not await answer(Observation.BEEPED):
            yield "the buzzer is silent: check its wires, and that it is a passive one"
        if not await answer(Observation.LCD):
            yield "the LCD answers, but shows nothing: turn the contrast screw on its back"
        elif self._settings.panel.letters == "katakana" and not await answer(Observation.KATAKANA):
            yield 'this LCD has no katakana: set panel.letters to "romaji"'

    async def panel_buttons(self) -> str:
        if not (self._panel and self._panel.connected):
            raise Untested("it needs the panel first")
        return await self._try(list(Button), self._panel_edges, True, lambda _: "its pin on the Pico")

    async def pi_buttons(self, factory: Factory) -> str:
        pins = self._settings.pins
        wired = [button for button in Button if getattr(pins, button) is not None]
        has_panel = self._panel is not None and self._panel.connected
        if not wired or (has_panel and not await self._bench.person.answer(Observation.PI_BUTTONS)):
            raise Untested("none is wired to the Pi")
        with self._listening(factory) as edges:
            return await self._try(wired, edges, False, lambda b: f"GPIO {getattr(pins, b)} (pins.{b})")

    @contextlib.contextmanager
    def _listening(self, factory: Factory) -> Iterator[_Edges]:
        edges = _Edges()
        with contextlib.closing(Buttons(self._settings.pins, factory, edges.hear)) as buttons:
            edges.down |= buttons.held()
            yield edges

    async def _try(
        self, buttons: list[Button], edges: _Edges, on_panel: bool, place: Callable[[Button], str]
    ) -> str:
        stuck = set(edges.down)
        faults = []
        for button in buttons:
            if button not in stuck:
                edges.pressed.clear()
                self._bench.person.press(button, on_panel)
                if not await until(lambda: edges.pressed, PRESS_SECONDS):
                    faults.append(f"{button.name} does nothing: wire it from {place(button)} to ground")
                    continue
                await until(lambda: edges.down <= stuck, RELEASE_SECONDS)
                stuck.update(edges.down)
                if wrong := next((heard for heard in edges.pressed if heard is not button), None):
                    faults.append(f"{button.name} comes as {wrong.name}: move its wire to {place(button)}")
            if button in stuck:
                faults.append(f"{button.name} is always down: use the two legs that join only when pressed")
        if faults:
            raise DealerError("; ".join(faults))
        return f"{', '.join(button.name for button in buttons)} work"
