"""Runs OpenSCAD on the models in cad/."""

import hashlib
import json
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

CAD = Path(__file__).parent / "cad"
SHIPPED = Path(__file__).parent / "stl"

Options = Mapping[str, object]


class BuildError(Exception):
    """Says in one line what went wrong and what to do."""


def run(command: list[str | Path], package: str) -> str:
    """Run a tool that comes in the Debian `package`, and return its output."""
    if not shutil.which(command[0]):
        raise BuildError(f"{command[0]} is not on the PATH: install it (sudo apt install {package})")
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    output = done.stdout + done.stderr
    if done.returncode:
        raise BuildError(f"{command[0]} failed: {first_error(output) or output.strip()}")
    return output


def first_error(output: str) -> str:
    """The message of a failed assertion, or else OpenSCAD's first error or warning."""
    found = re.search(r'failed: "(.*)" in file', output) or re.search(
        r"^((?:ERROR|WARNING).*)", output, re.MULTILINE
    )
    return found[1] if found else ""


def define_flags(options: Options) -> list[str]:
    return [f"-D{name}={json.dumps(value, ensure_ascii=False)}" for name, value in options.items()]


def measures(options: Options) -> SimpleNamespace:
    """The models' own dimensions, as print.scad lists them."""
    with TemporaryDirectory() as folder:
        report = Path(folder) / "measures.echo"
        try:
            run(["openscad", "-o", report, *define_flags(options), CAD / "print.scad"], "openscad")
        except BuildError:
            if not report.exists():  # otherwise the cause, such as a syntax error, is in the report
                raise
        output = report.read_text(encoding="utf-8")
    listed = re.search(r"ECHO: measures = (.*)", output)
    if first_error(output) or not listed:
        raise BuildError(first_error(output) or "print.scad listed no measures")
    return SimpleNamespace(**dict(json.loads(listed[1])))


def export(part: str, stl: Path, options: Options) -> None:
    """A file's header is a digest of its CSG tree, so a shipped file that still matches is copied."""
    model = ["--hardwarnings", *define_flags({**options, "part": part}), CAD / "print.scad"]
    with TemporaryDirectory() as folder:
        tree, built = Path(folder) / "part.csg", Path(folder) / "part.stl"
        run(["openscad", "-o", tree, *model], "openscad")
        header = hashlib.sha256(tree.read_bytes()).hexdigest().encode().ljust(80)
        source = SHIPPED / f"{part}.stl"
        if not (source.exists() and source.read_bytes().startswith(header)):
            run(["openscad", "-o", built, "--export-format=binstl", *model], "openscad")
            source = built
        stl.write_bytes(header + source.read_bytes()[len(header) :])


def export_all(parts: Iterable[str], folder: Path, options: Options) -> list[Path]:
    """Two at a time, since OpenSCAD uses one core."""
    files = [folder / f"{part}.stl" for part in parts]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda stl: export(stl.stem, stl, options), files))
    return files


def require_font(font: str) -> None:
    """OpenSCAD draws empty boxes for a missing font, and says nothing."""
    if shutil.which("fc-list") and not run(["fc-list", f"{font}:lang=ja"], "fontconfig").strip():
        raise BuildError(f"the labels need the font {font}: install it (sudo apt install fonts-noto-cjk)")
