"""Turns a failed check of the settings into one line that names the key and the fix."""

import difflib
import json
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from dealer.text import Text, say

Model = type[BaseModel]


def explain(error: ValidationError, model: Model, values: dict[str, Any]) -> Text:
    """The first mistake. A validator of the model's own raises ValueError with a Text."""
    # A stray key comes first: it may be why a pin keeps its default and so seems used twice.
    problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    if problem["type"] == "value_error":
        return Text(*problem["ctx"]["error"].args[0])
    place = [str(step) for step in problem["loc"]]
    section = place[0] if place[0] in _sections(model) and len(place) > 1 else ""
    key = place[1] if section else place[0]
    if problem["type"] == "extra_forbidden":
        return _stray(model, section, key)
    if not section and key in _sections(model):
        return say("settings.is_a_section", key=key)
    value = (values[section] if section else values)[key]
    quoted_number = isinstance(value, str) and value.replace(".", "", 1).isdigit()
    return say(
        "settings.quoted_number" if quoted_number else "settings.wrong_value",
        key=_dotted(section, key),
        value=_written(value),
        expected=_expected(_sections(model).get(section, model).model_fields[key]),
    )


def _expected(field: FieldInfo) -> Text:
    if not field.description:
        *most, last = map(_written, get_args(field.annotation))
        return say("settings.must.choice", most=tuple(most), last=last)
    names = ("ge", "le", "multiple_of", "max_length")
    limits = {
        name: getattr(limit, name) for limit in field.metadata for name in names if hasattr(limit, name)
    }
    if step := limits.get("multiple_of"):
        limits["steps"] = tuple(range(limits["ge"], limits["le"] + 1, step))
    return say(f"settings.must.{field.description}", **limits)


def _sections(model: Model) -> dict[str, Model]:
    defaults = {key: field.default for key, field in model.model_fields.items()}
    return {key: type(default) for key, default in defaults.items() if isinstance(default, BaseModel)}


def _dotted(section: str, key: str) -> str:
    return f"{section}.{key}" if section else key


def _written(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 40 else text[:39] + "…"


def _stray(model: Model, section: str, key: str) -> Text:
    homes, stray = {"": model, **_sections(model)}, _dotted(section, key[:40])
    for home, owner in homes.items():
        if key in owner.model_fields and key not in _sections(owner):
            return say(
                "settings.move_under" if home else "settings.move_to_top", key=stray, word=key, section=home
            )
    known = tuple(homes[section].model_fields)
    word = key[:40].lower()
    close = difflib.get_close_matches(word, known, n=1) or [name for name in known if word in name.split("_")]
    if close:
        return say("settings.did_you_mean", key=stray, close=_dotted(section, close[0]))
    return say(
        "settings.section_takes" if section else "settings.file_takes",
        key=stray,
        section=section,
        known=known,
    )
