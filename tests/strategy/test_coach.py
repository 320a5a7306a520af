import random
from fractions import Fraction

import pytest

from dealer.cards import Card
from dealer.rules.events import Bet, Challenged, Corrected, Dealt, Decided, Done, Read, Showdown
from dealer.rules.round import Round
from dealer.rules.views import seat_view
from dealer.strategy.coach import hint, review
from dealer.strategy.expectation import choices
from dealer.strategy.hand_tables import tables_of
from dealer.strategy.matchup import best_plan
from dealer.translator import translate
from tests.rules.playing import finished_round, new_round, play
from tests.strategy.counting import gain, over_the_next_card, without, worth, worth_of_drawing


def english(texts):
    return [translate(text, "en") for text in texts]


def advice(round_, name):
    return english(hint(seat_view(round_, name)))


def to_decide(preset="home", second="2", **changes):
    """Ben is to decide for field 1, which shows a 2."""
    return play(new_round(preset, **changes), "2 7 8 9 3", Bet("Ben", 1, 5), Done("Ben"), f"{second} 6 6 6")


def test_what_each_field_is_worth():
    assert advice(play(new_round("arcade"), "2 A 7 10 6"), "Ben") == [
        "Field 2 is best, and in your favour.",
        "Field 1 (2): -20.4 per 100 bet",
        "Field 2 (A): +16.2 per 100 bet",
        "Field 3 (7): -23.0 per 100 bet",
        "Field 4 (10): +12.1 per 100 bet",
    ]
    assert advice(play(new_round(), "2 A 7 10 6"), "Ben")[0].endswith("but none is in your favour.")


def test_drawing_against_standing():
    assert advice(to_decide(), "Ben") == [
        "Better to draw.",
        "Draw: -33 per 100 bet",
        "Stand: -52 per 100 bet",
    ]


def test_a_hand_without_a_choice_is_told_so():
    assert advice(to_decide(second="7"), "Ben")[0] == "This hand must stand."
    assert advice(to_decide(second="A"), "Ben")[0] == "This hand must draw."


def test_a_card_dealt_by_hand_gets_advice_for_all_that_it_may_be():
    assert advice(to_decide(second="-"), "Ben") == [
        "Draw if your face-down card is one of A, 2, 3, 8, 9, 10."
    ]


def test_there_is_no_hint_out_of_turn():
    assert advice(to_decide(), "Aki") == []


def test_a_fields_choice_agrees_with_a_count_card_by_card():
    round_ = to_decide("arcade")
    rules, left = round_.rules, without(round_.rules, 2, 7, 8, 9, 2)
    plan = best_plan(tables_of(rules), 1)
    expected = (worth_of_drawing(rules, (2, 2), left, plan), worth(rules, (2, 2), left, plan))
    assert choices(seat_view(round_, "Ben"), 1) == {2: pytest.approx(tuple(map(float, expected)))}


def test_the_bankers_choice_agrees_with_a_count_card_by_card():
    round_ = play(to_decide("arcade"), Decided("Ben", 1, True), "2", "3")
    rules, seen = round_.rules, (2, 7, 8, 9, 2, 3, 3)
    left = without(rules, *seen)
    # The chance that Ben draws, by his second card: he must on 0 to 3, should on 4 and 5, and might on 6.
    draws = {8: 100, 9: 100, 10: 100, 1: 100, 2: 95, 3: 95, 4: 5}
    hidden = {rank: left[rank - 1] * chance for rank, chance in draws.items()}

    def mean(gain_with):
        total = sum(hidden[rank] * gain_with((2, rank, 2), without(rules, *seen, rank)) for rank in hidden)
        return -float(Fraction(total, sum(hidden.values())))

    drawing = mean(
        lambda field, rest: over_the_next_card(rest, lambda rank, _: gain(rules, field, (3, 3, rank)))
    )
    standing = mean(lambda field, _: gain(rules, field, (3, 3)))
    assert choices(seat_view(round_, "Aki"), 0) == {3: pytest.approx((drawing, standing))}


@pytest.mark.parametrize("seed", range(25))
def test_no_hint_depends_on_a_card_that_the_seat_has_not_seen(seed):
    whole, rng = finished_round(seed), random.Random(seed)
    round_ = Round(whole.rules, whole.points, whole.banker)
    for event in whole.events:
        if name := getattr(event, "by", None):
            view = seat_view(round_, name)
            seen = {laid.index for laid in round_.layout.cards if laid.up} | set(view.peeks)
            cards = (
                laid.card if laid.index in seen else Card(rng.randint(1, 10)) for laid in whole.layout.cards
            )
            other = Round(whole.rules, whole.points, whole.banker, checked=False)
            play(other, *(Dealt(next(cards)) if isinstance(e, Dealt) else e for e in round_.events))
            assert hint(seat_view(other, name)) == hint(view)
        round_.apply(event)


def to_challenge():
    """Aki has 5. Field 1 drew a ten, and field 2 stood."""
    round_ = play(new_round("quick"), "A 2 3 2", Bet("Ben", 1, 5), Bet("Ben", 2, 5), Done("Ben"), "A 6 4 3")
    return play(round_, Decided("Ben", 1, True), "10", Decided("Ben", 2, False))


def test_which_fields_to_challenge():
    assert advice(to_challenge(), "Aki") == [
        "Challenge field 1, then draw.",
        "Field 1: +94 now, +49 after drawing, per 100 bet",
        "Field 2: -84 now, -43 after drawing, per 100 bet",
    ]


def test_the_review_waits_for_the_showdown():
    round_ = play(to_decide(), Decided("Ben", 1, False), "3", Decided("Aki", 0, True), "4")
    assert review(round_) == ()
    assert english(review(play(round_, Showdown()))) == [
        "Ben stood on 4 in field 1: it cost 19 per 100 bet.",
        "Aki drew on 6 as banker: close, but it cost 7 per 100 bet.",
    ]


def test_the_review_is_not_swayed_by_how_the_cards_fell():
    def reviewed(third):
        round_ = play(to_decide(), Decided("Ben", 1, True), third, "5", Decided("Aki", 0, False), Showdown())
        return review(round_)

    assert len(reviewed("5")) == 1
    assert reviewed("5") == reviewed("6")


def test_the_review_goes_by_the_cards_that_people_saw():
    ending = (Decided("Ben", 1, False), "3", Decided("Aki", 0, False), Showdown())
    read_late = play(to_decide(second="-"), *ending, Read(5, Card(2)))
    misread = play(to_decide(second="3"), *ending, Corrected(5, Card(2)))
    assert review(read_late) == review(misread) == review(play(to_decide(), *ending)) != ()


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        (
            [Challenged("Aki", (1,)), Decided("Aki", 0, True), "9", Showdown()],
            "Aki's challenge was as good as any.",
        ),
        (
            [Challenged("Aki", (2,)), Decided("Aki", 0, True), "9", Showdown()],
            "Aki would have done 21 per 100 bet better by challenging field 1.",
        ),
        ([Challenged("Aki", (1, 2))], "Aki challenged every field on 5: it cost 21 per 100 bet."),
    ],
)
def test_the_review_of_a_challenge(steps, line):
    assert english(review(play(to_challenge(), *steps)))[2] == line
