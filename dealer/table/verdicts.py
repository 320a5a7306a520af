"""Who won, and why, in words."""

from dealer.rules.ruleset import RuleSet
from dealer.rules.settlement import Contest
from dealer.rules.views import Breach, RoundView
from dealer.table.phrases import hand_name
from dealer.text import Text, say


def headline(view: RoundView) -> Text:
    assert view.settlement
    if not view.settlement.payments:
        return say("result.all_pass")
    gain = view.settlement.points[view.banker] - view.points[view.banker]
    if not gain:
        return say("result.even", name=view.banker)
    return say(
        "result.banker_wins" if gain > 0 else "result.banker_loses", name=view.banker, points=abs(gain)
    )


def verdicts(view: RoundView) -> dict[int, Text]:
    lines = {}
    for field, contest in view.settlement.contests.items() if view.settlement else ():
        line = _verdict(view.rules, contest)
        if abs(contest.multiplier) > 1:
            line = say("verdict.times", verdict=line, times=abs(contest.multiplier))
        early = view.hands[field].challenged and not contest.banker.special
        lines[field] = say("verdict.challenged", verdict=line) if early else line
    return lines


def remarks(view: RoundView) -> tuple[Text, ...]:
    short = [
        say(
            "remark.short",
            name=view.banker if payment.due > 0 else payment.player,
            paid=abs(payment.paid),
            due=abs(payment.due),
            field=payment.field,
        )
        for payment in (view.settlement.payments if view.settlement else ())
        if payment.paid != payment.due
    ]
    return (*(_breach(view.rules, breach) for breach in view.breaches), *short)


def _verdict(rules: RuleSet, contest: Contest) -> Text:
    field, banker, winner = contest
    if field.strength == banker.strength:
        return say(f"verdict.tie_{winner}", total=field.total)
    if field.strength[0] == banker.strength[0] != 0:
        return say(
            f"verdict.{winner}",
            field=say("hand.total", **field.name(rules)._asdict(), total=field.total),
            banker=say("hand.total", **banker.name(rules)._asdict(), total=banker.total),
        )
    return say(f"verdict.{winner}", field=hand_name(rules, field), banker=hand_name(rules, banker))


def _breach(rules: RuleSet, breach: Breach) -> Text:
    if breach.overruled:
        key = "remark.had_to_stand" if breach.wanted_draw else "remark.had_to_draw"
    else:
        key = "remark.drew" if breach.wanted_draw else "remark.stood"
    return say(key, name=breach.by, hand=hand_name(rules, breach.on))
