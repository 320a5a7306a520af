"""How far a round has come, by the record and by the cards on the table."""

import math

from dealer.mat.seen import Lying, Moment, Phase, SeenHands
from dealer.rules.hands import BANKER
from dealer.rules.round import Round


def moment_of(round_: Round, hands: SeenHands) -> Moment:
    rules, turned = round_.rules, set(round_.challenged)
    phase = max(_phase_of_the_record(round_), _phase_of_the_mat(round_, hands))
    if rules.show_empty_fields and phase >= Phase.BANKERS_TURN:
        turned |= set(round_.fields) - set(round_.backed)
    # A banker may turn the first card early, but takes or turns no second until the fields have drawn.
    second = hands[BANKER].cards[1:2]
    has_gone_on = any(seen.card or not (rules.challenge or seen.lying is Lying.AWAY) for seen in second)
    may_draw = {BANKER, *(() if has_gone_on and phase >= Phase.BANKERS_TURN else round_.fields)}
    pressed = {place: move.draw for place, move in round_.decisions.items() if not move.assumed}
    owed = {place for place, draw in pressed.items() if draw and len(hands[place].cards) < 3}
    return Moment(
        phase,
        fields=len(round_.fields),
        highest_rank=rules.pack // 4,
        turned_early=frozenset(turned),
        may_draw=frozenset(may_draw | owed if phase < Phase.SHOWDOWN else ()),
        drew=frozenset(place for place, draw in pressed.items() if draw),
        stood=frozenset(place for place, draw in pressed.items() if not draw),
        has_calls=bool(round_.calls),
        banker_shows=2 if round_.at_showdown else (1 + rules.challenge) * round_.at_bankers_turn,
    )


def _phase_of_the_record(round_: Round) -> Phase:
    if round_.settlement:
        return Phase.OVER
    if round_.at_showdown or BANKER in round_.whole:
        return Phase.SHOWDOWN
    if round_.at_bankers_turn:
        return Phase.BANKERS_TURN
    has_seconds = any(len(round_.layout.hands.get(field, ())) > 1 for field in round_.fields)
    return Phase.DRAWS if has_seconds else Phase.OPENING


def _phase_of_the_mat(round_: Round, hands: SeenHands) -> Phase:
    banker = hands[BANKER].cards
    seconds = [seen for field in round_.fields for seen in hands[field].cards[1:2]]
    has_seconds = any(seen.laid_down for seen in seconds) or (banker and len(seconds) > 1)
    if not has_seconds and not (
        banker and any(seen.laid_down for seen in banker[1:]) and banker[0].lying is Lying.FACE_UP
    ):
        return Phase.OPENING
    # A first card that was laid face up by mistake says nothing, but the card that follows it does.
    second = banker[1:2]
    has_gone_on = any(not round_.rules.challenge or seen.lying is Lying.FACE_UP for seen in second)
    if not (banker and banker[0].card and (banker[0].laid_down or has_gone_on)):
        return Phase.DRAWS
    sides = [seen.lying for seen in hands[BANKER].lying]
    is_held = any(seen.lying is Lying.AWAY for seen in second) and len(sides) < 3
    is_shown = len(sides) > 1 and Lying.FACE_DOWN not in sides and not is_held
    if round_.rules.challenge and len(sides) == 2:  # these two are turned up before the banker's choices
        is_shown = is_shown and is_followed(round_, hands, within=0)
    return Phase.SHOWDOWN if is_shown else Phase.BANKERS_TURN


def is_followed(round_: Round, hands: SeenHands, within: float) -> bool:
    """Whether a field was turned up after the banker's cards, or at most `within` seconds before the last."""
    last = max((seen.up_since for seen in hands[BANKER].lying), default=math.inf)
    fields = (hands[field] for field in round_.backed if field not in round_.challenged)
    return any(seen.is_turned_up and seen.up_since + within > last for hand in fields for seen in hand.cards)
