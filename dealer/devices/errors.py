"""Trouble with a part, in a form that can be told in either language."""

from dealer.errors import DealerError
from dealer.text import Argument, Text, say
from dealer.translator import translate


class DeviceError(DealerError):
    """Reads as English; `text` is the same message for a translator."""

    def __init__(self, key: str, /, **args: Argument) -> None:
        self.text = say(key, **args)
        super().__init__(translate(self.text, "en"))


def text_of(error: Exception) -> Text:
    """Any error as a Text. One that has no translation stays in English."""
    text = getattr(error, "text", None)
    return text if isinstance(text, Text) else say("device.verbatim", text=str(error))
