"""The firmware's files, and copying them to a Pico with mpremote."""

import importlib.util
import subprocess
import sys
from pathlib import Path

from dealer.devices.panel_port import SerialPort
from dealer.errors import DealerError

PACKAGE = "dealer_panel"
KEPT_AS = "main_before_dealer"
LONGEST_INSTALL_S = 90

# Runs on the Pico. A main.py that is not ours is somebody's work, and is kept.
_MAKE_ROOM = f"""
import os
names = os.listdir()
if 'main.py' in names:
    with open('main.py', 'rb') as file:
        start = file.read(20)
    if start and start != b'\"\"\"The dealer panel ':
        kept = '{KEPT_AS}.py'
        while kept in names:
            kept = kept[:-3] + '_.py'
        os.rename('main.py', kept)
        print('kept as', kept)
if '{PACKAGE}' not in names:
    os.mkdir('{PACKAGE}')
"""


def firmware_folder() -> Path:
    """Inside the package when it came as a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    for folder in (package / "firmware", package.parent / "firmware"):
        if (folder / PACKAGE).is_dir():
            return folder
    raise DealerError(f"the panel's firmware is missing from {package}; install dealer again")


def install(device: str) -> str | None:
    """Copy the firmware and restart the Pico. Returns the new name of a main.py that was in the way."""
    if importlib.util.find_spec("mpremote") is None:
        raise DealerError(f"mpremote is not installed; run `{sys.executable} -m pip install mpremote`")
    SerialPort(device).close()  # says why a port cannot be used, which mpremote does not
    folder = firmware_folder()
    modules = sorted(str(path) for path in (folder / PACKAGE).glob("*.py"))
    output = _mpremote(
        device,
        ["exec", _MAKE_ROOM],
        ["cp", *modules, f":{PACKAGE}/"],
        ["cp", str(folder / "main.py"), ":main.py"],
        ["reset"],
    )
    return next((line.split()[-1] for line in output.splitlines() if line.startswith("kept as")), None)


def _mpremote(device: str, *steps: list[str]) -> str:
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{device}", "resume"]
    for step in steps:
        command += ["+", *step]
    advice = "unplug the Pico, plug it in and try again"
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=LONGEST_INSTALL_S, check=False
        )
    except subprocess.TimeoutExpired:
        raise DealerError(f"{device} took over {LONGEST_INSTALL_S} s to take the files; {advice}") from None
    if done.returncode:
        cause = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise DealerError(f"mpremote could not write to {device} ({cause}); {advice}")
    return done.stdout
