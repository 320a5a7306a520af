"""From flags and settings to what the table is asked for."""

import re
from pathlib import Path
from typing import cast, get_args

from dealer.config.house_rules import load_rules
from dealer.config.settings import Settings
from dealer.errors import DealerError
from dealer.names import clean_names
from dealer.rules.game import check_seats
from dealer.rules.ruleset import MOST_SEATS
from dealer.storage.journaled_game import Lineup
from dealer.strategy.bots import Style
from dealer.table.setup import Wishes, guest, with_bots
from dealer.text import Language
from dealer.translator import language_of

FIRST_BOTS = 3


def wishes_from(
    settings: Settings,
    folder: Path,
    rules: str | None,
    lang: str | None,
    players: str | None,
    bots: int | None,
    bot_style: str,
    coach: bool,
    sim: bool,
    by_hand: bool,
) -> Wishes:
    if bot_style not in get_args(Style):
        raise DealerError(f"there is no bot style {bot_style!r}; use casual or sharp")
    style = cast(Style, bot_style)
    usual_language = language_of(settings.language)
    language = language_of(lang) if lang is not None else None
    spoken = language or usual_language
    asked = load_rules(rules) if rules is not None else None
    saved = list(settings.names[:MOST_SEATS])
    return Wishes(
        usual_rules=asked or load_rules(settings.rules_in(folder)),
        usual_language=usual_language,
        rules=asked,
        language=language,
        lineup=_lineup(players, bots, style, spoken),
        saved_names=settings.names,
        first_lineup=with_bots([guest(spoken)], FIRST_BOTS, style) if sim else Lineup(saved, {}),
        bot_style=style,
        coach=coach,
        can_shut_down=not (sim or by_hand),
    )


def _lineup(players: str | None, bots: int | None, style: Style, language: Language) -> Lineup | None:
    if players is None and bots is None:
        return None
    if not 0 <= (bots or 0) < MOST_SEATS:
        raise DealerError(f"--bots is {bots}, but must be from 0 to {MOST_SEATS - 1}")
    people = [guest(language)] if players is None else clean_names(re.split("[,、，]", players.rstrip(", ")))
    lineup = with_bots(people, bots or 0, style)
    if len(lineup.names) == 1:
        raise DealerError(f"{people[0]} cannot play alone; add a name to --players, or add --bots 3")
    check_seats(lineup.names)
    return lineup
