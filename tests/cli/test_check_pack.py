import json
import random

import cv2
import pytest

from dealer.cardart.faces import draw_card
from dealer.cards import parse_card
from dealer.clock import VirtualClock
from dealer.vision.packs.pack import save_pack
from tests.vision.packs.drawn import design, drawn_pack, write_clip


def test_the_simulated_pack_is_complete(dealer):
    ran = dealer("check-pack", "--sim", "--rules", "quick", "--seed", 1)
    assert ran.code == 0
    assert "Q♣" in ran.out
    assert ran.out.endswith("The pack is complete: 48 cards, A to Q, no kings\n")


def test_a_clip_of_cards_shown_by_hand(dealer, tmp_path, monkeypatch):
    monkeypatch.setattr("dealer.cli.check_pack.Clock", VirtualClock)
    monkeypatch.setattr("dealer.cli.check_pack._TerminalPrompts.take_enter_for_deal", lambda _: None)
    clip = cv2.VideoWriter(str(tmp_path / "札.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for card in ("7H", "KD", "7H", "2C"):
        for _ in range(7):
            clip.write(draw_card(parse_card(card), random.Random(0)))
    clip.release()
    ran = dealer("check-pack", "--by-hand", "--camera", tmp_path / "札.avi", "--json")
    report = json.loads(ran.out)
    assert (ran.code, report["complete"], report["doubled"], report["extra"]) == (1, False, ["7H"], ["KD"])
    assert len(report["missing"]) == 38


@pytest.mark.parametrize(
    ("flags", "cause"), [([], "no shoe"), (["--by-hand", "--camera", "gone.mp4"], "gone.mp4 is missing")]
)
def test_with_nothing_to_read_by_it_says_so(dealer, flags, cause):
    ran = dealer("check-pack", *flags)
    assert ran.code == 1
    assert cause in ran.err


def test_a_learnt_pack_in_the_simulator_is_complete(dealer, data):
    save_pack(data, drawn_pack())
    ran = dealer("check-pack", "--sim", "--pack", "drawn", "--seed", 1)
    assert (ran.code, ran.out.count("×4")) == (0, 10)


def test_a_learnt_pack_is_counted_by_rank(dealer, data, tmp_path, monkeypatch):
    monkeypatch.setattr("dealer.cli.check_pack.Clock", VirtualClock)
    monkeypatch.setattr("dealer.cli.check_pack._TerminalPrompts.take_enter_for_deal", lambda _: None)
    save_pack(data, drawn_pack())
    clip = write_clip(tmp_path / "a.avi", [design(3), None, None] * 5 + [design(1)], frames=6)
    ran = dealer("check-pack", "--by-hand", "--camera", clip, "--pack", "drawn", "--json")
    report = json.loads(ran.out)
    assert (report["doubled"], report["missing"][:4]) == (["3?"], ["A?", "A?", "A?", "2?"])
    assert "Show the camera each card in turn" in ran.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "the shoe cannot feed"),
        (["--lang", "ja"], "札入れ"),
        (["--sim", "--rules", "quick"], "need 48 cards"),
    ],
)
def test_a_learnt_pack_that_cannot_be_checked_so(dealer, data, flags, cause):
    save_pack(data, drawn_pack())
    ran = dealer("check-pack", "--pack", "drawn", *flags)
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert cause in ran.err
