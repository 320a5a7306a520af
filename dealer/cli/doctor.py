"""`dealer doctor`"""

import re
from pathlib import Path
from typing import Annotated

import typer

from dealer.cli.bench import open_bench
from dealer.cli.options import Data, Lang, Sim
from dealer.cli.report import check_report_path, write_report
from dealer.devices.errors import DeviceError
from dealer.names import printable
from dealer.shoe.diagnostics.bench import Verdict, part_name
from dealer.shoe.diagnostics.doctor import PARTS, run_doctor


def doctor(
    sim: Sim = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="PART", help="Test just this part, such as beam or servo.")
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE.zip", help="Also gather the log, settings, versions and pictures."),
    ] = None,
    lang: Lang = None,
    data: Data = None,
) -> None:
    """Test each part of the shoe in turn, and say what to do about each failure."""
    with open_bench("doctor", sim, data, lang) as session:
        bench, folder, shoe_folder, t = session
        # A part may be named as it is shown, in either language.
        known = {_plain(name): part for part in PARTS for name in (part, t(part_name(part)))}
        asked = [word for words in only or () for word in words.split(",")]
        if unknown := [word for word in asked if _plain(word) not in known]:
            raise DeviceError("doctor.no_such_part", part=unknown[0], parts=tuple(map(_plain, PARTS)))
        if report:
            check_report_path(report)
        asked_parts = [known[_plain(word)] for word in asked]
        bench.clock.run(run_doctor(bench, folder, shoe_folder, asked_parts))
        if report:
            write_report(report, session)
            print(printable(t("doctor.reported", path=str(report))))
        if failed := bench.parts(Verdict.FAILED):
            raise DeviceError("doctor.failed", parts=tuple(map(part_name, failed)))
        skipped = bench.parts(Verdict.SKIPPED)
        if only and set(asked_parts) <= set(skipped):
            print(t("doctor.none_tested"))
        else:
            print(t("doctor.tested_work" if only or skipped else "doctor.all_work"))


def _plain(part: str) -> str:
    return re.sub("[ _]", "-", part.strip().lower())
