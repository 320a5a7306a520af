"""The table as plain lines, for pipes and logs: each thing is said once, when it changes."""

from collections.abc import Hashable, Iterator

from dealer.cards import Card
from dealer.displays.terminal.cards import Blank, Face
from dealer.displays.terminal.instruction import keys_now, labels_of
from dealer.displays.terminal.keys import awaits_a_person
from dealer.displays.terminal.lines import Voice
from dealer.displays.terminal.outlet import Outlet
from dealer.displays.terminal.pack_grid import pack_lines
from dealer.displays.terminal.piles import Pile, piles_of
from dealer.displays.terminal.scene import Scene
from dealer.displays.terminal.scores import standings_lines
from dealer.displays.terminal.screen import help_lines, told_of

WIDTH = 78
BACKLOG = 10_000  # changes kept for a reader that has stopped

# A line, and what makes it news again although its words are the same.
Said = tuple[str, Hashable]


class PlainLines:
    hides_peeks = False

    def __init__(self, descriptor: int, encoding: str) -> None:
        self._outlet = Outlet(descriptor, encoding, BACKLOG)
        self._scene: Scene | None = None
        self._said: set[Said] = set()  # belongs to the outlet's thread

    def show(self, scene: Scene) -> None:
        if scene != self._scene:
            self._scene = scene
            self._outlet.put(lambda: self._news(scene))

    def is_open(self) -> bool:
        return self._outlet.is_open()

    def redraw(self) -> None:
        self._scene = None
        self._outlet.put(self._forget)

    def close(self) -> None:
        self._outlet.close()

    def _forget(self) -> str:
        self._said = set()
        return ""

    def _news(self, scene: Scene) -> str:
        lines = list(_lines(scene))
        news = "".join(f"{line[0].rstrip()}\n" for line in lines if line not in self._said)
        self._said = set(lines)
        return news


def _lines(scene: Scene) -> Iterator[Said]:
    view, voice = scene.view, Voice(scene.view.language)
    yield from ((f"! {voice(notice.text)}", notice.id) for notice in view.notices)
    yield from ((line, view.round_number) for line in _mat(scene, voice))
    if view.seats:
        points = tuple(f"{seat.name} {seat.points}" for seat in view.seats)
        yield voice.say("terminal.points", points=points), None
    if view.standings:
        yield from ((line.plain, None) for line in standings_lines(view.standings, voice, WIDTH, height=0))
    if view.pack and view.pack.finished:
        yield from ((line.plain, None) for line in pack_lines(view.pack, voice, WIDTH))
    if scene.help_open or view.prompt.kind == "help":
        yield from ((line.plain, None) for line in help_lines(view, voice, WIDTH))
    yield from ((line, voice(view.prompt.text)) for line in _instruction(scene, voice))
    if scene.refusal:
        yield f"! {voice(scene.refusal)}", None


def _mat(scene: Scene, voice: Voice) -> Iterator[str]:
    if scene.view.round:
        yield f"-- {voice.say('terminal.round', number=scene.view.round_number)} --"
    yield from filter(None, map(_pile, piles_of(scene.view, {})))
    yield from (text for text, _ in told_of(scene, voice))


def _pile(pile: Pile) -> str:
    blanks: dict[Face, str] = {Blank.DOWN: "[##]", Blank.UNREAD: "[?]"}
    cards = "".join(f"[{face}]" if isinstance(face, Card) else blanks.get(face, "") for face in pile.faces)
    stakes = ", ".join(f"{stake.name} {stake.points.plain}".strip() for stake in pile.stakes)
    name = f"{pile.kana.plain} {pile.romaji.plain}".strip()
    return "  ".join(filter(None, (pile.title, cards, name, stakes))) if cards else ""


def _instruction(scene: Scene, voice: Voice) -> Iterator[str]:
    prompt = scene.view.prompt
    yield f"> {voice(prompt.text)}"
    if prompt.note:
        yield f"  {voice(prompt.note)}"
    if labels := labels_of(prompt, voice):
        yield "  " + " | ".join(
            f"<{label}>" if nth == prompt.cursor else label for nth, label in enumerate(labels)
        )
    if prompt.answered:
        yield f"  {voice.say('decide.answered')}"
    if prompt.number:
        yield f"  <{prompt.number.value}>"
    if scene.typed is None and awaits_a_person(prompt):
        yield "".join(f"  [{key}] {does}" for key, does in keys_now(scene, voice))
