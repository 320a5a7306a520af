"""lgpio, picamera2 and a V4L2 camera as their sources say they behave, for the real drivers to run on."""

import contextlib
import itertools
import math
import sys
import time
from collections import deque
from types import ModuleType, SimpleNamespace

import cv2
import numpy as np
from gpiozero.pins import local

PERIOD = 1 / 30


class Lgpio(ModuleType):
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    _OUTPUT = 2

    class error(Exception):
        pass

    def __init__(self):
        super().__init__("lgpio")
        self.modes, self.levels, self.pwm, self.debounce, self.callbacks = {}, {}, {}, {}, {}
        self.wired = {}  # the levels that something outside holds pins at
        self.pulses = []  # every width that was sent, in µs
        self.busy = set()
        self.permitted = self.thread_alive = True

    def drive(self, gpio, level):
        changed = self.gpio_read(0, gpio) != level
        self.wired[gpio] = level
        if changed and self.thread_alive and gpio in self.callbacks:
            try:
                self.callbacks[gpio](0, gpio, level, time.monotonic_ns())
            except Exception:
                self.thread_alive = False

    def gpiochip_open(self, chip):
        if not self.permitted:
            raise self.error("can not open gpiochip")
        return 0

    def gpiochip_close(self, handle):
        self.pwm.clear()

    def gpio_claim_input(self, handle, gpio, flags=0):
        if gpio in self.busy:
            raise self.error("GPIO busy")
        self.gpio_free(handle, gpio)
        self.modes[gpio] = flags

    def gpio_claim_output(self, handle, gpio, level=0):
        self.modes[gpio], self.levels[gpio] = self._OUTPUT, level

    def gpio_claim_alert(self, handle, gpio, edges, flags):
        self.modes[gpio] = flags

    def gpio_free(self, handle, gpio):
        for held in (self.modes, self.levels, self.pwm):
            held.pop(gpio, None)

    def gpio_get_mode(self, handle, gpio):
        return self.modes.get(gpio, 0)

    def gpio_read(self, handle, gpio):
        pulled_up = int(bool(self.modes.get(gpio, 0) & self.SET_PULL_UP))
        return self.levels.get(gpio, self.wired.get(gpio, pulled_up))

    def gpio_write(self, handle, gpio, level):
        self.levels[gpio] = int(level)

    def gpio_set_debounce_micros(self, handle, gpio, micros):
        self.debounce[gpio] = micros

    def callback(self, handle, gpio, edges, function):
        self.callbacks[gpio] = function
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(gpio, None))

    def tx_pwm(self, handle, gpio, hertz, percent):
        if hertz:
            self.pwm[gpio] = round(1e6 / hertz * percent / 100)
            self.pulses += [self.pwm[gpio]] if percent else []
        elif gpio not in self.pwm:
            raise self.error("bad PWM micros")
        elif self.pwm.pop(gpio):
            self.levels[gpio] = 1  # the worst case: stopped in the middle of a pulse


class Scene:
    """A sensor that exposes thirty frames a second of whatever it was shown, with noise."""

    def __init__(self, clock):
        self.clock = clock
        self.plugged_in, self.frozen, self.busy, self.noisy = True, False, False, True
        self.stamps = True
        self.exposure = 0.01
        self._shown = [(-math.inf, 200)]

    def show(self, colour):
        self._shown.append((self.clock.now(), colour))

    def exposure_began(self, number):
        """Frame n arrives at n periods, having been read out for the whole of the last."""
        return (number - 1) * PERIOD - self.exposure

    def frame(self, number):
        began = self.exposure_began(number)
        frame = np.empty((48, 64, 3), np.uint8)
        frame[:] = next(colour for at, colour in reversed(self._shown) if at <= began)
        if self.noisy and not self.frozen:
            frame[0, 0] = number % 256, number // 256 % 256, 0
        return frame

    def wait_for(self, number):
        self.clock.spend(max(0, number * PERIOD - self.clock.now()))


