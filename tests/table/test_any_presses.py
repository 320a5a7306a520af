"""The table under arbitrary presses, phones, faults, a full disk and power cuts."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from dealer.clock import VirtualClock
from dealer.config.house_rules import PRESETS
from dealer.devices.buttons import Button
from dealer.rules.events import Bet, Challenged, Decided, Done
from dealer.rules.views import FaceDown
from dealer.sim.faults import FAULTS, Faults
from dealer.sim.person import Person
from dealer.storage.journaled_game import JournaledGame
from dealer.table.commands import AskToJoin, Choose, SeatGoesOn, SeatMove, Typed
from dealer.translator import translate
from tests.table.harness import DEAL, MINUS, PLUS, YES, AtTable


class AnyEvening(RuleBasedStateMachine):
    @initialize(preset=st.sampled_from(PRESETS), seed=st.integers(0, 99), bots=st.integers(0, 2))
    def sit_down(self, preset, seed, bots):
        self.clock = VirtualClock()
        self.at = AtTable(self.clock, rules={"preset": preset, "points": 12}, bots=bots, seed=seed)
        self.faults = Faults(self.at.world, 0.15)
        self.at.rig.hands.spoil = self.faults.spoil

    def teardown(self):
        if hasattr(self, "clock"):
            self.clock.close()

    @rule(
        buttons=st.lists(st.sampled_from(Button), min_size=1, max_size=6), pause=st.sampled_from([0.02, 0.6])
    )
    def press(self, buttons, pause):
        for button in buttons:
            self.at.world.press(button)
            self.at.wait(pause)

    @rule(steps=st.integers(1, 25))
    def play_on(self, steps):
        for _ in range(steps):
            if self.at.prompt.kind == "rank":
                self.at.press(PLUS)
            self.at.answer()

    @rule()
    def let_a_person_see_to_it(self):
        attending = self.clock.loop.create_task(
            Person(self.at.world, self.at.table, self.at.rig.hands).attend()
        )
        self.at.wait(10)
        attending.cancel()
        self.at.rig.hands.wary = lambda: False

    @rule(entry=st.integers(0, 12), choice=st.integers(0, 12), sure=st.booleans())
    def use_the_menu(self, entry, choice, sure):
        self.at.hold(MINUS, PLUS, seconds=0.1)
        for number in (entry, choice):
            if choices := self.at.prompt.choices:
                self.at.table.send(Choose(self.at.prompt.id, choices[number % len(choices)].value))
                self.at.wait(0.6)
        self.at.press(*([YES, PLUS, DEAL] if sure and self.at.key != "menu.quit" else [DEAL]))

    @rule(
        text=st.sampled_from(["", "7", "K", "Chie", "Aki", "Tanuki", "\x1b[2J", "9" * 50]),
        phone=st.booleans(),
    )
    def type_something(self, text, phone):
        self.at.table.send(AskToJoin(text) if phone else Typed(self.at.prompt.id, text))
        self.at.wait(0.1)

    @rule(
        seat=st.integers(0, 8),
        move=st.integers(0, 4),
        number=st.integers(0, 5),
        pause=st.sampled_from([0, 1]),
    )
    def use_a_phone(self, seat, move, number, pause):
        table, seats = self.at.table, self.at.view.seats
        names = [seat.name for seat in seats if table.turn_of(seat.name)] or ["Aki"]
        name = names[seat % len(names)]
        place, turn = self.at.prompt.place or 0, table.turn_of(name) or 0
        moves = [
            Bet(name, number, number * 2),
            Done(name),
            Decided(name, place, draw=number < 3),
            Challenged(name, tuple(range(1, number))),
        ]
        table.send(SeatMove(turn, moves[move]) if move < len(moves) else SeatGoesOn(turn, name))
        self.at.wait(pause)

    @rule(full=st.sampled_from([False, False, True]))
    def fill_or_free_the_disk(self, full):
        self.at.journal._database.execute(f"PRAGMA query_only = {full}")

    @precondition(lambda self: self.at.state.hopper)
    @rule(fault=st.sampled_from(FAULTS))
    def spoil_the_next_card(self, fault):
        self.at.state.hopper[0].fault = fault

    @rule()
    def pull_the_plug(self):
        shown, in_a_game = self.at.view, self.at.table.desk.sitting
        self.at = self.at.pull_the_plug()(pause=0)
        self.at.rig.hands.spoil = self.faults.spoil
        if in_a_game and not shown.notices:
            assert (self.at.view.round, self.at.view.seats) == (shown.round, shown.seats)

    @invariant()
    def points_are_conserved_and_the_journal_holds_the_game(self):
        if sitting := self.at.table.desk.sitting:
            game = sitting.game
            assert min(game.points.values()) >= 0
            assert sum(game.points.values()) == sum(game.given.values())
            stored = JournaledGame.of(self.at.journal, self.at.journal.last_game("sim")).game
            assert (stored.points, stored.need) == (game.points, game.need)

    @invariant()
    def every_view_can_be_said_and_keeps_its_secrets(self):
        while self.at.views:
            view = self.at.views.pop()
            prompt = view.prompt
            texts = [
                prompt.text,
                prompt.note,
                *prompt.buttons.values(),
                *view.remarks,
                *view.verdicts.values(),
            ]
            texts += [choice.label for choice in prompt.choices] + [notice.text for notice in view.notices]
            assert all(translate(text, language) for text in texts if text for language in ("en", "ja"))
            if (
                view.round
                and prompt.kind == "decide"
                and len(cards := view.round.hands[prompt.place].cards) == 2
            ):
                assert isinstance(cards[1], FaceDown) or (view.rules.challenge and not prompt.place)

    @invariant()
    def the_servo_turns_only_under_its_watchdog(self):
        self.at.wait(0)
        assert not self.at.world.speed or self.at.rig.machine.roller.running


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.settings = settings(
    max_examples=30,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
