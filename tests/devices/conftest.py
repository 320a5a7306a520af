import pytest

from dealer.devices import usb_camera
from tests.devices.stand_ins import pi_with_lgpio


@pytest.fixture
def lgpio(monkeypatch):
    with pi_with_lgpio(monkeypatch) as module:
        yield module


@pytest.fixture(autouse=True)
def dev(tmp_path, monkeypatch):
    """No test sees this computer's own cameras."""
    monkeypatch.setattr(usb_camera, "DEVICES", tmp_path / "dev")
    (tmp_path / "dev").mkdir()
    return tmp_path / "dev"
