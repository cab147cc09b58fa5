"""Tells the keys that were typed at a question from those that were already on their way when it came.

After painting a new question the server asks the terminal where its cursor is. The reply joins the queue of
keys, so whatever comes before it was typed before the question was on the screen, however slow the line.
"""

PROBE = "\x1b[6n"
#: A terminal that never replies is given this long for the round trip, in seconds.
_BLIND = 0.2
#: The key that answered is ignored until it has rested this long, so a double tap or a held key answers once.
_REST = 0.25
#: A reply that has not come in this long may have been lost.
_OVERDUE = 5.0


class TypeaheadGuard:
    def __init__(self) -> None:
        self._replies = False
        self._unpainted = True
        self._awaited = 0
        self._painted = float("-inf")
        self._last: tuple[str, float] | None = None
        self._spent: tuple[str, float] | None = None

    def heard(self, key: str, time: float) -> None:
        self._last = key, time

    def new_question(self) -> None:
        self._unpainted = True
        self._spent = self._last

    def probe(self, now: float) -> str:
        """What to send after a frame."""
        if not self._unpainted:
            return ""
        self._unpainted, self._painted = False, now
        self._awaited += 1
        return PROBE

    def replied(self) -> None:
        self._replies = True
        self._awaited = max(self._awaited - 1, 0)

    def admits(self, key: str, time: float) -> bool:
        if self._spent and key == self._spent[0] and time < self._spent[1] + _REST:
            self._spent = key, time
            return False
        if self._replies and self._awaited and time > self._painted + _OVERDUE:
            self._awaited, self._unpainted = 0, True
        if self._unpainted or (self._awaited if self._replies else time < self._painted + _BLIND):
            return False
        self._spent = None
        return True
