"""Builds the view that displays are given."""

from dealer.rules.bank_draw import BankDraw
from dealer.rules.standings import Seat, seats_of, standings_of
from dealer.rules.views import face_of, public_view
from dealer.shoe.pack_check import PackReport
from dealer.table.desk import Desk
from dealer.table.evening import Evening
from dealer.table.verdicts import remarks, verdicts
from dealer.table.view import TableView


def outlook(desk: Desk, evening: Evening, pack: PackReport | None, coach: bool) -> TableView:
    sitting, prompt = desk.sitting, desk.prompts.current()
    round_ = public_view(desk.round) if desk.round else None
    banker, number, drawn, standings = None, 0, None, None
    if sitting:
        game = sitting.game
        seats = seats_of(game, sitting.bots, game.seats)
        banker = round_.banker if round_ else game.bank.holder
        number = game.played + bool(round_ and round_.need)
        if isinstance(game.deal, BankDraw):
            hands = game.deal.layout.hands
            drawn = {name: tuple(map(face_of, hands.get(name, ()))) for name in game.deal.names}
        if prompt.kind == "standings":
            standings = standings_of(game, sitting.bots)
    else:
        names, bots = evening.setup.lineup
        seats = tuple(Seat(name, desk.rules.points, 0, name in bots) for name in names)
    return TableView(
        language=desk.language,
        rules=desk.rules,
        prompt=prompt,
        seats=seats,
        banker=banker,
        round_number=number,
        round=round_,
        bank_draw=drawn,
        verdicts=verdicts(round_) if round_ else {},
        remarks=remarks(round_) if round_ else (),
        review=desk.review if round_ else (),
        standings=standings,
        pack=pack,
        notices=desk.prompts.notices,
        accepted=desk.accepted,
        coach=coach,
    )
