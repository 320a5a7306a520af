"""What the screen and a phone make of a result, a bet and an evening."""

import base64
import io
from dataclasses import replace

import pytest
from PIL import Image

from rigs.harness import DEAL, NO, YES, AtTable
from rigs.still_screen import StillScreen, views_of
from tests.displays.web.browsing import go_on_to, shows, tap, unreadable
from tests.displays.web.conftest import launch
from tests.table.sources.by_hand.table import ByHand

pytestmark = pytest.mark.xdist_group("chromium")

SIZES = [(800, 480), (1920, 1080)]
NINE = "佐藤さくら Christopher お母さん Aki おじいちゃん Wilhelmina-Alexandria-Fitzgerald Ben Bea たろう"
PACK = "2H 3C 4D 5S 9C 7H 4C 5D 6H 8D"  # field 1 holds 9, and the banker 7


@pytest.fixture
def look(visit, opened):
    """Shows a view in both languages at the smallest and largest size, and leaves it in English."""
    shown = []

    def look(view):
        if not shown:
            still = opened(StillScreen(view))
            shown.extend((still, visit(still)))
        still, page = shown
        for language in ("ja", "en"):
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                still.show(replace(view, language=language), page)
                assert unreadable(page) == [], (language, width)
        return page

    return look


def words(page, selector):
    return " ".join(" ".join(page.locator(selector).all_inner_texts()).split())


COVERED_CARDS = """() => [...document.querySelectorAll("#mat .card")].filter((card) => {
  const box = card.getBoundingClientRect();
  return [...document.querySelectorAll(".plate, .stamp, .bets")].some((badge) => {
    const { left, right, top, bottom } = badge.getBoundingClientRect();
    return left < box.right && right > box.left && top < box.bottom && bottom > box.top;
  });
}).length"""


def test_a_result_shows_each_sum_and_one_verdict_beside_cards_that_nothing_covers(look):
    def play(clock):
        at = ByHand(clock).first_cards({1: "7?", 2: "7H", 3: "5C", 4: "10D"}, banker="2S")
        at.second_cards({1: "8?", 2: "5H", 3: "4C", 4: "7C"}).mat.lay({1: "A?"})
        at.bankers_turn("3S").mat.turn_up(1)
        yield at.until("result").view

    page = look(*views_of(play))
    assert words(page, "[data-place='1'] :is(.sum, .total)") == "7 + 8 + 1 = 16 → 6"
    assert words(page, "#banker :is(.sum, .total)") == "2 + 3 = 5"
    assert (words(page, "#instruction"), words(page, "#mat").lower().count("win")) == ("Ben wins 10", 1)
    assert page.evaluate(COVERED_CARDS) == 0
    keyed_seven = page.locator("[data-place='1'] .face").first
    assert keyed_seven.locator("> path").count() == 7


def test_a_likely_call_is_a_question_and_has_none_of_the_look_of_a_result(look):
    def play(clock):
        at = ByHand(clock).dealt()
        for held in (True, False):
            at.mat.change(1, 1, held=held)
        at.bankers_turn().mat.turn_up(1)
        yield at.view

    page = look(*views_of(play))
    assert words(page, "[data-place='1'] :is(.did, .stamp)").lower() == "loses?"
    assert (page.locator("[data-winner='banker']").count(), unreadable(page)) == (0, [])


def test_a_challenged_field_shows_the_total_that_it_met(look):
    def play(clock):
        at = AtTable(clock, "Aki Ben Cy", "quick").opened("7 2 5 8  4 Q 3 2  5")
        at.bet(1)
        at.bet(2)
        at.play_until("challenge").press(YES, DEAL)
        at.decide(True)
        yield at.play_until("result").view

    page = look(*views_of(play))
    assert words(page, "[data-place='1'] :is(.stamp, .total)") == "Wins 1"
    assert (words(page, "#banker .total"), words(page, ".reason")) == ("5", "Against the banker's two-card 0")


def test_under_the_camera_rank_keys_are_out_of_the_way_until_they_are_needed(look):
    def play(clock):
        at = ByHand(clock)
        for cards in ({1: "2S", 2: "7H"}, {3: "5C"}):
            at.mat.lay(cards)
            yield at.view
        at.mat.lay({4: "9C"}, legible=False)
        at.wait(2)
        yield at.view

    third, fourth, unread = views_of(play)
    page = look(third)
    assert (page.locator("#row button").count(), page.locator("#pad button:visible").count()) == (0, 0)
    page.get_by_role("button", name="Key in the rank").click()
    assert page.locator("#row button").count() == 10
    assert [look(view).locator("#row button").count() for view in (fourth, unread)] == [0, 10]


def test_fields_are_called_one_by_one_and_a_question_leaves_the_cards_in_sight(look):
    def play(clock):
        at = ByHand(clock, NINE, banker="Aki", counters=True, rules={"fields": 4}).dealt()
        at.mat.lay({1: "4H"})
        at.bankers_turn().mat.turn_up(3)
        at.wait(2)
        yield at.view
        at.mat.take_off(1)
        at.mat.turn_up(1)
        yield at.until("trouble").view
        at.press(NO)
        at.key_in("2", "3")
        yield at.view

    called, *questions = views_of(play)
    page = look(called)
    assert (words(page, ".stamp"), page.locator("[data-place='2'] .card:not(.up)").count()) == ("Wins", 1)
    for question in questions:
        page = look(question)
        assert (page.is_visible("#sheet"), "Count 2, 3" in words(page, "#row")) == (False, True)