class V4l2Capture:
    """Keeps the four oldest unread frames and drops the rest."""

    def __init__(self, scene):
        self.scene = scene
        self.properties = {}
        self.open = scene.plugged_in and not scene.busy
        self.decoded = 0
        self._queue = deque()
        self._next = math.floor(scene.clock.now() / PERIOD) + 1

    def isOpened(self):
        return self.open

    def get(self, key):
        if key == cv2.CAP_PROP_POS_MSEC and self.scene.stamps:
            return self._grabbed * PERIOD * 1000
        return self.properties.get(key, 0)

    def set(self, key, value):
        if key == cv2.CAP_PROP_EXPOSURE:
            if self.properties.get(cv2.CAP_PROP_AUTO_EXPOSURE) != 1:
                return False
            self.scene.exposure = value / 10_000
        self.properties[key] = value
        return True

    def grab(self):
        self.open = self.open and self.scene.plugged_in
        if not self.open:
            return False
        arrived = math.floor(self.scene.clock.now() / PERIOD + 1e-6) + 1
        self._queue.extend(range(self._next, arrived)[: 4 - len(self._queue)])
        self._next = max(self._next, arrived)
        if not self._queue:
            self.scene.wait_for(self._next)
            self._queue.append(self._next)
            self._next += 1
        self._grabbed = self._queue.popleft()
        return True

    def retrieve(self):
        self.decoded += 1
        return True, self.scene.frame(self._grabbed)

    def release(self):
        self.open = False


def picamera2(scene, focuses=True):
    """A module whose `opened` lists each Picamera2 made."""
    module = ModuleType("picamera2")
    module.opened = []

    class Picamera2:
        sensor_resolution = (4608, 2592)

        @staticmethod
        def global_camera_info():
            usb = {"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825", "Num": 0}
            return [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 1}, usb] if scene.plugged_in else [usb]

        def __init__(self, number):
            if scene.busy or any(other.is_open for other in module.opened):
                raise RuntimeError("Camera __init__ sequence did not complete.")
            module.opened.append(self)
            self.number, self.is_open, self.started = number, True, False
            self.camera_controls = {"LensPosition": (0.0, 32.0, 1.0)} if focuses else {}
            self._unreleased = self._jobs = self._last = 0

        def create_preview_configuration(self, main, raw, controls):
            return {"main": main, "raw": raw, "controls": controls}

        def configure(self, configuration):
            if "LensPosition" in configuration["controls"] and not focuses:
                raise RuntimeError("Control LensPosition is not advertised by libcamera")
            self.configuration = configuration
            scene.exposure = configuration["controls"]["ExposureTime"] / 1e6

        def start(self):
            self.started = True

        def capture_request(self, wait, flush):
            assert wait is False, "this would wait for ever on a loose ribbon"
            self._jobs += 1
            return flush / 1e9 if flush else -math.inf

        def wait(self, exposed_after, timeout):
            if not (scene.plugged_in and self.started) or self._unreleased == 4:
                scene.clock.spend(timeout)
                raise TimeoutError
            first = max(self._last + 1, math.floor(scene.clock.now() / PERIOD))
            self._last = next(n for n in itertools.count(first) if scene.exposure_began(n) >= exposed_after)
            scene.wait_for(self._last)
            self._jobs -= 1
            self._unreleased += 1
            frame = scene.frame(self._last)
            frame = frame if self.configuration["main"]["format"] == "RGB888" else frame[..., ::-1]
            return SimpleNamespace(make_array=lambda name: frame, release=self._release)

        def _release(self):
            self._unreleased -= 1

        def cancel_all_and_flush(self):
            self._jobs = 0

        def close(self):
            assert not self._jobs, "this would wait for ever behind the capture that timed out"
            self.is_open = False

    module.Picamera2 = Picamera2
    return module


@contextlib.contextmanager
def pi_with_lgpio(monkeypatch):
    """Make this computer a Pi 4 on which gpiozero's own lgpio factory runs."""
    monkeypatch.setattr(local, "get_pi_revision", lambda: 0xC03114)
    monkeypatch.setitem(sys.modules, "lgpio", Lgpio())
    yield sys.modules["lgpio"]
    sys.modules.pop("gpiozero.pins.lgpio", None)
    local.LocalPiFactory.pins.clear()
    local.LocalPiFactory._reservations.clear()


def install_module(monkeypatch, folder, name, statement):
    """Put a module on the path whose import runs `statement`."""
    monkeypatch.setitem(sys.modules, name, None)  # so that it is forgotten afterwards
    del sys.modules[name]
    (folder / f"{name}.py").write_text(statement)
    monkeypatch.syspath_prepend(folder)
