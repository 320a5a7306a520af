import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
HARDWARE = REPOSITORY / "hardware"


def require(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")
