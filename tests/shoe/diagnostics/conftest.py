from functools import partial

import pytest

from tests.shoe.diagnostics.workshop import Workshop


@pytest.fixture
def build(clock, tmp_path):
    return partial(Workshop, clock, tmp_path)
