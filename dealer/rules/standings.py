"""Who holds what, and who leads."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from dealer.rules.game import Game


class Seat(NamedTuple):
    name: str
    points: int
    gain: int  # against all the points they were given
    bot: bool


class Standings(NamedTuple):
    ranking: tuple[Seat, ...]  # best gain first, with those who left
    chart: tuple[Mapping[str, int], ...]  # points at the start and after each round, without new ones


def seats_of(game: Game, bots: Container[str], names: Iterable[str]) -> tuple[Seat, ...]:
    """These people, with their points now."""
    points = game.points
    return tuple(Seat(name, points[name], points[name] - game.given[name], name in bots) for name in names)


def standings_of(game: Game, bots: Container[str]) -> Standings:
    """Ranked by gain, so that taking new points wins nothing."""
    ranking = sorted(seats_of(game, bots, game.given), key=lambda seat: -seat.gain)
    return Standings(tuple(ranking), tuple(game.net_chart))
