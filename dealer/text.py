"""Words before they have a language."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Union

Language = Literal["en", "ja"]
Argument = Union[str, int, float, "Text", tuple["Argument", ...]]


class Text(NamedTuple):
    """A message key with its arguments. A tuple argument is shown as a list."""

    key: str
    args: Mapping[str, Argument]


def say(key: str, /, **args: Argument) -> Text:
    return Text(key, args)
