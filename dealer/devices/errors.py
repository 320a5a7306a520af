"""Trouble with a part, in a form that can be told in either language."""

from dealer.config.files import TextError
from dealer.text import Argument, Text, say


class DeviceError(TextError):
    """Reads as English; `text` is the same message for a translator."""

    def __init__(self, key: str, /, **args: Argument) -> None:
        super().__init__(say(key, **args))


def text_of(error: Exception) -> Text:
    """Any error as a Text. One that has no translation stays in English."""
    return error.text if isinstance(error, TextError) else say("device.verbatim", text=str(error))
