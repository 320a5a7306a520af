import numpy as np

from dealer.cards import parse_card
from dealer.displays.context import MachineState, MatPreview
from dealer.text import say


def picture():
    return np.full((480, 640, 3), 128, np.uint8)


def preview():
    return MatPreview(picture(), (say("name", name="More light, please."),))


class Machine:
    picture = staticmethod(picture)

    def __init__(self):
        lcd = ("Field 1, face up".ljust(20), *[" " * 20] * 3)
        self._state = MachineState(39, "stopped", False, frozenset(), lcd, parse_card("7H"))

    def state(self):
        return self._state

    def watch(self, changed):
        self._changed = changed

    def become(self, **changes):
        self._state = self._state._replace(**changes)
        self._changed()
