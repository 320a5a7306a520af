"""The shoe's feed cycle: its states, and every way from one to another.

A card that plays goes READY, READING, FEEDING, READING_AHEAD, IN_SLOT, CONFIRMING, TAKEN. A card that is in
any doubt is set aside unseen: it goes the same way as far as CONFIRMING, and then back to READY.

The shoe can be cut off in any state, by a power failure or by a change to the game. If a card was on its
way into play, it starts again at RECOVERING, and otherwise at READY. After a power failure REMINDING comes
first, if a card that was to be set aside may still lie on the mat.
"""

from enum import Enum, auto


class State(Enum):
    # Between rounds.
    ASK_TO_EMPTY = auto()
    ASK_IF_SHUFFLED = auto()
    ASK_TO_LOAD = auto()
    STILL_EMPTY = auto()
    LOADED = auto()
    # Dealing.
    READY = auto()
    READING = auto()
    NUDGING = auto()
    FEEDING = auto()
    UNJAMMING = auto()
    READING_AHEAD = auto()
    IN_SLOT = auto()
    CONFIRMING = auto()
    TAKEN = auto()
    # A person must help.
    SLOT_BLOCKED = auto()
    NO_CAMERA = auto()
    EMPTY = auto()
    FACE_UP = auto()
    NO_CARD = auto()
    JAM = auto()
    SEEN_TWICE = auto()
    STILL_BLOCKED = auto()
    ASK_IF_ON_MAT = auto()
    TAKE_BACK = auto()
    # The card dealt before this one may have gone back into the shoe.
    LAST_CARD_SEEN_AGAIN = auto()
    WRONG_CARD_CAME = auto()
    # After a cut.
    REMINDING = auto()
    RECOVERING = auto()


class Event(Enum):
    OK = auto()
    YES = auto()
    NO = auto()
    BLOCKED = auto()  # the beam is broken
    CLEAR = auto()
    TIMEOUT = auto()
    EMPTY = auto()
    UNREADABLE = auto()
    NO_PICTURE = auto()
    DEALT_BEFORE = auto()
    DEALT_LAST = auto()
    STUCK = auto()  # no card moved
    JAMMED = auto()  # one moved, and did not arrive
    WRONG_CARD = auto()  # the card that came is not the one that was read
    IN_SHOE = auto()  # the card is on the window: it never left, or was pushed back
    UNSURE = auto()
    SET_ASIDE = auto()
    CUT = auto()  # the call was cancelled; where the table has no entry for this, the step is done again


S, E = State, Event

_READ = {
    E.OK: S.FEEDING,
    E.EMPTY: S.EMPTY,
    E.NO_PICTURE: S.NO_CAMERA,
    E.DEALT_BEFORE: S.SEEN_TWICE,
    E.DEALT_LAST: S.LAST_CARD_SEEN_AGAIN,
}

TRANSITIONS: dict[State, dict[Event, State]] = {
    S.ASK_TO_EMPTY: {E.OK: S.ASK_TO_LOAD, E.UNSURE: S.ASK_IF_SHUFFLED},
    S.ASK_IF_SHUFFLED: {E.YES: S.ASK_TO_LOAD, E.NO: S.ASK_TO_EMPTY},
    S.ASK_TO_LOAD: {E.OK: S.LOADED, E.EMPTY: S.STILL_EMPTY},
    S.STILL_EMPTY: {E.OK: S.LOADED, E.EMPTY: S.STILL_EMPTY},
    S.LOADED: {E.OK: S.READY},
    S.READY: {E.OK: S.READING, E.BLOCKED: S.SLOT_BLOCKED, E.UNREADABLE: S.FACE_UP},
    S.READING: {**_READ, E.UNREADABLE: S.NUDGING},
    S.NUDGING: _READ,
    S.FEEDING: {
        E.OK: S.READING_AHEAD,
        E.WRONG_CARD: S.WRONG_CARD_CAME,
        E.STUCK: S.NO_CARD,
        E.JAMMED: S.UNJAMMING,
        E.CUT: S.RECOVERING,
    },
    S.UNJAMMING: {E.OK: S.JAM},
    S.READING_AHEAD: {E.OK: S.IN_SLOT, E.WRONG_CARD: S.WRONG_CARD_CAME},
    S.IN_SLOT: {E.CLEAR: S.CONFIRMING, E.TIMEOUT: S.STILL_BLOCKED},
    S.CONFIRMING: {
        E.OK: S.TAKEN,
        E.SET_ASIDE: S.READY,
        E.IN_SHOE: S.READY,
        E.BLOCKED: S.IN_SLOT,
        E.UNSURE: S.ASK_IF_ON_MAT,
    },
    S.TAKEN: {E.OK: S.READY},
    S.SLOT_BLOCKED: {E.OK: S.READY},
    S.NO_CAMERA: {E.OK: S.READY},
    S.EMPTY: {E.OK: S.READY},
    S.FACE_UP: {E.OK: S.READY},
    S.NO_CARD: {E.OK: S.READY},
    S.JAM: {E.OK: S.READY},
    S.SEEN_TWICE: {E.OK: S.READY},
    S.TAKE_BACK: {E.OK: S.READY},
    S.STILL_BLOCKED: {E.CLEAR: S.CONFIRMING, E.BLOCKED: S.ASK_IF_ON_MAT},
    S.ASK_IF_ON_MAT: {E.YES: S.TAKEN, E.NO: S.READY, E.BLOCKED: S.IN_SLOT, E.WRONG_CARD: S.TAKE_BACK},
    S.LAST_CARD_SEEN_AGAIN: {E.YES: S.SEEN_TWICE, E.NO: S.READY},
    S.WRONG_CARD_CAME: {E.BLOCKED: S.READING_AHEAD, E.CLEAR: S.TAKE_BACK},
    S.REMINDING: {E.OK: S.RECOVERING},
    S.RECOVERING: {E.BLOCKED: S.READING_AHEAD, E.IN_SHOE: S.READY, E.UNSURE: S.ASK_IF_ON_MAT},
}

# If the game changes in one of these states, the instruction still stands, and is given again.
REPEATED_AFTER_A_CUT = frozenset(
    {S.NO_CARD, S.UNJAMMING, S.JAM, S.TAKE_BACK, S.LAST_CARD_SEEN_AGAIN, S.WRONG_CARD_CAME, S.REMINDING}
)
