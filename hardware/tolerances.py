"""The feeder's worst case, after the adjustments in the guide:  python3 -m hardware.tolerances

Every quantity is taken at both ends of its range, in every combination. Lengths are in millimetres and
forces in newtons. The ranges are estimates: none was measured on a real feeder.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace

from hardware import openscad

M3_PITCH = 0.5
GRAM = 0.00981
PRINT = 0.2

# What the guide tells the builder to do.
HEIGHT_SCREW_TURNS = 2
JACK_SCREW_TURNS = 0.25
COIN_GRAMS = 150

WEIGHT_BODY_GRAMS = 29
CARD_DENSITY = 1.06e-3  # grams per cubic millimetre: 1.8 g for a card of 0.3 mm
CARD_MODULUS = 4000
CARD_TO_CARD = 0.01  # how much the cards of one pack differ in thickness
CARD_CURL = 0.5  # how far a bowed card's nose turns up
GATE_FLEX = 0.02  # how far a wedged second card lifts the gate
FLOOR_FRICTION = 0.35
STEEL_FRICTION = 0.25
CARD_FRICTION = (0.25, 0.5)


def either_way(error: float) -> tuple[float, float]:
    return -error, error


RANGES = {
    "thickness": (0.27, 0.34),
    "cards": (1, 2, 52),
    # The deck, the mount and the roller as printed, the O-rings' section, and the servo's shaft.
    "roller_error": either_way(3 * PRINT + 0.1 + 0.2),
    # The roller's eccentricity, and the unevenness of an O-ring along its length.
    "run_out": (0, 0.15 + 0.05),
    "phase": (-1, 1),  # the roller's lowest or highest spot is on top
    "floor_bump": (0, PRINT),
    "lip_error": either_way(2 * PRINT),  # the gate's lower edge, and the seat of the key
    "sag_per_newton": (0.02, 0.08),  # of the hinge, the servo's shaft and the O-rings
    "touch_error": either_way(0.1),  # in judging that the tyre just touches
    "turn_error": either_way(1 / 16),
    "clamp_error": either_way(0.03),  # the gate moves as it is clamped
}


@dataclass(frozen=True)
class Outcome:
    """The first five are margins, which must be positive."""

    screw_travel_left: float
    tyres_above_floor: float
    nose_below_top_of_lip: float
    one_card_clears_by: float
    two_cards_stopped_by: float
    tyre_friction_needed: float


def rise_per_turn(size: SimpleNamespace) -> float:
    return M3_PITCH * (size.hinge[0] - size.roller[0]) / (size.hinge[0] - size.height_screw[0])


def cases() -> Iterator[SimpleNamespace]:
    for values in itertools.product(*RANGES.values()):
        yield SimpleNamespace(**dict(zip(RANGES, values, strict=True)))


def feed(size: SimpleNamespace, case: SimpleNamespace, height_turns: float, jack_turns: float) -> Outcome:
    length, width, _ = size.card
    rear, roller, throat = -size.hopper[0], size.roller[0], size.key_centre[0]
    pack = case.cards * length * width * case.thickness * CARD_DENSITY
    load = (COIN_GRAMS + WEIGHT_BODY_GRAMS + pack) * GRAM
    # The pack rests on its rear edge and on the tyres, and the coins are over the tyres.
    on_tyres = (COIN_GRAMS + (WEIGHT_BODY_GRAMS + pack) * length / 2 / (roller - rear)) * GRAM

    # The builder brings the roller's highest spot up to a straight edge, then turns the screw further.
    touching = case.touch_error - case.run_out
    mean_rise = touching + (height_turns + case.turn_error) * rise_per_turn(size)
    slack_rise = size.roller[2] + size.roller_diameter / 2 - size.roller_drop + case.roller_error
    travel_left = min(touching - slack_rise, slack_rise + size.roller_drop + size.roller_lift - mean_rise)
    rise = mean_rise + case.phase * case.run_out - case.sag_per_newton * on_tyres

    # The gate is pressed down on one card of the pack, then jacked up. That cancels its printing errors.
    gap = case.thickness + (jack_turns + case.turn_error) * M3_PITCH + case.clamp_error

    # A bump in the floor lifts the straight edge, and so the roller, by about half its height.
    nose = (rise + case.floor_bump / 2) * (throat - rear) / (roller - rear) + case.thickness
    stiffness = CARD_MODULUS * width * case.thickness**3 / 12
    bending = 3 * stiffness * max(nose - gap, 0) / (throat - roller) ** 3  # as if clamped at the roller
    return Outcome(
        screw_travel_left=travel_left,
        tyres_above_floor=rise,
        nose_below_top_of_lip=gap + size.lip + case.lip_error - nose - CARD_CURL,
        one_card_clears_by=gap - case.thickness - CARD_TO_CARD,
        two_cards_stopped_by=2 * (case.thickness - CARD_TO_CARD) - gap - GATE_FLEX,
        tyre_friction_needed=drag(load, on_tyres, bending, case.cards) / on_tyres,
    )


def drag(load: float, on_tyres: float, bending: float, cards: int) -> float:
    """The most that the tyres must overcome, when the bottom card is sticky and the one above it slippery."""
    slippery, sticky = CARD_FRICTION
    sliding = sticky * load + FLOOR_FRICTION * (load - on_tyres)
    push_per_press = math.tan(math.radians(45) + math.atan(STEEL_FRICTION))
    entering = bending * push_per_press
    # The second card is dragged into the lip, which presses it on the first, which drags it harder.
    wedging = (sticky - slippery) * load / (push_per_press - sticky) if cards > 1 else 0
    passing = wedging * (sticky + FLOOR_FRICTION) + bending * sticky
    return sliding + max(entering, passing)


def worst(
    size: SimpleNamespace, height_turns: float = HEIGHT_SCREW_TURNS, jack_turns: float = JACK_SCREW_TURNS
) -> Outcome:
    outcomes = [vars(feed(size, case, height_turns, jack_turns)).values() for case in cases()]
    *margins, friction = zip(*outcomes, strict=True)
    return Outcome(*map(min, margins), max(friction))


if __name__ == "__main__":
    for name, value in vars(worst(openscad.measures({}))).items():
        print(f"{name.replace('_', ' '):24}{value:5.2f}")
