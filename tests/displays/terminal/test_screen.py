import numpy as np
import pytest

from dealer.displays.how_to_play import how_to_play
from dealer.displays.terminal.lines import wrap
from dealer.translator import translate
from tests.displays.terminal.bench import STACK
from tests.rules.playing import NAMES, rules

AWKWARD = [
    "さくら",
    "Bartholomew Featherstonehaugh the Third",
    "[red]Chie:smile:",
    "田中" * 20,
    "\x1b[2J",
    *NAMES[5:],
]


def squeezed(text):
    return "".join(text.replace("│", "").split())


@pytest.mark.parametrize(
    ("house", "people", "language"),
    [
        (rules("home", rounds=1), 9, "ja"),
        (rules("doumae", rounds=1), 4, "en"),
        (rules("quick", rounds=1), 6, "en"),
        (rules("home", rounds=1, pack=52, fields=(16, 16), points=10**6), 2, "ja"),
    ],
)
def test_every_step_fills_the_window_exactly_and_shows_its_whole_instruction(bench, house, people, language):
    table = bench(names=AWKWARD[:people], cards="", house=house, language=language)
    seen = set()

    def check():
        if (key := table.prompt.text.key) in seen:
            return
        seen.add(key)
        for width, height in [(80, 24), (40, 14), (133, 41), (20, 5)]:
            assert [line.cell_len for line in table.lines(width, height)] == [width] * height
        instruction = translate(table.prompt.text, language).replace("\x1b", "\\x1b")
        assert squeezed(instruction) in squeezed(table.screen())
        assert "\x1b" not in table.screen()

    table.play_until("standings", check)
    check()
    table.type("m")
    check()
    assert len(seen) >= 7


def test_it_says_where_the_next_card_goes_and_which_way_up(bench):
    table = bench().play_until("bet").type("1\n")
    table.controls.key("enter")
    table.clock.advance(0.15)
    assert "Field 2, face down" in table.screen()
    assert "▶ Field 2" in table.screen()
    assert "▼" in table.screen()


def test_the_showdown_names_the_hands_and_says_who_won_and_why(bench):
    screen = bench().play_until("decide").type("y\n").play_until("result").screen()
    for words in ("8 オイチョ", "oicho", "7 シチケン", "Ben +5", "Aki -5", "Ben 105", "Enter  Next round"):
        assert words in screen
    assert "Field 1  oicho (8) beats shichiken (7): the field wins" in screen
    assert "Ben asked to draw on oicho (8), which must stand." in screen


@pytest.mark.parametrize("size", [(50, 20), (80, 18), (80, 24), (200, 60)])
def test_a_hand_and_its_bets_show_in_a_window_of_any_shape(bench, size):
    screen = bench().play_until("decide").play_until("result").screen(*size)
    assert "8 オイチョ" in screen
    assert "Ben +5" in screen


def test_a_hint_on_every_field_fits_80_by_24(bench):
    screen = bench(coach=True).play_until("bet").type("p").screen()
    assert screen.count("per 100 bet") == 4


def test_a_special_hand_has_its_moment(bench):
    table = bench(house=rules("doumae"), cards="AS 9S  9H 5S 2H 3C 4D  3D 10S 10H 10C  AH", language="ja")
    assert "★クッピン★" in table.play_until("decide").play_until("result").screen()


def test_face_down_cards_and_the_answer_given_leave_no_trace(bench):
    def screens(cards, answer):
        table = bench(cards=cards).play_until("decide")
        return table.lines(), table.type(answer).lines()

    assert screens(STACK, "y") == screens("AS 9S  5S 2H 3C 4D 9H  AD 7S 8H 6C", "n")


def test_a_name_is_never_read_as_markup(bench):
    assert "[red]Chie:smile:" in bench(names=["Aki", "[red]Chie:smile:"]).play_until("bet").screen()


def test_standings_have_a_chart(bench):
    screen = bench(house=rules(rounds=1)).play_until("standings").screen()
    assert "1  Ben   105    +5  " in screen
    assert "Points by round" in screen
    assert "█" in screen


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_whole_help_page_can_be_read_page_by_page(bench, language):
    table = bench(house=rules("doumae"), language=language).type("?")
    pages = [table.type("\t" * bool(nth)).screen().splitlines()[2:17] for nth in range(4)]
    read = squeezed("".join(line for page in pages for line in page))
    for section in how_to_play(rules("doumae")):
        assert all(squeezed(translate(line, language)) in read for line in section.lines)
    assert table.type("q").controls.scene().help_open is False
    assert not table.controls.quit


def test_a_long_list_follows_its_cursor(bench):
    table = bench(names=())
    table.type("\n")
    for _ in table.prompt.choices:
        label = translate(table.prompt.choices[table.prompt.cursor].label, "en")
        assert f"▶ [ ] {label}" in table.screen(40, 16)
        table.type("+")


def test_the_webcam_is_shown_mirrored_and_only_while_a_card_is_wanted(bench):
    frame = np.zeros((720, 1280, 3), np.uint8)
    frame[:, :640, 2] = 255
    table = bench(cards="AS 9S -", webcam=lambda: frame)
    assert "▀" not in table.screen()
    row = table.play_until("rank").lines()[-2]
    reds = [span.style.color.triplet.red for span in row.spans if row.plain[span.start : span.end] == "▀"]
    assert (reds[:10], reds[-10:]) == ([0] * 10, [255] * 10)


def test_wrapping():
    assert [line.plain for line in wrap("one two three", 8)] == ["one two", "three"]
    assert [line.plain for line in wrap("札を引く。次へ", 8)] == ["札を引", "く。次へ"]
