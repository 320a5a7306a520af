"""Short labels for people, no two alike."""

import re
from collections import Counter
from collections.abc import Iterable

from dealer.displays.lcd.letters import UNSHOWN, spell

WIDTH = 8

# Common family names that have one usual reading.
_FAMILY_NAMES = """
佐藤さとう 鈴木すずき 高橋たかはし 田中たなか 伊藤いとう 渡辺わたなべ 山本やまもと 中村なかむら
小林こばやし 加藤かとう 吉田よしだ 山田やまだ 佐々木ささき 山口やまぐち 松本まつもと 井上いのうえ
木村きむら 斎藤さいとう 斉藤さいとう 清水しみず 山崎やまざき 池田いけだ 橋本はしもと 阿部あべ
石川いしかわ 山下やました 中島なかじま 石井いしい 小川おがわ 前田まえだ 岡田おかだ 長谷川はせがわ
藤田ふじた 後藤ごとう 近藤こんどう 村上むらかみ 遠藤えんどう 青木あおき 坂本さかもと 福田ふくだ
太田おおた 西村にしむら 藤井ふじい 金子かねこ 岡本おかもと 藤原ふじわら 三浦みうら 中野なかの
"""
_READINGS = dict(re.findall(r"([^\sぁ-ん]+)([ぁ-ん]+)", _FAMILY_NAMES))
_FAMILY_NAME = re.compile(f"^({'|'.join(_READINGS)})")
_GIVEN_READING = re.compile(r"[(（](.+)[)）]")


def labels(names: Iterable[str], katakana: bool) -> dict[str, str]:
    """A name that cannot be shown, or that looks like another, gets its place in the list: #3."""
    spelt = {name: cut(_readable(name, katakana), WIDTH) for name in names}
    looks = Counter(label.casefold() for label in spelt.values())
    return {
        name: label if label and looks[label.casefold()] == 1 else _numbered(label, place)
        for place, (name, label) in enumerate(spelt.items(), 1)
    }


def _readable(name: str, katakana: bool) -> str:
    if UNSHOWN in spell(name, katakana) and (reading := _GIVEN_READING.search(name)):
        name = reading[1]
    name = _FAMILY_NAME.sub(lambda found: _READINGS[found[0]], name)
    # What follows a kanji is mostly its ending or an honorific, and says nothing alone.
    label = spell(name, katakana).partition(UNSHOWN)[0].replace("#", "").strip()
    return label if name.isascii() else label[:1].upper() + label[1:]


def _numbered(label: str, place: int) -> str:
    return cut(label, WIDTH - len(f"#{place}")) + f"#{place}"


def cut(text: str, width: int) -> str:
    """Never between a kana and its voicing mark, which would make it another sound."""
    if text[width : width + 1] in ("ﾞ", "ﾟ"):
        width -= 1
    return text[:width].rstrip()
