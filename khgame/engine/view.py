"""What one seat may know. It is built by listing that, and holds no way back to the state."""

from collections.abc import Mapping
from typing import Any

from attrs import field, fields, has

from khgame.engine.frozen import frozen
from khgame.engine.log import Chain, Entry, Line, Whisper, newest
from khgame.engine.result import Result

RECENT_LINES = 20


@frozen
class Offer:
    id: str
    label: str


@frozen
class Question:
    """The decision as this seat sees it: with its options only if the seat is the one asked."""

    seat: str
    prompt: str
    options: tuple[Offer, ...] = ()


@frozen
class View:
    game: str
    #: None for a spectator.
    seat: str | None
    decision: Question | None
    #: The seats that have yet to answer.
    waiting: tuple[str, ...]
    result: Result | None
    #: The position, as a record of the game's own.
    position: Any
    #: The board, cards and scenario in play, none of which is secret.
    content: Any = field(eq=False, repr=False)
    _log: Chain = field(eq=False, repr=False)
    #: How many public entries the log has.
    logged: int
    _whispers: tuple[Whisper, ...] = field(repr=False)

    def is_like(self, other: "View") -> bool:
        """Whether the seat is still only waiting, with nothing new to see."""
        same = self._log is other._log and self.content is other.content
        return same and self.seat is not None and self.seat not in self.waiting and self == other

    def entries(self, since: int = 0) -> list[Entry]:
        """The log after its first `since` public entries, with this seat's secrets in their places."""
        since = max(since, 0)
        entries = newest(self._log, self.logged - since)
        for whisper in reversed(self._whispers):
            if whisper.after > since or since == 0:
                entries.insert(whisper.after - since, whisper.entry)
        return entries

    def lines(self, since: int = 0) -> list[Line]:
        return [entry.line(self.content) for entry in self.entries(since)]

    def to_dict(self) -> dict[str, Any]:
        """The view as plain JSON data, with the last lines of the log."""
        result = self.result
        return {
            "game": self.game,
            "seat": self.seat,
            "decision": plain(self.decision),
            "waiting": list(self.waiting),
            "result": result and {**plain(result), "draw": result.draw},
            **plain(self.position),
            "log": [line.text for line in self.lines(self.logged - RECENT_LINES)],
        }


def plain(value: Any) -> Any:
    """Records, mappings and tuples as dicts and lists."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if has(type(value)):
        return {each.name: plain(getattr(value, each.name)) for each in fields(type(value))}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    raise TypeError(f"a view cannot hold a {type(value).__name__}")
