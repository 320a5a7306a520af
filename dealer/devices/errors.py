"""Trouble with a part, in a form that can be told in either language."""

from dealer.text import Argument, say
from dealer.translator import TextError


class DeviceError(TextError):
    """Reads as English; `text` is the same message for a translator."""

    def __init__(self, key: str, /, **args: Argument) -> None:
        super().__init__(say(key, **args))
