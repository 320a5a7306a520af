"""The panel's side of the protocol, which firmware/README.md describes."""

from binascii import a2b_base64

from .buttons import Buttons
from .buzzer import Buzzer
from .lcd import COLUMNS, ROWS, Lcd
from .lines import Reader, pack

VERSION = 1
NO_SESSION = "-"
HOST_QUIET_MS = 3000
RESEND_MS = 40
RESEND_AT_ONCE = 8
LONGEST_QUEUE = 128
IDLE_MS = 60_000
LABELS = {"deal": "DEAL", "yes": "YES", "no": "NO", "minus": "-", "plus": "+"}


class Panel:
    """`board` has read(), write(data), contacts(), tone(hertz) and i2c."""

    def __init__(self, board):
        self._board = board
        self._reader = Reader()
        self._buttons = Buttons()
        self._buzzer = Buzzer(board.tone)
        self._lcd = Lcd(board.i2c)
        self._heard_at = self._resend_at = 0
        self._host_ahead = 0  # the host's clock less ours
        self._begin(NO_SESSION)

    def step(self, now):
        """Do what is due at `now`; returns the milliseconds until more is, should no input come."""
        data = self._board.read()
        if data:
            for words in self._reader.feed(data):
                self._hear(words, now)
        if self._hosted() and now - self._heard_at >= HOST_QUIET_MS:
            self._begin(NO_SESSION)
        for name, down in self._buttons.edges(self._board.contacts(), now):
            self._report(name, down, now)
        if self._unconfirmed and now >= self._resend_at:
            self._board.write(b"".join(self._unconfirmed[:RESEND_AT_ONCE]))
            self._resend_at = now + RESEND_MS
        self._buzzer.step(now)
        self._lcd.step(now)
        return 0 if data else self._wait(now)

    def _wait(self, now):
        soonest = self._heard_at + HOST_QUIET_MS if self._hosted() else now + IDLE_MS
        resend = self._resend_at if self._unconfirmed else None
        for due in (resend, self._buttons.due(), self._buzzer.due(), self._lcd.due()):
            if due is not None and due < soonest:
                soonest = due
        return max(0, soonest - now)

    def _hosted(self):
        return self._session != NO_SESSION

    def _begin(self, session):
        self._session = session
        self._edges = 0
        self._unconfirmed = []
        self._screen = 0
        if self._hosted():
            self._lcd.restart()
            self._lcd.show(_cells("dealer", "", "", ""))
        else:
            self._show_no_host()

    def _show_no_host(self):
        """The last row names the buttons that are held, to check the wiring by."""
        held = " ".join([LABELS[name] for name in self._buttons.held()])
        self._lcd.show(_cells("dealer", "no host", "Waiting for the Pi", held))

    def _report(self, name, down, now):
        if not self._hosted() or len(self._unconfirmed) >= LONGEST_QUEUE:
            self._begin(NO_SESSION)
            return
        self._edges += 1
        line = pack("KEY", self._session, self._edges, name, int(down), now + self._host_ahead)
        if not self._unconfirmed:
            self._resend_at = now + RESEND_MS
        self._unconfirmed.append(line)
        self._board.write(line)

    def _hear(self, words, now):
        verb = words[0]
        try:
            if verb == "HELLO":
                self._greet(words, now)
            elif words[1] == self._session and self._hosted():
                self._obey(verb, words[2:], now)
                self._heard_at = now
        except (IndexError, ValueError):
            return
        if verb in ("HELLO", "PING", "SHOW"):
            self._board.write(pack("STATE", VERSION, self._session, self._screen, int(not self._lcd.missing)))

    def _greet(self, words, now):
        if int(words[1]) != VERSION:
            self._begin(NO_SESSION)
            self._lcd.show(_cells("Wrong version. Run", "", "dealer install-panel", ""))
            return
        self._host_ahead = int(words[3]) - now
        self._heard_at = now
        if words[2] != self._session:
            self._begin(words[2])

    def _obey(self, verb, arguments, now):
        if verb == "PING":
            self._host_ahead = int(arguments[0]) - now
        elif verb == "ACK":
            outstanding = self._edges - int(arguments[0])
            if 0 <= outstanding < len(self._unconfirmed):
                del self._unconfirmed[: len(self._unconfirmed) - outstanding]
        elif verb == "SHOW":
            screen, cells = int(arguments[0]), a2b_base64(arguments[1])
            if len(cells) == ROWS * COLUMNS:
                self._screen = screen
                self._lcd.show(cells)
        elif verb == "BEEP":
            numbers = [int(word) for word in arguments]
            self._buzzer.play([(numbers[i], numbers[i + 1]) for i in range(0, len(numbers), 2)], now)


def _cells(*rows):
    return "".join(
        [(" " * ((COLUMNS - len(row)) // 2) + row + " " * COLUMNS)[:COLUMNS] for row in rows]
    ).encode()
