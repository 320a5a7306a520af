"""Any text in the characters that the LCD has."""

import re
import unicodedata

from anyascii import anyascii

from dealer.devices.panel_wire import CHARACTERS

UNSHOWN = "\ufffd"

_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
_HALF_WIDTH = {ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(0xFF61, 0xFFA0)}
_HALF_WIDTH |= str.maketrans("ヰヱヮヵヶ", "ｲｴﾜｶｹ")
_KANA_RUN = re.compile("[ァ-ヺー]+")
_SYLLABLE = re.compile("(ッ?)([^ッー])([ャュョァィゥェォ]?)")
_KANJI = re.compile("[々〆\u2e80-\u2fdf\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")


def spell(text: str, katakana: bool) -> str:
    """Kana as half-width katakana or as romaji, the rest as ASCII, and UNSHOWN for each kanji."""
    text = unicodedata.normalize("NFKC", text.replace("゛", "\u3099").replace("゜", "\u309a"))
    text = text.translate(_KATAKANA)
    text = _KANA_RUN.sub(lambda run: _half_width(run[0]) if katakana else _romaji(run[0]), text)
    return "".join(char if char in CHARACTERS else _ascii(char) for char in text)


def _half_width(kana: str) -> str:
    return unicodedata.normalize("NFD", kana).translate(_HALF_WIDTH)


def _romaji(kana: str) -> str:
    """Hepburn, with long vowels unmarked."""
    return "".join(_syllable(*parts) for parts in _SYLLABLE.findall(kana))


def _syllable(doubled: str, kana: str, small: str) -> str:
    sound = "o" if kana == "ヲ" else anyascii(kana)
    if small:
        glide, stem = anyascii(small), sound[:-1] or {"u": "w", "i": "y"}.get(sound, sound)
        sound = stem + (glide[-1] if stem in ("sh", "ch", "j") else glide)
    return (sound[:1].replace("c", "t") if doubled else "") + sound


def _ascii(char: str) -> str:
    # The only readings of kanji to hand are Chinese, and would make a stranger of 山田.
    if _KANJI.match(char):
        return UNSHOWN
    near = anyascii(char).replace("\\", "/").replace("~", "-")
    if len(near) > 2 and near[0] == near[-1] == ":":  # an emoji's name
        near = near[1:-1].replace("_", "-")
    return "".join(letter for letter in near if letter in CHARACTERS)
