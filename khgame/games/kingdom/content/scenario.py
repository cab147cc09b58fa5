"""A scenario file: the powers and their set-up, the cards, the special rules and the victory conditions."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Within
from khgame.engine.ruleset import Setting
from khgame.games.kingdom.content.cards import Condition
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.position import Position
from khgame.games.kingdom.content.terms import (
    Alignment,
    CardId,
    Count,
    Faith,
    NewId,
    Points,
    Positive,
    PowerId,
    ProvinceId,
    Rate,
    Side,
    SpaceId,
    StartId,
    UnitType,
)

Rating = Annotated[int, Within(0, 6)]

#: The optional rules that every scenario has.
COMMON_OPTIONS = {
    "scenario-cards": Setting(
        "Scenario card in the first hand",
        "Each side's first hand holds one of its scenario cards. A house rule, standing in for a printed option.",
    )
}


@frozen
class LeaderSetup:
    name: str
    #: Strategy, battle and command.
    ratings: tuple[Rating, Rating, Count]
    space: StartId


@frozen
class UnitSetup:
    space: StartId
    type: UnitType
    count: Positive = 1
    reduced: bool = False


@frozen
class Power:
    name: str
    #: Three letters for the map.
    code: str
    #: What its units are called: "Seljuk".
    adjective: str
    faith: Faith
    alignment: Alignment
    replacement_rate: Rate = "0"
    controls: tuple[ProvinceId, ...] = ()
    home: tuple[ProvinceId, ...] = ()
    castles: tuple[SpaceId, ...] = ()
    low_garrisons: tuple[SpaceId, ...] = ()
    #: Cities that it holds in a province that it does not control.
    cities: tuple[SpaceId, ...] = ()
    leaders: Mapping[NewId, LeaderSetup] = Factory(dict)
    units: tuple[UnitSetup, ...] = ()
    #: What each side must roll to court it. Without these it cannot be courted.
    diplomacy: Mapping[Side, Rating] = Factory(dict)
    #: It always has this power's alignment.
    follows: PowerId | None = None
    #: A Military Order, or the Assassins: its castles resist better.
    order: bool = False
    #: Its units stay in the field over winter.
    demobilizes: bool = True
    #: Events may give it replacements, and it gets a stand-in when it has lost all its leaders.
    recruits: bool = True
    #: It has no part in the set-up, and comes into play by a card or a special rule.
    later: bool = False


@frozen
class Victory:
    """One way for the game to come out. With no winner it names a draw."""

    name: str
    needs: tuple[Condition, ...]
    winner: Side | None = None
    #: It wins as soon as it is met, not only after the last turn.
    at_once: bool = False


@frozen
class Scenario:
    format: int
    game: Literal["kingdom"]
    id: str
    title: str
    first_year: Annotated[int, Within(1, 3000)]
    turns: Annotated[int, Within(1, 30)]
    #: Plays first on turn 1.
    attacker: Side
    #: A side that is left out keeps no track.
    vp: Mapping[Side, Points]
    powers: Mapping[NewId, Power]
    victory: tuple[Victory, ...]
    subtitle: str = ""
    background: str = ""
    cards: tuple[CardId, ...] = ()
    #: Spaces whose VP differ from the board's.
    worth: Mapping[SpaceId, Count] = Factory(dict)
    special: tuple[Special, ...] = ()
    options: Mapping[NewId, Setting] = Factory(dict)
    #: Where play starts, if not from the set-up.
    position: Position | None = None
    #: The space on which the map opens. It is plain text, so that a file may remove that space from its base.
    front: str | None = None
    #: What errata have changed, in words.
    corrections: tuple[str, ...] = ()


def settings(scenario: Scenario) -> dict[str, Setting]:
    return {**COMMON_OPTIONS, **scenario.options}
