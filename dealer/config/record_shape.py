"""The keys and types of a round record, and what to say when they are wrong."""

import json
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from dealer.errors import DealerError
from dealer.names import LONGEST_NAME
from dealer.rules.events import Bet, Challenged, Decided, Done
from dealer.rules.hands import BANKER

FORMAT = 1
MOST_POINTS = 10**15  # a spreadsheet or JavaScript still counts exactly this far

Name = Annotated[
    str, Field(max_length=LONGEST_NAME), AfterValidator(lambda name: unicodedata.normalize("NFC", name))
]
Whole = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Positive = Annotated[int, Field(ge=1, le=MOST_POINTS)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Seat(_Strict):
    name: Name
    points: Whole


class _Bet(_Strict):
    by: Name
    do: Literal["bet"]
    field: Positive
    points: Positive

    def event(self) -> Bet:
        return Bet(self.by, self.field, self.points)


class _Done(_Strict):
    by: Name
    do: Literal["done"]

    def event(self) -> Done:
        return Done(self.by)


class _Decided(_Strict):
    by: Name
    do: Literal["draw", "stand"]
    field: Positive | None = None

    def event(self) -> Decided:
        return Decided(self.by, self.field or BANKER, draw=self.do == "draw")


class _Challenged(_Strict):
    by: Name
    do: Literal["challenge"]
    fields: list[Positive]

    def event(self) -> Challenged:
        return Challenged(self.by, tuple(self.fields))


class Record(_Strict):
    format: int
    rules: dict[str, Any]
    seats: list[_Seat]
    banker: Name
    cards: list[str]
    moves: list[Annotated[_Bet | _Done | _Decided | _Challenged, Field(discriminator="do")]]
    unchecked: bool = False


_MUST_BE = {
    "int_type": "a whole number",
    "string_type": "text in quotes",
    "string_unicode": "valid text",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "an object",
    "model_type": "an object",
    "model_attributes_type": "an object",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le:,}",
    "string_too_long": "at most {max_length} characters long",
}


def record_from(written: object) -> Record:
    if not isinstance(written, dict):
        raise DealerError(f"a round must be a JSON object on a line of its own, not {_shown(written)}")
    # First, because a later format may have other keys.
    if written.get("format", FORMAT) != FORMAT:
        raise DealerError(f"this version reads only format {FORMAT}, not {_shown(written['format'])}")
    try:
        return Record.model_validate(written)
    except ValidationError as error:
        raise DealerError(_explained(error.errors()[0])) from None


def _explained(error: ErrorDetails) -> str:
    where, kind = _where(error["loc"]), error["type"]
    if kind == "missing":
        return f"{where} is missing"
    if kind.startswith("union_tag"):
        return f'{where}: "do" must be bet, done, draw, stand or challenge'
    if kind not in _MUST_BE:
        return f"{where}: {error['msg']}"
    return f"{where} must be {_MUST_BE[kind].format_map(error.get('ctx', {}))}, not {_shown(error['input'])}"


def _where(path: tuple[int | str, ...]) -> str:
    """Such as `move 3: "points"`, counting from 1 as people do."""
    match path:
        case (str(items), int(index), *inner):
            keys = [step for step in inner if isinstance(step, str)]
            return f"{items.removesuffix('s')} {index + 1}" + (f': "{keys[-1]}"' if keys else "")
    return f'"{path[0]}"'


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 24 else text[:23] + "…"
