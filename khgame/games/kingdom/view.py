"""The position as one seat may know it: `game.view(seat).position`. Ids are looked up in `view.content`."""

from collections.abc import Mapping

from khgame.engine.frozen import frozen


@frozen
class Units:
    """Some like units."""

    id: str
    power: str
    #: The side that is up, as strength-movement: "2-6".
    face: str
    reduced: bool
    count: int


@frozen
class Stack:
    side: str
    #: The commander first.
    leaders: tuple[str, ...]
    units: tuple[Units, ...]
    strength: int
    inside: bool = False
    marching: bool = False


@frozen
class SiegeWorks:
    besieger: str
    blockade: bool
    tower: bool


@frozen
class Stronghold:
    city: bool
    owner: str
    #: "christian", "muslim", "neutral", or "both" in a civil war.
    side: str
    low: bool
    vp: int
    #: The side that scores it now.
    scored_by: str | None
    resistance: int
    #: What the resistance is made of. Under siege it is just the one figure.
    resistance_parts: tuple[tuple[str, int], ...]
    siege: SiegeWorks | None


@frozen
class Marching:
    side: str
    leader: str
    space: str
    came_from: str | None
    movement_left: int
    #: The attrition value that it would roll on if it stopped here.
    forage: int


@frozen
class PowerStanding:
    alignment: str
    in_play: bool
    force_pool: Stack
    eliminated: tuple[Units, ...]
    #: The sides that have courted it this year, and those that never may.
    courted_by: tuple[str, ...]
    barred: tuple[str, ...]


@frozen
class PositionView:
    scenario: str
    year: int
    turn: int
    #: 0 outside the action rounds.
    round: int
    #: "set-up", "replacements", "mustering", "deal", "actions" or "winter".
    phase: str
    first: str
    #: Whose card is being played.
    active: str | None
    #: None for a side that keeps no track.
    vp: Mapping[str, float | None]
    #: Each side's VP by where they come from.
    vp_sources: Mapping[str, tuple[tuple[str, float], ...]]
    #: How the game would come out if it ended now.
    outlook: str
    advantage: str | None
    #: Empty for a spectator.
    hand: tuple[str, ...]
    hand_sizes: Mapping[str, int]
    #: Cards in the other hand that this seat has seen.
    seen: tuple[str, ...]
    deck_size: int
    discards: tuple[str, ...]
    removed: tuple[str, ...]
    set_aside: tuple[str, ...]
    #: The card being played, once it is revealed.
    played: str | None
    #: Lasting events, and how the special rules stand, a sentence each.
    in_effect: tuple[str, ...]
    powers: Mapping[str, PowerStanding]
    #: The power that controls each province.
    provinces: Mapping[str, str]
    strongholds: Mapping[str, Stronghold]
    stacks: Mapping[str, tuple[Stack, ...]]
    prisoners: tuple[str, ...]
    fallen: tuple[str, ...]
    march: Marching | None
    #: Where a battle is being fought.
    battle: str | None
    #: The card in this seat's hand whose force or target it is choosing. Nobody else has seen it yet.
    choosing: str | None = None


@frozen
class Selection:
    """The `sheet` of a decision that picks pieces: who could go, and who is picked so far.

    Its options are "go", "drop:UNIT", "leave:LEADER", "bring:LEADER", "take:UNIT", and at first "none"
    and "cavalry". Nothing can be dropped or left once something has been brought or taken, so any
    legal selection is reached in that order.
    """

    available: Stack
    chosen: Stack
    #: The most units that the chosen leaders allow.
    capacity: int
