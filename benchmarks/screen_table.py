"""For the screen's benchmarks: the real command with a fresh data folder, and Chromium."""

import asyncio
import contextlib
import os
import re
import shutil
import sys
import tempfile

from playwright.async_api import async_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


@contextlib.asynccontextmanager
async def playing(*flags):
    """Gives the screen's address as soon as the command prints it."""
    with tempfile.TemporaryDirectory() as data:
        command = ["-m", "dealer", "play", "--sim", "--no-browser", "--port", "0", "--data", data, *flags]
        play = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=asyncio.subprocess.PIPE)
        try:
            yield re.search(r"http://127\S+/", (await play.stdout.readline()).decode())[0]
        finally:
            play.terminate()
            await play.wait()


@contextlib.asynccontextmanager
async def chromium():
    if not (program := shutil.which("chromium")):
        sys.exit("this benchmark needs chromium on the PATH")
    async with async_playwright() as driver:
        sandbox = os.geteuid() != 0
        browser = await driver.chromium.launch(executable_path=program, args=QUIET, chromium_sandbox=sandbox)
        try:
            yield await browser.new_context(viewport={"width": 1920, "height": 1080})
        finally:
            await browser.close()


def load():
    return f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
