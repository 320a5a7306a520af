"""Whole games under the simulated table camera: slips with the shoe, no slips, and dealing by hand."""

import argparse
import json
import time
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from dealer.cli import wiring
from dealer.clock import VirtualClock
from dealer.config.house_rules import load_rules
from dealer.config.settings import Settings
from dealer.sim.pictures import pictures_from
from dealer.sim.simulation import Plan, Simulation
from dealer.sim.stand_in import Shades, read_shade
from dealer.sim.table_camera import StandInSensor, through_pixels
from dealer.sim.whole_cards import whole_cards
from dealer.storage.journal import Journal

# Rounds, the share of cards with a slip, whether by hand, and the target.
ROWS = {
    "slips": (500, 0.02, False, "no wrong settlement; under 1% void"),
    "slips-stand-in": (10_000, 0.02, False, "no wrong settlement; under 1% void"),
    "no-slips": (200, 0.0, False, "a needless question in at most 2% of rounds"),
    "by-hand": (200, 0.0, True, "no wrong settlement; at most 0.5% of cards keyed (unreadable)"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("row", choices=ROWS)
    parser.add_argument("--photos", type=Path, default=Path("../shared/photos"))
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rounds, slip_rate, by_hand, target = ROWS[options.row]
    rules = load_rules("home")
    if options.row.endswith("stand-in"):
        read, pictures, sensor = read_shade, Shades(), StandInSensor
    else:
        read = wiring.card_reader(Settings())
        pictures = pictures_from(options.photos, rules.pack, table_camera=True)
        sensor = through_pixels(whole_cards(pictures), lambda pack: wiring.mat_faces(Settings(), None))
    plan = Plan(
        rules,
        read,
        seed=options.seed,
        pictures=pictures,
        slip_rate=slip_rate,
        table_camera=sensor,
        by_hand=by_hand,
    )
    with closing(VirtualClock()) as clock, closing(Journal.scratch()) as journal:
        summary = Simulation(clock, journal, plan).play(options.rounds or rounds)
    print(json.dumps(asdict(summary) | {"cpu_seconds": round(time.process_time()), "target": target}))


if __name__ == "__main__":
    main()
