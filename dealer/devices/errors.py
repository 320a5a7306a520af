"""Trouble with a part, in a form that can be told in either language."""

from dealer.config.files import TextError, text_of
from dealer.text import Argument, say

__all__ = ["DeviceError", "text_of"]


class DeviceError(TextError):
    """Reads as English; `text` is the same message for a translator."""

    def __init__(self, key: str, /, **args: Argument) -> None:
        super().__init__(say(key, **args))
