import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealer.devices.panel_wire import CHARACTERS
from dealer.displays.lcd.letters import UNSHOWN, spell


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
