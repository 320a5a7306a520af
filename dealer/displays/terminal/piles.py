"""What lies at each place on the mat, however it is then drawn."""

from collections.abc import Mapping
from typing import NamedTuple

from dealer.cards import Card
from dealer.displays.terminal import look
from dealer.displays.terminal.cards import Blank, Face, Peeked
from dealer.displays.terminal.lines import Line, Voice
from dealer.names import printable
from dealer.rules.hands import BANKER, Value, value_of
from dealer.rules.needs import NeedCard
from dealer.rules.ruleset import RuleSet
from dealer.rules.views import FaceDown, FaceUp, HandView, RoundView
from dealer.table.view import Prompt, TableView
from dealer.text import Text


class Stake(NamedTuple):
    name: str
    points: Line  # the bet, or once settled what it gained


class Pile(NamedTuple):
    title: str
    faces: tuple[Face, ...]
    active: bool = False
    kana: Line = Line()
    romaji: Line = Line()
    stakes: tuple[Stake, ...] = ()


def piles_of(view: TableView, peeks: Mapping[int, Card]) -> list[Pile]:
    """The banker's comes first."""
    if view.bank_draw:
        return [_drawn_for_bank(view, name, cards) for name, cards in view.bank_draw.items()]
    if not view.round:
        return []
    return round_piles(view.round, Voice(view.language), _place_in_question(view.prompt), peeks)


def round_piles(
    round_: RoundView, voice: Voice, active: object = None, peeks: Mapping[int, Card] | None = None
) -> list[Pile]:
    return [
        _pile(round_, hand, voice, peeks or {})._replace(active=hand.place == active) for hand in round_.hands
    ]


def verdict_lines(verdicts: Mapping[int, Text], voice: Voice) -> list[str]:
    return [f"{_place_name(field, voice)}  {voice(verdict)}" for field, verdict in sorted(verdicts.items())]


def _place_in_question(prompt: Prompt) -> object:
    if prompt.place is None and prompt.cursor is not None:
        return prompt.choices[prompt.cursor].label.args.get("field")
    return prompt.place


def _place_name(place: int, voice: Voice) -> str:
    return voice.say("terminal.banker") if place == BANKER else voice.say("terminal.field", field=place)


def _drawn_for_bank(view: TableView, name: str, cards: tuple[FaceUp | FaceDown, ...]) -> Pile:
    active = view.prompt.place == name
    coming = (Blank.COMING,) if active and view.prompt.kind == "deal" else ()
    return Pile(printable(name), (*(_face(card, {}) for card in cards), *coming)[-3:], active)


def _pile(round_: RoundView, hand: HandView, voice: Voice, peeks: Mapping[int, Card]) -> Pile:
    faces = [_face(card, peeks) for card in hand.cards]
    value = hand.value or _peeked_value(round_.rules, hand.place, faces)
    kana, romaji = _names(value, round_.rules) if value else (Line(), _state(hand, voice))
    if isinstance(round_.need, NeedCard) and round_.need.place == hand.place:
        faces.append(Blank.COMING)
    stakes = _bankers_stake(round_) if hand.place == BANKER else _stakes(round_, hand)
    return Pile(_place_name(hand.place, voice), tuple(faces), kana=kana, romaji=romaji, stakes=stakes)


def _face(card: FaceUp | FaceDown, peeks: Mapping[int, Card]) -> Face:
    if isinstance(card, FaceUp):
        return card.card or Blank.UNREAD
    return Peeked(peeks[card.index]) if card.index in peeks else Blank.DOWN


def _peeked_value(rules: RuleSet, place: int, faces: list[Face]) -> Value | None:
    cards = [face.card if isinstance(face, Peeked) else face for face in faces]
    ranks = [card.rank for card in cards if isinstance(card, Card)]
    return value_of(rules, ranks, place) if len(ranks) == len(cards) > 1 else None


def _names(value: Value, rules: RuleSet) -> tuple[Line, Line]:
    kana, romaji = map(printable, value.name(rules))
    if value.special:
        return Line(f"★{kana}★", look.GOLD), Line(romaji, look.GOLD)
    return Line(f"{value.total} {kana}", "bold"), Line(romaji, look.FAINT)


def _state(hand: HandView, voice: Voice) -> Line:
    return Line(voice.say("terminal.stood") if hand.drew is False else "", look.FAINT)


def _stakes(round_: RoundView, hand: HandView) -> tuple[Stake, ...]:
    if not round_.settlement:
        return tuple(Stake(printable(bet.by), Line(str(bet.points), "bold")) for bet in hand.bets)
    paid = {each.player: each.paid for each in round_.settlement.payments if each.field == hand.place}
    return tuple(_gain(bet.by, paid[bet.by]) for bet in hand.bets)


def _bankers_stake(round_: RoundView) -> tuple[Stake, ...]:
    if not round_.settlement:
        return (Stake(printable(round_.banker), Line()),)
    return (_gain(round_.banker, round_.settlement.points[round_.banker] - round_.points[round_.banker]),)


def _gain(name: str, points: int) -> Stake:
    return Stake(printable(name), Line(look.signed(points), look.of_gain(points)))
