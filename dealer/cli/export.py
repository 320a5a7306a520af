"""`dealer export`: every finished round, as records or for a spreadsheet."""

import csv
import sys
from typing import Annotated

import typer

from dealer.cli.history import each_game, write_utf8
from dealer.cli.main import complain
from dealer.cli.options import Data, data_folder
from dealer.config.records import record_of
from dealer.displays.history.as_csv import COLUMNS, rows_of
from dealer.displays.history.as_json import json_line
from dealer.displays.terminal.styled_text import PrintableTranslator
from dealer.storage.history import PastGame
from dealer.translator import language_of

Csv = Annotated[bool, typer.Option("--csv", help="Print a table for a spreadsheet.")]


def export(as_csv: Csv = False, data: Data = None) -> None:
    """Print every finished round as a record that dealer replay reads."""
    write_utf8()
    if as_csv:
        sys.stdout.write("\ufeff")  # without it Excel does not take the file for UTF-8
        csv.writer(sys.stdout).writerow(COLUMNS)
    each_game(
        data_folder(data), PrintableTranslator(language_of(None)), _write_rows if as_csv else _write_records
    )


def _write_records(past: PastGame) -> None:
    if past.stored.counters:
        return complain(f"game {past.stored.id} is left out: it was played for counters, so it has no bets")
    for deal in past.deals():
        if round_ := deal.finished_round:
            print(json_line(record_of(round_) | {"game": past.stored.id, "round": deal.number}))


def _write_rows(past: PastGame) -> None:
    writer = csv.writer(sys.stdout)
    for deal in past.deals():
        if round_ := deal.finished_round:
            writer.writerows(rows_of(past.stored, deal.number, round_))
