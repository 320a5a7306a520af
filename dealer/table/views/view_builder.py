"""Builds the views that displays are given. No face-down card gets past this file but in a PrivateView."""

from collections.abc import Mapping

from dealer.cards import Card
from dealer.rules.bank_draw import BankDraw
from dealer.rules.hands import BANKER, Place, Value, value_of
from dealer.rules.round import Round
from dealer.rules.standings import Seat, Standings, seats_of, standings_of
from dealer.rules.views import face_of, own_cards, public_view
from dealer.storage.evenings import Evening
from dealer.table.counter_claims import claimable_fields, claimed_fields, holders
from dealer.table.dialogs.past_games import find_game
from dealer.table.dialogs.prompt_board import PromptBoard
from dealer.table.dialogs.prompts import AskDraw, Prompt
from dealer.table.dialogs.topics import MenuTopic, PlayTopic
from dealer.table.phrases import why_shut_out
from dealer.table.sources.card_source import CardSource
from dealer.table.state import TableState
from dealer.table.views.view import Dealing, PrivateView, TableView
from dealer.text import Text, say


def build_view(
    state: TableState, board: PromptBoard, source: CardSource, peeker: str | None, private: PrivateView | None
) -> TableView:
    preferences, shown = state.preferences, state.current or state.unfinished
    game = state.game if state.current else None
    round_ = public_view(state.round) if state.round else None
    if shown:
        seats = seats_of(shown.game, shown.bots, shown.game.seats)
    else:
        seats = tuple(Seat(name, state.rules.points, 0, name in state.bots) for name in state.lineup.names)
    drawn = None
    shown_game, standings, evening = _scores(state, board.shared)
    if game and isinstance(game.deal, BankDraw):
        hands = game.deal.layout.hands
        drawn = {name: tuple(map(face_of, hands.get(name, ()))) for name in game.deal.names}
    return TableView(
        language=preferences.language,
        rules=state.rules,
        prompt=board.shared,
        paused=board.paused,
        seats=seats,
        everyone=tuple(shown.game.given) if shown else (),
        newcomers=tuple(name for name in preferences.newcomers if name not in state.lineup.names),
        readings=preferences.readings,
        game=shown.number if shown else None,
        banker=state.banker,
        round_number=game.played + bool(round_ and round_.need) if game else 0,
        round=round_,
        likely_calls=source.watch.likely_calls(state),
        bank_draw=drawn,
        review=state.review or (),
        standings=standings,
        evening=evening,
        shown_game=shown_game,
        ending=game.ending if game else None,
        pack=state.pack_report,
        notices=board.notices,
        dealing=Dealing.AUTOMATIC
        if state.options.automatic
        else Dealing.BY_HAND
        if source.supply.by_hand
        else Dealing.SHOE,
        watching=state.watch.way if state.watch else None,
        counters=state.counters,
        holders=holders(state),
        learnt_pack=preferences.pack,
        coach=state.options.coach and not state.counters,
        sound=preferences.sound,
        speech=preferences.speech,
        solo=state.solo,
        peeker=peeker,
        private=private,
    )


def _scores(state: TableState, prompt: Prompt) -> tuple[int | None, Standings | None, Evening | None]:
    """The game whose standings are on show, those standings, and its evening."""
    tonight = next((evening for evening in state.evenings[:1] if evening.games), None)
    if prompt.topic is MenuTopic.EARLIER_GAME and (found := find_game(state, prompt.details["game"])):
        game, evening = found
        return game.number, None if game.counters else Standings(game.ranking, game.chart), evening
    if prompt.topic is PlayTopic.STANDINGS and state.current:
        standings = None if state.counters else standings_of(state.game, state.bots)
        return state.current.number, standings, tonight
    return None, None, None if state.current else tonight


def build_private_view(state: TableState, name: str, prompt: Prompt | None) -> PrivateView:
    """`prompt` is what that seat is asked, if anything."""
    round_, cards = state.round, _hidden_cards(state, name, prompt)
    values = _values(round_, cards) if round_ else {}
    asked = prompt.place if isinstance(prompt, AskDraw) else None
    return PrivateView(
        name,
        cards,
        values,
        prompt,
        forced=round_.forced(asked) if round_ and isinstance(asked, int) and asked in values else None,
        why_no_bet=_why_no_bet(state, name),
        claimed=claimed_fields(state, name),
        claimable=claimable_fields(state, name),
        has_just_joined=state.has_just_joined(name),
    )


def _why_no_bet(state: TableState, name: str) -> Text | None:
    round_ = state.round
    if not (round_ and round_.need) or state.counters or name not in round_.points:
        return None
    if name in round_.betting.passed:
        return say("phone.passed")
    why = why_shut_out(round_, name)
    return why and say("phone.shut_out", why=why)


def _values(round_: Round, peeked: Mapping[int, Card]) -> dict[int, Value]:
    """The value of each hand that these face-down cards complete."""
    values = {}
    for place in (BANKER, *round_.fields):
        hand = round_.layout.hands.get(place, [])
        seen = [card.rank for laid in hand if (card := laid.card if laid.up else peeked.get(laid.index))]
        if len(seen) == len(hand) > 1 and any(laid.index in peeked for laid in hand):
            values[place] = value_of(round_.rules, seen, place)
    return values


def _hidden_cards(state: TableState, name: str, prompt: Prompt | None) -> dict[int, Card]:
    round_ = state.round
    if not round_ or name not in round_.points:
        return {}
    if state.counters and name != round_.banker:
        # The round's own bets are a stand-in's, and give nobody a right to look.
        fields: list[Place | None] = [field for field, names in holders(state).items() if name in names]
        if isinstance(prompt, AskDraw) and prompt.peeking:
            fields.append(prompt.place)
        own = [laid for laid in round_.layout.cards if laid.place in fields and not laid.up]
    else:
        own = own_cards(round_, name)
    cards, lift = {}, state.options.lift
    for laid in own:
        if card := laid.card or (lift and lift(laid.place, round_.layout.hands[laid.place].index(laid))):
            cards[laid.index] = card
    return cards
