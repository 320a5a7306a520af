"""The banker's phone has the rank keys and the other chores, whichever way the cards come."""

import itertools

import pytest

from dealer.config.feeders import Build
from dealer.config.house_rules import PRESETS
from dealer.storage.history import PastGame
from dealer.table.commands import Erase, Key
from dealer.table.dialogs.prompts import AskBet, AskDraw, PickMany
from dealer.table.dialogs.topics import PlayTopic
from dealer.table.sources.mat_questions import MatTopic
from rigs.harness import DEAL, NO, YES, AtTable, KeyedTable
from tests.table.phones import Phone
from tests.table.sources.by_hand.table import BEN_WINS, ByHand, stood_but_dealt
from tests.table.sources.test_any_feeder import AKI_BANKS, DEAL_ORDER, play_until

FIVE = "Aki Ben Chie Dai Emi"


def taps_of_a_round(at, draws=None, challenges=()):
    """The taps that are no card and no bet, from one result to the next. Each field has a bet and a turn."""
    phones, ranks = [Phone(at, name) for name in FIVE.split()], itertools.cycle("2356789")
    banker, keyed, others = Phone(at, at.table.state.game.bank.holder), 0, 0
    while not (others and at.is_at(PlayTopic.RESULT)):
        asked = [phone for phone in phones if phone.prompt and phone.prompt.topic is not PlayTopic.THIRD_CARD]
        phone, prompt = asked[0], asked[0].prompt
        assert keyed + others < 40
        if isinstance(prompt, AskBet):
            phone.choose(str(len(at.table.state.round.betting.bets) + 1))
        elif getattr(prompt, "typing", None) == "rank" or (isinstance(prompt, AskDraw) and draws == "said"):
            keyed += banker.key(next(ranks))
        elif isinstance(prompt, AskDraw):
            others += phone.choose("draw" if draws else "stand")
        else:
            ticks = challenges if isinstance(prompt, PickMany) else ()
            others += sum(phone.choose(str(field)) for field in ticks) + phone.press(DEAL)
    assert (len(at.view.round.settlement.payments), keyed) == (4, len(at.ranks.split()))
    return others


def at_a_result(clock, preset):
    at = KeyedTable(clock, FIVE, preset)
    at.press(DEAL)
    at.key_in("A", "2", "3", "4", "5").until("result")
    taps_of_a_round(at)
    return at


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("draws", "others"), [(None, 10), ("tapped", 10), ("said", 5)])
def test_a_round_takes_one_tap_for_each_card_and_at_most_ten_more(clock, preset, draws, others):
    assert taps_of_a_round(at_a_result(clock, preset), draws) == others


@pytest.mark.parametrize(("fields", "others"), [((2,), 11), ((1, 2, 3), 13), ((1, 2, 3, 4), 13)])
def test_each_field_that_is_challenged_takes_one_more(clock, fields, others):
    assert taps_of_a_round(at_a_result(clock, "quick"), challenges=fields) == others


def at_bens_turn(clock, first="7 2 5 10", **options):
    return KeyedTable(clock, "Aki Ben Chie", **options).opened().key_in(*first.split()).play_until("decide")


def test_only_the_bankers_phone_has_the_keys(clock):
    at = KeyedTable(clock, "Aki Ben Chie").opened()
    assert [name for name in ("Aki", "Ben", "Chie") if Phone(at, name).prompt] == ["Aki"]
    assert at.table.seat_port().send(Key(at.prompt.id, "7", confirm=True), "Ben").key == "refused.stale"
    assert at.ranks == ""


def test_the_shufflers_phone_stands_in_for_a_bot(clock):
    at = KeyedTable(clock, "Aki Ben", bots=1)
    at.press(DEAL)
    at.key_in("5", "6", "A").play_until("rank")
    assert (at.view.banker, Phone(at, "Aki").prompt, Phone(at, "Ben").says) == (
        "Tanuki",
        None,
        "Field 1, face up",
    )
    Phone(at, "Ben").key("7")
    assert at.ranks == "7"


def test_keys_may_follow_each_other_quickly_but_a_doubled_tap_counts_once_and_says_so(clock):
    at = KeyedTable(clock).opened()
    aki = Phone(at, "Aki", pause=0.15)
    refusals = [aki.refusal_of_key(rank) for rank in "7725"]
    assert (at.ranks, refusals) == ("7 2 5", [None, "refused.too_soon", None, None])


def test_a_doubled_tap_on_it_is_dealt_keys_no_third_card(clock):
    at = KeyedTable(clock).opened().key_in("7", "2", "5", "10")
    at.press(DEAL)
    at.bet(1)
    Phone(at, "Aki").press(DEAL)
    assert Phone(at, "Aki", pause=0.2).refusal_of_key("4") == "refused.too_soon"
    assert at.view.round.hands[1].drew is None


