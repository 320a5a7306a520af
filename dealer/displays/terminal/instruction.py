"""The one thing to do next, its choices, and the keys that do it."""

from collections.abc import Iterator

from rich.cells import cell_len

from dealer.devices.buttons import Button
from dealer.displays.terminal import look
from dealer.displays.terminal.keys import field_keys, q_is_a_queen
from dealer.displays.terminal.lines import Line, Voice, fit, flow, wrap
from dealer.displays.terminal.scene import Scene
from dealer.table.view import Prompt

KEY_OF = {Button.DEAL: "Enter", Button.YES: "Y", Button.NO: "N", Button.MINUS: "-", Button.PLUS: "+"}
LONGEST_IN_A_ROW = 16  # longer choices get a line each
SHORTEST_BOX = 3  # inside, so that the mat does not jump from one instruction to the next


def instruction_box(scene: Scene, width: int, height: int) -> list[Line]:
    voice, prompt, inside = Voice(scene.view.language), scene.view.prompt, width - 4
    head = wrap(voice(prompt.text), inside, "bold")
    head += wrap(voice(prompt.note), inside, look.QUIET) if prompt.note else []
    keys = flow((_key(*each) for each in keys_now(scene, voice)), inside)
    answer = [*_choices(prompt, voice, inside, height - 3 - len(head) - len(keys)), *_entry(scene, voice)]
    gap = [Line()] * (SHORTEST_BOX - len(head) - len(answer) - len(keys))
    edge = look.LOSS if prompt.kind == "trouble" else look.GOLD
    return [
        Line(f"╭{'─' * (width - 2)}╮", edge),
        *(
            Line.assemble(("│ ", edge), fit(row, inside), (" │", edge))
            for row in (*head, *answer, *gap, *keys)
        ),
        Line(f"╰{'─' * (width - 2)}╯", edge),
    ]


def keys_now(scene: Scene, voice: Voice) -> Iterator[tuple[str, str]]:
    prompt = scene.view.prompt
    if scene.help_open:
        yield "Esc", voice.say("terminal.key.close")
        return
    if scene.typed is not None and prompt.typing != "number":
        yield "Enter", voice.say("terminal.key.send")
        yield "Esc", voice.say("terminal.key.cancel")
        return
    for button, key in KEY_OF.items():
        if button in prompt.buttons:
            yield key, voice(prompt.buttons[button])
    if digits := sorted(field_keys(prompt)):
        yield f"{digits[0]}…{digits[-1]}", voice.say("terminal.key.field")
    if prompt.typing:
        highest = {40: "10", 48: "Q", 52: "K"}[scene.view.rules.pack]
        key = {"name": "T", "rank": f"A…{highest}", "number": "0…9"}[prompt.typing]
        yield key, voice.say(f"terminal.key.{prompt.typing}")
    if scene.peeker:
        yield (
            "P",
            voice.say("terminal.key.hint" if scene.view.coach else "terminal.key.peek", name=scene.peeker),
        )


def standing_keys(scene: Scene, voice: Voice) -> list[tuple[str, str]]:
    """Those that work at any time."""
    quit_key = "Ctrl-D" if scene.typed is not None or q_is_a_queen(scene.view) else "Q"
    keys = {"Enter": "deal", "M": "menu", "?": "help", quit_key: "quit"}
    return [(key, voice.say(f"terminal.key.{does}")) for key, does in keys.items()]


def _key(key: str, does: str) -> Line:
    return Line.assemble((f" {key} ", look.KEY), " ", does)


def labels_of(prompt: Prompt, voice: Voice) -> list[str]:
    """Draw and stand are left to their keys, since neither may be shown as chosen."""
    ticks = {None: "", True: "[x] ", False: "[ ] "}
    return [
        ticks[choice.marked] + voice(choice.label) for choice in prompt.choices if prompt.kind != "decide"
    ]


def _choices(prompt: Prompt, voice: Voice, width: int, height: int) -> list[Line]:
    labels = labels_of(prompt, voice)
    items = [
        Line(f"▶ {label} ", look.CHOSEN) if nth == prompt.cursor else Line(f"  {label} ")
        for nth, label in enumerate(labels)
    ]
    is_menu = prompt.kind in ("menu", "setup") and not prompt.typing
    if not is_menu and all(cell_len(label) <= LONGEST_IN_A_ROW for label in labels):
        items = flow(items, width, gap=0)
    return _window(items, max(3, height))


def _window(lines: list[Line], height: int) -> list[Line]:
    """As many as fit around the cursor, with a mark at each end that has more."""
    cursor = next((nth for nth, line in enumerate(lines) if "▶ " in line.plain), 0)
    start = max(0, min(cursor - height // 2, len(lines) - height))
    shown = lines[start : start + height]
    if start:
        shown[0] = Line("  ▲", look.QUIET)
    if start + height < len(lines):
        shown[-1] = Line("  ▼", look.QUIET)
    return shown


def _entry(scene: Scene, voice: Voice) -> list[Line]:
    prompt = scene.view.prompt
    if scene.typed is not None and prompt.typing:
        label = voice.say(f"terminal.typing.{prompt.typing}")
        return [Line.assemble(label, " ", (f" {scene.typed}_ ", look.CHOSEN))]
    if prompt.number:
        return [Line.assemble("- ", (f"  {prompt.number.value}  ", look.CHOSEN), " +")]
    return [Line(voice.say("decide.answered"), look.GOLD)] if prompt.answered else []
