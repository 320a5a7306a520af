"""A move as JSON, and back: the one form that records, the history and phones use."""

import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from dealer.names import LONGEST_NAME
from dealer.rules.events import Bet, Challenged, Decided, Done, Move
from dealer.rules.hands import BANKER

MOST_POINTS = 10**15  # a spreadsheet or JavaScript still counts exactly this far

PersonName = Annotated[
    str, Field(max_length=LONGEST_NAME), AfterValidator(lambda name: unicodedata.normalize("NFC", name))
]
_Positive = Annotated[int, Field(ge=1, le=MOST_POINTS)]


class StrictModel(BaseModel):
    model_config = ConfigDict(strict=True)


class _Bet(StrictModel):
    by: PersonName
    do: Literal["bet"]
    field: _Positive
    points: _Positive

    def event(self) -> Bet:
        return Bet(self.by, self.field, self.points)


class _Done(StrictModel):
    by: PersonName
    do: Literal["done"]

    def event(self) -> Done:
        return Done(self.by)


class _Decided(StrictModel):
    by: PersonName
    do: Literal["draw", "stand"]
    field: _Positive | None = None

    def event(self) -> Decided:
        return Decided(self.by, self.field or BANKER, draw=self.do == "draw")


class _Challenged(StrictModel):
    by: PersonName
    do: Literal["challenge"]
    fields: list[_Positive]

    def event(self) -> Challenged:
        return Challenged(self.by, tuple(self.fields))


WrittenMove = Annotated[_Bet | _Done | _Decided | _Challenged, Field(discriminator="do")]


def move_to_json(move: Move) -> dict[str, Any]:
    """The banker's hand is the one with no field."""
    match move:
        case Bet(by, field, points):
            return {"by": by, "do": "bet", "field": field, "points": points}
        case Done(by):
            return {"by": by, "do": "done"}
        case Decided(by, place, draw):
            return {"by": by, "do": "draw" if draw else "stand"} | ({"field": place} if place else {})
        case Challenged(by, fields):
            return {"by": by, "do": "challenge", "fields": list(fields)}
