import pytest

from dealer.devices.buttons import Button
from dealer.sim.panel import SimPanel
from dealer.sim.panel_lcd import SimLcd
from tests.firmware.host import Host


def test_clicks_that_take_no_time_are_still_presses(clock):
    host = Host(clock, SimPanel(clock))
    for down in (True, False) * 3:
        host.box.set_button(Button.PLUS, down)
    clock.advance(0.2)
    assert host.edges == [(Button.PLUS, True), (Button.PLUS, False)] * 3


def test_on_change_is_called_once_for_a_new_screen_and_never_when_idle(clock):
    host, seen = Host(clock, SimPanel(clock)), []
    host.box.on_change = lambda: seen.append(host.glass())
    host.panel.show(["a", "b", "c", "d"])
    clock.advance(60)
    assert seen == [["a", "b", "c", "d"]]


def test_an_idle_panel_wakes_only_for_the_heartbeat(clock, monkeypatch):
    host, steps = Host(clock, SimPanel(clock)), []
    step = host.box._step
    monkeypatch.setattr(host.box, "_step", lambda: steps.append(step()))
    clock.advance(100)
    assert len(steps) == 100


# The data sheet's own way into 4-bit mode and two lines, display on, then "H" and ｶ (0xB6) on the third row.
COMMANDS = [0x3, 0x3, 0x3, 0x2, 0x2, 0x8, 0x0, 0xC, 0x9, 0x4]
DATA = [0x4, 0x8, 0xB, 0x6]


def clocked_in(start_ms=50, gap_ms=5, backlight=8):
    lcd = SimLcd(0)
    pins = [half << 4 | backlight for half in COMMANDS] + [half << 4 | backlight | 1 for half in DATA]
    for index, value in enumerate(pins):
        lcd.receive(0x27, bytes([value, value | 4, value]), start_ms + index * gap_ms)
    return [line.strip() for line in lcd.lines()]


def test_the_lcd_decodes_its_bus():
    assert clocked_in() == ["", "", "Hｶ", ""]


@pytest.mark.parametrize("mistake", [{"start_ms": 0}, {"gap_ms": 0}, {"backlight": 0}])
def test_the_lcd_does_not_forgive_a_hasty_or_dark_start(mistake):
    assert "Hｶ" not in clocked_in(**mistake)
