import pytest
from pydantic import TypeAdapter, ValidationError

from dealer.config.moves import WrittenMove, move_to_json
from dealer.rules.events import Bet, Challenged, Decided, Done
from dealer.rules.hands import BANKER

read = TypeAdapter(WrittenMove).validate_python


@pytest.mark.parametrize(
    "move",
    [
        Bet("Ben", 2, 5),
        Done("Ben"),
        Decided("Ben", 2, True),
        Decided("Aki", BANKER, False),
        Challenged("Aki", (1, 3)),
    ],
)
def test_a_move_comes_back_as_it_was(move):
    assert read(move_to_json(move)).event() == move


@pytest.mark.parametrize(
    "written", [None, {"by": "Ben"}, {"by": "Ben", "do": "bet", "field": True, "points": 5}]
)
def test_anything_else_is_refused(written):
    with pytest.raises(ValidationError):
        read(written)
