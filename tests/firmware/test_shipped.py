import re
import tomllib
from pathlib import Path

from dealer.devices.panel_firmware import firmware_folder
from dealer.devices.panel_wire import Reader
from dealer.sim.panel import SimPanel
from tests.firmware.host import Host


def test_the_wheel_carries_the_firmware_where_the_package_looks_for_it():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    assert (
        project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]["firmware"]
        == "dealer/firmware"
    )


def test_the_example_lines_in_the_readme_are_sound():
    examples = re.findall(rb"\$[A-Z]+ .*\*.*\n", (firmware_folder() / "README.md").read_bytes())
    verbs = {words[0] for line in examples for words in Reader().feed(line) or [["unsound"]]}
    assert verbs == {"HELLO", "STATE", "PING", "KEY", "ACK", "BEEP"}


def test_an_lcd_that_loses_power_is_set_up_and_drawn_again(clock):
    host = Host(clock, SimPanel(clock))
    lcd = host.box._board.lcd
    lcd.address = None
    host.panel.show(["one", "two"])
    clock.advance(2)
    assert "LCD does not answer" in host.panel.trouble
    lcd.__init__(host.box._board.now_ms)
    clock.advance(2.5)
    assert (host.glass(), host.panel.trouble) == (["one", "two", "", ""], None)
