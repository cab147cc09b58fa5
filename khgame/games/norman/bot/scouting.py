"""Where each unit of a Battle could go to attack, and what being there is worth apart from the attack."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from khgame.games.norman.bot.fights import Blow
from khgame.games.norman.bot.posts import Post
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.threats import CHARGE
from khgame.games.norman.content.areas import Area
from khgame.games.norman.rules import charges, command
from khgame.hexes.grid import Hex, corners_apart

#: How many enemies each unit considers; and at a glance, when a Battle is only being sized up.
_CHOICES, _GLANCED = 9, 3
#: How many moves further it will look for one that is shaken, has a leader, or can be struck other than in front.
_TEMPTING, _LED, _FROM_BEHIND = {"disordered": 1.5, "retired": 3.5}, 0.7, 1.8
#: How far a unit will go from a shield wall that is waiting for the enemy.
_SALLY = 2


class Scout:
    """Each unit considers only a few of the enemies that it can reach.

    At a `glance` it considers fewer, and takes every hex beside an enemy to be as dangerous as the first.
    """

    def __init__(self, survey: Survey, battle: str, pressing: bool, glance: bool = False) -> None:
        self.survey, self._state, self._battle, self._pressing = survey, survey.state, battle, pressing
        self._glancing, self._choices = glance, _GLANCED if glance else _CHOICES
        self._range = command.leader(self._state, battle).range
        self._staying: dict[str, float] = {}
        self._outcomes: dict[tuple[object, ...], tuple[float, float]] = {}
        self._runs: dict[tuple[Hex, int], list[tuple[Hex, int, Area]]] = {}

    def of_attack(self, blows: Sequence[Blow], target: str) -> float:
        return self.survey.values.of_attack(blows, target)

    def posts(self, id: str) -> Iterator[Post]:
        survey, state = self.survey, self._state
        areas, mobility, reach = survey.areas, survey.mobility, survey.reach(id)
        if state.units[id].shield_wall and not self._pressing and not survey.joined:
            reach &= areas.grown(areas.bit[state.units[id].hex], _SALLY)
        for standard, hex in state.standards.items():
            if state.content.seat_of[standard] != survey.seat and areas.bit[hex] & reach:
                danger, facings = survey.danger(id, hex, range(6))
                worth = survey.standard_worth(standard) + self._worth(id, hex, danger)
                yield Post(Blow(id, hex), "", hex, facings[0], areas.bit[hex], worth)
        starts = 0
        if charges.fit_to_charge(state, id) and survey.commanded(id):
            starts = reach & ~mobility.contact
        ends = areas.grown(starts, CHARGE) & ~(mobility.own | mobility.enemies | mobility.closed)
        targets = self._targets(id, areas.grown(reach | ends) & mobility.enemies)
        for hex in areas.hexes((reach | ends) & areas.grown(targets)):
            around, steps = survey.field.grid.neighbours[hex], survey.field.steps[0][hex]
            enemies = {
                way: state.occupant[each]
                for way, each in enumerate(around)
                if each in steps and areas.bit[each] & mobility.enemies
            }
            for way, target in enemies.items():
                if not areas.bit[around[way] or hex] & targets:
                    continue
                if areas.bit[hex] & ends and (charge := self._charge(id, starts, hex, way, target)):
                    yield charge
                elif areas.bit[hex] & reach:
                    yield from self._shocks(id, hex, way, enemies)

    def _targets(self, id: str, within: Area) -> Area:
        """The most tempting of the enemies that it can reach."""
        if within.bit_count() <= self._choices:
            return within
        survey, state = self.survey, self._state
        here, move, reach = state.units[id].hex, state.kind(id).move, survey.reach(id)

        def temptation(hex: Hex) -> float:
            prize, behind = self._prey[hex]
            return prize + _FROM_BEHIND * bool(behind & reach) - survey.field.grid.distance(here, hex) / move

        return survey.areas.of(sorted(survey.areas.hexes(within), key=temptation)[-self._choices :])

    @cached_property
    def _prey(self) -> dict[Hex, tuple[float, Area]]:
        """For each enemy's hex, how tempting it is, and its flanks and rears."""
        survey, state, found = self.survey, self._state, {}
        areas, led = survey.areas, survey.values.fights.led
        for hex in areas.hexes(survey.mobility.enemies):
            unit = state.units[state.occupant[hex]]
            behind = areas.steps[hex] & ~areas.of(survey.field.fronts[hex][unit.facing])
            found[hex] = _TEMPTING.get(unit.status, 0) + _LED * (hex in led), behind
        return found

    def _shocks(self, id: str, hex: Hex, way: int, enemies: dict[int, str]) -> Iterator[Post]:
        """Two facings will do. Each with a second enemy in its front is a post, and so is the best with none."""
        survey, target, singles = self.survey, enemies[way], list[tuple[float, int]]()
        allowed, ground = survey.facings(id, hex), survey.areas.bit[hex]
        for facing, other in (way, (way - 1) % 6), ((way + 1) % 6, (way + 1) % 6):
            if facing in allowed and not (self._glancing and singles and other not in enemies):
                blow = Blow(id, hex, False, other in enemies)
                worth = self._outcome(blow, target, facing)
                if second := enemies.get(other):
                    more = survey.weights.second_enemy * self.of_attack([blow], second)
                    yield Post(blow, target, hex, facing, ground, worth + more, second, more)
                else:
                    singles.append((worth, facing))
        if singles:
            worth, facing = max(singles)
            yield Post(Blow(id, hex), target, hex, facing, ground, worth)

    def _charge(self, id: str, starts: Area, end: Hex, way: int, target: str) -> Post | None:
        survey, victim = self.survey, self._state.units[target]
        if victim.shield_wall or not self._open(end, victim.hex):
            return None
        if (end, way) not in self._runs:
            self._runs[end, way] = list(self._runs_to(end, way))
        bit, distance, here = survey.areas.bit, survey.field.grid.distance, self._state.units[id].hex
        runs = [run for run in self._runs[end, way] if bit[run[0]] & starts]
        runs.sort(key=lambda run: (run[2].bit_count(), distance(here, run[0])))
        blow, best, tried = Blow(id, end, True), None, set()
        for start, facing, ground in runs:
            ending = min(sorted((way, (way + 1) % 6)), key=partial(corners_apart, facing))
            if ending not in tried:
                tried.add(ending)
                worth = self._outcome(blow, target, ending)
                if best is None or worth > best.worth:
                    best = Post(blow, target, start, facing, ground, worth)
        return best

    def _outcome(self, blow: Blow, target: str, facing: int) -> float:
        """What it is worth to be where the attack leaves a unit, which may be in its target's hex."""
        id, beside = blow.unit, self.survey.field.grid.beside
        left, alike = self._state.units[id].hex, self.survey.values.alike(id)
        if self._glancing:
            key: tuple[object, ...] = alike, blow.charging, target
        else:
            opens = left in beside[blow.hex] or left in beside[self._state.units[target].hex]
            key = alike, opens and left, blow[1:], target, facing
        if (found := self._outcomes.get(key)) is None:
            found = self._outcomes[key] = self._danger_and_sequel(blow, target, facing)
        return self._worth(id, blow.hex, found[0]) + found[1]

    def _danger_and_sequel(self, blow: Blow, target: str, facing: int) -> tuple[float, float]:
        survey, id, ahead = self.survey, blow.unit, self._state.units[target].hex
        danger, weights = survey.danger(id, blow.hex, (facing,))[0], survey.weights
        advances, continues = survey.values.drawn_on(blow, target)
        if advances:
            danger += weights.drawn_on * advances * (survey.danger(id, ahead, (facing,))[0] - danger)
        more = continues and survey.values.of_continuing(id, ahead, facing)
        return danger, continues * (weights.continuing * more - weights.continued_kill)

    def _runs_to(self, end: Hex, way: int) -> Iterator[tuple[Hex, int, Area]]:
        """Each hex and facing from which a charge ends in `end` with its target ahead, and the hexes that it takes."""
        survey = self.survey
        around, bit, mobility = survey.field.grid.neighbours, survey.areas.bit, survey.mobility
        blocked = mobility.own | mobility.enemies | mobility.fronts | mobility.closed
        for last in (way, (way - 1) % 6, (way + 1) % 6):
            before = around[end][(last + 3) % 6]
            if before is None or not self._open(before, end):
                continue
            yield before, way if last != (way + 1) % 6 else last, bit[before] | bit[end]
            for facing in () if bit[before] & blocked else (last, (last + 1) % 6):
                for first in (facing, facing - 1):
                    if (start := around[before][(first + 3) % 6]) and self._open(start, before):
                        yield start, facing, bit[start] | bit[before] | bit[end]

    def _open(self, origin: Hex, hex: Hex) -> bool:
        field = self.survey.field
        level = 0 <= field.height[origin] - field.height[hex] <= 1
        return level and field.terrain[hex].open and (origin, hex) not in field.streams

    def _worth(self, id: str, hex: Hex, danger: float) -> float:
        survey, weights, unit = self.survey, self.survey.weights, self._state.units[id]
        if id not in self._staying:
            self._staying[id] = self._worth_of_staying(id)
        worth = -self._staying[id] - weights.exposure * danger
        if hex != unit.hex:
            worth -= 0.003 * survey.field.grid.distance(hex, unit.hex)
            if survey.areas.bit[hex] & survey.mobility.fronts:
                worth -= weights.reaction * survey.values.of_reaction(id, hex)
            worth -= 0.5 * weights.stray * max(survey.from_centre(self._battle, hex) - self._range - 3, 0)
        return worth

    def _worth_of_staying(self, id: str) -> float:
        """Out of the attack."""
        survey, weights, unit = self.survey, self.survey.weights, self._state.units[id]
        worth = -weights.relief * survey.danger_now(id)
        if unit.status != "normal":
            return worth + (
                weights.flight if survey.areas.bit[unit.hex] & survey.mobility.contact else weights.rest_forgone
            )
        if self._pressing:
            return worth - weights.eagerness * (3 - 2 * survey.caution)
        return worth + weights.wall * unit.shield_wall
