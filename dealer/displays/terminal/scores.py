"""Everyone's points: a strip during play, and the standings with their chart."""

import math
from collections.abc import Sequence

from rich.cells import cell_len

from dealer.displays.terminal import look
from dealer.displays.terminal.lines import Line, Voice, beside, fit
from dealer.names import printable
from dealer.rules.standings import Seat, Standings
from dealer.table.view import TableView

NARROWEST_SEAT, LONGEST_LABEL = 16, 24
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def seat_lines(view: TableView, width: int) -> list[Line]:
    if not view.seats:
        return []
    rows = math.ceil(len(view.seats) / max(1, width // NARROWEST_SEAT))
    across = math.ceil(len(view.seats) / rows)
    column = width // across
    cells = [
        fit(_seat(view, seat, column - 1), column, "center" if rows == 1 else "left") for seat in view.seats
    ]
    return [Line().join(cells[start : start + across]) for start in range(0, len(cells), across)]


def _seat(view: TableView, seat: Seat, width: int) -> Line:
    mark = Line("親" if seat.name == view.banker else "  ", look.GOLD)
    points = Line(f" {seat.points}", "bold")
    name = Line(printable(seat.name), "underline" if seat.name == view.prompt.who else "")
    return Line.assemble(mark, " ", fit(name, min(name.cell_len, width - 3 - points.cell_len)), points)


def places_of(ranking: Sequence[Seat]) -> list[int]:
    """Those who gained alike share a place."""
    return [1 + sum(other.gain > seat.gain for other in ranking) for seat in ranking]


def standings_lines(standings: Standings, voice: Voice, width: int, height: int) -> list[Line]:
    ranking, chart = standings
    label = min(LONGEST_LABEL, width // 4, max(cell_len(printable(seat.name)) for seat in ranking))
    digits = max(len(look.signed(number)) for seat in ranking for number in (seat.points, seat.gain))
    left = max(label + 2 * digits + 10, 12)
    room = min(width - left, 6 * len(chart))
    tall = max(1, min(3, (height - 2) // len(ranking)))
    held = [points for after in chart for points in after.values()]

    titles = [
        [Line(voice.say("terminal.standings"), look.GOLD)],
        [Line(voice.say("terminal.chart"), look.FAINT)],
    ]
    widths = [left, min(width - left, max(room, titles[1][0].cell_len))]
    lines = beside(titles, widths)
    for place, seat in zip(places_of(ranking), ranking, strict=True):
        figures = Line.assemble(
            (f"{place:>2}  ", look.GOLD if place == 1 else ""),
            fit(Line(printable(seat.name), "bold"), label),
            f"  {seat.points:>{digits}}  ",
            (f"{look.signed(seat.gain):>{digits}}", look.of_gain(seat.gain)),
        )
        bars = _bars([after.get(seat.name) for after in chart], min(held), max(held), room, tall)
        ink = look.GOLD if place == 1 else look.FAINT
        lines += beside([[Line()] * (tall - 1) + [figures], [Line(row, ink) for row in bars]], widths)
    return lines


def _bars(points: Sequence[int | None], least: int, most: int, width: int, height: int) -> list[str]:
    """Everyone's share a scale. None is a round before they joined."""
    picks = [round((column + 0.5) * len(points) / width - 0.5) for column in range(width - 1)]
    steps = 8 * height - 3  # leaves a gap below the bars of the person above
    levels = [
        0 if held is None else 1 + round((held - least) * steps / max(1, most - least))
        for held in (points[pick] for pick in (*picks, -1))
    ]
    return [
        "".join(_EIGHTHS[max(0, min(8, level - 8 * row))] for level in levels)
        for row in reversed(range(height))
    ]
