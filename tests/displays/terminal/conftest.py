import functools

import pytest

from tests.displays.terminal.bench import Bench


@pytest.fixture
def bench(clock):
    return functools.partial(Bench, clock)
