"""`dealer calibrate`"""

from dealer.cli.bench import open_bench
from dealer.cli.options import Data, Lang, Sim
from dealer.config.settings import FILE_NAME
from dealer.devices.errors import DeviceError
from dealer.names import printable
from dealer.shoe.diagnostics.bench import part_name
from dealer.shoe.diagnostics.calibrate import run_calibration


def calibrate(sim: Sim = False, lang: Lang = None, data: Data = None) -> None:
    """Find the servo's direction and strokes and the camera's window and exposure, and save them."""
    with open_bench("calibrate", sim, data, lang) as (bench, _, folder, t):
        saved = bench.clock.run(run_calibration(bench, folder))
        if saved:
            names = tuple(map(part_name, saved))
            print(printable(t("calibrate.saved", parts=names, path=str(folder / FILE_NAME))))
        if left := tuple(part_name(part) for part in ("servo", "camera") if part not in saved):
            raise DeviceError("calibrate.unfinished", parts=left)
