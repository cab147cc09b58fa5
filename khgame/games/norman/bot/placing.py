"""Choosing the hex and facing of a unit that makes no attack: to shoot, to keep the line, to rest or to escape."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from khgame.games.norman.bot import escape, ground, objectives
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.whims import Whim
from khgame.games.norman.content.areas import FAR, Area
from khgame.games.norman.rules import command, fire, zones
from khgame.games.norman.rules.moves import natural_facing
from khgame.hexes.grid import Hex

#: How many of the most promising hexes are looked at closely.
_MOST_HEXES = 40
#: A unit keeps its hex unless another is better by this much.
_INERTIA = 0.03
#: A shortlist has at most so many places, within so much of the best. Dangers that are this close are alike.
SHORTLIST, _NEARLY_BEST, _LIKE_DANGER = 6, 0.5, 0.06


class Place(NamedTuple):
    value: float
    hex: Hex
    facings: Sequence[int]
    danger: float
    walled: bool
    #: The enemy that it will shoot at from there.
    target: str = ""


class _Shortlist:
    """Of places that are much alike it keeps only the best."""

    def __init__(self, survey: Survey) -> None:
        self._gaps, self._best = survey.gaps, dict[object, Place]()
        #: The best first.
        self.places: list[Place] = []
        #: What another must be worth more than, to be added.
        self.least = -inf

    def add(self, place: Place) -> None:
        if place.value <= self.least:
            return
        sort = place.target, self._gaps.get(place.hex), round(place.danger / _LIKE_DANGER), place.walled
        if sort not in self._best or place.value > self._best[sort].value:
            self._best[sort] = place
            ranked = sorted(self._best.values(), key=lambda each: -each.value)[:SHORTLIST]
            self.places = [each for each in ranked if each.value > ranked[0].value - _NEARLY_BEST]
            self.least = ranked[-1].value if len(self.places) == SHORTLIST else ranked[0].value - _NEARLY_BEST


def urge(survey: Survey, pressing: bool) -> float:
    """What a hex nearer the enemy is worth."""
    share = 2 - survey.caution if survey.timed else survey.weights.support
    return survey.weights.progress * share * pressing


def standoff(survey: Survey, id: str) -> int:
    """How near the enemy a unit wants to be, when it cannot yet strike."""
    kind = survey.state.kind(id)
    return 4 if kind.mounted and kind.attacks else 3 if kind.fire else 2


def shot_value(survey: Survey, id: str, target: str, origin: Hex) -> float:
    """More, at an enemy in good order whom the Battle could then attack."""
    state, value = survey.state, survey.values.of_clear_shot(id, target, origin)
    victim = state.units[target]
    if value > 0 and victim.status == "normal" and survey.areas.bit[victim.hex] & survey.striking:
        return value * (1 + survey.weights.softening)
    return value


class Placer:
    """`reserved` are the hexes that attackers need, and `placed` those of its Battle that have their places."""

    def __init__(
        self, survey: Survey, id: str, pressing: bool, placed: Sequence[str], reserved: Area, whim: Whim | None
    ) -> None:
        state, self._whim = survey.state, whim
        self._survey, self._state, self._id, self._unit = survey, state, id, state.units[id]
        self._pressing, self._reach = pressing, survey.reach(id) & ~reserved | survey.areas.bit[self._unit.hex]
        battle = state.content.pieces[id].battle
        anchors = [each for each in placed if state.units[each].status == "normal"]
        if not pressing or self._unit.status != "normal":
            anchors = [each for each in state.fighting(battle) if each != id]
        self._centre = survey.centre(anchors) if anchors else None
        self._range = command.leader(state, battle).range
        self._exits = escape.route(survey, id) or objectives.route(survey, id)
        self._urge = urge(survey, pressing) * (1 if self._unit.status == "normal" else 0.2)
        beside = survey.areas.grown(survey.areas.bit[self._unit.hex]) & survey.mobility.own
        #: If the unit at the end of a line hides from the enemy, the next is only left in its place.
        self._holding = not pressing and self._unit.status == "normal" and beside.bit_count() > 1
        self._standoff = standoff(survey, id)
        self._screens = survey.screens if self._unit.status == "normal" and state.kind(id).attacks else 0
        self._guarded = {
            hex: 0.5 * survey.standard_worth(standard)
            for standard, hex in state.standards.items()
            if state.content.seat_of[standard] == survey.seat
            and survey.areas.bit[hex] & self._reach & survey.threats.by_one
        }

        for (seat, hex), worth in ground.worths(state).items():
            if seat == survey.seat and self._unit.status != "retired":
                self._guarded[hex] = self._guarded.get(hex, 0) + worth

    def places(self) -> list[Place]:
        """The best few. The hexes are taken in the order of their promise, until none that is left could be one."""
        survey, here = self._survey, self._unit.hex
        found = _Shortlist(survey)
        found.add(self._weigh(here, self._promise(here)))
        promises = sorted([(self._promise(hex), hex) for hex in survey.areas.hexes(self._reach)], reverse=True)
        struck = survey.threats.by_one
        safe = [each for each in promises[_MOST_HEXES:] if not survey.areas.bit[each[1]] & struck]
        for promise, hex in promises[:_MOST_HEXES] + safe[:4]:
            if promise + 2 * max(survey.weights.line, 0) <= found.least:
                break
            if hex != here:
                found.add(self._weigh(hex, promise))
        return found.places

    def shots(self) -> list[Place]:
        """The best few of the hexes from which it can shoot."""
        survey, state, id = self._survey, self._state, self._id
        areas, grid, most = survey.areas, survey.field.grid, len(state.kind(id).fire)
        shots = []
        for at in areas.hexes(areas.grown(self._reach, most) & survey.mobility.enemies):
            for hex in areas.hexes(areas.grown(areas.bit[at], most) & self._reach):
                if not areas.bit[hex] & survey.mobility.fronts or at in grid.beside[hex]:
                    shots.append((shot_value(survey, id, state.occupant[at], hex), hex, at))
        found, promises = (
            _Shortlist(survey),
            {hex: self._promise(hex, acting=True) for hex in {hex for _, hex, _ in shots}},
        )
        for hope, value, hex, at in sorted([(each[0] + promises[each[1]], *each) for each in shots], reverse=True):
            if hope + 2 * max(survey.weights.line, 0) <= found.least:
                break
            facings = [facing for facing in survey.facings(id, hex) if grid.in_arc(hex, facing, at)]
            if value <= 0 or not facings:
                continue
            place = self._weigh(hex, hope, facings)
            if place.value > found.least and (lofted := fire.sight(state, id, hex, at)) is not None:
                found.add(place._replace(value=place.value - 0.25 * value * lofted, target=state.occupant[at]))
        return found.places

    def facing(self, place: Place) -> int:
        """Of facings that are as safe as each other, the one toward the enemy."""
        survey, hex = self._survey, place.hex
        if survey.gaps.get(hex, FAR) <= 4:
            return natural_facing(self._state, self._id, hex, place.facings)
        goal, grid = self._exits or survey.gaps, survey.field.grid

        def ahead(facing: int) -> tuple[int, bool]:
            steps = [goal.get(each, FAR) for each in grid.front(hex, facing)]
            return sum(steps) + FAR * (2 - len(steps)), facing != self._unit.facing

        return min(place.facings, key=ahead)

    def _promise(self, hex: Hex, acting: bool = False) -> float:
        """All that is quick to work out about a hex."""
        survey, weights, unit = self._survey, self._survey.weights, self._unit
        value = weights.height * survey.field.height[hex] + self._guarded.get(hex, 0)
        if self._whim:
            value -= self._whim.cost(survey.field.grid, hex)
        if self._exits:
            return value - 3 * weights.progress * self._exits.get(hex, FAR)
        value -= self._urge * max(survey.gaps.get(hex, FAR), self._standoff)
        if not self._pressing and unit.status == "normal":
            # Ground that is given up only puts off the blow.
            value -= weights.progress * max(survey.gaps.get(hex, FAR) - survey.gaps.get(unit.hex, FAR), 0)
        if self._centre:
            distance = survey.field.grid.distance(hex, self._centre)
            value -= weights.stray * max(distance - self._range, 0) + 0.002 * distance
        if survey.areas.bit[hex] & self._screens:
            value += weights.screen
        touching = survey.areas.bit[hex] & survey.mobility.contact
        if touching and self._state.kind(self._id).fire and survey.areas.bit[hex] & survey.menaced:
            value -= weights.contact
        if hex == unit.hex:
            value += _INERTIA + weights.hold * (self._holding and not acting and not self._state.kind(self._id).fire)
        if unit.status != "normal" and not touching:
            rests = hex == unit.hex and not acting and not self._has_acted()
            value += weights.rest * survey.values.power(self._id) * (1 if rests else 0.3)
        return value

    def _has_acted(self) -> bool:
        return self._state.activation is not None and self._id in self._state.activation.spent

    def _weigh(self, hex: Hex, promise: float, facings: Sequence[int] = ()) -> Place:
        survey, state, unit, id = self._survey, self._state, self._unit, self._id
        bit, own = survey.areas.bit, survey.mobility.own & ~survey.areas.bit[unit.hex]
        danger, safest = survey.danger(id, hex, facings or survey.facings(id, hex))
        walled = False
        if hex == unit.hex and not facings:
            if unit.status != "normal" and not zones.near_enemy(state, survey.seat, hex):
                danger, safest = survey.danger(id, hex, (unit.facing,))
            elif unit.shield_wall or self._could_wall():
                behind = survey.danger(id, hex, (unit.facing,), walled=True)[0]
                behind -= survey.weights.wall * (not self._pressing)
                danger, safest, walled = min((danger, safest, False), (behind, [unit.facing], True))
        elif hex != unit.hex and bit[hex] & survey.mobility.fronts:
            danger += survey.values.of_reaction(id, hex)
        if self._whim:
            danger *= self._whim.fear
        gap = survey.gaps.get(hex, FAR)
        abreast = [survey.gaps.get(each) == gap for each in survey.field.grid.beside[hex] if bit[each] & own]
        friends = min(0.5 * (len(abreast) + sum(abreast)), 2)
        return Place(promise - danger + survey.weights.line * friends, hex, safest, danger, walled)

    def _could_wall(self) -> bool:
        survey, state = self._survey, self._state
        allowed = state.content.scenario.armies[survey.seat].shield_wall != "never"
        fit = allowed and state.kind(self._id).shield_wall and self._unit.status == "normal" and not self._has_acted()
        return fit and not survey.areas.bit[self._unit.hex] & survey.mobility.contact
