"""The rolls that an attack would come to, worked out more quickly than by the rules, and before anybody has moved."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple

from khgame.games.norman.content.areas import Area, areas_of
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import FACES, Results, Terrain
from khgame.games.norman.rules import charges, command, melee
from khgame.games.norman.state import NormanState, Unit
from khgame.hexes.grid import SIX, Hex, aspect

Table = Literal["shock", "charge", "fire_at_foot", "fire_at_mounted"]
#: In the order of `Chances`.
OUTCOMES = "attacker-disordered", "disordered", "retreats", "unhorsed", "retired", "eliminated", "continue"


class Chances(NamedTuple):
    repulsed: float
    disordered: float
    retreats: float
    unhorsed: float
    retired: float
    eliminated: float
    continues: float


class Blow(NamedTuple):
    """One unit's part in an attack, from the hex in which it strikes."""

    unit: str
    hex: Hex
    charging: bool = False
    two_targets: bool = False
    #: It is the one that would follow, if this round's attack were continued.
    later: bool = False


class _Attacker(NamedTuple):
    attacks: Mapping[str, int]
    mounted: bool
    charisma: int
    shaken: bool


class _Defender(NamedTuple):
    unit: Unit
    terrain: Terrain
    #: What it adds to the die, whoever attacks.
    modifier: int
    #: Against an attack on its front, the chances that it counter-charges, and that horse dare to charge it.
    counter_charges: float
    dared: float
    #: Whether it may retreat before foot, and before horse.
    evades: tuple[bool, bool]


class Fight(NamedTuple):
    #: Each roll that it may come to: its chance, its table and its modifier.
    rolls: Sequence[tuple[float, Table, int]]
    frontal: bool
    #: Whether the defender has no retreat, and whether it may retreat before combat.
    trapped: bool
    evadable: bool
    #: The chance that bad ground disorders the attackers. The roll for that is the last.
    stumbles: float


@lru_cache(maxsize=2048)
def chances(content: Content, table: Table, shaken: bool, modifier: int) -> Chances:
    results: Results = getattr(content.charts, table)
    seen = Counter(outcome for die in FACES for outcome in results.read(shaken, die + modifier))
    return Chances(*(seen[outcome] / len(FACES) for outcome in OUTCOMES))  # type: ignore[index]


@cache
def sides(facing: int, directions: int) -> tuple[str, ...]:
    """The sides of a unit that lie in these directions, which are the bits of a number. Each flank is a side."""
    found = {(side := aspect(facing, way), way * (side == "flank")) for way in SIX if directions >> way & 1}
    return tuple(sorted(side for side, _ in found))


