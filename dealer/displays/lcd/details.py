"""What is worth showing beside each kind of question, most useful first."""

from dealer.displays.lcd import mat
from dealer.displays.lcd.help import how_to_play
from dealer.displays.lcd.layout import Rows, first_fit, wrap
from dealer.displays.lcd.wording import Wording
from dealer.rules.hands import BANKER
from dealer.rules.views import RoundView
from dealer.shoe.pack_check import PackReport
from dealer.table.view import Choice, Prompt, TableView


def of(view: TableView, words: Wording) -> list[Rows]:
    prompt, round_ = view.prompt, view.round
    note = wrap(words.text(prompt.note)) if prompt.note else ()
    match prompt.kind:
        case "shuffle":
            return [note, mat.points(view.seats, words), (words.say("lcd.menu"),)]
        case "deal" if len(note) < 2:
            return [note, mat.last_dealt(view, words)]
        case "bet" if round_:
            return _bet(prompt, round_, note, words)
        case "decide" if round_ and isinstance(prompt.place, int):
            return _decide(prompt, prompt.place, round_, note, words)
        case "challenge" if round_ and prompt.choices:
            return _challenge(prompt, round_, note, words)
        case "result" if prompt.text.key == "result.first_banker":
            return [mat.bank_draw(view, words), note]
        case "result" if round_:
            return [*mat.result(view, round_, words), mat.points(view.seats, words), note]
        case "standings" if view.standings:
            return [*((row,) for row in mat.ranking(view.standings.ranking, words)), note]
        case "check" if view.pack and view.pack.finished:
            return [*_pack(view.pack, words), note]
        case "check" if view.pack and not note:
            seen = len(view.pack.read) + view.pack.unreadable
            return [(words.say("check.count", count=seen, size=view.pack.size),)]
        case "help":
            return [wrap(words.text(text)) for text in how_to_play(view.rules)]
        case _:
            return [note]


def wants_every_row(prompt: Prompt) -> bool:
    """A field's hand, verdict and payments take three rows, so the headline turns with them."""
    return prompt.kind == "result" and prompt.text.key != "result.first_banker"


def corner(view: TableView, words: Wording) -> str:
    """For the end of the first row, if there is room."""
    prompt = view.prompt
    if prompt.kind == "decide" and view.round and isinstance(prompt.place, int):
        if prompt.place == BANKER:
            return words.say("lcd.bank")
        return mat.staked(view.round.hands[prompt.place], words)
    if prompt.kind in ("setup", "menu") and prompt.cursor is not None:
        return f"{prompt.cursor + 1}/{len(prompt.choices)}"
    return ""


def field_of(choice: Choice) -> int | None:
    field = choice.label.args.get("field")
    return field if choice.label.key in ("bet.choice", "challenge.field") and isinstance(field, int) else None


def _bet(prompt: Prompt, round_: RoundView, note: Rows, words: Wording) -> list[Rows]:
    if prompt.number and isinstance(prompt.place, int) and prompt.who:
        holds = words.say("lcd.holds", points=round_.points[prompt.who])
        return [(mat.with_bets(round_.hands[prompt.place], words),), (holds,)]
    if prompt.note and prompt.note.key == "bet.nothing_left":
        return [note]
    return [mat.first_cards(round_)]


def _decide(prompt: Prompt, place: int, round_: RoundView, note: Rows, words: Wording) -> list[Rows]:
    hand = round_.hands[place]
    note = (words.say("decide.answered"),) if prompt.answered else note
    if place == BANKER:
        own = first_fit(words.say("lcd.own", cards=mat.cards(hand.cards)), mat.with_bets(hand, words))
        against = [
            (mat.with_bets(field, words),) for field in round_.hands if field.bets and not field.challenged
        ]
        return [(own, *note), *([] if prompt.answered else against)]
    key = "lcd.blind" if prompt.text.key == "decide.blind" else "lcd.look"
    return [(words.say(key, field=place, cards=mat.cards(hand.cards[:1])), *note)]


def _challenge(prompt: Prompt, round_: RoundView, note: Rows, words: Wording) -> list[Rows]:
    own = (words.say("lcd.turn_up", cards=mat.cards(round_.hands[BANKER].cards)),)
    ticked = "".join(f"{field_of(choice)} " for choice in prompt.choices if choice.marked)
    return [wrap(words.say("lcd.ticked", fields=ticked)), own] if ticked else [own, note]


def _pack(report: PackReport, words: Wording) -> list[Rows]:
    lists = {"lcd.missing": report.missing, "lcd.doubled": report.doubled, "lcd.strangers": report.strangers}
    return [wrap(words.say(key, cards=" ".join(map(str, cards)))) for key, cards in lists.items() if cards]
