"""The whole screen: who holds what, the mat, and the instruction."""

import math
from collections.abc import Iterator

from dealer.cards import Card
from dealer.displays.how_to_play import how_to_play
from dealer.displays.terminal import look
from dealer.displays.terminal.cards import Size, fan
from dealer.displays.terminal.instruction import instruction_box, standing_keys
from dealer.displays.terminal.lines import Line, Voice, beside, fit, flow, wrap
from dealer.displays.terminal.mat import mat_lines
from dealer.displays.terminal.pack_grid import pack_lines
from dealer.displays.terminal.picture import picture_lines
from dealer.displays.terminal.piles import piles_of, verdict_lines
from dealer.displays.terminal.scene import Scene
from dealer.displays.terminal.scores import seat_lines, standings_lines
from dealer.table.view import TableView

SMALLEST = Size(40, 14)
USUAL_FOOT = 7  # the instruction and the keys
WIDEST_TEXT = 100
_OICHO_AND_KABU = (Card(8, "S"), Card(9, "H"))


def screen_lines(scene: Scene, size: Size, coloured: bool = True) -> list[Line]:
    """Exactly `size.height` lines, each `size.width` wide."""
    width, height = size
    voice = Voice(scene.view.language)
    if width < SMALLEST.width or height < SMALLEST.height:
        words = wrap(voice.say("terminal.small", **SMALLEST._asdict()), max(2, width))
        return [fit(line, width) for line in [*words, *[Line()] * height][:height]]
    head = [_title(scene.view, voice, width), *seat_lines(scene.view, width)]
    news = _news(scene, voice, width)[-3:]
    foot = [*_instruction(scene, size, height - len(head) - len(news) - 1, coloured), _keys(scene, voice)]
    room = max(0, height - len(head) - len(news) - len(foot))
    body = _body(
        scene, voice, Size(width - 2, room if _has_long_list(scene) else height - len(head) - USUAL_FOOT)
    )
    body = [Line.assemble(" ", line) for line in _page(body, scene, voice, Size(width - 2, room))]
    parts = [(head, look.BAR), (body, look.FELT), (news, look.NOTICE), (foot, look.BAR)]
    return [Line.assemble(fit(line, width), style=style) for lines, style in parts for line in lines][
        -height:
    ]


def _has_long_list(scene: Scene) -> bool:
    return scene.view.prompt.kind in ("menu", "setup") and not scene.help_open


def _title(view: TableView, voice: Voice, width: int) -> Line:
    number = voice.say("terminal.round", number=view.round_number) if view.round_number else ""
    title = Line.assemble(
        " ", (voice.say("terminal.title"), look.GOLD), ("  " + view.rules.preset, look.QUIET)
    )
    return title + fit(number + " ", width - title.cell_len, "right")


def _keys(scene: Scene, voice: Voice) -> Line:
    keys = (Line.assemble((key, "bold"), " ", does) for key, does in standing_keys(scene, voice))
    return Line.assemble("  ", Line("   ").join(keys), style=look.QUIET)


def _news(scene: Scene, voice: Voice, width: int) -> list[Line]:
    texts = [*(notice.text for notice in scene.view.notices), *([scene.refusal] if scene.refusal else [])]
    return [Line.assemble(" ! ", line) for text in texts for line in wrap(voice(text), width - 4)]


def _instruction(scene: Scene, size: Size, room: int, coloured: bool) -> list[Line]:
    if scene.picture is None:
        return instruction_box(scene, size.width, room)
    picture = picture_lines(scene.picture, size.width // 3, min(room, size.height // 3), coloured)
    widths = [size.width - picture[0].cell_len - 1, picture[0].cell_len + 1]
    return beside([instruction_box(scene, widths[0], room), picture], widths)


def _body(scene: Scene, voice: Voice, size: Size) -> list[Line]:
    view, (width, height) = scene.view, size
    text_width = min(width, WIDEST_TEXT)
    if scene.help_open or view.prompt.kind == "help":
        return _centred(list(help_lines(view, voice, text_width)), width)
    if view.pack:
        return _centred(pack_lines(view.pack, voice, text_width), width)
    if view.standings:
        return _centred(standings_lines(view.standings, voice, text_width, height), width)
    if not (piles := piles_of(view, scene.peek.cards if scene.peek else {})):
        return _cover(width)
    mat = mat_lines(piles, width, height, has_banker=not view.bank_draw)
    if _has_long_list(scene):
        return mat
    told = [line for text, style in told_of(scene, voice) for line in wrap(text, text_width, style)]
    told += _hint(scene, voice, text_width)
    gap = [Line()] if told and len(mat) + len(told) < height else []
    return [*mat, *gap, *_centred(told, width)]


def told_of(scene: Scene, voice: Voice) -> Iterator[tuple[str, str]]:
    """What is said under the mat, and in which style."""
    view = scene.view
    yield from ((line, "") for line in verdict_lines(view.verdicts, voice))
    yield from ((voice(remark), look.GOLD) for remark in view.remarks)
    yield from ((voice(line), look.FAINT) for line in view.review)


def _hint(scene: Scene, voice: Voice, width: int) -> list[Line]:
    """The advice, then its figures side by side: they must be taken in at a glance."""
    if not scene.peek or not scene.peek.hint:
        return []
    advice, *figures = map(voice, scene.peek.hint)
    return wrap(advice, width, look.GOLD) + flow(map(Line, figures), width, gap=4)


def help_lines(view: TableView, voice: Voice, width: int) -> Iterator[Line]:
    for section in how_to_play(view.rules):
        yield Line(voice(section.title), look.GOLD)
        for text in section.lines:
            for nth, line in enumerate(wrap(voice(text), width - 2)):
                yield Line.assemble("  " if nth else "· ", line)


def _cover(width: int) -> list[Line]:
    lines = [Line(), *fan(_OICHO_AND_KABU, Size(7, 5), step=8), Line("おいちょかぶ", look.GOLD)]
    return [fit(line, width, "center") for line in lines]


def _centred(lines: list[Line], width: int) -> list[Line]:
    margin = " " * ((width - max((line.cell_len for line in lines), default=0)) // 2)
    return [Line.assemble(margin, line) for line in lines]


def _page(body: list[Line], scene: Scene, voice: Voice, size: Size) -> list[Line]:
    width, height = size
    if len(body) <= height:
        return body + [Line()] * (height - len(body))
    if height < 3 or _has_long_list(scene):
        return [Line()] * height  # half a card would only distract
    pages = math.ceil(len(body) / (height - 1))
    page = scene.page % pages
    shown = body[page * (height - 1) :][: height - 1]
    more = Line(f" {voice.say('terminal.more', page=page + 1, pages=pages)} ", look.KEY)
    return [*shown, *[Line()] * (height - 1 - len(shown)), fit(more, width, "right")]
