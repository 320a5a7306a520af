"""Cards, bets and results in rows. A card is [7], or [?] while face down."""

from collections import Counter
from collections.abc import Iterable

from dealer.cards import RANKS
from dealer.devices.panel_wire import COLUMNS
from dealer.displays.lcd.layout import Rows, first_fit, flow, with_corner, wrap
from dealer.displays.lcd.wording import Wording
from dealer.rules.hands import BANKER
from dealer.rules.standings import Seat
from dealer.rules.views import FaceDown, FaceUp, HandView, RoundView
from dealer.table.view import TableView


def cards(faces: Iterable[FaceUp | FaceDown]) -> str:
    known = (face.card if isinstance(face, FaceUp) else None for face in faces)
    return "".join(f"[{RANKS[card.rank - 1] if card else '?'}]" for card in known)


def staked(hand: HandView, words: Wording) -> str:
    return words.say("lcd.staked", points=sum(bet.points for bet in hand.bets)) if hand.bets else ""


def _row(hand: HandView, words: Wording, endings: Iterable[str], width: int = COLUMNS) -> str:
    """The ending gives way to nothing but the cards: "Field 2" shrinks to "F2" first."""
    if hand.place == BANKER:
        titles = [words.say("lcd.bank") + " ", words.say("lcd.bank")]
    else:
        short = words.say("lcd.field.short", field=hand.place)
        titles = [words.say("lcd.field", field=hand.place) + " ", short + " ", short]
    rows = (f"{title}{cards(hand.cards)} {ending}".rstrip() for ending in (*endings, "") for title in titles)
    return first_fit(*rows, width=width)


def with_bets(hand: HandView, words: Wording, width: int = COLUMNS) -> str:
    total = sum(bet.points for bet in hand.bets)
    endings = (staked(hand, words), words.say("lcd.points", points=total), str(total))
    return _row(hand, words, endings if total else (), width)


def with_value(hand: HandView, round_: RoundView, words: Wording) -> str:
    if not hand.value:
        return _row(hand, words, ())
    name = hand.value.name(round_.rules)
    called, total = words.say("hand", kana=name.kana, romaji=name.romaji), f"={hand.value.total}"
    return _row(hand, words, (f"{called}!",) if hand.value.special else (f"{total} {called}", total))


def first_cards(round_: RoundView) -> Rows:
    """Every field's face-up card: 1[7] 2[K] 3[10]."""
    pieces = [f"{hand.place}{cards(hand.cards[:1])}" for hand in round_.hands[1:]]
    return min(flow(pieces), flow(pieces, gap=""), key=len)


def last_dealt(view: TableView, words: Wording) -> Rows:
    """The hand that took the last card, so that a misreading is seen at once."""
    last = words.say("lcd.last")
    rows = {faces[-1].index: words.name(name) + cards(faces[-1:]) for name, faces in _drawn(view)}
    for hand in view.round.hands if view.round else ():
        if hand.cards:
            rows[hand.cards[-1].index] = _row(hand, words, (), COLUMNS - len(last) - 1)
    return (first_fit(f"{last} {rows[max(rows)]}", rows[max(rows)]),) if rows else ()


def _drawn(view: TableView) -> list[tuple[str, tuple[FaceUp | FaceDown, ...]]]:
    return [(name, faces) for name, faces in (view.bank_draw or {}).items() if faces]


def bank_draw(view: TableView, words: Wording) -> Rows:
    return flow(words.name(name) + cards(faces) for name, faces in _drawn(view))


def points(seats: Iterable[Seat], words: Wording) -> Rows:
    return flow(f"{words.name(seat.name)} {words.say('lcd.points', points=seat.points)}" for seat in seats)


def ranking(seats: tuple[Seat, ...], words: Wording) -> Rows:
    rows = []
    for seat in seats:
        place = 1 + sum(other.gain > seat.gain for other in seats)
        row = f"{place}.{words.name(seat.name)}"
        rows.append(with_corner(row, f"{seat.points} {seat.gain:+4}", f"{seat.gain:+}"))
    return tuple(rows)


def result(view: TableView, round_: RoundView, words: Wording) -> list[Rows]:
    """Who won what comes first, for those who press on at once; then why, field by field."""
    payments = round_.settlement.payments if round_.settlement else ()
    if not payments:
        return []
    gains: Counter[str] = Counter()
    for payment in payments:
        gains[payment.player] += payment.paid
    blocks = [(*_gains(gains.items(), words), with_value(round_.hands[BANKER], round_, words))]
    for field, verdict in sorted(view.verdicts.items()):
        paid = ((payment.player, payment.paid) for payment in payments if payment.field == field)
        hand = with_value(round_.hands[field], round_, words)
        why, *more = wrap(words.text(verdict))
        blocks.append((hand, why, *flow((*more, *_gains(paid, words)))))
    return blocks + [wrap(words.text(remark)) for remark in view.remarks]


def _gains(gains: Iterable[tuple[str, int]], words: Wording) -> Rows:
    return flow((f"{words.name(name)} {gain:+}" for name, gain in gains), gap="  ")
