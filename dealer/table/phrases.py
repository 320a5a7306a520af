"""Pieces of what the table says."""

from dealer.cards import RANKS
from dealer.rules.hands import BANKER, Value
from dealer.rules.needs import NeedCard
from dealer.rules.ruleset import RuleSet
from dealer.shoe.pack_check import PackReport
from dealer.text import Text, say


def place_name(place: int | str) -> Text:
    if isinstance(place, str):
        return say("name", name=place)
    return say("place.banker") if place == BANKER else say("place.field", field=place)


def where_it_goes(need: NeedCard) -> Text:
    way = "up" if need.up else "down"
    if isinstance(need.place, str):
        return say("deal.person", name=need.place)
    return say(f"deal.banker_{way}") if need.place == BANKER else say(f"deal.field_{way}", field=need.place)


def rank_name(rank: int) -> str:
    return RANKS[rank - 1]


def pack_name(rules: RuleSet) -> Text:
    return say(f"pack.{rules.pack}")


def pack_verdict(report: PackReport, pack: Text) -> Text:
    if report.sound:
        return say("check.sound", pack=pack)
    return say(
        "check.faulty",
        missing=report.short_by,
        doubled=len(report.doubled),
        strangers=len(report.strangers),
        unreadable=report.unreadable,
    )


def hand_name(rules: RuleSet, value: Value) -> Text:
    kana, romaji = value.name(rules)
    if value.special:
        return say("hand", kana=kana, romaji=romaji)
    return say("hand.total", kana=kana, romaji=romaji, total=value.total)


def draw_limits(rules: RuleSet) -> Text:
    draw, stand = _spans(rules.must_draw), _spans(rules.must_stand)
    if draw and stand:
        return say("decide.limits", draw=draw, stand=stand)
    if draw:
        return say("decide.must_draw", draw=draw)
    return say("decide.must_stand", stand=stand) if stand else say("decide.free")


def _spans(totals: frozenset[int]) -> tuple[str, ...]:
    starts = [total for total in sorted(totals) if total - 1 not in totals]
    ends = [total for total in sorted(totals) if total + 1 not in totals]
    return tuple(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
