"""Who holds what."""

from collections.abc import Iterable

from dealer.table.sitting import Sitting
from dealer.table.view import Seat


def seats_of(sitting: Sitting, names: Iterable[str]) -> tuple[Seat, ...]:
    points, given = sitting.game.points, sitting.game.given
    return tuple(Seat(name, points[name], points[name] - given[name], name in sitting.bots) for name in names)


def ranking(sitting: Sitting) -> tuple[Seat, ...]:
    """By gain, so that taking new points wins nothing."""
    return tuple(sorted(seats_of(sitting, sitting.game.given), key=lambda seat: -seat.gain))
