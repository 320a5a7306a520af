"""A view as four rows: the question, what matters to it, the choice, and what the buttons do."""

from collections.abc import Mapping

from dealer.devices.buttons import Button
from dealer.devices.panel_wire import COLUMNS, ROWS
from dealer.displays.lcd import details, mat
from dealer.displays.lcd.layout import Pane, Rows, Screen, flow, paged, with_corner, wrap
from dealer.displays.lcd.wording import Letters, Wording, names_in
from dealer.table.view import Choice, Prompt, TableView
from dealer.text import Text

_KEYCAPS = {Button.MINUS: "-", Button.PLUS: "+", Button.YES: "YES", Button.DEAL: "DEAL", Button.NO: "NO"}


def wording_for(view: TableView, letters: Letters) -> Wording:
    prompt = view.prompt
    offered = names_in(tuple(choice.label for choice in prompt.choices))
    seated = [seat.name for seat in view.seats]
    seated += [seat.name for seat in view.standings.ranking] if view.standings else []
    seated += [*(view.round.points if view.round else ()), *(view.bank_draw or ())]
    texts = (prompt.text, prompt.note or "", *view.remarks, *(notice.text for notice in view.notices))
    # Seats come and go while people are ticked, and their numbers must not.
    listed = offered + seated if prompt.kind == "setup" else seated + offered
    return Wording(view.language, letters, listed + names_in(texts))


def screen_of(view: TableView, words: Wording) -> Screen:
    prompt = view.prompt
    legend = _legend(prompt, words)
    room = ROWS - len(legend[0])
    question = wrap(words.text(prompt.text))
    blocks = [block for block in details.of(view, words) if block]
    answer = _answer(view, words)
    if not blocks and prompt.cursor is not None:
        answer += _following(view, words)[: max(0, room - len(question) - len(answer))]
    # A long choice turns its pages rather than crowd out the question.
    answers = paged([answer], min(len(answer), room - 1))
    room -= len(answers[0])
    if question:
        question = (with_corner(question[0], details.corner(view, words)), *question[1:])
    if len(question) + bool(blocks) <= room and not details.wants_every_row(prompt):
        panes = [(question,), paged(blocks, room - len(question))]
    else:
        panes = [paged([(*question, *(blocks[0] if blocks else ())), *blocks[1:]], room)]
    if prompt.cursor is None and prompt.number is None:
        return Screen((*panes, _numbered(legend, len(panes[-1]))))
    return Screen((*panes, answers, legend))


def under_notice(screen: Screen, notice: Text, words: Wording) -> list[Rows]:
    """The middle rows are lent to a notice; the question and the buttons stay."""
    top, *_, bottom = screen.rows(0)
    return [(top, *page, bottom) for page in paged([wrap(words.text(notice))], ROWS - 2)]


def _answer(view: TableView, words: Wording) -> Rows:
    prompt = view.prompt
    if prompt.number:
        least, most, value = prompt.number
        return (with_corner("> " + words.say("lcd.points", points=value), f"({least}-{most})"),)
    if prompt.cursor is None:
        return ()
    first, *rest = _choice(prompt.choices[prompt.cursor], view, words)
    return (f">{first}", *(f" {row}" for row in rest))


def _following(view: TableView, words: Wording) -> Rows:
    """The next choice, if it takes one row, to show that this is a list."""
    for choice in view.prompt.choices[(view.prompt.cursor or 0) + 1 :][:1]:
        if len(rows := _choice(choice, view, words)) == 1:
            return (f" {rows[0]}",)
    return ()


def _choice(choice: Choice, view: TableView, words: Wording) -> Rows:
    tick = {None: "", True: "(x)", False: "(_)"}[choice.marked]
    if view.round and (field := details.field_of(choice)):
        return (tick + mat.with_bets(view.round.hands[field], words, COLUMNS - 1 - len(tick)),)
    return wrap(f"{tick} {words.text(choice.label)}", COLUMNS - 1)


def _legend(prompt: Prompt, words: Wording) -> Pane:
    buttons = _worth_saying(prompt.buttons)
    paired = {Button.MINUS, Button.PLUS} <= buttons.keys()
    pieces = [
        f"{keycap}:{words.text(buttons[button])}"
        for button, keycap in _KEYCAPS.items()
        if button in buttons and not (paired and button in (Button.MINUS, Button.PLUS))
    ]
    rows = flow(pieces)
    if paired:
        told = "-+:" + words.say("lcd.change" if prompt.number else "lcd.move")
        rows = min(flow([told, *pieces]), flow(["-+", *pieces]), key=len)
    return tuple((row,) for row in rows) or ((),)


def _worth_saying(buttons: Mapping[Button, Text]) -> dict[Button, Text]:
    """Where YES only does what DEAL does, there is no room to say so twice."""
    same = buttons.get(Button.YES) == buttons.get(Button.DEAL)
    return {button: text for button, text in buttons.items() if not (same and button == Button.YES)}


def _numbered(legend: Pane, pages: int) -> Pane:
    """2/5 in the corner says that more is coming."""
    if pages == 1 or len(legend) > 1 or not legend[0]:
        return legend
    return tuple((with_corner(legend[0][0], f"{page + 1}/{pages}"),) for page in range(pages))
