"""Train both nets, one on each of two cores, and write them into the package."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from dealer.errors import DealerError
from training.fit import CONFIGS, fit

MODELS = Path(__file__).parent.parent / "dealer" / "vision" / "models"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=list(CONFIGS), help="train just this net")
    parser.add_argument("--share", type=float, default=1, help="of the full number of steps, for a trial")
    parser.add_argument("--out", type=Path, default=MODELS, help="folder for the models")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    names = [args.only] if args.only else list(CONFIGS)
    with ProcessPoolExecutor(len(names), get_context("spawn")) as pool:
        try:
            for job in [pool.submit(fit, name, args.seed, args.share, args.out) for name in names]:
                job.result()
        except DealerError as error:
            parser.exit(1, f"training: {error}\n")


if __name__ == "__main__":
    main()
