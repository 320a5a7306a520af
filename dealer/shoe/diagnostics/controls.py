"""The doctor's tests of the panel and of the buttons, wherever they are wired."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator

from gpiozero import Factory

from dealer.config.settings import Settings
from dealer.devices.buttons import Button, Buttons
from dealer.devices.errors import DeviceError, text_of
from dealer.devices.panel import Beep, Panel
from dealer.shoe.diagnostics.bench import Bench, Observation, Untested, fail_if_any, part_name, until
from dealer.text import Text, say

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

    async def panel(self) -> Text:
        connect = self._bench.find_panel(self._settings)
        self._panel = panel = Panel(self._bench.clock, connect, self._panel_edges.hear)
        panel.start()
        panel.show(TEST_LINES)
        if not await until(lambda: panel.connected, GREETING_SECONDS) or panel.trouble:
            raise DeviceError(
                "device.verbatim", text=text_of(panel.error) if panel.error else say("doctor.panel.silent")
            )
        await asyncio.sleep(0.5)
        panel.beep(Beep.RESULT)
        await asyncio.sleep(0.5)
        fail_if_any([fault async for fault in self._faults_noticed()])
        return say("doctor.panel.ok")

    async def _faults_noticed(self) -> AsyncIterator[Text]:
        answer = self._bench.person.answer
        if not await answer(Observation.BEEPED):
            yield say("doctor.panel.no_beep")
        if not await answer(Observation.LCD):
            yield say("doctor.panel.blank")
        elif self._settings.panel.letters == "katakana" and not await answer(Observation.KATAKANA):
            yield say("doctor.panel.no_katakana")

    async def panel_buttons(self) -> Text:
        if not (self._panel and self._panel.connected):
            raise Untested("bench.needs", part=part_name("panel"))
        return await self._try(list(Button), self._panel_edges, True, lambda _: say("doctor.buttons.on_pico"))

    async def pi_buttons(self, factory: Factory) -> Text:
        pins = self._settings.pins
        wired = [button for button in Button if getattr(pins, button) is not None]
        has_panel = self._panel is not None and self._panel.connected
        if not wired or (has_panel and not await self._bench.person.answer(Observation.PI_BUTTONS)):
            raise Untested("doctor.buttons.none")
        with self._listening(factory) as edges:
            return await self._try(
                wired, edges, False, lambda b: say("doctor.buttons.on_pi", pin=getattr(pins, b), key=b)
            )

    @contextlib.contextmanager
    def _listening(self, factory: Factory) -> Iterator[_Edges]:
        edges = _Edges()
        with contextlib.closing(Buttons(self._settings.pins, factory, edges.hear)) as buttons:
            edges.down |= buttons.held()
            yield edges

    async def _try(
        self, buttons: list[Button], edges: _Edges, on_panel: bool, place: Callable[[Button], Text]
    ) -> Text:
        stuck = set(edges.down)
        faults = []
        for button in buttons:
            if button not in stuck:
                edges.pressed.clear()
                self._bench.person.press(button, on_panel)
                if not await until(lambda: edges.pressed, PRESS_SECONDS):
                    faults.append(say("doctor.buttons.dead", button=button.name, place=place(button)))
                    continue
                await until(lambda: edges.down <= stuck, RELEASE_SECONDS)
                stuck.update(edges.down)
                if wrong := next((heard for heard in edges.pressed if heard is not button), None):
                    faults.append(
                        say(
                            "doctor.buttons.crossed",
                            button=button.name,
                            heard=wrong.name,
                            place=place(button),
                        )
                    )
            if button in stuck:
                faults.append(say("doctor.buttons.stuck", button=button.name))
        fail_if_any(faults)
        return say("doctor.buttons.ok", buttons=tuple(button.name for button in buttons))
