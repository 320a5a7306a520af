"""The `dealer` command: finds the subcommand, and turns errors into one line."""

import importlib
import os
import sys
from typing import NoReturn

import typer

from dealer.cli.options import DATA_VARIABLE, Data
from dealer.errors import DealerError
from dealer.names import printable

# Each is the function of that name in the module of that name.
COMMANDS = (
    "play",
    "simulate",
    "read",
    "check-pack",
    "rules",
    "odds",
    "history",
    "export",
    "replay",
    "init",
    "doctor",
    "calibrate",
    "install-panel",
)


def _before_any(data: Data = None) -> None:
    """Deal Oicho-Kabu with real cards. To try it with none: dealer play --sim"""
    if data:
        os.environ[DATA_VARIABLE] = str(data)


def build(arguments: list[str]) -> typer.Typer:
    """The app, with only the command that is asked for: importing the others costs a second."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_before_any)
    for command in [name for name in COMMANDS if name in arguments] or COMMANDS:
        function = command.replace("-", "_")
        app.command(command)(getattr(importlib.import_module(f"dealer.cli.{function}"), function))
    return app


def complain(problem: object) -> None:
    print(f"dealer: {printable(str(problem))}", file=sys.stderr)


def _fail(problem: object) -> NoReturn:
    complain(problem)
    sys.exit(1)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        build(arguments)(arguments, prog_name="dealer")
    except DealerError as error:
        _fail(error)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error)
