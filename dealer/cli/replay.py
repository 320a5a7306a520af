"""`dealer replay`: settle recorded rounds again."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from dealer.cli.main import complain
from dealer.cli.options import Data, Json
from dealer.config.json_lines import Line, json_lines
from dealer.config.records import round_of
from dealer.errors import DealerError
from dealer.names import printable

Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="Rounds as JSON Lines, or - for standard input.")
]


def replay(files: Files, as_json: Json = False, data: Data = None) -> None:
    """Settle recorded rounds again, and print everyone's points after each."""
    sound = True
    for path in files:
        try:
            sound &= _replay_file(path, f"{path}, " if len(files) > 1 else "", as_json)
        except DealerError as error:
            complain(error)
            sound = False
    if not sound:
        raise typer.Exit(1)


def _replay_file(path: Path, prefix: str, as_json: bool) -> bool:
    source = "standard input" if str(path) == "-" else str(path)
    if path.suffix.lower() == ".csv":
        raise DealerError(f"{path} is CSV, which has no moves to replay; export without --csv")
    rounds = bad = 0
    with _opened(path) as file:
        for line in json_lines(file, source):
            rounds += 1
            bad += not _replay_line(line, f"{prefix}line {line.number}", as_json)
    if not rounds:
        complain(f"{source} holds no rounds")
    return not bad


def _opened(path: Path) -> io.BufferedReader:
    try:
        return open(0, "rb", closefd=False) if str(path) == "-" else path.open("rb")
    except OSError as error:
        raise DealerError(f"cannot read {path}: {error.strerror}") from None


def _replay_line(line: Line, where: str, as_json: bool) -> bool:
    try:
        round_ = round_of(line.value())
    except DealerError as error:
        if as_json:
            print(json.dumps({"error": printable(f"{where}: {error}")}))
        else:
            sys.stdout.flush()  # keeps the lines in order when both streams go to one file
            complain(f"{where}: {error}")
        return False
    after = round_.points_after
    if as_json:
        print(json.dumps({"points": after}))
    else:
        seats = (f"{name} {after[name]} ({after[name] - held:+})" for name, held in round_.points.items())
        print(printable(f"{where}: {', '.join(seats)}"))
    return True