class Fights:
    """In one position."""

    def __init__(self, state: NormanState) -> None:
        self._state, self._areas, self._round = state, areas_of(state.content.field), state.round
        #: The Battle whose leader is in each hex.
        self.led = {leader.hex: battle for battle, leader in state.leaders.items() if leader.hex}
        self._attackers: dict[str, _Attacker] = {}
        self._defenders: dict[str, _Defender] = {}
        rates = state.content.charts.shock_modifiers
        self.angles = {"front": 0, "flank": rates.flank, "rear": rates.rear}

    @cached_property
    def _occupied(self) -> Area:
        return self._areas.of(self._state.occupant)

    def charisma(self, id: str) -> int:
        hex = self._state.units[id].hex
        return command.charisma(self._state, hex) if hex in self.led else 0

    def _attacker(self, id: str) -> _Attacker:
        kind = self._state.kind(id)
        found = self._attackers[id] = _Attacker(kind.attacks, kind.mounted, self.charisma(id), self._state.shaken(id))
        return found

    def _defender(self, id: str) -> _Defender:
        state, unit = self._state, self._state.units[id]
        kind, retired, terrain = state.kind(id), unit.status == "retired", state.content.field.terrain[unit.hex]
        modifier = melee.defence(state, id) - self.charisma(id)
        modifier += state.content.charts.shock_modifiers.retired_defender * retired
        meets = not state.round and charges.fit_to_charge(state, id) and charges.counter_charge(state, id).chance
        dared = (state.content.charts.rolls.charge_pike + 1) / len(FACES) if kind.daunts and not retired else 1
        evades = charges.may_evade(state, id, False), charges.may_evade(state, id, True)
        found = self._defenders[id] = _Defender(unit, terrain, modifier, meets, dared, evades)
        return found

    def modifier(self, blows: Sequence[Blow], defender: str) -> tuple[int, bool]:
        """What is added to the die of an attack, and whether it all comes from the front."""
        field, rates = self._state.content.field, self._state.content.charts.shock_modifiers
        target, terrain, total, _, _, _ = self._defenders.get(defender) or self._defender(defender)
        around, height = field.grid.neighbours[target.hex], field.height
        ways = charisma = 0
        weapons = cover = stream = -9
        uphill, shaken, two_targets = True, False, False
        for id, hex, _, two, _ in blows:
            attacks, mounted, lent, disordered = self._attackers.get(id) or self._attacker(id)
            ways |= 1 << around.index(hex)
            if (each := attacks.get(target.kind, 0)) > weapons:
                weapons = each
            if (each := terrain.shock[mounted]) > cover:
                cover = each
            if (each := rates.stream[mounted] if (hex, target.hex) in field.streams else 0) > stream:
                stream = each
            if lent > charisma:
                charisma = lent
            uphill = uphill and height[hex] < height[target.hex]
            shaken, two_targets = shaken or disordered, two_targets or two
        struck = sides(target.facing, ways)
        frontal = struck == ("front",)
        total += len(blows) - 1 + weapons + cover + stream + charisma
        total += rates.two_sides if len(struck) > 1 else self.angles[struck[0]]
        total += rates.uphill * uphill + rates.disordered_attacker * shaken + rates.two_targets * two_targets
        total += rates.continued * (self._round + blows[0].later)
        return total + rates.shield_wall * (frontal and target.shield_wall), frontal

    def fight(self, blows: Sequence[Blow], defender: str) -> Fight:
        """With what pikes, a counter-charge and bad ground may do."""
        modifier, frontal = self.modifier(blows, defender)
        target, terrain, _, meets, dared, evades = self._defenders[defender]
        rates, horse, chargers = self._state.content.charts.shock_modifiers, 0, 0
        for blow in blows:
            horse, chargers = horse + self._attackers[blow.unit].mounted, chargers + blow.charging
        meets = meets if frontal and not blows[0].later else 0
        rolls: list[tuple[float, Table, int]] = [(1, "shock", modifier)]
        if chargers and melee.uses_charge_table([blow.charging for blow in blows]):
            home = (1 - meets) * (dared if frontal else 1)
            rolls = [(home, "charge", modifier)]
            if home < 1:
                rolls.append((1 - home, "shock", modifier))
        elif meets and not horse:
            rolls = [(meets, "shock", modifier + rates.counter_charged), (1 - meets, "shock", modifier)]
        going = max(terrain.disorders) if 0 < horse < len(blows) else terrain.disorders[horse > 0]
        if (stumbles := min((going + 1) / len(FACES), 1)) > 0:
            rolls = [((1 - stumbles) * chance, table, total) for chance, table, total in rolls]
            rolls.append((stumbles, "shock", modifier + rates.disordered_attacker))
        trapped = target.status == "normal" and self.is_trapped(defender, blows)
        return Fight(rolls, frontal, trapped, not trapped and evades[horse > 0], stumbles)

    def is_trapped(self, defender: str, blows: Sequence[Blow]) -> bool:
        ways = self._areas.steps[self._state.units[defender].hex] & ~self._occupied
        for blow in blows:
            ways &= ~self._areas.within[blow.hex, 1]
        return not ways
