from dealer.config.house_rules import load_rules
from dealer.table.commands import Typed
from dealer.translator import translate
from tests.table.harness import DEAL, PLUS, YES, AtTable


def labels(at):
    return [translate(choice.label, at.view.language) for choice in at.prompt.choices]


def test_five_buttons_start_a_game_from_saved_names(clock):
    at = AtTable(clock, None, saved_names=("Aki", "Ben", "Chie"))
    at.pick("people")
    for name in ("Chie", "Aki", "Tanuki"):
        at.point_at(name)
        at.press(YES)
    at.press(DEAL)
    assert labels(at)[0] == "Play: Chie, Aki, Tanuki"
    at.press(DEAL)
    assert [(seat.name, seat.bot) for seat in at.view.seats] == [
        ("Chie", False),
        ("Aki", False),
        ("Tanuki", True),
    ]
    assert at.prompt.kind == "shuffle"


def test_one_person_alone_is_asked_again(clock):
    at = AtTable(clock, None)
    at.pick("people")
    at.table.send(Typed(at.prompt.id, "Aki"))
    at.press(DEAL)
    assert (at.key, at.notices) == ("setup.ask_people", ["A game needs 2 to 9 people."])


def test_each_preset_says_which_cards_belong_in_its_pack(clock):
    at = AtTable(clock, None)
    at.pick("rules")
    assert labels(at)[:3] == [
        "home: 40 cards, A to 10",
        "doumae: 40 cards, A to 10",
        "quick: 48 cards, A to Q, no kings",
    ]
    at.pick("quick")
    assert at.view.rules == load_rules("quick")


def test_house_rules_are_offered_beside_the_presets(clock):
    at = AtTable(clock, None, {"preset": "home", "ties": "push"})
    at.pick("rules")
    assert labels(at)[at.prompt.cursor] == "house rules: 40 cards, A to 10"


def test_the_last_table_language_and_rules_are_offered_next_time(clock):
    at = AtTable(clock, "Aki Ben").until("shuffle.load")
    at.menu("menu.end")
    at.press(YES, PLUS, DEAL)
    at.play_until("setup.start").pick("language")
    at.pick("rules")
    at.pick("doumae")
    again = at.pull_the_plug()()
    assert labels(again)[:3] == ["始める：Aki、Ben", "参加者を選ぶ", "ルール：doumae"]


def test_a_changed_setting_beats_an_older_choice_at_the_table(clock):
    at = AtTable(clock, None, usual_language="ja")
    at.pick("language")
    assert at.view.language == "en"
    at.pick("language")
    assert at.pull_the_plug()(usual_language="en").view.language == "en"


def test_other_names_do_not_silently_replace_an_unfinished_game(clock):
    at = AtTable(clock, "Aki Ben").opened("7 2 5 10 8").until("bet")
    again = at.pull_the_plug()(names="Chie Dai")
    assert again.says == "A game is unfinished. Go on with it?"
    again.press(DEAL)
    assert (again.prompt.who, again.ranks) == ("Ben", "7 2 5 10 8")
