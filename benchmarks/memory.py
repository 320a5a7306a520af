"""The most that `dealer play --sim` holds in two rounds, with a screen connected. Target: 200 MB.

Further flags go to `dealer play`. With `--table-camera auto` the target is 250 MB, its simulation included.
"""

import asyncio
import json
import subprocess
import sys
import tempfile

from benchmarks.faults import resident_megabytes
from benchmarks.screen import open_socket

ROUNDS = 2
BUTTONS = {"draw": ("no",), "bet": ("plus", "deal")}


async def play(url):
    scene = {}

    async def listen():
        async for message in line:
            scene.update(json.loads(message))

    async with open_socket(url, "socket") as line:
        listening = asyncio.create_task(listen())
        while "table" not in scene or scene["table"]["number"] <= ROUNDS:
            await asyncio.sleep(0.6)
            for button in BUTTONS.get(scene["prompt"]["kind"], ("deal",)):
                for way in ("down", "up"):
                    await line.send(
                        json.dumps({"do": way, "button": button, "prompt": scene["prompt"]["id"]})
                    )
                    await asyncio.sleep(0.1)
        listening.cancel()


def main():
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--sim", "--coach", "--bots", "3", "--bot-style", "sharp", "--no-browser", "--port", "0"]
        flags += sys.argv[1:]
        command = [sys.executable, "-m", "dealer", "play", *flags, "--players", "Aki", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                asyncio.run(play(next(word for word in process.stdout.readline().split() if "://" in word)))
                print(f"{resident_megabytes(process.pid, 'VmHWM'):.0f} MB at the most")
            finally:
                process.terminate()


if __name__ == "__main__":
    main()
