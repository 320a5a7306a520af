"""From `dealer play --sim` to a playable table, in a browser that is already running. Target: 2 s."""

import asyncio
import statistics
import time

from benchmarks.screen_table import chromium, load, playing

RUNS = 9


async def main():
    served, playable = [], []
    async with chromium() as browser:
        for _ in range(RUNS):
            page = await browser.new_page()
            await asyncio.sleep(1)  # for the new tab to finish starting
            began = time.perf_counter()
            async with playing() as url:
                served.append(time.perf_counter() - began)
                await page.goto(url, wait_until="commit")
                await page.wait_for_function("() => document.querySelector('#pad .live')")
                playable.append(time.perf_counter() - began)
            await page.close()
    for what, seconds in (("address printed", served), ("first prompt drawn", playable)):
        print(f"{what:<20} median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    print(f"{RUNS} runs; {load()}")


if __name__ == "__main__":
    asyncio.run(main())
