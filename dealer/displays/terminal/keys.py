"""Keys: what arrives from a terminal, and which of them mean something at a prompt."""

import re

from dealer.cards import QUEEN
from dealer.devices.buttons import Button
from dealer.table.view import Prompt, TableView

# A key is one printable character, or one of these words.
_NAMED = {
    "\r\n": "enter",
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x04": "end",
    "\x0c": "redraw",
    "\x1b": "escape",
    "\x1bOM": "enter",
    "\x1b[Z": "page_up",
    "\x1b[5~": "page_up",
    "\x1b[6~": "tab",
    **{
        f"\x1b{mode}{letter}": arrow
        for mode in "[O"
        for letter, arrow in zip("ABCD", ("up", "down", "right", "left"), strict=True)
    },
}
_KEY = re.compile(r"\r\n|\x1b\[\[.|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[[0-?]*|O)?\Z")


def keys_in(text: str) -> list[str]:
    """Sequences that mean nothing here, such as F5, are dropped whole."""
    keys = (_NAMED.get(key, key if len(key) == 1 and key >= " " else "") for key in _KEY.findall(text))
    return [key for key in keys if key]


def ends_mid_key(text: str) -> bool:
    return bool(_UNFINISHED.search(text))


def field_keys(prompt: Prompt) -> dict[str, str]:
    """A field's own digit chooses it."""
    return {
        str(choice.label.args["field"]): choice.value
        for choice in prompt.choices
        if choice.label.key in ("bet.choice", "challenge.field") and len(str(choice.label.args["field"])) == 1
    }


def awaits_a_person(prompt: Prompt) -> bool:
    return bool(prompt.buttons.keys() - {Button.NO})  # NO alone only reports a misfeed


def q_is_a_queen(view: TableView) -> bool:
    return view.prompt.typing == "rank" and view.rules.has_rank(QUEEN)
