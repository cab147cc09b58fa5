"""The kinds of unit and terrain, the results tables, and every other number that the rules use."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, NewId, Shaped, Within
from khgame.games.norman.content.terms import Count, KindId, Modifier, Small, Target

#: What befalls the defender or target, unless it says otherwise.
Outcome = Literal[
    "attacker-disordered",
    "attacker-retreats",
    "disordered",
    "retreats",
    "unhorsed",
    "retired",
    "eliminated",
    "continue",
]
Outcomes = tuple[Outcome, ...]
FACES = range(10)
Cost = Annotated[int, Within(1, 20)]


@frozen
class Kind:
    name: Name
    code: Annotated[str, Shaped(r"[A-Z]{1,2}", "one or two capitals")]
    letter: Annotated[str, Shaped(r"[A-Z]", "one capital")]
    move: Cost
    #: Flight points, if it is eliminated.
    points: Small
    #: Its row of the weapon matrix. With none it never attacks.
    attacks: Mapping[KindId, Modifier] = Factory(dict)
    #: Its fire at range 1, 2 and so on.
    fire: tuple[Modifier, ...] = ()
    #: It can shoot over friends.
    lofts: bool = False
    #: Added to fire at it.
    armour: Modifier = 0
    #: Added to the defence that is printed for the unit.
    defence: Modifier = 0
    mounted: bool = False
    unhorsed: KindId | None = None
    dismounted: KindId | None = None
    shield_wall: bool = False
    #: Horses may refuse to charge its front.
    daunts: bool = False
    #: It never moves next to an enemy. If mounted, it may retreat before any combat, in order on this roll or less.
    evades: Target | None = None


@frozen
class Terrain:
    name: Name
    sign: Annotated[str, Shaped(r"\S", "one character")]
    #: Each pair is for foot, then for mounted. With no cost it cannot be entered.
    cost: tuple[Cost, Cost] | None = None
    shock: tuple[Modifier, Modifier] = (0, 0)
    #: An attacker of this hex is disordered on this roll or less.
    disorders: tuple[Target, Target] = (-1, -1)
    fire: Modifier = 0
    blocks_sight: bool = False
    #: A charge may cross it and end against it.
    open: bool = False


@frozen
class Row:
    #: The row holds from this total up to the next row's. The first also holds all lower totals.
    total: Target
    outcomes: Outcomes = ()


@frozen
class Results:
    """A table, with a column for each state of the defender."""

    normal: tuple[Row, ...]
    disordered: tuple[Row, ...]

    def read(self, disordered: bool, total: int) -> Outcomes:
        rows = self.disordered if disordered else self.normal
        return next((row for row in reversed(rows) if row.total <= total), rows[0]).outcomes


@frozen
class Counter:
    name: Name
    effect: Literal["seize", "negate", "battle-cry", "unsteady"]
    succeeds: Target = 9


@frozen
class ShockModifiers:
    disordered_defender: Modifier
    retired_defender: Modifier
    disordered_attacker: Modifier
    two_targets: Modifier
    shield_wall: Modifier
    stream: tuple[Modifier, Modifier]
    uphill: Modifier
    flank: Modifier
    rear: Modifier
    two_sides: Modifier
    continued: Modifier
    counter_charged: Modifier


@frozen
class FireModifiers:
    disordered: Modifier
    shield_wall: Modifier
    overhead: Modifier


@frozen
class Rolls:
    """Each thing happens on this roll or less."""

    charge_pike: Target
    counter_charge: Target
    withdraw_in_order: Target
    leader_survives: Target
    leader_survives_rout: Target


@frozen
class Movement:
    stream: tuple[Small, Small]
    disordered: Small
    disengage: Small
    pass_through: Small
    leader: Cost
    standard: Cost


@frozen
class Flight:
    retired: Small
    overall_commander: Small
    leader: Small


@frozen
class Charts:
    kinds: Mapping[NewId, Kind]
    terrain: Mapping[NewId, Terrain]
    counters: Mapping[NewId, Counter]
    shock: Results
    charge: Results
    fire_at_foot: Results
    fire_at_mounted: Results
    shock_modifiers: ShockModifiers
    fire_modifiers: FireModifiers
    rolls: Rolls
    movement: Movement
    flight: Flight
    #: How many Free Activations make an hour.
    hour: Count
