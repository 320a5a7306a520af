"""The ways in which people play when no machine tells them how, and the mistakes that they make."""

from collections.abc import Collection
from enum import StrEnum, auto
from random import Random


class Habit(StrEnum):
    """Nothing here is a mistake, so none of it should cost a question or a press."""

    ANY_ORDER = auto()  # the fields are served, decided and turned up in any order
    QUICK = auto()  # the banker lays two cards a second
    AHEAD = auto()  # nobody waits for the screen: second cards come before the bets are keyed in
    OPEN_PEEKS = auto()  # a card is lifted so far that the camera sees its face
    HOLDING = auto()  # players keep their second card in their hand, until they decide or the showdown
    THIRD_DOWN = auto()  # third cards are dealt face down
    AFRESH = auto()  # a hand is laid out again, in any order, as it is turned up
    TOGETHER = auto()  # everyone turns their cards up at the same time
    SWEEPING = auto()  # each field is swept away as soon as it has been compared
    UNTURNED = auto()  # fields without bets stay face down, and a loser is slow to show
    GATHERING_IDLE = auto()  # fields without bets are gathered before the third cards
    TURNING_EARLY = auto()  # the banker turns a card up before its time
    SHOWING_EARLY = auto()  # a player who stands on a good hand turns it up at once
    ONE_MOTION = auto()  # the banker lays a card and turns another up in one motion
    LINGERING = auto()  # fingers stay on the cards for a while
    PILING = auto()  # the cards are gathered into a pile on the mat
    OFF_THE_MARK = auto()  # cards miss their marks
    SIDE_BY_SIDE = auto()  # some players sit beside the banker, and reach over the same edge of the mat
    MAT_BACKWARDS = auto()  # the mat is not turned to face the banker
    HANDING = auto()  # the banker hands a third card across the mat, and its player lays it
    PRESSING = auto()  # under a table camera, draw and stand are pressed although they need not be


class Slip(StrEnum):
    """A mistake that is made unawares. docs/simulator.md says what is true after each."""

    DOUBLE = auto()  # two cards are laid as one
    DOUBLE_APART = auto()  # two cards come as one, and slide apart as they land
    WRONG_FIELD = auto()
    SWAP = auto()  # with the card before it
    DROP = auto()
    FACE_UP = auto()  # a card that belongs face down
    UNWANTED = auto()  # a third card for a hand that stands
    MISPRESS = auto()  # draw for stand, or stand for draw
    PUSH_BACK = auto()  # into the feeder, wholly or partly
    LAY_SET_ASIDE = auto()  # and the next card is set aside in its place


SHARE_OF_ROUNDS = 0.35  # in which any one habit shows
_OF_ARMS = {Habit.SIDE_BY_SIDE, Habit.MAT_BACKWARDS, Habit.HANDING}  # which only a table camera can notice


def habits_for_a_round(habits: Collection[Habit], is_watched: bool, rng: Random) -> set[Habit]:
    """Some of them. A habit that is asked for alone shows in every round."""
    possible = (habit for habit in Habit if habit in habits and (is_watched or habit not in _OF_ARMS))
    return {habit for habit in possible if len(habits) == 1 or rng.random() < SHARE_OF_ROUNDS}
