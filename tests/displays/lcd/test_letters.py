import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealer.devices.panel_wire import CHARACTERS
from dealer.displays.lcd.letters import LABEL_WIDTH, UNSHOWN, labels, spell


@pytest.mark.parametrize(
    ("text", "katakana", "romaji"),
    [
        ("おいちょかぶ", "ｵｲﾁｮｶﾌﾞ", "oichokabu"),
        ("クッピン", "ｸｯﾋﾟﾝ", "kuppin"),
        ("ｼｯﾋﾟﾝ", "ｼｯﾋﾟﾝ", "shippin"),
        ("まっちゃ", "ﾏｯﾁｬ", "matcha"),
        ("きょうこ", "ｷｮｳｺ", "kyouko"),
        ("ふじつ", "ﾌｼﾞﾂ", "fujitsu"),
        ("ジェーン", "ｼﾞｪｰﾝ", "jen"),
        ("ソフィー", "ｿﾌｨｰ", "sofi"),
        ("カード ヲ", "ｶｰﾄﾞ ｦ", "kado o"),
        ("Ｚｏë ~\\", "Zoe -/", "Zoe -/"),
        ("Ольга", "Ol'ga", "Ol'ga"),
        ("🐱", "cat", "cat"),
        ("森", UNSHOWN, UNSHOWN),
    ],
)
def test_spelling(text, katakana, romaji):
    assert (spell(text, True), spell(text, False)) == (katakana, romaji)


@settings(derandomize=True)
@given(st.text() | st.text(st.characters(min_codepoint=0x3000, max_codepoint=0x30FF)))
def test_any_text_comes_out_in_characters_that_the_lcd_has(text):
    assert set(spell(text, True)) <= CHARACTERS | {UNSHOWN}
    assert spell(text, False).replace(UNSHOWN, "").isascii()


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
        (["お父さん", "お母さん", "お婆ちゃん", "お祖父様"], ["ｵﾄｳｻﾝ", "ｵｶｱｻﾝ", "ｵﾊﾞｱﾁｬﾝ", "ｵｼﾞｲｻﾏ"]),
        (["母", "姉ちゃん", "叔父さん", "孫正義"], ["ﾊﾊ", "ﾈｴﾁｬﾝ", "ｵｼﾞｻﾝ", "#4"]),
        (["🐱", "🐶", "#1"], ["Cat", "Dog", "1"]),
        (["あばばばば"], ["ｱﾊﾞﾊﾞﾊﾞ"]),
    ],
)
def test_labels(names, shown):
    assert list(labels(names, {}, katakana=True).values()) == shown


def test_kana_names_follow_the_setting_for_romaji():
    assert list(labels(["さくら", "佐藤"], {}, katakana=False).values()) == ["Sakura", "Satou"]


@settings(derandomize=True)
@given(st.lists(st.text("aAá#1 あア翔蓮🐱(）", min_size=1) | st.text(min_size=1), unique=True), st.booleans())
def test_no_two_people_ever_look_alike(names, katakana):
    shown = labels(names, {}, katakana).values()
    assert len({label.casefold() for label in shown}) == len(names)
    assert all(0 < len(label) <= LABEL_WIDTH and set(label) <= CHARACTERS for label in shown)
