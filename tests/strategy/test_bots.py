import random

import pytest

from dealer.config.house_rules import PRESETS, rules_from
from dealer.rules.events import Bet, Challenged, Decided, Done, Watched
from dealer.rules.needs import NeedBets, NeedChallenge, NeedDecision
from dealer.rules.round import Round
from dealer.rules.views import seat_view
from dealer.strategy.bots import bot_names, make_bot
from dealer.strategy.coach import hint, review
from dealer.translator import translate
from rigs.bots_table import play_round, shuffled
from tests.config.houses import GRANDMAS
from tests.rules.playing import NAMES, legal_event, new_round, play

HOUSES = [
    GRANDMAS,
    {"bet_step": 3, "min_bet": 4, "specials": {"shiroku": {"cards": [4, 6], "pays": 0}}},
    *({"preset": preset} for preset in PRESETS),
    {"preset": "doumae", "min_bet": 7, "limit": 15},
    {"preset": "arcade", "challenge": True, "blind_draw": True, "ties": "push", "fields": 1},
    {"pack": 52, "courts": {"J": 0, "Q": 0, "K": 0}, "must_draw": [], "must_stand": list(range(10))},
    {
        "fields": 12,
        "must_draw": list(range(10)),
        "must_stand": [],
        "show_empty_fields": True,
        "blind_draw": True,
    },
]


@pytest.mark.parametrize("keys", HOUSES)
@pytest.mark.parametrize("late", [False, True])
def test_bots_and_the_coach_cope_with_any_table(keys, late):
    rules, rng = rules_from(keys), random.Random(1)
    for _ in range(12):
        points = {name: rng.choice([0, 1, 8, 100, 100]) for name in NAMES[: rng.randint(2, 9)]}
        round_ = Round(rules, points | {"Aki": rng.choice([9, 100, 100])}, "Aki")
        bots, pack = (
            {name: make_bot(rng.choice(["casual", "sharp"]), rng) for name in points},
            shuffled(rules, rng),
        )
        said = []
        while need := round_.need:
            if isinstance(need, NeedBets | NeedDecision | NeedChallenge):
                view = seat_view(round_, rng.choice(need.by) if isinstance(need, NeedBets) else need.by)
                assert hint(view)
                said += hint(view)
                round_.apply(bots[view.name].move(view))
            else:
                round_.apply(legal_event(round_, rng, pack, late))
        for text in (*said, *review(round_)):
            assert "nan" not in translate(text, "en") + translate(text, "ja")


@pytest.mark.parametrize("style", ["casual", "sharp"])
def test_a_seed_fixes_a_bots_play(style):
    def events():
        rules, rng = rules_from({}), random.Random(5)
        bots = {name: make_bot(style, rng) for name in NAMES[:4]}
        return [play_round(rules, bots, "Aki", shuffled(rules, rng)).events for _ in range(5)]

    assert events() == events()


def move(round_, name, style="sharp"):
    return make_bot(style, random.Random(1)).move(seat_view(round_, name))


@pytest.mark.parametrize("style", ["casual", "sharp"])
def test_a_bot_that_cannot_make_the_least_bet_is_done(style):
    assert move(play(new_round(points=(100, 4), min_bet=5), "2 3 4 5 6"), "Ben", style) == Done("Ben")


def test_sharp_bets_the_least_when_no_field_is_in_its_favour():
    assert move(play(new_round(min_bet=2), "2 3 4 5 6"), "Ben").points == 2


@pytest.mark.parametrize(("bank", "stake"), [(100, 5), (1000, 20)])
def test_sharp_backs_an_ace_in_arcade_as_far_as_20_to_1_could_be_paid(bank, stake):
    assert move(play(new_round("arcade", (bank, 100)), "2 A 7 5 6"), "Ben") == Bet("Ben", 2, stake)


@pytest.mark.parametrize(("third", "draws"), [("6", True), ("9", False)])
def test_a_sharp_banker_on_5_goes_by_the_fields_third_card(third, draws):
    round_ = play(new_round(fields=(1, 1)), "A 2", Bet("Ben", 1, 5), Done("Ben"), "A")
    play(round_, Decided("Ben", 1, True), third, "3")
    assert move(round_, "Aki") == Decided("Aki", 0, draws)


def test_a_sharp_banker_on_5_challenges_the_field_that_drew_badly():
    round_ = play(new_round("quick"), "A 2 3 2", Bet("Ben", 1, 5), Bet("Ben", 2, 5), Done("Ben"), "A 6 4 3")
    play(round_, Decided("Ben", 1, True), "10", Decided("Ben", 2, False))
    assert move(round_, "Aki") == Challenged("Aki", (1,))


@pytest.mark.parametrize("style", ["casual", "sharp"])
def test_a_banker_challenges_on_its_cards_although_a_camera_has_yet_to_see_them_turned_up(style):
    round_ = play(new_round("quick"), Watched(), "A 2 3 4", Bet("Ben", 1, 5), Done("Ben"), "5 6 4 5")
    play(round_, Decided("Ben", 1, False))
    assert round_.layout.shown(0) == [None, None]
    assert move(round_, "Aki", style) == Challenged("Aki", (1,))


def test_bots_have_names_in_each_language_that_no_person_has():
    assert bot_names(2, ["Aki"], "ja") == ["たぬき", "きつね"]
    assert bot_names(2, ["ｔａｎｕｋｉ", "つる"], "en") == ["Kitsune", "Kame"]
