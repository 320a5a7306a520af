"""Journal entries as JSON. Class and field names are the stored format: a new name needs a migration."""

import json
from dataclasses import fields
from typing import Any, get_args

from dealer.cards import Card, parse_card
from dealer.rules.events import Event
from dealer.shoe.notes import Note

Entry = Event | Note

_KINDS = {kind.__name__: kind for kind in get_args(Entry)}


def encode(entry: Entry) -> str:
    values: dict[str, Any] = {"is": type(entry).__name__}
    for field in fields(entry):
        value = getattr(entry, field.name)
        values[field.name] = str(value) if isinstance(value, Card) else value
    return json.dumps(values, ensure_ascii=False, separators=(",", ":"))


def decode(text: str) -> Entry:
    values = json.loads(text)
    if values.get("card"):
        values["card"] = parse_card(values["card"])
    if "fields" in values:
        values["fields"] = tuple(values["fields"])
    entry: Entry = _KINDS[values.pop("is")](**values)
    return entry
