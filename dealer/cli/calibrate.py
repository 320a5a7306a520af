"""`dealer calibrate`"""

from dealer.cli.options import Data, Sim, data_folder
from dealer.errors import DealerError
from dealer.names import printable


def calibrate(sim: Sim = False, data: Data = None) -> None:
    """Find the servo's direction and strokes and the camera's window and exposure, and save them."""
    from dealer.cli.bench import open_bench, shoe_folder
    from dealer.config.settings import FILE_NAME
    from dealer.shoe.diagnostics.calibrate import run_calibration

    folder = shoe_folder(data_folder(data), sim)
    with open_bench(sim) as bench:
        saved = bench.clock.run(run_calibration(bench, folder))
    if saved:
        print(f"Saved the settings of the {' and the '.join(saved)} in {printable(str(folder / FILE_NAME))}")
    if left := [part for part in ("servo", "camera") if part not in saved]:
        raise DealerError(f"not calibrated: {', '.join(left)}. Put that right and run dealer calibrate again")
