"""A message that has not been put into a language yet."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Union

Language = Literal["en", "ja"]
Argument = Union[str, int, float, "Text", tuple["Argument", ...]]


class Text(NamedTuple):
    """A key of the catalogues, with its arguments. A tuple argument is shown as a list."""

    key: str
    args: Mapping[str, Argument]


def say(key: str, /, **args: Argument) -> Text:
    """Write the key as a literal where you can, so that a test finds it."""
    return Text(key, args)
