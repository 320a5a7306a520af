"""Start-up and a round, with 100,000 rounds in the journal and with none."""

import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from dealer.clock import VirtualClock
from dealer.config.house_rules import load_rules
from dealer.sim.simulation import Plan, Simulation
from dealer.sim.stand_in import Shades, read_shade
from dealer.storage.folder import open_journal

ROUNDS, PLAYED, TRIALS = 100_000, 400, 15


def seconds_a_round(folder, rounds=16):
    """With the stand-in reader and on virtual time, so that the journal's share is as large as can be."""
    plan = Plan(load_rules("home"), read_shade, seed=1, pictures=Shades())
    with open_journal(folder, "bots") as journal, closing(VirtualClock()) as clock:
        simulation, began = Simulation(clock, journal, plan), time.perf_counter()
        simulation.play(rounds)
        return (time.perf_counter() - began) / rounds


def seconds_to_start(folder):
    command = [
        sys.executable,
        "-m",
        "dealer",
        "play",
        "--sim",
        "--no-browser",
        "--port",
        "0",
        "--data",
        folder,
    ]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        if b"http" not in process.stdout.readline():
            raise SystemExit("the table did not start")
        seconds = time.perf_counter() - began
        process.terminate()
    return seconds


def fill(folder):
    """Played games, copied over and over. All but the last are made the simulator's, whose start is timed."""
    seconds_a_round(folder, PLAYED)
    with closing(sqlite3.connect(folder / "journal.db")) as database, database:
        (games,) = database.execute("SELECT max(id) FROM games").fetchone()
        for offset in range(games, games * ROUNDS // PLAYED, games):
            for table, key, rest in (("games", "id", "kind, began"), ("entries", "game", "step")):
                query = (
                    f"INSERT INTO {table} SELECT {key} + ?, {rest}, body, crc FROM {table} WHERE {key} <= ?"
                )
                database.execute(query, (offset, games))
        database.execute("UPDATE games SET kind = 'sim' WHERE id < (SELECT max(id) FROM games)")
    shutil.copy(folder / "journal.db", folder / "journal.backup.db")


def empty(folder):
    """Made beforehand, so that making the files does not pad the time with none."""
    with open_journal(folder, "sim") as journal:
        journal.back_up(0)
    return folder


def main():
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch) / "full"
        fill(full)
        print(f"{ROUNDS:,} rounds take {(full / 'journal.db').stat().st_size / 1e6:.0f} MB")
        for measure in (seconds_to_start, seconds_a_round):
            pairs = [
                (measure(empty(Path(scratch) / f"{measure.__name__}{n}")), measure(full))
                for n in range(TRIALS)
            ]
            none, many = (statistics.median(column) for column in zip(*pairs, strict=True))
            print(f"{measure.__name__}: {none:.4f} with none, {many:.4f} with all: {many / none:.2f} times")


if __name__ == "__main__":
    main()