def test_twelve_fields_can_be_read(look):
    def play(clock):
        at = AtTable(clock, rules={"preset": "quick", "pack": 52, "fields": 12}).opened("7 2 5 8")
        yield at.play_until("result").view

    assert look(*views_of(play)).evaluate(COVERED_CARDS) == 0


def test_an_evening_of_nine_with_its_earlier_games(look):
    def play(clock):
        at = AtTable(clock, NINE, {"preset": "home", "rounds": 1}).play_until("standings")
        at.press(DEAL, DEAL)
        yield at.play_until("standings").view
        at.menu("menu.games")
        yield at.view
        at.pick("1")
        yield at.view

    standings, games, first_game = views_of(play)
    page = look(standings)
    totals = [int(gain.replace("−", "-").lstrip("±")) for gain in words(page, ".of-evening .change").split()]
    assert totals == [seat.gain for seat in standings.evening.standings]
    assert page.locator(".moments li").count() == len(standings.evening.moments) > 0
    assert look(games).locator("#list button").count() == 2
    assert look(first_game).locator(".of-game li").count() == 9


def test_nobody_changes_colour_when_another_leaves(look):
    def play(clock):
        at = AtTable(clock, "Aki Ben Bea Cy").opened("7 2 5 10 8").play_until("result")
        yield at.view
        at.menu("menu.leave")
        at.pick("Ben")
        yield at.view

    as_html = "counters => counters.map((one) => one.outerHTML)"
    (aki, _, *others), after = (
        look(view).locator("#seats .counter").evaluate_all(as_html) for view in views_of(play)
    )
    assert after == [aki, *others]


def test_with_a_mouse_a_stake_is_changed_by_minus_and_plus(serve, visit):
    rig = serve(names=["Aki", "Ben"])
    page = visit(rig)
    go_on_to(page, "bet")
    assert page.locator("#pad button:visible").count() == 0
    page.get_by_label("Bet more").dblclick()
    page.locator("output", has_text="15").wait_for()
    page.get_by_label("Bet less").click()
    page.locator("output", has_text="10").wait_for()
    rig.wait()
    page.get_by_role("button", name="Field 2").click()
    shows(page, "Bet 10")
    assert words(page, "#pad button:visible .does") == "Bet 10"


def test_with_no_mouse_or_touch_screen_the_five_buttons_are_explained(serve, chromium, opened):
    rig = serve(names=["Aki", "Ben"])
    kiosk = opened(
        launch(chromium.browser_type, "--blink-settings=availablePointerTypes=1,primaryPointerType=1")
    )
    page = kiosk.new_page(viewport={"width": 800, "height": 480}, reduced_motion="reduce")
    page.rig = rig
    page.goto(rig.url)
    go_on_to(page, "bet")
    assert words(page, "#pad button:visible .does") == "Previous Next Less More"
    assert (page.is_visible("#pad p"), page.is_visible("#stake button"), unreadable(page)) == (
        True,
        False,
        [],
    )


def test_the_qr_code_shrinks_once_everyone_has_a_seat(serve, visit, screen_of, phone_at):
    rig = serve(names=["Aki", "Ben", "Tanuki"], bots=["Tanuki"], phones=True)
    wire, page = screen_of(rig), visit(rig)
    phone_at(wire, "Aki")
    shows(page, "Aki's seat")
    large = page.locator("#invite img").bounding_box()["width"]
    phone_at(wire, "Ben")
    shows(page, "Ben's seat")
    assert page.locator("#invite img").bounding_box()["width"] < large / 3


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_small_phone_saves_a_picture_of_the_evening_even_with_no_seat(serve, screen_of, phone_of, language):
    rig = serve(names=["Aki", "Ben"], packs=[PACK], rules={"rounds": 1}, phones=True, language=language)
    screen, phone = screen_of(rig), phone_of(rig, size=(320, 568))
    screen.open_betting()
    screen.bet(1)
    while screen.prompt["stage"] != "standings":
        screen.press(*["no"] * (screen.prompt["kind"] == "draw"), "deal")
    tap(phone, {"en": "Save a picture of the evening", "ja": "記念の画像を保存する"}[language])
    assert unreadable(phone) == []
    with phone.expect_download() as saving:
        phone.locator("#keepsake a").tap()
    saved = saving.value.path().read_bytes()
    assert saved == base64.b64decode(phone.get_attribute("#keepsake img", "src").split(",")[1])
    picture = Image.open(io.BytesIO(saved))
    assert (picture.format, picture.width, saving.value.suggested_filename[:11]) == (
        "PNG",
        1080,
        "oicho-kabu-",
    )
    name = picture.convert("L").crop((300, 500, 780, 620))  # the winner's, in white on the felt
    assert name.getextrema()[1] == 255


def test_a_small_phone_has_every_page_of_how_to_play(serve, phone_of):
    phone = phone_of(serve(rules={"preset": "arcade"}, phones=True, language="ja"), size=(320, 568))
    phone.locator("#open-help").tap()
    assert (phone.locator("#help .rules").count(), unreadable(phone)) == (6, [])
