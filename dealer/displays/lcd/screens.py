"""A view as four rows: the question, what matters to it, the choice, and what the buttons do."""

from dealer.devices.buttons import Button
from dealer.devices.panel_wire import COLUMNS, ROWS
from dealer.displays.lcd import details, mat
from dealer.displays.lcd.layout import Pane, Rows, Screen, flow, paged, with_corner, wrap
from dealer.displays.lcd.wording import Letters, Wording, names_in
from dealer.table.view import Choice, Prompt, TableView
from dealer.text import Text

_KEYCAPS = {Button.MINUS: "-", Button.PLUS: "+", Button.DEAL: "DEAL", Button.YES: "YES", Button.NO: "NO"}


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
    first, *rest = wrap(words.text(prompt.text))
    question = (with_corner(first, details.corner(view, words)), *rest)
    blocks = [block for block in details.of(view, words) if block]
    answer, buttons = _answer(view, words), _legend(prompt, words)
    spare = ROWS - len(question) - len(answer) - sum(map(len, blocks)) - len(buttons)
    legend = paged([buttons], len(buttons) if spare >= 0 else min(1, len(buttons)))
    if spare > 0 and not blocks:
        answer += _following(view, words)
    room = ROWS - len(legend[0])
    # A long choice turns its pages rather than crowd out the question.
    answers = paged([answer], min(len(answer), room - 1))
    room -= len(answers[0])
    if len(question) + bool(blocks) <= room and not details.wants_every_row(prompt):
        panes = [(question,), paged(blocks, room - len(question))]
    else:
        panes = [paged([(*question, *(blocks[0] if blocks else ())), *blocks[1:]], room)]
    return Screen((*panes, answers, legend if answer else _numbered(legend, len(panes[-1]))))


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
    choices, cursor = view.prompt.choices, view.prompt.cursor
    if cursor is None or len(choices) < 2:
        return ()
    rows = _choice(choices[(cursor + 1) % len(choices)], view, words)
    return (f" {rows[0]}",) if len(rows) == 1 else ()


def _choice(choice: Choice, view: TableView, words: Wording) -> Rows:
    tick = {None: "", True: "(x)", False: "(_)"}[choice.marked]
    if view.round and (field := details.field_of(choice)):
        return (tick + mat.with_bets(view.round.hands[field], words, COLUMNS - 1 - len(tick)),)
    return wrap(f"{tick} {words.text(choice.label)}", COLUMNS - 1)


def _legend(prompt: Prompt, words: Wording) -> Rows:
    buttons = prompt.buttons
    if prompt.answered:
        return flow([f"DEAL:{words.text(buttons[Button.DEAL])}", f"YES/NO:{words.say('lcd.redo')}"])
    paired = {Button.MINUS, Button.PLUS} <= buttons.keys()
    pieces = [
        f"{keycap}:{words.text(buttons[button])}"
        for button, keycap in _KEYCAPS.items()
        if button in buttons and not (paired and button in (Button.MINUS, Button.PLUS))
    ]
    rows = flow(pieces)
    if paired:
        told = "-+:" + words.say("lcd.change" if prompt.number else "lcd.move")
        bare, rows = flow(["-+", *pieces]), flow([told, *pieces])
        return rows if rows[1:] == bare[1:] else bare  # its word must not push another button off the row
    return rows


def _numbered(legend: Pane, pages: int) -> Pane:
    """2/5 in the corner says that more is coming."""
    if pages == 1 or len(legend) > 1 or len(legend[0]) != 1:
        return legend
    return tuple((with_corner(legend[0][0], f"{page + 1}/{pages}"),) for page in range(pages))
