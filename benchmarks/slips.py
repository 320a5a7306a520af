"""A person who slips on 2% of cards, with no table camera: how many wrong settlements are left."""

import argparse
from contextlib import closing

from dealer.clock import VirtualClock
from dealer.config.house_rules import load_rules
from dealer.sim import person
from dealer.sim.simulation import Plan, Simulation
from dealer.sim.stand_in import Shades, read_shade
from dealer.storage.journal import Journal

RATE = 0.02


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--overlooks", type=float, default=person.OVERLOOKS, help="the share of comparisons")
    options = parser.parse_args()
    person.OVERLOOKS = options.overlooks
    plan = Plan(load_rules("home"), read_shade, seed=options.seed, pictures=Shades(), slip_rate=RATE)
    with closing(VirtualClock()) as clock, closing(Journal.scratch()) as journal:
        summary = Simulation(clock, journal, plan).play(options.rounds)
    rounds = summary.rounds + summary.voided
    print(f"stand-in reader: {summary}")
    print(f"wrong {summary.wrong_settlements / rounds:.2%} of rounds, void {summary.voided / rounds:.2%}")


if __name__ == "__main__":
    main()
