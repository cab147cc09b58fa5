"""One seat's reading of a position: where its units can go, and how dangerous each hex is for them."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import combinations
from math import inf
from typing import NamedTuple

from khgame.games.norman.bot.fights import sides
from khgame.games.norman.bot.threats import (
    CHARGE,
    Threats,
    enemy_distances,
    lost_at_next_activation,
    mobility_of,
    threats_from,
)
from khgame.games.norman.bot.values import Values
from khgame.games.norman.bot.weights import Weights
from khgame.games.norman.content.areas import Area
from khgame.games.norman.rules import charges, melee, movement
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import SIX, Hex

#: The modifier of a shot, taking one range with another.
_USUAL_SHOT = -1
#: How many of one Battle can reach a hex in the thick of the fight.
_USUAL_PRESSURE = 4


class Exposure(NamedTuple):
    """How the enemy could get at a hex."""

    shot: bool
    #: The directions from which it could be attacked, as bits; by how many at once; and by which kinds.
    ways: int = 0
    attackers: int = 0
    kinds: tuple[str, ...] = ()
    #: What its terrain and height add to their die.
    ground: int = 0
    charged: bool = False
    #: The fewest attackers that could leave it no retreat, or none if two could not.
    trappers: int = 0


@cache
def _trappers(ways: int, free: int) -> int:
    """For a hex with attacks from `ways` and `free` hexes beside it, both as bits. A retreat is away from each."""
    backs = [free & sum([1 << (way + turn) % 6 for turn in (2, 3, 4)]) for way in SIX if ways >> way & 1]
    return 1 if 0 in backs else 2 * any(not one & other for one, other in combinations(backs, 2))


class Survey:
    def __init__(self, state: NormanState, seat: str, weights: Weights) -> None:
        self.state, self.seat, self.weights = state, seat, weights
        self.field, self.enemy = state.content.field, state.content.enemy[seat]
        self.values = Values(state, seat, weights)
        self.mobility = mobility_of(state, seat)
        self.areas = self.mobility.areas
        self.timed = seat == state.content.scenario.timed
        self.caution = self.values.caution
        #: Until battle is joined, to come within the enemy's reach is to offer it the first blow.
        self._fear = 1 if self.joined else weights.first_blow
        self._reach: dict[str, Area] = {}
        self._centres: dict[str, Hex] = {}
        self._lost: dict[str, frozenset[str]] = {}
        self._exposures: dict[tuple[Hex, Hex], Exposure] = {}
        self._dangers: dict[tuple[object, ...], tuple[float, list[int]]] = {}
        self._attacks: dict[tuple[object, ...], float] = {}

    @cached_property
    def gaps(self) -> Mapping[Hex, int]:
        """How far each hex is from the enemy."""
        return enemy_distances(self.state, self.seat)

    @cached_property
    def threats(self) -> Threats:
        return threats_from(self.state, self.enemy)

    @cached_property
    def joined(self) -> bool:
        """Whether the armies have come to blows."""
        return bool(self.mobility.own & self.mobility.contact)

    @cached_property
    def striking(self) -> Area:
        """What the fresh units of the active Battle could still attack."""
        state, area = self.state, 0
        for id in state.with_status(state.active.battle, "normal"):
            if state.kind(id).attacks and id not in state.active.finished:
                area |= self.areas.grown(self.reach(id), 1 + CHARGE * state.kind(id).mounted)
        return area

    @cached_property
    def menaced(self) -> Area:
        """The hexes next to an enemy who is in good order and can attack."""
        state = self.state
        fresh = [state.units[id].hex for id in state.with_status(self.enemy, "normal") if state.kind(id).attacks]
        return self.areas.grown(self.areas.of(fresh))

    @cached_property
    def screens(self) -> Area:
        """The hexes from which the enemy could fall on a disordered unit."""
        shaken = self.areas.of([self.state.units[id].hex for id in self.state.with_status(self.seat, "disordered")])
        return shaken and self.areas.grown(shaken) & self.threats.posts

    def commanded(self, id: str) -> bool:
        state, battle = self.state, self.state.content.pieces[id].battle
        if state.activation and state.activation.battle == battle and state.stack[-1].tag != "sway":
            return id not in state.activation.out_of_command
        if battle not in self._lost:
            self._lost[battle] = lost_at_next_activation(state, battle)
        return id not in self._lost[battle]

    def spent(self, id: str) -> int:
        return self.state.activation.spent.get(id, 0) if self.state.activation else 0

    def reach(self, id: str) -> Area:
        """Its own hex is always among them."""
        if id not in self._reach:
            self._reach[id] = self.mobility.reach(id, self.spent(id), self.commanded(id))
        return self._reach[id]

    def facings(self, id: str, hex: Hex) -> Sequence[int]:
        unit = self.state.units[id]
        if hex != unit.hex or self.spent(id) or not movement.engaged(self.state, id):
            return SIX
        return [(unit.facing + turn) % 6 for turn in (0, -1, 1)]

    def danger(self, id: str, hex: Hex, facings: Sequence[int], walled: bool = False) -> tuple[float, list[int]]:
        """What a unit may expect to lose in a hex when the enemy next acts, and the facings that keep it least."""
        left = self.state.units[id].hex
        place = hex, left if left in self.field.grid.beside[hex] else ""
        if (exposure := self._exposures.get(place)) is None:
            exposure = self._exposures[place] = self._exposure(*place)
        key = self.values.alike(id), exposure, tuple(facings), walled
        if (found := self._dangers.get(key)) is None:
            found = self._dangers[key] = self._danger(*key)
        if not found[0]:
            return found
        return found[0] * (1 + self.weights.crowding * (self.values.pressure[hex] / _USUAL_PRESSURE - 1)), found[1]

    def _exposure(self, hex: Hex, vacated: Hex) -> Exposure:
        threats, field, bit = self.threats, self.field, self.areas.bit
        here = bit[hex]
        if not here & threats.by_one:
            return Exposure(bool(here & threats.shot))
        posts, steps = threats.posts & ~self.mobility.own | bit.get(vacated, 0) & threats.by_one, field.steps[0][hex]
        ways, free, uphill, occupant = 0, 0, True, self.state.occupant
        for way, each in enumerate(field.grid.neighbours[hex]):
            if each in steps:
                if each not in occupant or each == vacated:
                    free |= 1 << way
                if bit[each] & posts:
                    ways |= 1 << way
                    uphill = uphill and field.height[each] < field.height[hex]
        return Exposure(
            bool(here & threats.shot),
            ways,
            min(1 + bool(here & threats.by_two) + bool(here & threats.by_three), ways.bit_count()),
            tuple([kind for kind, area in threats.by_kind.items() if area & here]),
            field.terrain[hex].shock[0] + self.state.content.charts.shock_modifiers.uphill * uphill,
            bool(here & threats.charged) and field.terrain[hex].open and not uphill,
            _trappers(ways, free),
        )

    def _danger(self, id: str, exposure: Exposure, facings: Sequence[int], walled: bool) -> tuple[float, list[int]]:
        charts, ways = self.state.content.charts, exposure.ways
        shot = 0.0
        if exposure.shot:
            shot = self.weights.shot * self.values.of_fire(id, _USUAL_SHOT + charts.fire_modifiers.shield_wall * walled)
        if not ways:
            return self._fear * shot, list(facings)
        own = self.state.units[id].kind
        modifier = exposure.ground + max([charts.kinds[kind].attacks.get(own, 0) for kind in exposure.kinds])
        least, best = inf, []
        for facing in facings:
            key = (
                id,
                sides(facing, ways),
                modifier,
                exposure.attackers,
                exposure.charged and not walled,
                walled,
                exposure.trappers,
            )
            if (danger := self._attacks.get(key)) is None:
                danger = self._attacks[key] = self._attacked(*key)
            if danger < least:
                least, best = danger, [facing]
            elif danger == least:
                best.append(facing)
        fit = self.state.units[id].status == "normal"
        fear = (self.weights.softened_fear if exposure.shot else 1) if fit else self.weights.shaken_fear
        fear *= max(1 - self.weights.keeping_turn * (self.values.keeps_turn - 0.4), 0)
        fear *= self.weights.missile_fear if self.state.kind(id).fire else 1
        return self._fear * (fear * least + shot), best

    def danger_now(self, id: str) -> float:
        unit = self.state.units[id]
        return self.danger(id, unit.hex, (unit.facing,), unit.shield_wall)[0]

    def _attacked(
        self, id: str, open: tuple[str, ...], modifier: int, attackers: int, charged: bool, walled: bool, trappers: int
    ) -> float:
        state, values, rates = self.state, self.values, self.state.content.charts.shock_modifiers
        if state.kind(id).evades is not None and not trappers and charges.may_evade(state, id, True):
            return self.weights.one_attacker * values.of_evasion(id)
        frontal = open == ("front",)
        modifier += melee.defence(state, id) - values.fights.charisma(id) + rates.shield_wall * (walled and frontal)
        home = charged * (0.5 if frontal and (state.kind(id).daunts or state.kind(id).mounted) else 0.8)

        def gain(more: int, count: int) -> float:
            total, caught = modifier + more, 0 < trappers <= count
            rolls = values.harm(id, "shock", total, caught), values.harm(id, "charge", total, caught)
            shock, charge = (harm - self.weights.their_repulse * count * repulsed for harm, repulsed in rolls)
            return max(shock + home * (charge - shock) - self.weights.not_worth * count, 0.1 * rolls[0][0])

        angle = max([values.fights.angles[side] for side in open])
        alone = gain(angle, 1)
        together = gain((rates.two_sides if len(open) > 1 else angle) + attackers - 1, attackers) * (attackers > 1)
        return self.weights.one_attacker * alone + self.weights.several_attackers * max(alone, together)

    def centre(self, units: Sequence[str]) -> Hex:
        """The hex of the middle one of these units."""
        cells = self.field.grid.cells
        hexes = [self.state.units[id].hex for id in units]
        x, y = (sum([cells[hex][axis] for hex in hexes]) / len(hexes) for axis in (0, 1))
        return min(hexes, key=lambda hex: 3 * (cells[hex][0] - x) ** 2 + (cells[hex][1] - y) ** 2)

    def from_centre(self, battle: str, hex: Hex) -> int:
        if battle not in self._centres:
            self._centres[battle] = self.centre(self.state.fighting(battle))
        return self.field.grid.distance(hex, self._centres[battle])

    def standard_worth(self, standard: str) -> float:
        """What its side loses if it is taken."""
        state, content = self.state, self.state.content
        units = [id for id in state.fighting(standard) if content.standard_of[content.pieces[id].battle] == standard]
        lost = sum([self.values.stake(id).eliminated for id in state.retired_to(standard)])
        return lost + self.weights.standard * min(len(units), 12)
