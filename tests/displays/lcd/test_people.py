import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealer.devices.panel_wire import CHARACTERS
from dealer.displays.lcd.people import WIDTH, labels


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Aki", "ben", "さくら"], ["Aki", "ben", "ｻｸﾗ"]),
        (["Zoë", "Zoe", "José"], ["Zoe#1", "Zoe#2", "Jose"]),
        (["あき", "アキ"], ["ｱｷ#1", "ｱｷ#2"]),
        (["Alexandra", "Alexandre"], ["Alexan#1", "Alexan#2"]),
        (["山田 太郎", "田中さん", "翔", "蓮くん"], ["ﾔﾏﾀﾞ", "ﾀﾅｶｻﾝ", "#3", "#4"]),
        (["山田太郎", "山田花子"], ["ﾔﾏﾀﾞ#1", "ﾔﾏﾀﾞ#2"]),
        (["翔（しょう）", "Jo (mum)"], ["ｼｮｳ", "Jo (mum)"]),
        (["🐱", "🐶", "#1"], ["Cat", "Dog", "1"]),
        (["あばばばば"], ["ｱﾊﾞﾊﾞﾊﾞ"]),
    ],
)
def test_labels(names, shown):
    assert list(labels(names, katakana=True).values()) == shown


def test_kana_names_follow_the_setting_for_romaji():
    assert list(labels(["さくら", "佐藤"], katakana=False).values()) == ["Sakura", "Satou"]


@settings(derandomize=True)
@given(st.lists(st.text("aAá#1 あア翔蓮🐱(）", min_size=1) | st.text(min_size=1), unique=True), st.booleans())
def test_no_two_people_ever_look_alike(names, katakana):
    shown = labels(names, katakana).values()
    assert len({label.casefold() for label in shown}) == len(names)
    assert all(0 < len(label) <= WIDTH and set(label) <= CHARACTERS for label in shown)
