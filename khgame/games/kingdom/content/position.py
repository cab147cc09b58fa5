"""A position at the start of a year's first round, from which a scenario may start in place of its set-up."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Within
from khgame.games.kingdom.content.terms import (
    Alignment,
    CardId,
    Count,
    LeaderId,
    Positive,
    PowerId,
    ProvinceId,
    Side,
    SpaceId,
    UnitType,
)


@frozen
class UnitGroup:
    power: PowerId
    type: UnitType
    count: Positive = 1
    reduced: bool = False


@frozen
class ArmySetup:
    space: SpaceId
    side: Alignment
    leaders: tuple[LeaderId, ...] = ()
    units: tuple[UnitGroup, ...] = ()
    #: Powers whose stand-in is here.
    stand_ins: tuple[PowerId, ...] = ()
    inside: bool = False


@frozen
class SiegeSetup:
    besieger: Side
    resistance: Count
    blockade: bool = False
    tower: bool = False
    tried_with: Annotated[int, Within(0, 1000)] = 0


@frozen
class BanSetup:
    reason: str
    powers: tuple[PowerId, ...]
    spaces: tuple[SpaceId, ...]
    while_neutral: PowerId | None = None


@frozen
class Memory:
    """What events and special rules have left behind. Each has its namesake in the state."""

    bans: tuple[BanSetup, ...] = ()
    dormant: tuple[SpaceId, ...] = ()
    fixed_garrisons: tuple[SpaceId, ...] = ()
    shared: tuple[SpaceId, ...] = ()
    unscored: tuple[SpaceId, ...] = ()
    divided: tuple[PowerId, ...] = ()
    unscored_powers: tuple[PowerId, ...] = ()
    barred: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    claims: Mapping[SpaceId, PowerId] = Factory(dict)
    #: Who holds each shared stronghold.
    holder: Mapping[SpaceId, Literal["christian", "muslim", "neutral", "both"]] = Factory(dict)
    #: In half points.
    awards: Mapping[Side, Mapping[str, Annotated[int, Within(-2000, 2000)]]] = Factory(dict)


@frozen
class Position:
    turn: Annotated[int, Within(1, 30)]
    first: Side
    vp: Mapping[Side, float]
    armies: tuple[ArmySetup, ...]
    advantage: Side | None = None
    #: These three give only what differs from the set-up.
    alignment: Mapping[PowerId, Alignment] = Factory(dict)
    control: Mapping[ProvinceId, PowerId] = Factory(dict)
    owner: Mapping[SpaceId, PowerId] = Factory(dict)
    #: Castles of the set-up that no longer stand.
    razed: tuple[SpaceId, ...] = ()
    low_garrisons: tuple[SpaceId, ...] = ()
    sieges: Mapping[SpaceId, SiegeSetup] = Factory(dict)
    pool_leaders: tuple[LeaderId, ...] = ()
    pool_stand_ins: tuple[PowerId, ...] = ()
    pool_units: tuple[UnitGroup, ...] = ()
    eliminated: tuple[UnitGroup, ...] = ()
    prisoners: tuple[LeaderId, ...] = ()
    captive_stand_ins: tuple[PowerId, ...] = ()
    fallen: tuple[LeaderId, ...] = ()
    #: Those of the fallen who left alive.
    departed: tuple[LeaderId, ...] = ()
    steps_lost: Mapping[Side, Annotated[int, Within(0, 100_000)]] = Factory(dict)
    #: The deal fills each hand up from these.
    hands: Mapping[Side, tuple[CardId, ...]] = Factory(dict)
    discards: tuple[CardId, ...] = ()
    removed: tuple[CardId, ...] = ()
    aside: tuple[CardId, ...] = ()
    memory: Memory = Memory()
