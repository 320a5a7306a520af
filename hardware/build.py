"""Builds the files to print:  python3 -m hardware.build"""

import argparse
import json
import re
import sys
from pathlib import Path

from hardware import openscad


def option_names() -> list[str]:
    """The names at the top of dimensions.scad."""
    top = (openscad.CAD / "dimensions.scad").read_text(encoding="utf-8").split("[Hidden]")[0]
    return re.findall(r"^(\w+) =", top, flags=re.MULTILINE)


def parse_option(text: str) -> tuple[str, object]:
    """OpenSCAD would accept a misspelt name in silence, and the wrong part would be printed."""
    name, _, value = text.partition("=")
    if name not in option_names() or not value:
        raise argparse.ArgumentTypeError(
            f"write NAME=VALUE, where NAME is one of {', '.join(option_names())}"
        )
    try:
        return name, json.loads(value)
    except json.JSONDecodeError:
        return name, value


def build(folder: Path, options: openscad.Options) -> None:
    measures = openscad.measures(options)
    openscad.require_font(measures.font)
    folder.mkdir(parents=True, exist_ok=True)
    for stl in openscad.export_all([part for part, *_ in measures.printed], folder, options):
        print(stl)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python3 -m hardware.build", description="Build every STL.")
    parser.add_argument(
        "options", nargs="*", type=parse_option, metavar="NAME=VALUE", help="such as cards=bridge"
    )
    parser.add_argument("--out", type=Path, default=Path("build/stl"), help="default: %(default)s")
    parsed = parser.parse_args(arguments)
    try:
        build(parsed.out, dict(parsed.options))
    except (openscad.BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
