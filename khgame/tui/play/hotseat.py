"""Hide and show hands as the keyboard changes player, and keep one player's keys from answering for the next."""

from khgame.engine.decision import Decision
from khgame.engine.match_settings import Mode
from khgame.match.client import Client

#: How soon after the decider changes the same key again counts as a slip of the finger, in seconds.
DOUBLE_TAP = 0.5
#: Keys that come closer together than this are one key held down.
_HELD = 0.15


class HotSeat:
    def __init__(self, client: Client) -> None:
        self._client = client
        #: The seat whose secrets may be on the screen.
        self.showing: str | None = None
        #: The seats have changed hands, so even a lone player must say that they are there.
        self._wary = False

    @property
    def mode(self) -> Mode:
        """With one seat here there is nobody to hand over to, whatever the match's mode."""
        client = self._client
        return client.match.mode if client.owns_match or len(client.mine) > 1 else "shared"

    @property
    def secretive(self) -> bool:
        """Whether somebody at this terminal must not see somebody else's secrets."""
        return self.mode != "open" and (len(self._client.mine) > 1 or self._wary)

    def follow(self) -> None:
        """Cover or show a hand, now that the game has moved."""
        mine, decision = self._client.mine, self._client.asked or self._client.match.game.decision
        if decision is None:
            self.showing = None
        elif self.secretive:
            if decision.seat != self.showing or not (decision.private or self.mode == "strict"):
                self.showing = None
        elif len(mine) == 1:
            self.showing = mine[0]
        else:
            self.showing = decision.seat if self.mode == "open" else None

    def hides(self, decision: Decision) -> bool:
        return self.showing != decision.seat and (decision.private or self.mode == "strict")

    def lift(self, seat: str) -> None:
        self.showing = seat
        self._wary = False

    def cover(self, reseated: bool = False) -> None:
        self.showing = None
        self._wary = self._wary or reseated


class TypeAhead:
    """Keeps one player's keys from answering the next player's question."""

    def __init__(self) -> None:
        self._last_key: str | None = None
        self._suspect: str | None = None
        self._changed = self._until = float("-inf")

    def hand_over(self, now: float) -> None:
        self._suspect, self._changed, self._until = self._last_key, now, now + DOUBLE_TAP

    def admits(self, key: str, time: float) -> bool:
        """Not a key typed before the change, nor the key that caused it, doubled or held down."""
        if time < self._changed:
            return False
        if key == self._suspect and time < self._until:
            self._until = max(self._until, time + _HELD)
            return False
        self._last_key, self._suspect = key, None
        return True
