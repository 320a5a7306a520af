"""Turns a failed check of the settings into one line that names the key and the fix."""

import difflib
import json
from typing import Any

from pydantic import BaseModel, ValidationError

Model = type[BaseModel]


def explain(error: ValidationError, model: Model, values: dict[str, Any]) -> str:
    # A stray key comes first: it may be why a pin keeps its default and so seems used twice.
    problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    place = [str(step) for step in problem["loc"]]
    section = place[0] if place[0] in _sections(model) and len(place) > 1 else ""
    key = place[1] if section else place[0]
    if problem["type"] == "extra_forbidden":
        return _stray(model, section, key)
    if not section and key in _sections(model):
        return f"{key} is a section, not a value; write [{key}] on a line of its own, with its keys below"
    value = (values[section] if section else values)[key]
    expected = _sections(model).get(section, model).model_fields[key].description
    quoted_number = isinstance(value, str) and value.replace(".", "", 1).isdigit()
    unquote = ", without quotes" if quoted_number else ""
    return f"{_dotted(section, key)} is {_written(value)}, but must be {expected}{unquote}"


def _sections(model: Model) -> dict[str, Model]:
    defaults = {key: field.default for key, field in model.model_fields.items()}
    return {key: type(default) for key, default in defaults.items() if isinstance(default, BaseModel)}


def _dotted(section: str, key: str) -> str:
    return f"{section}.{key}" if section else key


def _written(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 40 else text[:39] + "…"


def _stray(model: Model, section: str, key: str) -> str:
    homes = {"": model, **_sections(model)}
    unknown = f"{_dotted(section, key[:40])} is not a setting"
    for home, owner in homes.items():
        if key in owner.model_fields and key not in _sections(owner):
            place = f"under [{home}]" if home else "to the top of the file, above the first [section]"
            return f"{unknown}; move {key} {place}"
    known = list(homes[section].model_fields)
    word = key[:40].lower()
    close = difflib.get_close_matches(word, known, n=1) or [name for name in known if word in name.split("_")]
    if close:
        return f"{unknown}; did you mean {_dotted(section, close[0])}?"
    return f"{unknown}; {f'[{section}]' if section else 'the file'} takes {', '.join(known)}"
