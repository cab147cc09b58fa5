"""The position as any seat may know it. Nothing is hidden."""

from collections.abc import Mapping

from khgame.engine.frozen import frozen
from khgame.games.guiscard.content.men import Man
from khgame.hexes.grid import Hex


@frozen
class GroupFace:
    number: int
    seat: str
    name: str
    hex: Hex
    #: None for a convoy.
    men: tuple[Man, ...]
    prestige: int
    loads: int
    #: The loads that the men in the hex need next turn; whether they lack them; and whether they did this turn.
    eats: int
    will_hunger: bool
    hungry: bool
    inside: bool


@frozen
class PlaceFace:
    #: Empty for an independent place, and for one that is not besieged.
    owner: str
    besieger: str
    level: int
    works: int
    defenders: int
    #: The last turn of each seat's truce.
    truces: Mapping[str, int]


@frozen
class SeatFace:
    #: In tenths of a denier.
    purse: int
    income: int
    #: Its score, by part.
    points: Mapping[str, int]
    #: The commanders that it holds.
    captives: tuple[str, ...]
    out: bool


@frozen
class FighterFace:
    side: int
    name: str
    troop: str
    number: int
    #: Empty if he is dead, or has yet to be set up.
    hex: Hex
    attack: int
    defence: int
    move: int
    mounted: bool
    wounded: bool
    stunned: bool
    dead: bool
    moved: bool
    shot: bool
    #: The hex of the man whom he has declared to strike.
    striking: Hex


@frozen
class FightFace:
    sheet: str
    works: int
    broken: tuple[Hex, ...]
    #: Each pair has the attacker's first.
    seats: tuple[str, str]
    bands: tuple[str, ...]
    losses: tuple[float, ...]
    breaks_at: tuple[float, ...]
    drilled: tuple[bool, bool]
    #: From 1, or 0 during the set-up; and whose turn it is.
    round: int
    side: int
    fighters: tuple[FighterFace, ...]
    #: It has ended, and the campaign has taken account of it.
    over: bool


@frozen
class PositionView:
    turn: int
    groups: tuple[GroupFace, ...]
    #: The numbers of those that have yet to march this turn.
    order: tuple[int, ...]
    places: Mapping[str, PlaceFace]
    seats: Mapping[str, SeatFace]
    #: The hex of a meeting or a summons that is going on.
    meeting: Hex | None
    #: The one that is being fought, or else the last.
    fight: FightFace | None
