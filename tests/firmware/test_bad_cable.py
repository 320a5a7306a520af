"""The shipped files under MicroPython, over a cable that spoils, holds back and drops what it carries."""

import asyncio
import random

import pytest

from dealer.devices.buttons import Button
from dealer.devices.panel_wire import pack
from tests.firmware.bench import Noise, needs_micropython
from tests.firmware.host import Host

pytestmark = needs_micropython

PRESS = [(Button.DEAL, True), (Button.DEAL, False)]


class Dam:
    """Holds back all that it is given, until opened."""

    def __init__(self):
        self.open, self._held = False, b""

    def __call__(self, data):
        self._held += data
        if not self.open:
            return b""
        data, self._held = self._held, b""
        return data


def once(extra):
    waiting = [extra]
    return lambda data: (waiting.pop() if waiting else b"") + data


@pytest.fixture
def host(clock, make_bench):
    host = Host(clock, make_bench())
    yield host
    host.panel.close()


async def drum(bench, chance, presses):
    """Press buttons at random, several held at once. Returns the edges made."""
    edges, held = [], set()
    while presses or held:
        for button in Button:
            if chance.random() < 0.8 and (button in held or presses):
                held ^= {button}
                presses -= button in held
                bench.set_button(button, button in held)
                edges.append((button, button in held))
        await asyncio.sleep(2 * bench.tick)
    return edges


def test_ten_thousand_presses_arrive_once_each_and_in_order(clock, make_bench):
    bench, chance = make_bench(tick=0.02), random.Random(1)
    host = Host(clock, bench, settle=0.505)  # out of step with the bench's ticks
    bench.to_panel, bench.to_host = Noise(2, one_in=10), Noise(3, one_in=10)
    made = []
    for spell in range(50):
        made += clock.run(drum(bench, chance, 200))
        screen = [f"spell {spell}", "ｶﾌﾞ", "", str(chance.random())[:20]]
        host.panel.show(screen)
        clock.advance(1)
        assert host.edges == made
        assert host.glass() == screen

        (bench.unplug if spell % 2 else bench.drop_usb)()
        clock.run(drum(bench, chance, 5))  # into the void: these must never arrive
        bench.plug_in()
        clock.advance(2)
        assert host.glass() == screen
    assert host.edges == made
    assert sum(down for _, down in made) == 10_000
    assert min(bench.to_panel.faults, bench.to_host.faults) > 400


def test_a_cable_pulled_in_mid_press_doubles_nothing_and_leaves_nothing_held(clock, make_bench):
    bench, chance = make_bench(tick=0.02), random.Random(4)
    host = Host(clock, bench, settle=0.505)
    bench.to_panel, bench.to_host = Noise(5, one_in=10), Noise(6, one_in=10)
    for _ in range(30):
        host.edges.clear()
        clock.loop.call_later(chance.uniform(0.2, 0.4), bench.drop_usb)
        made = clock.run(drum(bench, chance, 30))
        bench.plug_in()
        clock.advance(2)
        presses = [button for button, down in host.edges if down]
        assert presses == [button for button, down in made if down][: len(presses)]
        assert sorted(presses) == sorted(button for button, down in host.edges if not down)
        assert host.panel.connected


def test_a_bouncing_contact_is_one_press_and_a_spike_is_none(clock, make_bench):
    host = Host(clock, make_bench(tick=0.002))
    for ends_down in (True, False, False):
        for flicker in range(8):
            host.box.set_button(Button.DEAL, flicker % 2 == 0)
            clock.advance(0.004)
        host.hold(Button.DEAL, ends_down)
    assert host.edges == PRESS


@pytest.mark.parametrize(("delay", "edges"), [(0.5, PRESS), (1.3, [])])
def test_a_press_held_up_on_the_way_counts_only_while_fresh(host, clock, delay, edges):
    host.box.to_host = dam = Dam()
    host.press(Button.DEAL)
    clock.advance(delay)
    dam.open = True
    clock.advance(0.3)
    assert host.edges == edges
    host.press(Button.DEAL)
    assert host.edges == edges + PRESS


def test_a_link_that_falls_silent_releases_held_buttons_and_recovers(host, clock):
    host.panel.show(["still here"])
    host.hold(Button.DEAL, True)
    host.box.to_host = host.box.to_panel = lambda data: b""
    clock.advance(3.3)
    assert host.edges == PRESS
    assert "no host" in host.glass()
    host.box.to_host = host.box.to_panel = lambda data: data
    clock.advance(0.5)
    host.hold(Button.DEAL, False)
    assert host.edges == PRESS
    assert host.glass()[0] == "still here"


@pytest.mark.parametrize(
    "junk",
    [
        b"AT\rAT+GCAP\r~\x00x\xf0~",
        b"\x03\x03\x04",
        b"$" * 1500,
        b"$*00000000\n" + pack("") + pack("HELLO") + pack("PING") + pack("STATE") + pack("KEY", "x"),
        random.Random(7).randbytes(1500) + b"\r\x03",
    ],
    ids=["modem probe", "control codes", "endless line", "sound but senseless", "noise"],
)
def test_junk_is_skipped_at_both_ends(host, clock, junk):
    host.box.to_host, host.box.to_panel = once(junk), once(junk)
    host.panel.show(["after the junk"])
    host.press(Button.DEAL)
    assert host.edges == PRESS
    assert host.glass()[0] == "after the junk"


def test_a_screen_with_one_wrong_character_is_never_drawn(host, clock):
    host.box.to_panel = lambda data: data.replace(b"ICAg", b"ICAh", 1)  # base64 of three spaces
    host.panel.show(["Ben +10"])
    clock.advance(0.5)
    assert host.glass()[0] == "dealer"
    host.box.to_panel = lambda data: data
    clock.advance(0.2)
    assert host.glass() == ["Ben +10", "", "", ""]


def test_a_host_of_another_version_is_told_apart_on_the_glass(clock, make_bench):
    bench = make_bench()
    bench.to_panel = once(pack("HELLO", 2, "whatever", "follows"))
    clock.advance(0.4)
    assert "dealer install-panel" in bench.lines()
