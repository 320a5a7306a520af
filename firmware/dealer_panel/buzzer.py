"""Short tunes, played without waiting for them."""

LOWEST_HZ, HIGHEST_HZ = 100, 8000
LONGEST_NOTE_MS = 500
MOST_NOTES = 8


class Buzzer:
    def __init__(self, tone):
        self._tone = tone
        self._notes = []
        self._next_at = None
        tone(0)

    def play(self, notes, now):
        """`notes` are (hertz, milliseconds); a pitch out of range is a rest."""
        self._notes = notes[:MOST_NOTES]
        self._next_at = now

    def step(self, now):
        if self._next_at is None or now < self._next_at:
            return
        if self._notes:
            hertz, length = self._notes.pop(0)
            self._tone(hertz if LOWEST_HZ <= hertz <= HIGHEST_HZ else 0)
            self._next_at = now + min(length, LONGEST_NOTE_MS)
        else:
            self._tone(0)
            self._next_at = None

    def due(self):
        return self._next_at
