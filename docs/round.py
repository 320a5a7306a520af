"""Makes docs/round.webp from a real simulated game: `python -m docs.round`. Best on an idle machine."""

import asyncio
import base64
import io
import itertools
from pathlib import Path

from PIL import Image

from benchmarks.screen_table import chromium, playing

SIZE = {"width": 1024, "height": 576}
FRAME_SECONDS, THINK_SECONDS, RESULT_SECONDS = 0.07, 1.2, 3.0
ASKED = "#promptBar:is([data-kind=bet], [data-kind=draw], [data-stage=result]):has(.live)"


async def play_a_round(page):
    """By clicks. Says whether it is worth showing: a bet, a choice to draw, and a win."""
    kinds = []
    while True:
        await page.wait_for_selector(ASKED)
        await asyncio.sleep(THINK_SECONDS)
        kinds.append(await page.get_attribute("#promptBar", "data-kind"))
        if kinds[-1] == "bet":
            await page.locator("#fields .hand").nth(1).click(delay=300)
        elif kinds[-1] == "draw":
            total = await page.locator(".hand.asked .total").all_inner_texts()
            await page.locator("#row button").nth(0 if total == ["6"] else 1).click(delay=300)
        else:
            return kinds[:2] == ["bet", "draw"] and "You win" in await page.inner_text("#instruction")
        await asyncio.sleep(0.2)


async def record():
    """The frames, by their time, from the first card of a round to its result."""
    flags = ("--seed", "3", "--players", "Aki", "--bots", "3", "--lang", "en")
    async with chromium() as browser, playing(*flags) as url:
        page, frames = await browser.new_page(), {}
        await page.set_viewport_size(SIZE)
        await page.goto(url)
        devtools = await browser.new_cdp_session(page)

        async def keep(frame):
            frames[frame["metadata"]["timestamp"]] = base64.b64decode(frame["data"])
            await devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        devtools.on("Page.screencastFrame", keep)
        await page.wait_for_selector("#fields .hand[data-place='1'] .card")
        await devtools.send("Page.startScreencast", {"format": "jpeg", "quality": 92})
        while not await play_a_round(page):
            await page.keyboard.press("Enter")
            await page.wait_for_selector("#promptBar[data-stage=deal]")
            frames.clear()
        await devtools.send("Page.stopScreencast")
        return frames


def save(frames, path):
    slots = {int(at / FRAME_SECONDS): jpeg for at, jpeg in sorted(frames.items())}
    seconds = [(after - slot) * FRAME_SECONDS for slot, after in itertools.pairwise(slots)]
    *round_, result = (Image.open(io.BytesIO(jpeg)) for jpeg in slots.values())
    # The result comes first, for readers that show only one frame.
    durations = [round(1000 * lasts) for lasts in (RESULT_SECONDS, *seconds)]
    result.save(path, save_all=True, append_images=round_, duration=durations, quality=70, minimize_size=True)
    print(f"{path}: {len(slots)} frames, {sum(durations) / 1000:.0f} s, {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    save(asyncio.run(record()), Path(__file__).with_suffix(".webp"))
