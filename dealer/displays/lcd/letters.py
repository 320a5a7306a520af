"""Any text in the characters that the LCD has, and short labels for people, no two alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from anyascii import anyascii

from dealer.devices.panel_wire import CHARACTERS

UNSHOWN = "\ufffd"
LABEL_WIDTH = 8

_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
_HALF_WIDTH = {ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(0xFF61, 0xFFA0)}
_HALF_WIDTH |= str.maketrans("ヰヱヮヵヶ", "ｲｴﾜｶｹ")
_KANA_RUN = re.compile("[ァ-ヺー]+")
_SYLLABLE = re.compile("(ッ?)([^ッー])([ャュョァィゥェォ]?)")
_KANJI = re.compile("[々〆\u2e80-\u2fdf\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")

# Common family names that have one usual reading.
_FAMILY_NAMES = """
佐藤さとう 鈴木すずき 高橋たかはし 田中たなか 伊藤いとう 渡辺わたなべ 山本やまもと 中村なかむら
小林こばやし 加藤かとう 吉田よしだ 山田やまだ 佐々木ささき 山口やまぐち 松本まつもと 井上いのうえ
木村きむら 斎藤さいとう 斉藤さいとう 清水しみず 山崎やまざき 池田いけだ 橋本はしもと 阿部あべ
石川いしかわ 山下やました 中島なかじま 石井いしい 小川おがわ 前田まえだ 岡田おかだ 長谷川はせがわ
藤田ふじた 後藤ごとう 近藤こんどう 村上むらかみ 遠藤えんどう 青木あおき 坂本さかもと 福田ふくだ
太田おおた 西村にしむら 藤井ふじい 金子かねこ 岡本おかもと 藤原ふじわら 三浦みうら 中野なかの
"""
# What a family calls one another: before an honorific, as in お母さん, and alone.
_RELATIVES = """
父とう 母かあ 兄にい 姉ねえ 爺じい 婆ばあ 祖父じい 祖母ばあ 叔父おじ 伯父おじ
叔母おば 伯母おば 孫まご 嬢じょう 坊ぼっ 赤あか
"""
_RELATIVES_ALONE = """
父ちち 母はは 兄あに 姉あね 弟おとうと 妹いもうと 祖父そふ 祖母そぼ
息子むすこ 娘むすめ 孫まご 先生せんせい
"""
_SURNAMES, _STEMS, _WHOLE_NAMES = (
    dict(re.findall(r"([^\sぁ-ん]+)([ぁ-ん]+)", words))
    for words in (_FAMILY_NAMES, _RELATIVES, _RELATIVES_ALONE)
)
_KNOWN_WORD = re.compile(f"^({'|'.join(_SURNAMES)})|({'|'.join(_STEMS)})(?=さん|ちゃん|さま|様)")
_GIVEN_READING = re.compile(r"[(（](.+)[)）]")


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


def labels(
    names: Iterable[str], readings: Mapping[str, str], katakana: bool, width: int = LABEL_WIDTH
) -> dict[str, str]:
    """A name that cannot be shown, or that looks like another, gets its place in the list: #3."""
    spelt = {name: cut(_readable(readings.get(name, name), katakana), width) for name in names}
    looks = Counter(label.casefold() for label in spelt.values())
    return {
        name: label
        if label and looks[label.casefold()] == 1
        else cut(label, width - len(f"#{nth}")) + f"#{nth}"
        for nth, (name, label) in enumerate(spelt.items(), 1)
    }


def _readable(name: str, katakana: bool) -> str:
    if UNSHOWN in spell(name, katakana) and (reading := _GIVEN_READING.search(name)):
        name = reading[1]
    name = _KNOWN_WORD.sub(lambda found: (_SURNAMES | _STEMS)[found[0]], _WHOLE_NAMES.get(name, name))
    # What follows a kanji is mostly its ending or an honorific, and says nothing alone.
    label = spell(name.replace("様", "さま"), katakana).partition(UNSHOWN)[0].replace("#", "").strip()
    return label if name.isascii() else label[:1].upper() + label[1:]


def cut(text: str, width: int) -> str:
    """Never between a kana and its voicing mark, which would make it another sound."""
    if text[width : width + 1] in ("ﾞ", "ﾟ"):
        width -= 1
    return text[:width].rstrip()
