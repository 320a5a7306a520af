"""`dealer doctor`"""

from dealer.cli.options import Data, Sim, data_folder
from dealer.errors import DealerError


def doctor(sim: Sim = False, data: Data = None) -> None:
    """Test each part of the shoe in turn, and say what to do about each failure."""
    from dealer.cli.bench import open_bench, shoe_folder
    from dealer.shoe.diagnostics.bench import Verdict
    from dealer.shoe.diagnostics.doctor import run_doctor

    folder = data_folder(data)
    with open_bench(sim) as bench:
        bench.clock.run(run_doctor(bench, folder, shoe_folder(folder, sim)))
    if failed := bench.parts(Verdict.FAILED):
        raise DealerError(f"to put right: {', '.join(failed)}. Then run dealer doctor again")
    print("Every part that was tested works." if bench.parts(Verdict.SKIPPED) else "Every part works.")
