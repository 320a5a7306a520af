"""Keeps what is chosen at the table in the journal."""

import contextlib
from typing import Any, get_args

from dealer.config.house_rules import PRESETS, keys_of, load_rules, rules_from
from dealer.errors import DealerError
from dealer.rules.ruleset import RuleSet
from dealer.storage.journal import Journal, Kind
from dealer.storage.journaled_game import Lineup
from dealer.table.state import Preferences, TableOptions
from dealer.text import Language


class PreferenceStore:
    """A choice is kept with the setting that it overrode, so that changing the setting has an effect."""

    def __init__(self, journal: Journal, kind: Kind, options: TableOptions) -> None:
        self._journal, self._kind, self._options = journal, kind, options

    def load(self, last_lineup: Lineup | None) -> Preferences:
        options, stored = self._options, self._journal.preference
        language: Any = (stored("language") or {}).get(options.usual_language)
        pack = (stored("pack") or {}).get(options.usual_pack or "", options.usual_pack)
        lineup = stored(f"lineup.{self._kind}")
        game, step = stored(f"result_seen_at.{self._kind}") or (0, 0)
        return Preferences(
            language=options.language
            or (language if language in get_args(Language) else options.usual_language),
            rules=options.rules or self._agreed_rules(),
            lineup=Lineup(*lineup) if lineup else last_lineup or options.first_lineup,
            counters=options.counters or bool(stored(f"counters.{self._kind}")),
            pack=options.pack or (pack if pack in options.packs else None),
            names=tuple(stored("names") or ()),
            readings={**(stored("readings") or {}), **options.readings},
            newcomers=tuple(stored(f"newcomers.{self._kind}") or ()),
            result_seen_at=(game, step),
            sound=stored("sound") is not False,
            speech=bool(stored("speech")),
            menu_open=bool(stored(f"menu_open.{self._kind}")),
        )

    def save(self, field: str, value: Any) -> None:
        """Raises CannotSave or Damaged."""
        options = self._options
        match field:
            case "language":
                self._journal.prefer(field, {options.usual_language: value})
            case "pack":
                self._journal.prefer(field, {options.usual_pack or "": value})
            case "rules":
                self._journal.prefer("agreed_rules", [keys_of(options.usual_rules), keys_of(value)])
            case "names" | "readings" | "sound" | "speech":
                self._journal.prefer(field, value)
            case _:
                self._journal.prefer(f"{field}.{self._kind}", value)

    def is_closed(self, game: int) -> bool:
        """Whether people have seen that game's standings."""
        return bool(self._journal.preference(f"closed.{self._kind}") == game)

    def _agreed_rules(self) -> RuleSet:
        usual = self._options.usual_rules
        if agreed := self._journal.preference("agreed_rules"):
            with contextlib.suppress(DealerError):
                return rules_from(agreed[1]) if rules_from(agreed[0]) == usual else usual
        # The first release kept only the name of a preset, under that of the usual rules.
        usual_name = usual.preset if usual == load_rules(usual.preset) else "house"
        chosen = (self._journal.preference("rules") or {}).get(usual_name)
        return load_rules(chosen) if chosen in PRESETS else usual
