"""The zip of `dealer doctor --report`: what a stranger needs in order to help, and nothing private."""

import contextlib
import json
import zipfile
from pathlib import Path

from dealer.cli.bench import Session
from dealer.cli.log import LOG_NAME, shareable, versions, without_home
from dealer.config.settings import load_settings
from dealer.devices.errors import DeviceError
from dealer.errors import DealerError
from dealer.shoe.diagnostics.picture import PICTURES


def check_report_path(path: Path) -> None:
    """Before the tests, which take minutes. The suffix keeps a slip from overwriting a journal."""
    if path.suffix.lower() != ".zip" or path.is_dir() or not path.parent.is_dir():
        raise DeviceError("doctor.bad_report", path=str(path))


def write_report(path: Path, session: Session) -> None:
    """Only files that are named here go in, so no journal or token can."""
    findings = "".join(f"{finding.shareable()}\n" for finding in session.bench.findings)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as report:
        report.writestr("doctor.txt", without_home(findings))
        report.writestr("versions.json", json.dumps(versions(), indent=2))
        with contextlib.suppress(DealerError):
            report.writestr(
                "settings.json", json.dumps(shareable(load_settings(session.shoe_folder)), indent=2)
            )
        for log in sorted(session.folder.glob(f"{LOG_NAME}*")):
            report.write(log, log.name)
        for picture in sorted((session.shoe_folder / PICTURES).glob("*.png")):
            report.write(picture, f"pictures/{picture.name}")
