import pytest

from dealer.config.moves import move_from_json, move_to_json
from dealer.errors import DealerError
from dealer.rules.events import Bet, Challenged, Decided, Done
from dealer.rules.hands import BANKER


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
    assert move_from_json(move_to_json(move)) == move


@pytest.mark.parametrize(
    "written", [None, {"by": "Ben"}, {"by": "Ben", "do": "bet", "field": True, "points": 5}]
)
def test_anything_else_is_refused(written):
    with pytest.raises(DealerError, match="not a move"):
        move_from_json(written)
