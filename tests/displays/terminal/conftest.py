import functools

import pytest

from tests.displays.terminal.at_terminal import AtTerminal


@pytest.fixture
def sit(clock):
    return functools.partial(AtTerminal, clock)
