"""Clean edges from bouncing contacts."""

NAMES = ("deal", "yes", "no", "minus", "plus")
STEADY_MS = 12


class Buttons:
    def __init__(self):
        self._down = [False] * len(NAMES)
        self._differs_since = {}

    def held(self):
        return [name for index, name in enumerate(NAMES) if self._down[index]]

    def edges(self, contacts, now):
        """(name, down) for each contact that has now kept a new state long enough."""
        found = []
        for index, closed in enumerate(contacts):
            if closed == self._down[index]:
                self._differs_since.pop(index, None)
            elif now - self._differs_since.setdefault(index, now) >= STEADY_MS:
                del self._differs_since[index]
                self._down[index] = closed
                found.append((NAMES[index], closed))
        return found

    def due(self):
        return min(self._differs_since.values()) + STEADY_MS if self._differs_since else None
