import re
import signal
import subprocess
import sys

import cv2
import numpy as np
import pytest

from dealer.clock import Clock
from dealer.config.house_rules import PRESETS
from dealer.shoe.by_hand import ByHand
from dealer.table.hand_dealing import HandDealing
from tests.displays.web.browsing import clipped, go_on_to, kind, points, press
from tests.displays.web.rig import PATIENCE
from tests.displays.web.stand_ins import picture

pytestmark = pytest.mark.xdist_group("chromium")

PACK = "2H 3C 4D 5S 9C 5H 4C 5D 6H 8D"  # Aki banks 7; field 1 is 7 too, and field 2 is 7
SMALL_SCREEN, FULL_HD, PHONE = (800, 480), (1920, 1080), (375, 667)
CROWD = [
    "W" * 40,
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末雲来末風来末食う寝る処に住む処藪ら",
    "<img src=x onerror=alert(1)>",
    "<script>alert(1)</script>",
    "{name} & $1",
    "__proto__",
    "Ben",
    "Bea",
    "محمد",
]


@pytest.fixture
def phone_of(visit, screen_of):
    def phone_of(rig, name):
        page = visit(f"{rig.url}phone#{screen_of(rig).secret()}", PHONE, has_touch=True, is_mobile=True)
        tap(page, name)
        page.wait_for_selector("#seated")
        return page

    return phone_of


def tap(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).tap()


def shows(page, text):
    page.get_by_text(text).first.wait_for()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_by_the_five_buttons_alone(serve, visit, preset):
    rig = serve(names=["Aki", "Ben"], setup=True)
    page = visit(rig.url)
    press(page, "plus", "plus", "deal", *["plus"] * PRESETS.index(preset), "deal")
    go_on_to(page, "standings")
    view = rig.view
    assert (view.rules.preset, view.round_number) == (preset, 4)
    assert points(page) == [seat.points for seat in view.seats]
    assert page.locator(".ranking .name").all_inner_texts() == [seat.name for seat in view.standings.ranking]
    assert [len(line.get_attribute("points").split()) for line in page.locator("polyline").all()] == [5, 5]


def test_a_game_with_two_phones(serve, visit, phone_of):
    rig = serve(names=["Aki", "Ben"], packs=[PACK], rules={"rounds": 2}, phones=True)
    screen, aki, ben = visit(rig.url), phone_of(rig, "Aki"), phone_of(rig, "Ben")
    shows(screen, "A phone has taken Ben's seat.")
    go_on_to(screen, "bet")
    tap(ben, "Field 1", "More", "Bet 6 on field 1", "Done", "Confirm")

    ben.reload()
    shows(ben, "Field 1: draw or stand?")
    assert ben.get_by_label("5 of hearts").count() == 0
    ben.locator("#peek").hover()
    ben.mouse.down()
    ben.get_by_label("5 of hearts").wait_for()
    ben.mouse.up()
    assert [page.get_by_label("5 of hearts").count() for page in (ben, aki, screen)] == [0, 0, 0]
    tap(ben, "Stand", "Confirm")
    tap(aki, "Stand", "Confirm", "Showdown!")
    for page in (screen, aki, ben):
        shows(page, "Tie at 7: the banker wins")
    assert points(screen) == points(ben) == [106, 94]

    go_on_to(screen, "bet")
    ben.close()  # a dead phone: the buttons act for the banker
    tap(aki, "Field 2", "Bet 5 on field 2", "Done", "Confirm", "Draw", "Confirm")
    shows(screen, "Ben: look at your hand")
    go_on_to(screen, "standings")
    shows(aki, "Points by round")


def test_the_bankers_phone_challenges(serve, visit, phone_of):
    rig = serve(
        names=["Aki", "Ben"], packs=["2H 3C 4D 9C 5H 4C 5D 8D"], rules={"preset": "quick"}, phones=True
    )
    screen, aki = visit(rig.url), phone_of(rig, "Aki")
    go_on_to(screen, "challenge")
    tap(aki, "Field 1", "Challenge 1")
    shows(screen, "Challenged. Tie at 7")


def test_a_phone_with_an_old_secret_is_told_to_scan_again(serve, visit):
    shows(visit(serve(phones=True).url + "phone#yesterday", PHONE), "Scan the QR code")


