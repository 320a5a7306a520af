"""Simulated people under the table camera, with all their habits. docs/simulator.md says what is counted.

    python -m benchmarks.table_camera ROW [--pixels] [--rounds N]

With --pixels the real reader sees composed pictures; otherwise a stand-in with a real reader's flaws takes
its place. Times are the simulated table's, and leave out the time that the computer takes to read a frame.
"""

import argparse
import json
import logging
import time
from collections import Counter
from dataclasses import asdict
from functools import partial
from pathlib import Path

import cv2

from dealer.cli import wiring
from dealer.config.settings import Settings
from dealer.sim.people.habits import Habit
from dealer.sim.pictures import pictures_from
from dealer.sim.table_camera import through_pixels
from dealer.sim.whole_cards import whole_cards
from dealer.vision.packs import load_pack
from rigs.simulated_play import played
from rigs.stand_ins import Flaws, HarshSensor

_BY_HAND = {"by_hand": True, "slip_rate": 0.05}
_NO_SLIPS = {"by_hand": True, "habits": set(Habit) - {Habit.PRESSING}}
# Most wrong settlements take both a slip and a reader's error, so making both common shows the rare kinds.
_WORST_READER = Flaws(overlooked=0.02, overlooked_on_top=0.001, phantom=0.0025, back_unread=0.025)
# Rounds by stand-in and by pixels, and how they are played.
ROWS = {
    "by-hand": (10_000, 300, _BY_HAND),
    "worst": (5000, 100, _BY_HAND | {"slip_rate": 0.15, "flaws": _WORST_READER}),
    "shoe": (10_000, 100, {"slip_rate": 0.02}),
    "no-slips": (1000, 100, _NO_SLIPS),
    "counters-no-slips": (1000, 100, _NO_SLIPS | {"counters": True}),
    "counters": (1000, 50, _BY_HAND | {"counters": True}),
    "doumae": (1000, 50, _BY_HAND | {"rules": "doumae"}),
    "quick": (1000, 50, _BY_HAND | {"rules": "quick"}),
    "two-seats": (1000, 50, _BY_HAND | {"seats": 2}),
    "nine-seats": (500, 20, _BY_HAND | {"seats": 9}),
    "restarts": (1000, 50, _BY_HAND | {"power_cut_every": 120}),
    "covered": (1000, 50, _BY_HAND | {"covered_every": 120}),
}


def report(rounds, **plan):
    """Plays, and prints the summary with the slips of each round that went wrong."""
    seconds, kinds = [], {"wrong_settlements": Counter(), "voided": Counter(), "stalls": Counter()}
    rounds_with = Counter(needless_questions=0, other_presses=0)

    def note(verdict):
        seconds.extend(verdict.call_seconds)
        slips = " + ".join(sorted({slip for slip, _ in verdict.account.slips})) or "no slip"
        for name, count in kinds.items():
            count.update([slips] * getattr(verdict.tally, name))
        rounds_with.update(name for name in rounds_with if getattr(verdict.tally, name))

    log = logging.getLogger("dealer")
    log.setLevel(logging.DEBUG)  # so that every line is searched for secrets
    log.propagate = False
    figures = asdict(played(rounds, on_verdict=note, **plan))
    figures |= {f"{name}_by_slips": count for name, count in kinds.items()}
    figures |= {f"rounds_with_{name}": count for name, count in rounds_with.items()}
    if seconds:
        figures["median_call"] = round(sorted(seconds)[len(seconds) // 2], 2)
    print(json.dumps(figures | {"cpu_seconds": round(time.process_time())}))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("row", choices=ROWS)
    parser.add_argument("--pixels", action="store_true")
    parser.add_argument("--photos", type=Path, help="labelled photographs in place of drawn cards")
    parser.add_argument("--pack", help="a learnt pack, or with the stand-in any name for cards with no suits")
    parser.add_argument("--data", type=Path, help="the data folder that has the learnt pack")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    by_stand_in, by_pixels, plan = ROWS[options.row]
    plan = plan | {"seed": options.seed}
    plan["table_camera"] = partial(HarshSensor, flaws=plan.pop("flaws", Flaws()), has_suits=not options.pack)
    if options.pixels:
        cv2.setNumThreads(1)
        pack = load_pack(options.data, options.pack) if options.pack else None
        pictures = pictures_from(options.photos, 40, table_camera=True)
        sensor = through_pixels(whole_cards(pictures, pack), lambda _: wiring.mat_faces(Settings(), pack))
        plan |= {"table_camera": sensor, "pictures": pictures, "read": wiring.card_reader(Settings())}
    report(options.rounds or (by_pixels if options.pixels else by_stand_in), **plan)


if __name__ == "__main__":
    main()
