import pytest

from dealer.sim.panel import SimPanel
from tests.firmware.bench import Bench, needs_micropython


@pytest.fixture
def make_bench(clock, tmp_path):
    made = []

    def make(**options):
        made.append(Bench(clock, tmp_path, **options))
        return made[-1]

    yield make
    for bench in made:
        bench.close()


@pytest.fixture(params=["simulator", pytest.param("micropython", marks=needs_micropython)])
def make_box(request, clock, make_bench):
    """The panel on either back end."""
    return make_bench if request.param == "micropython" else lambda **options: SimPanel(clock, **options)
