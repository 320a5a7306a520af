"""What the panel does for the real driver, in the simulator and under MicroPython alike."""

import pytest

from dealer.devices.buttons import Button
from dealer.devices.errors import DeviceError
from dealer.devices.panel import Beep
from dealer.devices.panel_wire import CHARACTERS
from tests.firmware.host import Host

SCREEN = ["Ben: draw or stand?", "ｵｲﾁｮｶﾌﾞ $5 *", "third row", "12345678901234567890"]


@pytest.fixture
def host(clock, make_box):
    host = Host(clock, make_box())
    yield host
    host.panel.close()


def test_each_button_is_reported_down_then_up(host):
    for button in Button:
        host.press(button)
    assert host.edges == [(button, down) for button in Button for down in (True, False)]


def test_two_buttons_can_be_held_together(host):
    moves = [(Button.MINUS, True), (Button.PLUS, True), (Button.MINUS, False), (Button.PLUS, False)]
    for move in moves:
        host.hold(*move)
    assert host.edges == moves


def test_the_glass_shows_the_lines_given(host, clock):
    host.panel.show(SCREEN)
    clock.advance(0.1)
    assert host.glass() == SCREEN
    assert host.panel.trouble is None


def test_every_character_that_the_host_offers_appears_as_itself(host, clock):
    text = "".join(sorted(CHARACTERS)).ljust(160)
    for start in (0, 80):
        lines = [text[row : row + 20] for row in range(start, start + 80, 20)]
        host.panel.show(lines)
        clock.advance(0.1)
        assert host.box.lines() == lines


def test_text_that_does_not_fit_is_cut_and_cannot_steer_the_panel(host, clock):
    host.panel.show(["x" * 30, "a\r\x03\n\x04b", "山", "", "a fifth row"])
    clock.advance(0.1)
    assert host.glass() == ["x" * 20, "a????b", "?", ""]


def test_the_last_of_many_quick_screens_stays(host, clock):
    for number in range(20):
        host.panel.show([str(number)])
    clock.advance(0.2)
    assert host.glass()[0] == "19"


def test_an_idle_link_stays_up(host, clock):
    host.panel.show(SCREEN)
    clock.advance(12)
    host.press(Button.YES)
    assert host.glass() == SCREEN
    assert len(host.edges) == 2


def test_no_host_is_shown_when_the_pi_goes_quiet(host, clock):
    host.panel.show(SCREEN)
    clock.advance(0.1)
    host.panel.close()
    clock.advance(2.5)
    assert host.glass() == SCREEN
    clock.advance(0.7)
    assert "no host" in host.glass()


def test_without_a_host_the_glass_names_the_buttons_held(clock, make_box):
    box = make_box()
    box.set_button(Button.DEAL, True)
    box.set_button(Button.PLUS, True)
    clock.advance(0.4)
    assert box.lines()[3].split() == ["DEAL", "+"]


def test_presses_from_before_the_host_came_are_dropped(clock, make_box):
    box = make_box()
    for button, down in [(Button.YES, True), (Button.YES, False), (Button.DEAL, True)]:
        box.set_button(button, down)
        clock.advance(0.05)
    host = Host(clock, box)
    host.hold(Button.DEAL, False)
    assert host.panel.connected
    assert host.edges == []


def test_replugging_restores_the_latest_screen(host, clock):
    host.panel.show(["before"])
    host.box.unplug()
    clock.advance(0.1)
    assert not host.panel.connected
    assert "unplugged" in host.panel.trouble
    host.panel.show(SCREEN)
    host.box.plug_in()
    clock.advance(1.5)
    host.press(Button.NO)
    assert host.glass() == SCREEN
    assert host.edges == [(Button.NO, True), (Button.NO, False)]


def test_pulling_the_cable_releases_a_held_button(host, clock):
    host.hold(Button.PLUS, True)
    host.box.unplug()
    clock.advance(0.1)
    assert host.edges == [(Button.PLUS, True), (Button.PLUS, False)]


@pytest.mark.parametrize("kind", Beep)
def test_a_beep_sounds_and_stops(host, clock, kind):
    host.panel.beep(kind)
    clock.advance(0.025)
    assert host.box.hertz > 0
    clock.advance(0.6)
    assert host.box.hertz == 0


def test_the_other_common_backpack_address_is_found(clock, make_box):
    host = Host(clock, make_box(lcd_address=0x3F))
    host.panel.show(SCREEN)
    clock.advance(0.1)
    assert host.glass() == SCREEN


def test_without_an_lcd_the_buttons_work_and_the_host_knows_why(clock, make_box):
    host = Host(clock, make_box(lcd_address=None), settle=1.5)
    host.press(Button.DEAL)
    assert len(host.edges) == 2
    assert host.panel.trouble == str(DeviceError("panel.no_lcd"))
