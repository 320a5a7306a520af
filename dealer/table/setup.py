"""Before a game: who plays, by which rules, in which language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from dealer.config.house_rules import PRESETS, load_rules
from dealer.devices.buttons import Button
from dealer.errors import DealerError
from dealer.names import LONGEST_NAME, clean_name
from dealer.rules.ruleset import FEWEST_SEATS, MOST_SEATS, RuleSet
from dealer.storage.journal import Journal
from dealer.storage.journaled_game import Lineup
from dealer.strategy.bots import Style
from dealer.table.desk import Desk
from dealer.table.phrases import pack_name
from dealer.table.prompts import Layer
from dealer.table.questions import FOLLOW_UP_GUARD_SECONDS, Pick, Press, Refused, Tick
from dealer.table.view import Choice
from dealer.text import Language, Text, say

BOT_NAMES = ("Tanuki", "Kitsune", "Tsuru", "Kame", "Usagi", "Saru", "Neko", "Koi", "Inu")
MOST_REMEMBERED = 30
HOUSE = "house"


@dataclass(frozen=True)
class Wishes:
    """What the command line and the settings ask for. A choice made at the table beats a `usual_` one."""

    usual_rules: RuleSet
    usual_language: Language = "en"
    rules: RuleSet | None = None
    language: Language | None = None
    lineup: Lineup | None = None  # start with these at once
    saved_names: Sequence[str] = ()
    first_lineup: Lineup = field(
        default_factory=lambda: Lineup((), {})
    )  # offered when there is no last table
    bot_style: Style = "casual"
    coach: bool = False
    can_shut_down: bool = False


def guest(language: Language, number: int = 1) -> str:
    return {"en": "Guest", "ja": "ゲスト"}[language] + (f" {number}" if number > 1 else "")


def with_bots(people: Sequence[str], count: int, style: Style) -> Lineup:
    spare = [name for name in BOT_NAMES if name not in people]
    return Lineup([*people, *spare[:count]], dict.fromkeys(spare[:count], style))


def typed_name(text: str) -> str:
    try:
        return clean_name(text)
    except DealerError:
        raise Refused(say("refused.name", longest=LONGEST_NAME)) from None


def label(name: str, bots: Mapping[str, Style]) -> Text:
    return say("name.bot" if name in bots else "name", name=name)


async def show_help(layer: Layer) -> None:
    await layer.ask(Press(kind="help", text=say("help"), labels={Button.DEAL: "go_on", Button.NO: "back"}))


class Setup:
    def __init__(self, desk: Desk, journal: Journal, wishes: Wishes) -> None:
        self._desk, self._journal, self._wishes = desk, journal, wishes
        self._layer = desk.prompts.game
        self.lineup = wishes.first_lineup
        self._rulesets = {name: load_rules(name) for name in PRESETS}
        for rules in (wishes.usual_rules, wishes.rules):
            if rules and rules not in self._rulesets.values():
                self._rulesets[HOUSE] = rules
        spoken = self._recalled("language", wishes.usual_language)
        desk.language = wishes.language or (spoken if spoken in get_args(Language) else wishes.usual_language)
        recalled = self._rulesets.get(self._recalled("rules", self._name_of(wishes.usual_rules)))
        self.rules = desk.rules = wishes.rules or recalled or wishes.usual_rules

    async def ask(self) -> None:
        """Returns when people want to play."""
        while True:
            self._desk.rules = self.rules
            seated = FEWEST_SEATS <= len(self.lineup.names) <= MOST_SEATS
            choices = [
                *([Choice("play", say("setup.play", names=tuple(self.lineup.names)))] if seated else []),
                Choice("people", say("setup.people")),
                Choice("rules", say("setup.rules", rules=self._title(self._name_of(self.rules)))),
                Choice("language", say("setup.language")),
                Choice("help", say("setup.help")),
            ]
            note = pack_name(self.rules)
            match await self._layer.ask(
                Pick(kind="setup", text=say("setup.start"), note=note, choices=choices)
            ):
                case "play":
                    return
                case "people":
                    await self._ask_people()
                case "rules":
                    await self._ask_rules()
                case "language":
                    await self.switch_language()
                case _:
                    await show_help(self._layer)

    async def switch_language(self) -> None:
        self._desk.language = "ja" if self._desk.language == "en" else "en"
        self._desk.prompts.changed()
        await self._remember("language", self._wishes.usual_language, self._desk.language)

    def people(self) -> list[str]:
        """Saved names, the latest first, and enough guests to fill a table."""
        names = list(dict.fromkeys([*(self._journal.preference("names") or ()), *self._wishes.saved_names]))
        guests = (guest(self._desk.language, number) for number in range(1, MOST_SEATS + 1))
        return names + [name for name in guests if name not in names][: max(2, MOST_SEATS - len(names))]

    async def remember_people(self, lineup: Lineup) -> None:
        people = [name for name in lineup.names if name not in lineup.bots]
        names = list(dict.fromkeys([*people, *(self._journal.preference("names") or ())]))
        await self._desk.stored(lambda: self._journal.prefer("names", names[:MOST_REMEMBERED]))

    async def _ask_people(self) -> None:
        seated, bots = self.lineup
        people = list(dict.fromkeys([*(name for name in seated if name not in bots), *self.people()]))
        bots = {**with_bots(people, MOST_SEATS - 1, self._wishes.bot_style).bots, **bots}

        def from_typed(text: str) -> Choice:
            name = typed_name(text)
            return Choice(name, label(name, bots))

        question = Tick(
            kind="setup",
            text=say("setup.ask_people"),
            choices=[Choice(name, label(name, bots)) for name in dict.fromkeys([*seated, *people, *bots])],
            ticked=list(seated),
            summary=lambda names: say("setup.seated", names=tuple(names)) if names else say("setup.too_few"),
            typing="name",
            from_typed=from_typed,
            back=True,
            guard=FOLLOW_UP_GUARD_SECONDS,
        )
        while (names := await self._layer.ask(question)) is not None:
            if FEWEST_SEATS <= len(names) <= MOST_SEATS:
                self.lineup = Lineup(names, {name: bots[name] for name in names if name in bots})
                return
            self._desk.prompts.announce(say("setup.too_few"))

    async def _ask_rules(self) -> None:
        choices = [
            Choice(name, say("setup.preset", rules=self._title(name), pack=pack_name(rules)))
            for name, rules in self._rulesets.items()
        ]
        cursor = [choice.value for choice in choices].index(self._name_of(self.rules))
        question = Pick(kind="setup", text=say("setup.ask_rules"), choices=choices, cursor=cursor, back=True)
        if name := await self._layer.ask(question):
            self.rules = self._rulesets[name]
            await self._remember("rules", self._name_of(self._wishes.usual_rules), name)

    def _name_of(self, rules: RuleSet) -> str:
        return next((name for name, known in self._rulesets.items() if known == rules), HOUSE)

    def _title(self, name: str) -> Text | str:
        return say("setup.house") if name == HOUSE else name

    # A choice is kept with the setting that it overrode, so that changing the setting still has an effect.

    async def _remember(self, key: str, usual: str, chosen: str) -> None:
        await self._desk.stored(lambda: self._journal.prefer(key, {usual: chosen}))

    def _recalled(self, key: str, usual: str) -> Any:
        return (self._journal.preference(key) or {}).get(usual)
