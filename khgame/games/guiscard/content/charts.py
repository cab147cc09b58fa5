"""The troops and the tables."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Annotated

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, NewId, Shaped, Within
from khgame.games.guiscard.content.terms import Count, Cover, HeadcountId, Modifier, TroopId, WeaponId

D10 = range(1, 11)
_Value = Annotated[int, Within(1, 99)]
_Cost = Annotated[int, Within(1, 12)]
_Percent = Annotated[int, Within(1, 100)]
#: Attack, defence and move.
Values = tuple[_Value, _Value, _Cost]
_Line = tuple[Count, Count, Count, Count, Count]


def row(up_to: Sequence[int], value: int) -> int:
    """The first that is no less than `value`, or else the last."""
    return min(bisect_left(up_to, value), len(up_to) - 1)


@frozen
class Troop:
    name: Name
    letters: Annotated[str, Shaped("[A-Z]{2}", "two capital letters")]
    foot: Values
    mounted: Values | None = None
    armoured: bool = False
    weapon: WeaponId | None = None


@frozen
class MarchCosts:
    flat: _Cost
    mountain: _Cost
    forest: _Cost
    river: _Cost
    road: _Cost


@frozen
class Scale:
    up_to: tuple[Modifier, ...]
    modifier: tuple[Modifier, ...]

    def at(self, value: int) -> int:
        return self.modifier[row(self.up_to, value)]


@frozen
class Hostility:
    bands: tuple[Modifier, Modifier, Modifier, Modifier]
    breaks_at: tuple[_Percent, _Percent, _Percent, _Percent]
    prestige: Scale
    numbers: Scale

    def level(self, total: int) -> int:
        return min(max(total, D10[0]), D10[-1])

    def band(self, level: int) -> int:
        return row(self.bands, level)

    def chances(self, modifier: int) -> list[float]:
        """Of each band."""
        bands = [self.band(self.level(die + modifier)) for die in D10]
        return [bands.count(band) / len(D10) for band in range(len(self.bands))]


FATES = "escapes", "prisoner", "wounded", "killed"


@frozen
class Refusal:
    rider: Modifier
    armoured: Modifier
    wounded: Modifier
    up_to: tuple[Modifier, Modifier, Modifier, Modifier]

    def modifier(self, rider: bool, armoured: bool, wounded: bool) -> int:
        return self.rider * rider + self.armoured * armoured + self.wounded * wounded

    def fate(self, total: int) -> str:
        return FATES[row(self.up_to, total)]

    def chances(self, modifier: int) -> dict[str, float]:
        fates = [self.fate(die + modifier) for die in D10]
        return {fate: fates.count(fate) / len(D10) for fate in FATES}


@frozen
class Settlements:
    #: The per cent of its resources that a place offers, for each total from 1.
    capitulation: tuple[_Percent, ...]
    #: By level, from 1.
    loot: tuple[Count, ...]
    recruits: tuple[Annotated[int, Within(0, 6)], ...]
    defenders: tuple[_Line, ...]
    #: Of each troop that can be recruited, in tenths of a denier.
    prices: Mapping[TroopId, _Value]

    def offer(self, total: int) -> int:
        return self.capitulation[min(total, len(self.capitulation)) - 1] if total > 0 else 0


@frozen
class People:
    headcount: HeadcountId
    columns: tuple[tuple[TroopId, ...], ...]


@frozen
class Ground:
    name: Name
    sign: Annotated[str, Shaped(r"[!-~]", "one character")]
    #: On foot and mounted. With none it cannot be entered.
    cost: tuple[_Cost, _Cost] | None = None
    cover: Cover = "none"
    blocks_sight: bool = False
    footing: Modifier = 0


@frozen
class Weapon:
    modifier: Modifier
    reach: tuple[_Cost, _Cost, Annotated[int, Within(1, 24)]]


@frozen
class Missile:
    """By cover, the highest totals that kill, wound and drive back."""

    none: tuple[Modifier, Modifier, Modifier]
    light: tuple[Modifier, Modifier, Modifier]
    medium: tuple[Modifier, Modifier, Modifier]
    heavy: tuple[Modifier, Modifier, Modifier]


BLOWS = "striker wounded", "striker recoils", "nothing", "recoils", "stunned", "wounded", "killed"


@frozen
class Melee:
    up_to: tuple[Modifier, Modifier, Modifier, Modifier, Modifier, Modifier, Modifier]

    def result(self, total: int) -> str:
        return BLOWS[row(self.up_to, total)]


@frozen
class Charts:
    #: From the best.
    troops: Mapping[NewId, Troop]
    march: MarchCosts
    hostility: Hostility
    refusal: Refusal
    settlements: Settlements
    #: The lines for 3 men to 12.
    headcounts: Mapping[NewId, tuple[_Line, ...]]
    peoples: Mapping[NewId, People]
    ground: Mapping[NewId, Ground]
    weapons: Mapping[NewId, Weapon]
    missile: Missile
    melee: Melee
