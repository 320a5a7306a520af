import json
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from dealer.cards import Card
from dealer.errors import DealerError
from dealer.vision.packs import list_packs, load_pack
from dealer.vision.packs.pack import Design, save_pack
from tests.vision.packs.drawn import design, drawn_pack


@pytest.fixture
def folder(data):
    save_pack(data, drawn_pack())
    return data / "packs" / "drawn"


def test_a_folder_copied_under_another_name_is_the_same_pack(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "packs" / "祖母の札")
    pack = load_pack(tmp_path, "祖母の札")
    assert (pack.name, pack.kind, list_packs(tmp_path)) == ("祖母の札", "kabufuda", ["祖母の札"])
    assert all(np.array_equal(pack.face(Card(rank)), design(rank)) for rank in range(1, 11))
    assert cv2.imdecode(np.frombuffer(pack.picture(3), np.uint8), cv2.IMREAD_COLOR).shape == (400, 240, 3)


def test_only_twelve_months_make_the_48():
    assert (drawn_pack().sizes, drawn_pack(12).sizes) == ((40,), (40, 48))
    with pytest.raises(DealerError, match="need 48 cards, and the pack drawn makes only 40"):
        drawn_pack().require_size(48)


def test_the_suits_stand_for_the_designs_of_a_rank():
    pack = replace(drawn_pack(), designs=tuple(Design(1, f"1-{n}", design(1, n)) for n in range(4)))
    assert len({pack.face(Card(1, suit)).tobytes() for suit in "SHDC"}) == 4


def test_saving_again_leaves_no_old_picture(folder, data):
    save_pack(data, replace(drawn_pack(), designs=(Design(1, "1", design(1, 1)), *drawn_pack().designs[1:])))
    assert len(list(folder.iterdir())) == 11


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def edit(folder, change):
    manifest = json.loads((folder / "pack.json").read_text())
    change(manifest)
    (folder / "pack.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (shutil.rmtree, "there is no pack drawn"),
        (lambda folder: (folder / "pack.json").unlink(), "damaged: .*pack.json is missing"),
        (lambda folder: (folder / "pack.json").write_text("{"), "pack.json cannot be understood"),
        (lambda folder: (folder / "pack.json").write_text("[" * 2_000_000), "pack.json is too large"),
        (lambda folder: next(folder.glob("3-*")).unlink(), r"3-\w+.png is missing"),
        (lambda folder: flip_a_byte(next(folder.glob("3-*"))), "not the picture that was learnt"),
        (lambda folder: edit(folder, lambda m: m["designs"][0].update(rank=2)), "not the picture"),
        (lambda folder: edit(folder, lambda m: m["designs"][0].update(file="../x.png")), "understood"),
        (lambda folder: edit(folder, lambda m: m.update(format=2, designs=0)), "format 2, from a newer"),
        (lambda folder: edit(folder, lambda m: m["designs"].pop(6)), "no card of rank 7"),
    ],
)
def test_a_pack_that_cannot_be_used_says_why_and_is_not_offered(folder, data, damage, cause):
    damage(folder)
    with pytest.raises(DealerError, match=cause):
        load_pack(data, "drawn")
    assert list_packs(data) == []


@pytest.mark.parametrize("name", ["", "..", "../drawn", "a/b", "a\\b", "NUL", "none", "x ", "a\n", "x" * 41])
def test_a_name_must_suit_a_folder(data, name):
    with pytest.raises(DealerError, match="cannot name a pack"):
        load_pack(data, name)
