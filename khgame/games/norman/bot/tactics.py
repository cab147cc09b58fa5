"""Choosing the hex and facing for one unit."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from khgame.games.norman.bot import values
from khgame.games.norman.content.field import Field
from khgame.games.norman.rules import charges, fire, movement, zones
from khgame.games.norman.rules.moves import natural_facing
from khgame.games.norman.state import FIGHTING, NormanState, Strike
from khgame.hexes.grid import SIX, Hex, aspect

#: The value of being a hex nearer the enemy, of a friend at one's side, and of standing in shield wall.
_PROGRESS, _COHESION, _WALL = 0.12, 0.06, 0.4
#: What a Battle that means to attack will pay to come to blows.
_ATTACK_BONUS = 0.2
FAR = 99
#: Beyond this nothing can be struck, so only the way there matters.
_STRIKING_DISTANCE = 3


@lru_cache(maxsize=256)
def _distances(field: Field, sources: tuple[Hex, ...]) -> Mapping[Hex, int]:
    return field.grid.distances(sources, field.steps[0])


def enemy_distances(state: NormanState, seat: str) -> Mapping[Hex, int]:
    """By ways that can be walked."""
    enemy = state.content.enemy[seat]
    units = state.fighting(enemy) or state.with_status(enemy, "retired")
    return _distances(state.content.field, tuple([state.units[id].hex for id in units]))


def exit_distances(state: NormanState, seat: str) -> Mapping[Hex, int]:
    return _distances(state.content.field, state.content.exits[seat])


class HexEvaluator:
    """The value of each hex to one unit. `attacking` is whether its Battle means to close with the enemy."""

    def __init__(self, state: NormanState, id: str, attacking: bool, commanded: bool = True) -> None:
        self._state, self._id, self._attacking, self._commanded = state, id, attacking, commanded
        self._seat, self._unit, self._kind = state.content.seat_of[id], state.units[id], state.kind(id)
        self._field = state.content.field
        self._gaps = enemy_distances(state, self._seat)
        self._exits = exit_distances(state, self._seat)
        self._threatened = zones.threatened(state, self._seat)
        #: By target, and the hex in which the charge ends. Many hexes lead to the same charge.
        self._charge_values: dict[tuple[str, Hex], float] = {}
        self._friends: dict[str, tuple[list[Strike], float]] = {}
        here = self._unit.hex
        self._escaping = self._exits.get(here, FAR) <= self._gaps.get(here, FAR) + 2 < FAR

    def best(self, reach: Mapping[Hex, int]) -> tuple[Hex, int]:
        """The hex and facing to take. Of hexes too far off to strike from, only the most forward are weighed."""
        state, unit, gaps = self._state, self._unit, self._gaps
        near = [hex for hex in reach if gaps.get(hex, FAR) <= _STRIKING_DISTANCE]
        far = sorted([hex for hex in reach if gaps.get(hex, FAR) > _STRIKING_DISTANCE], key=self._distance_to_goal)
        ranked = []
        for hex in [unit.hex] * bool(unit.hex) + near + far[:8]:
            attack, facing = self.best_attack(hex)
            ranked.append((attack + self._position_value(hex) - 0.004 * reach.get(hex, 0), hex, facing))
        _, hex, facing = max(ranked, key=lambda each: each[0])
        if facing is None:
            facings = movement.facings(state, self._id) if hex == unit.hex else SIX
            settled = hex == unit.hex and (unit.shield_wall or unit.status == "disordered") and self._faces_contact(hex)
            facing = unit.facing if settled else natural_facing(state, self._id, hex, facings)
        return hex, facing

    def _faces_contact(self, hex: Hex) -> bool:
        """No enemy is beside it, or it already faces one."""
        state, grid = self._state, self._field.grid
        beside = [state.units[id].hex for id in zones.enemies_in(state, self._seat, grid.beside[hex])]
        return not beside or any(aspect(self._unit.facing, grid.direction(hex, each)) == "front" for each in beside)

    def _distance_to_goal(self, hex: Hex) -> int:
        return (self._exits if self._escaping else self._gaps).get(hex, FAR)

    def _position_value(self, hex: Hex) -> float:
        """The value of standing in a hex, apart from what can be struck from it."""
        state, unit, kind, field = self._state, self._unit, self._kind, self._field
        gap, value = self._gaps.get(hex, FAR), 0.05 * field.height[hex]
        around = [
            state.occupant[each] for each in field.grid.beside[hex] if state.occupant.get(each, self._id) != self._id
        ]
        enemies = [
            id for id in around if state.content.seat_of[id] != self._seat and state.units[id].status in FIGHTING
        ]
        value += _COHESION * min(len(around) - len(enemies), 2)
        value -= 0.25 * max(len(enemies) - 2, 0) + 0.15 * (len(enemies) > 1)
        if hex == unit.hex:
            value += _WALL * unit.shield_wall * (not self._attacking)
        elif hex in self._threatened:
            value -= 0.15 * len(fire.covering(state, self._seat, hex))
        if unit.status == "disordered":
            rests = hex == unit.hex and not enemies and not (state.activation and self._id in state.active.spent)
            return value + values.DISORDER * rests - 0.7 * bool(enemies) + 0.06 * min(gap, 4)
        if kind.fire:
            value -= 0.45 * any(state.kind(id).attacks for id in enemies)
        if self._escaping:
            return value - 2 * _PROGRESS * self._exits.get(hex, FAR)
        if self._attacking:
            return value - _PROGRESS * max(gap, 2 if kind.fire else 3 if kind.mounted else 1)
        return value + 0.15 * (hex == unit.hex)

    def best_attack(self, hex: Hex) -> tuple[float, int | None]:
        """The value of the best attack or shot from a hex, and the facing that it needs."""
        if self._gaps.get(hex, FAR) > _STRIKING_DISTANCE:
            return 0, None
        pinned = hex == self._unit.hex and self._state.activation
        facings = movement.facings(self._state, self._id) if pinned else list(SIX)
        attacks = self._shots(hex, facings) if self._kind.fire else self._attacks(hex, facings)
        value, facing = max(attacks, key=lambda each: each[0], default=(0, None))
        value -= _WALL * (self._unit.shield_wall and hex == self._unit.hex and not self._attacking)
        return (value, facing) if value > 0 else (0, None)

    def _toward(self, hex: Hex, target: Hex, facings: list[int]) -> list[int]:
        alignment = self._field.grid.alignment
        return [facing for facing in facings if alignment(hex, facing, target) > 0.8]

    def _shots(self, hex: Hex, facings: list[int]) -> Iterator[tuple[float, int]]:
        state, id = self._state, self._id
        for target in zones.enemies_in(state, self._seat, fire.in_range(state, id, hex)):
            at = state.units[target].hex
            if (able := self._toward(hex, at, facings)) and fire.sight(state, id, hex, at) is not None:
                yield values.of_shot(state, id, target, hex) * (0.6 if state.kind(target).fire else 1), able[0]

    def _attacks(self, hex: Hex, facings: list[int]) -> Iterator[tuple[float, int]]:
        state, id, field = self._state, self._id, self._field
        bonus = _ATTACK_BONUS * self._attacking * (self._unit.status == "normal")
        enemies = zones.enemies_in(state, self._seat, tuple(field.steps[0][hex]))
        for target in enemies if self._kind.attacks else ():
            at = state.units[target].hex
            if able := self._toward(hex, at, facings):
                yield self._shock(hex, target) + bonus, natural_facing(state, id, hex, able)
        if enemies or not self._commanded or not charges.fit_to_charge(state, id):
            return
        facing = natural_facing(state, id, hex, facings)
        for target, path in charges.paths(state, id, hex, facing, self._reserved_hexes()).items():
            if (target, path[-1]) not in self._charge_values:
                self._charge_values[target, path[-1]] = values.of_attack(state, [Strike(id, (target,), path)], target)
            yield self._charge_values[target, path[-1]] + bonus, facing

    def _reserved_hexes(self) -> list[Hex]:
        """Where the charges of horsemen who have already moved will end."""
        state = self._state
        if "lanes" not in state.memo or state.memo["lanes"][0] is not state.activation:
            lanes: list[Hex] = []
            for id in state.fighting(state.active.battle) if state.activation else ():
                if id in state.active.finished and charges.fit_to_charge(state, id):
                    unit = state.units[id]
                    lanes += [path[-1] for path in charges.paths(state, id, unit.hex, unit.facing, lanes).values()][:1]
            state.memo["lanes"] = state.activation, lanes
        return state.memo["lanes"][1]  # type: ignore[no-any-return]

    def _shock(self, hex: Hex, target: str) -> float:
        """What this unit adds to the attack of any friend who has no other enemy to face."""
        if target not in self._friends:
            self._friends[target] = self._attack_without(target)
        strikes, without = self._friends[target]
        moved = {self._id: hex} if hex != self._unit.hex else None
        return values.of_attack(self._state, [*strikes, Strike(self._id, (target,))], target, moved) - without

    def _attack_without(self, target: str) -> tuple[list[Strike], float]:
        state, content = self._state, self._state.content
        battle = content.pieces[self._id].battle
        strikes = [
            Strike(id, (target,))
            for each in self._field.grid.beside[state.units[target].hex]
            if (id := state.occupant.get(each)) and id != self._id and content.pieces[id].battle == battle
            if state.units[id].status == "normal" and state.kind(id).attacks and zones.faced_by(state, id) == [target]
        ]
        return strikes, max(values.of_attack(state, strikes, target), 0) if strikes else 0
