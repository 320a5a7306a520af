import dataclasses

from rich.console import Console

from dealer.cards import pack_of
from dealer.displays.terminal.controls import Snapshot
from dealer.displays.terminal.mat import Size
from dealer.displays.terminal.pack_grid import pack_grid
from dealer.displays.terminal.screen import TerminalLayout
from dealer.shoe.pack_check import PackReport
from tests.rules.playing import card


def printed(report, language="en"):
    console = Console(width=80, color_system=None)
    with console.capture() as captured:
        console.print(pack_grid(report, language))
    return captured.get()


def test_a_whole_pack_fits_80_columns_with_nothing_to_remark():
    lines = printed(PackReport(52, tuple(pack_of(52)), finished=True)).strip("\n").splitlines()
    assert len(lines) == 5
    assert lines[2].startswith("♥ [ A♥][ 2♥]")


def test_each_fault_is_marked_without_colour_and_listed():
    read = [each for each in pack_of(40) if str(each) not in ("7S", "2H")] + [
        card("3D"),
        card("KS"),
        card("2"),
    ]
    grid = printed(PackReport(40, tuple(read), unreadable=2, finished=True))
    assert [grid.count(mark) for mark in ("---", "×2", "! K♠!")] == [1, 1, 1]
    for finding in (
        "Missing: 7♠\n",
        "Doubled: 3♦",
        "Not of this pack: K♠",
        "without a suit: 2",
        "Unreadable: 2",
    ):
        assert finding in grid


def test_nothing_is_missing_until_the_pack_is_through():
    grid = printed(PackReport(40, (card("7S"),)), "ja")
    assert "最後に読んだ札：7♠" in grid
    assert "足りない" not in grid


def test_the_table_shows_the_grid_while_a_pack_is_checked(sit):
    view = dataclasses.replace(sit().table.view, pack=PackReport(52, (card("KC"),)))
    screen = "\n".join(line.plain for line in TerminalLayout(Snapshot(view)).screen(Size(80, 24)))
    assert "[ K♣]" in screen
    assert "Last read: K♣" in screen
