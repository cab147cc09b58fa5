"""What a server remembers besides the games themselves. A key is the SHA256 fingerprint of a player's first."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from attrs import evolve

from khgame.engine.frozen import frozen
from khgame.engine.match_settings import Mode
from khgame.ssh.state.clocks import Clock, Pace

FRIENDLY = "it was begun as unrated"


@frozen
class Player:
    name: str
    #: Stands for the invitation password that this key once gave.
    ticket: str = ""
    colours: Literal["auto", "full", "256", "16", "none"] = "auto"
    background: Literal["auto", "dark", "light"] = "auto"
    symbols: Literal["auto", "unicode", "ascii"] = "auto"
    other_keys: tuple[str, ...] = ()
    #: A key that becomes one of those when it logs in under this player's name.
    awaited_key: str = ""


@frozen
class SeatHolder:
    """Who has a seat. One who has "left" has put the game away."""

    kind: Literal["open", "invited", "taken", "left", "bot"]
    #: A key, or a bot's name.
    who: str = ""

    def again(self, host: str) -> "SeatHolder":
        """The same holder in a later game, which `host` is beginning."""
        if self.kind in ("taken", "left"):
            return SeatHolder("taken" if self.who == host else "invited", self.who)
        return self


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
class Auction:
    """A game that begins only when a second player has bid for a side."""

    scenario: str
    options: Mapping[str, str]
    setting: str
    #: The first player's, which is a secret.
    bid: str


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
    pace: Pace | None = None
    #: Why its result will not be rated. Empty if it will be.
    unrated: str = FRIENDLY
    auction: Auction | None = None
    #: The game of which it is the rematch.
    rematch_of: int | None = None
    tournament: str = ""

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

    def awaits_consent(self, key: str) -> bool:
        return self.request is not None and key not in self.request.agreed

    def played_by(self, key: str) -> tuple[str, ...]:
        """Whether or not the player has since put the game away."""
        return (*self.seats_of(key), *self.seats_of(key, "left"))

    def with_holder(self, seat: str, place: SeatHolder) -> "Record":
        return evolve(self, places={**self.places, seat: place}, request=None)

    def not_rated(self, why: str) -> "Record":
        return evolve(self, unrated=self.unrated or why)

    def given(self, seat: str, key: str) -> "Record":
        given = self.with_holder(seat, SeatHolder("taken", key))
        return given if self.places[seat].who == key else given.not_rated("the host gave a seat to another player")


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
class Progress:
    """What the lobby needs of a game, kept so that a server can start without reading its save."""

    standing: Summary
    #: The size and time of the save when this was true of it.
    stamp: str = ""
    #: When the game last moved in everybody's sight, and how long its log then was.
    moved: float = 0
    logged: int = 0
    #: None until it has been started.
    clock: Clock | None = None
    #: When its result was recorded, if it has been.
    recorded: float = 0


@frozen
class AdminCommand:
    """A change that the host has asked for. With no seat, the game is to be removed."""

    game: int
    seat: str | None = None
    key: str = ""