def test_the_qr_code_can_be_read_off_the_smallest_screen(serve, visit, screen_of):
    rig = serve(phones=True)
    page = visit(rig.url)
    page.wait_for_function("() => document.querySelector('#invite img')?.complete")
    shot = cv2.imdecode(
        np.frombuffer(page.locator("#invite img").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE
    )
    text = cv2.QRCodeDetector().detectAndDecode(cv2.resize(shot, None, fx=4, fy=4))[0]
    assert text == f"{rig.url}phone#{screen_of(rig).secret()}"


@pytest.mark.parametrize(("language", "size"), [("en", SMALL_SCREEN), ("ja", FULL_HD)])
def test_nine_awkward_names_stay_text_and_nothing_is_cut_off(serve, visit, language, size):
    rig = serve(names=CROWD, rules={"rounds": 1}, language=language, phones=True, coach=True)
    page, cut = visit(rig.url, size), []
    go_on_to(page, "standings", lambda: cut.extend(clipped(page)))
    assert cut + clipped(page) == []
    assert page.locator("#seats .name").all_text_contents() == CROWD
    assert page.locator("body script, img[src=x]").count() == 0


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_longest_rules_fit_on_one_page(serve, visit, language):
    page = visit(serve(rules={"preset": "arcade"}, setup=True, language=language).url)
    press(page, "minus", "deal")
    assert page.locator(".help section").count() == 5
    assert clipped(page) == []


def test_a_round_by_touch_with_a_name_typed_in(serve, visit):
    page = visit(serve(names=["Aki"], packs=[PACK], setup=True).url, has_touch=True)
    tap(page, "Choose who plays")
    page.get_by_placeholder("A new name").fill("Ben")
    tap(page, "Add")
    shows(page, "Seated: Aki, Ben")
    for next_step in ("Play: Aki, Ben", "Ben shuffles", "has the bank", "Ben shuffles", "which field"):
        page.locator("[data-button=deal]").tap()
        shows(page, next_step)
    page.wait_for_timeout(350)  # or it could pass for the second half of a double tap
    page.locator("#fields .hand").nth(1).tap()
    shows(page, "how much on field 2")
    page.keyboard.type("12")
    page.locator("output", has_text="12").wait_for()
    page.locator("[data-button=deal]").tap()
    page.locator("[data-place='2'] .bets", has_text="12").wait_for()


def test_a_held_key_does_not_go_on_twice(serve, visit):
    rig = serve()
    page = visit(rig.url)
    kind(page)
    for _ in range(5):  # all but the first are the keyboard's own repeats
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    press(page, "deal")
    assert rig.presses[:3] == [("deal", True), ("deal", False), ("deal", True)]


def test_minus_and_plus_together_open_the_menu(serve, visit):
    page = visit(serve(clock=Clock).url)
    kind(page)
    page.keyboard.down("-")
    page.keyboard.down("+")
    shows(page, "Back to the game")


def test_a_special_hand_has_its_moment_and_cards_move_unless_asked_not_to(serve, visit):
    rig = serve(names=["Aki", "Ben"], packs=["9C 2H 3C 4D 5S 5H 4C 5D 6H AD"], rules={"preset": "doumae"})
    count = "window.slides = 0; Element.prototype.animate = () => window.slides++"
    lively, calm = visit(rig.url, script=count, reduced_motion="no-preference"), visit(rig.url, script=count)
    kind(lively)
    go_on_to(calm, "showdown")
    calm.keyboard.press("Enter")
    assert lively.locator(".moment .kana").text_content() == "クッピン"
    assert calm.locator(".plate.special").inner_text().split() == ["クッピン", "kuppin"]
    assert (lively.evaluate("() => slides") >= 10, calm.evaluate("() => slides")) == (True, 0)
    assert calm.evaluate("() => document.getAnimations().length") == 0


VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => [
  { name: "remote", lang: "en-US", localService: false, default: true },
  { name: "local", lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ text, voice }) => spoken.push(`${voice.name}: ${text}`);
"""


def test_calls_are_spoken_only_when_switched_on_and_by_a_local_voice(serve, visit):
    page = visit(serve(packs=[PACK]).url, script=VOICES)
    go_on_to(page, "showdown")
    assert page.evaluate("() => spoken") == []
    page.keyboard.press("s")
    press(page, "deal")
    assert "local: Tie at 7: the banker wins" in page.evaluate("() => spoken")


BEEPS = """
window.beeps = 0;
OscillatorNode.prototype.start = () => window.beeps++;
OscillatorNode.prototype.stop = () => {};
"""


def test_by_hand_the_webcam_is_shown_and_an_accepted_card_sounds(serve, visit):
    rig = serve(webcam=picture)
    page = visit(rig.url, script=BEEPS)
    page.wait_for_selector("#webcam:not(.dark)")
    assert page.evaluate("() => beeps") == 0
    rig.on_loop(lambda: setattr(rig.table.desk, "accepted", 1))
    press(page, "deal")
    assert page.evaluate("() => beeps") == 1


def test_a_ten_typed_as_one_and_nought_is_one_ten(serve, visit, clock):
    rig = serve(dealing=HandDealing(ByHand(None, lambda: None, clock)))
    page = visit(rig.url)
    press(page, "deal")
    page.keyboard.press("1")
    shows(page, "Press A for an ace")
    page.keyboard.press("0")
    shows(page, "Ben, face up")
    assert [[laid.card.rank for laid in cards] for cards in rig.view.bank_draw.values()] == [[10], [], []]


def test_after_quitting_the_page_does_not_speak_of_a_fault(serve, visit):
    rig = serve()
    page = visit(rig.url)
    kind(page)
    rig.on_loop(lambda: rig.table.part("quit"))
    shows(page, "Goodbye")
    rig.close()
    shows(page, "the table has closed")


def test_a_checked_pack_is_shown_as_a_grid(serve, visit):
    page = visit(serve(packs=["2H 2H 3H KS -"]).url)
    press(page, "deal")
    page.keyboard.press("m")
    page.get_by_role("button", name="Check the pack").click()
    shows(page, "unreadable: 1")
    for label in ("2 of hearts: doubled", "3 of hearts: read", "4 of hearts: missing", "K of spades: not of"):
        assert page.get_by_label(label).count() == 1


def test_the_command_serves_the_simulator_with_its_machine_at_work(visit):
    command = [sys.executable, "-m", "dealer", "play", "--sim", "--no-browser", "--port", "0", "--seed", "1"]
    with subprocess.Popen(
        [*command, "--players", "Aki,Ben"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as play:
        try:
            page = visit(re.search(r"http://127\S+/", play.stdout.readline())[0], (1280, 720))
            while kind(page) == "shuffle":  # the first press may come too soon to count
                page.keyboard.press("Enter", delay=300)
                page.wait_for_timeout(300)
            assert "has the bank" in page.inner_text("#instruction")
            page.wait_for_function("() => document.querySelector('#last-read img')?.naturalWidth > 0")
            assert page.locator("#lcd span").count() == 80
            play.send_signal(signal.SIGINT)
            assert (play.wait(PATIENCE), play.stderr.read()) == (0, "")
            shows(page, "The table is not answering")
        finally:
            play.kill()
