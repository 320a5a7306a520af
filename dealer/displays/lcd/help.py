"""How to play, from the rules in force."""

from dealer.cards import RANKS
from dealer.rules.ruleset import RuleSet, Special
from dealer.table.phrases import draw_limits
from dealer.text import Text, say


def how_to_play(rules: RuleSet) -> list[Text]:
    ranks = [rank for rank in (1, 10, 11, 12, 13) if rules.has_rank(rank)]
    limit = "lcd.help.limit" if rules.limit_on == "player" else "lcd.help.table_limit"
    texts = [
        say("lcd.help.aim"),
        say("lcd.help.total"),
        say(
            "lcd.help.counts", counts=" ".join(f"{RANKS[rank - 1]}={rules.count_of(rank)}" for rank in ranks)
        ),
        say("lcd.help.cards"),
        say(limit, least=rules.min_bet, most=rules.limit),
        say("lcd.help.draw"),
        draw_limits(rules),
        *([say("lcd.help.blind")] if rules.blind_draw else []),
        *([say("lcd.help.challenge")] if rules.challenge else []),
        say(f"lcd.help.tie_{rules.ties}"),
    ]
    return [*texts, *map(_special, rules.specials), say("lcd.menu")]


def _special(special: Special) -> Text:
    ranks = "".join(f"[{RANKS[rank - 1]}]" for rank in special.cards)
    return say(
        "lcd.help.special" if special.holder == "either" else f"lcd.help.special.{special.holder}",
        hand=say("hand", kana=special.name.kana, romaji=special.name.romaji),
        cards=say("lcd.alike", count=special.alike) if special.alike else ranks,
    )
