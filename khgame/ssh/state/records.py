"""What a server remembers besides the games themselves. A key is always a SHA256 fingerprint."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from attrs import evolve

from khgame.engine.frozen import frozen
from khgame.engine.match_settings import Mode


@frozen
class Player:
    name: str
    #: Stands for the invitation password that this key once gave.
    ticket: str = ""
    colours: Literal["auto", "full", "256", "16", "none"] = "auto"
    background: Literal["auto", "dark", "light"] = "auto"
    symbols: Literal["auto", "unicode", "ascii"] = "auto"


@frozen
class SeatHolder:
    """Who has a seat. One who has "left" has put the game away."""

    kind: Literal["open", "invited", "taken", "left", "bot"]
    #: A key, or a bot's name.
    who: str = ""


@frozen
class ChatMessage:
    name: str
    text: str


@frozen
class Request:
    """A proposal to go back, which waits for the other players however long they are away."""

    key: str
    what: str
    #: How many decisions it would take back, and how long the record was when it was made.
    decisions: int
    moves: int
    agreed: tuple[str, ...]


@frozen
class Record:
    places: Mapping[str, SeatHolder]
    #: How hands are kept apart if one player has several seats.
    mode: Mode = "shared"
    watchable: bool = True
    chat: tuple[ChatMessage, ...] = ()
    request: Request | None = None
    #: The keys of those who have left a seat to a bot. They know its secrets, and so may take no other.
    departed: tuple[str, ...] = ()

    def seats_of(self, key: str, kind: str = "taken") -> tuple[str, ...]:
        return tuple(seat for seat, place in self.places.items() if (place.kind, place.who) == (kind, key))

    @cached_property
    def keys(self) -> set[str]:
        return {place.who for place in self.places.values() if place.kind == "taken"}

    @property
    def vacant(self) -> bool:
        return any(place.kind in ("open", "invited") for place in self.places.values())

    def seat_for(self, key: str) -> str | None:
        """The seat that `key` could join: one kept for it, or else one open to all."""
        seats = (*self.seats_of(key, "invited"), *self.seats_of("", "open"))
        return seats[0] if seats and key not in (*self.keys, *self.departed) else None

    def with_holder(self, seat: str, place: SeatHolder) -> "Record":
        return evolve(self, places={**self.places, seat: place}, request=None)


@frozen
class Summary:
    """How a game stands, from the first line of its save."""

    title: str
    chapter: str
    #: The seats that have a decision to make, with commas between.
    waiting: str | None = None
    result: str | None = None
    outcome: str = ""
    #: In a campaign: its id, the ids of its games so far, its players, and whether another game can follow this one.
    campaign: str = ""
    line: str = ""
    names: str = ""
    next: str = ""

    @property
    def waiting_seats(self) -> list[str]:
        return self.waiting.split(", ") if self.waiting else []


@frozen
class AdminCommand:
    """A change that the host has asked for. With no seat, the game is to be removed."""

    game: int
    seat: str | None = None
    key: str = ""