@pytest.mark.parametrize(("keys", "rank"), [("4", "4"), ("a", "A"), ("10", "10")])
def test_on_the_shared_keys_a_third_card_is_the_draw(clock, keys, rank):
    at = at_bens_turn(clock)
    for key in keys:
        at.table.send(Key(at.prompt.id, key, confirm=True))
        at.wait(0.1)
    assert (at.view.round.hands[1].drew, at.ranks.split()[-1]) == (True, rank)


def test_in_a_terminal_the_rank_waits_for_enter_and_can_be_erased(clock):
    at = at_bens_turn(clock)
    at.table.send(Key(at.prompt.id, "4"))
    at.table.send(Erase(at.prompt.id))
    at.press(DEAL)
    assert at.view.round.hands[1].drew is None
    at.table.send(Key(at.prompt.id, "6"))
    at.press(DEAL)
    assert (at.view.round.hands[1].drew, at.ranks.split()[-1]) == (True, "6")


def test_no_after_a_rank_that_was_only_typed_stands(clock):
    at = at_bens_turn(clock)
    at.table.send(Key(at.prompt.id, "4"))
    at.press(NO, DEAL)
    assert at.view.round.hands[1].drew is False


@pytest.mark.parametrize(("answer", "drew"), [(YES, True), (NO, None)])
def test_a_third_card_that_would_be_a_fifth_is_queried_before_it_draws(clock, answer, drew):
    at = at_bens_turn(clock, "7 7 7 7")
    aki = Phone(at, "Aki")
    aki.key("7")
    assert aki.prompt.topic is PlayTopic.FIFTH_OF_A_RANK
    aki.press(answer)
    assert at.view.round.hands[1].drew is drew


@pytest.mark.parametrize("slip", ["stand", "draw", "key"])
def test_a_slip_of_one_tap_is_undone_from_the_menu(clock, slip):
    at = at_bens_turn(clock)
    before = at.ranks
    Phone(at, "Aki").key("4") if slip == "key" else Phone(at, "Ben").choose(slip)
    at.menu("menu.undo_stand.1" if slip == "stand" else "menu.undo_draw.1")
    assert (at.ranks, at.prompt.seat, at.notices) == (before, "Ben", ["Undone: field 1 decides again."])
    Phone(at, "Aki").key("6")
    told = list(PastGame(at.journal.last_game("real")))[-1].steps()
    assert (told[-1].card.rank, told[-1].set_aside) == (6, False)


def test_a_decision_stands_once_the_next_card_is_known_and_always_with_a_feeder(clock):
    by_hand, fed = at_bens_turn(clock), AtTable(clock).opened(DEAL_ORDER).play_until("decide")
    for at in (by_hand, fed):
        at.decide(draw=False)
    by_hand.key_in("8")
    for at in (by_hand, fed):
        at.menu("menu.void")
        at.press(NO)
        assert not [option for option in at.ids if option.startswith("menu.undo")]


def test_the_keys_serve_a_feeder_with_no_camera(clock):
    at = AtTable(clock, rules=AKI_BANKS, settings=Build.ARM.settings)
    at.pick("Aki")
    play_until(at, "shuffle.load").stack(DEAL_ORDER)
    while play_until(at, "rank", "result").is_at("rank"):
        card = at.state.hand(at.prompt.place)[at.prompt.details["nth"] - 1]
        Phone(at, "Aki").key(str(card.rank))
    assert at.points == {"Aki": 95, "Ben": 105}


def test_nobodys_phone_can_start_the_shoe(clock):
    at = AtTable(clock).stack("A 2").until("result").play_until("shuffle.load")
    assert [Phone(at, name).prompt for name in ("Aki", "Ben")] == [None, None]


def test_the_keys_serve_a_covered_table_camera(clock):
    at = ByHand(clock)
    at.mat.covered = True
    aki = Phone(at, "Aki")
    aki.press(DEAL)
    aki.key("2", "7", "5", "10")
    aki.press(DEAL)
    at.bet(1, 10)
    aki.press(DEAL)
    aki.key("4", "8")
    aki.press(DEAL)
    aki.choose("stand")
    aki.press(DEAL)
    for rank in ("10", "3"):
        at.until(MatTopic.WHAT_IT_HOLDS)
        aki.key(rank)
        aki.choose("all")
    assert (at.points, at.ranks.count("?")) == (BEN_WINS, 3)


def test_under_the_camera_every_phone_is_told_what_holds_play_up_and_the_bankers_answers(clock):
    at = stood_but_dealt(ByHand(clock))
    aki, ben = Phone(at, "Aki"), Phone(at, "Ben")
    assert ben.says == aki.says == "The answer was to stand, but field 1 has a third card. Which was meant?"
    assert (ben.note, ben.prompt) == ("Play waits until this is settled.", None)
    aki.choose("draw")
    assert at.showdown().points == BEN_WINS
