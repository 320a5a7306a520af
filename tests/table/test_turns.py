import pytest

from dealer.clock import VirtualClock
from dealer.table.commands import Choose, Typed
from dealer.translator import translate
from tests.table.harness import DEAL, MINUS, NO, PLUS, YES, AtTable


def test_a_round_from_the_first_card_to_the_points(clock):
    at = AtTable(clock).opened("7 2 5 10 8  2 6 A 9  10")
    at.bet(1, 10)
    at.done()
    at.decide(draw=False)
    at.decide(draw=False)
    at.until("showdown").press(DEAL)
    assert at.says == "The banker, Aki, pays 10"
    assert translate(at.view.verdicts[1], "en") == "kabu (9) beats oicho (8): the field wins"
    assert at.points == {"Aki": 90, "Ben": 110}


def test_each_card_is_told_where_to_go_and_which_way_up(clock):
    at = AtTable(clock).opened("7 2 5 10 8")
    at.views.clear()
    at.until("bet")
    told = list(dict.fromkeys(translate(view.prompt.text, "en") for view in at.views))
    assert told[-6:-1] == [*(f"Field {n}, face up" for n in (1, 2, 3, 4)), "The banker, face down"]


def test_a_tie_is_explained(clock):
    at = AtTable(clock).opened("3 2 5 10 2  4 6 A 9  5").play_until("result")
    assert translate(at.view.verdicts[1], "en") == "Tie at 7: the banker wins"


def test_a_four_player_round_takes_at_most_forty_presses(clock):
    at = AtTable(clock, "Aki Ben Chie Dai Emi").opened("A A A A 2").play_until("result")
    at.presses = 0
    at.stack("A A A A 2  4 4 4 4  5 5 5 5  3 6")
    for field in (1, 2, 3, 4):
        at.bet(field)
        at.done()
    for _ in range(5):
        at.decide(draw=True)
    at.until("showdown").press(DEAL)
    assert at.prompt.kind == "result"
    assert len(at.view.round.settlement.payments) == 4
    assert at.presses == 30


def test_the_stake_offered_is_the_persons_last(clock):
    at = AtTable(clock).opened("7 2 5 10 8")
    at.bet(1, 8)
    at.pick("2")
    assert at.prompt.number == (1, 12, 8)


def test_no_goes_back_from_the_stake_to_the_fields(clock):
    at = AtTable(clock).opened("7 2 5 10 8").until("bet")
    at.press(DEAL, NO)
    assert at.key == "bet.field"
    assert not at.view.round.hands[1].bets


def test_a_typed_stake_that_is_too_large_is_refused_not_trimmed(clock):
    at = AtTable(clock).opened("7 2 5 10 8").until("bet")
    at.press(DEAL)
    assert translate(at.table.send(Typed(at.prompt.id, "21")), "en") == "A bet must be from 1 to 20."
    assert at.table.send(Typed(at.prompt.id, "１２")) is None
    assert at.prompt.number.value == 12


def test_a_command_for_an_old_prompt_is_dropped(clock):
    at = AtTable(clock, "Aki Ben Chie").opened("7 2 5 10 8").until("bet")
    bens = at.prompt.id
    at.done()
    assert at.table.send(Choose(bens, "done")).key == "refused.stale"
    assert at.prompt.who == "Chie"


def test_when_all_pass_the_round_ends(clock):
    at = AtTable(clock).opened("7 2 5 10 8")
    at.done()
    assert (at.says, at.points) == ("Everyone passed", {"Aki": 100, "Ben": 100})


def test_a_forbidden_answer_becomes_the_legal_one_and_is_explained_only_at_the_showdown(clock):
    at = AtTable(clock).opened("A 2 5 10 8  A 6 A 9  4  10")
    at.bet(1)
    at.done()
    at.decide(draw=False)
    assert (at.view.round.hands[1].drew, at.view.remarks, at.view.notices) == (True, (), ())
    at.play_until("result")
    assert [translate(line, "en") for line in at.view.remarks] == [
        "Ben asked to stand on nizō (2), which must draw."
    ]


def test_the_screen_does_not_show_which_answer_was_chosen(clock):
    at = AtTable(clock).opened("A 2 5 10 8").play_until("decide")
    at.press(YES)
    after_yes = at.view
    at.press(NO)
    assert at.view == after_yes


def test_deal_alone_decides_nothing(clock):
    at = AtTable(clock).opened("A 2 5 10 8").play_until("decide")
    at.press(DEAL, DEAL, PLUS, MINUS, DEAL)
    assert at.view.round.hands[1].drew is None


def test_the_banker_challenges_the_fields_that_are_ticked(clock):
    at = AtTable(clock, "Aki Ben", "quick").opened("2 5 10 3  2 4 A 3  2")
    at.bet(1)
    at.bet(2)
    at.done()
    at.decide(draw=False)
    at.decide(draw=False)
    at.until("challenge").press(YES, DEAL)
    at.decide(draw=True)
    at.play_until("result")
    assert [translate(at.view.verdicts[field], "en") for field in (1, 2)] == [
        "Challenged. roppō (6) beats yotsuya (4): the banker wins",
        "kabu (9) beats oicho (8): the field wins",
    ]


def test_a_banker_who_shows_kuppin_is_not_asked_to_challenge(clock):
    at = AtTable(clock, "Aki Ben", "quick").opened("2 5 10 9  7 4 A A").play_until("result")
    assert "challenge" not in {view.prompt.kind for view in at.views}
    assert translate(at.view.verdicts[1], "ja") == "クッピン対カブ（9）で親の勝ち"


def test_a_multiplier_and_a_short_payment_are_explained(clock):
    at = AtTable(clock, rules={"preset": "arcade", "points": 10}).opened("A 2 5 7 8  A 6 2 9  A  10")
    at.play_until("result")
    assert translate(at.view.verdicts[1], "en") == "arashi beats oicho (8): the field wins, 3 to 1"
    assert translate(at.view.remarks[-1], "en") == "Aki could pay only 10 of 15 on field 1."


@pytest.mark.parametrize(
    ("preset", "one", "other"),
    [
        ("home", "A 2 5 10 8  4 6 A 9  7", "A 2 5 10 8  5 3 3 3  9"),
        ("doumae", "9 A 2 5 10  4 6 A 9  A", "9 A 2 5 10  5 6 A 9  8"),  # kuppin, or a plain 7
        ("quick", "A 2 5 8  4 6 A 7", "A 2 5 8  9 3 3 7"),
    ],
)
def test_rounds_that_differ_only_face_down_look_the_same_at_the_same_moments(preset, one, other):
    def watched(ranks):
        clock = VirtualClock()
        at, seen = AtTable(clock, rules=preset), []
        at.table.watch(lambda view: seen.append((round(clock.now(), 6), view)))
        at.opened(ranks).play_until("showdown")
        clock.close()
        return seen

    assert watched(one) == watched(other)


@pytest.mark.parametrize(("names", "bots", "shuffler"), [("Aki Ben Chie", 1, "Chie"), ("Aki", 2, "Aki")])
def test_a_person_shuffles_and_if_possible_not_the_banker(clock, names, bots, shuffler):
    at = AtTable(clock, names, bots=bots).stack("A 2 3 4").until("result").play_until("shuffle.load")
    assert (at.view.banker, at.prompt.who) == ("Aki", shuffler)
