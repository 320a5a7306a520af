"""Who holds what."""

from collections.abc import Container, Iterable

from dealer.rules.game import Game
from dealer.table.view import Seat, Standings


def seats_of(game: Game, bots: Container[str], names: Iterable[str]) -> tuple[Seat, ...]:
    points = game.points
    return tuple(Seat(name, points[name], points[name] - game.given[name], name in bots) for name in names)


def standings_of(game: Game, bots: Container[str]) -> Standings:
    """Ranked by gain, so that taking new points wins nothing."""
    ranking = sorted(seats_of(game, bots, game.given), key=lambda seat: -seat.gain)
    return Standings(tuple(ranking), tuple(game.chart))
