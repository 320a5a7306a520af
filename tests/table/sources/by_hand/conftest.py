import pytest

from tests.table.sources.by_hand.table import ByHand


@pytest.fixture
def at(clock):
    return ByHand(clock)


@pytest.fixture
def counters(clock):
    return ByHand(clock, counters=True)
