import importlib.util
import sys
from contextlib import closing

import cv2
import pytest

from dealer.clock import Clock
from dealer.devices import ribbon_camera, usb_camera
from tests.devices import fake_libcamera
from tests.devices.stand_ins import UsbBus


@pytest.fixture(autouse=True)
def dev(tmp_path, monkeypatch):
    """No test sees this computer's own cameras."""
    monkeypatch.setattr(usb_camera, "DEVICES", tmp_path / "dev")
    (tmp_path / "dev").mkdir()
    return tmp_path / "dev"


@pytest.fixture
def usb_bus(dev, monkeypatch):
    bus = UsbBus(dev)
    monkeypatch.setattr(cv2, "VideoCapture", bus.capture)
    return bus


@pytest.fixture
def real_clock():
    with closing(Clock()) as clock:
        yield clock


@pytest.fixture
def libcamera(monkeypatch):
    """The list of cameras that the real picamera2 finds."""
    if sys.platform != "linux" or not importlib.util.find_spec("picamera2"):
        pytest.skip("picamera2 is not installed: pip install --no-deps picamera2 videodev2")
    manager = fake_libcamera.import_picamera2().Picamera2._cm
    monkeypatch.setattr(ribbon_camera, "WARM_UP_FRAMES", 2)
    yield fake_libcamera.attached
    for camera in list(manager.cameras.values()):
        camera.close()
    fake_libcamera.attached.clear()
