"""`dealer history`: games, standings, and any round card by card."""

import itertools
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer

from dealer.cli.main import complain
from dealer.cli.options import Data, Json, Lang, data_folder
from dealer.config.settings import load_settings
from dealer.displays.history import as_json, as_text
from dealer.displays.terminal.styled_text import PrintableTranslator
from dealer.errors import DealerError
from dealer.storage.history import PastGame
from dealer.storage.journal import stored_games
from dealer.translator import language_of

GameNumber = Annotated[int | None, typer.Argument(metavar="GAME", help="A game's number in the list.")]
RoundNumber = Annotated[int | None, typer.Argument(metavar="ROUND", help="A round of that game.")]


def history(
    game: GameNumber = None,
    round_: RoundNumber = None,
    json: Json = False,
    lang: Lang = None,
    data: Data = None,
) -> None:
    """List the games played, or show one, or one of its rounds card by card."""
    folder = data_folder(data)
    t = PrintableTranslator(language_of(lang or load_settings(folder).language))
    if json:
        write_utf8()
    if game is None:
        return _list_games(folder, t, json)
    if not (stored := next(stored_games(folder, only=game), None)):
        raise DealerError(f"there is no game {game} in {folder}; dealer history lists them")
    past = PastGame(stored)
    if round_ is not None:
        _show_round(past, round_, t, json)
    elif json:
        _print(as_json.game_lines(past))
    else:
        _print([*as_text.game_lines(past, t), "", t("history.more.round", game=game)])


def write_utf8() -> None:
    """For files that programs read, whatever the locale. Windows would double the CR in a CSV's line ends."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", newline="")


def each_game(
    folder: Path, t: PrintableTranslator, show: Callable[[PastGame], None], newest_first: bool = False
) -> int:
    """A damaged game does not stop the rest, but fails the command at the end. Returns their number."""
    count, problems = 0, []

    def report(problem: DealerError, game: int | None) -> None:
        complain(f"game {game}: {problem}" if game else problem)
        problems.append(problem)

    for stored in stored_games(folder, newest_first, on_damage=report):
        count += 1
        try:
            show(PastGame(stored))
        except DealerError as error:
            report(error, stored.id)
    if problems:
        raise typer.Exit(1)
    if not count:
        print(t("history.none", folder=str(folder)), file=sys.stderr)
    return count


def _list_games(folder: Path, t: PrintableTranslator, json: bool) -> None:
    def show(past: PastGame) -> None:
        _print(as_json.summary_lines(past) if json else as_text.summary_lines(past, t))

    if each_game(folder, t, show, newest_first=True) and not json:
        _print(["", t("history.more.game")])


def _show_round(past: PastGame, number: int, t: PrintableTranslator, json: bool) -> None:
    game, so_far = past.stored.id, itertools.takewhile(lambda deal: deal.number <= number, past.deals())
    if not (deals := [deal for deal in so_far if deal.number == number]):
        raise DealerError(f"game {game} has no round {number}; dealer history {game} lists them")
    if json:
        _print(as_json.deal_line(game, deal) for deal in deals)
    else:
        print("\n\n".join("\n".join(as_text.deal_lines(deal, t)) for deal in deals))


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)
