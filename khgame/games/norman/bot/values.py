"""What an attack or a shot is worth, in flight points."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from khgame.games.norman.bot import ground
from khgame.games.norman.bot.fights import Blow, Fight, Fights, Table, chances
from khgame.games.norman.bot.pressure import MOST, Pressure, pressure_from
from khgame.games.norman.bot.weights import Weights
from khgame.games.norman.content.areas import Area, areas_of
from khgame.games.norman.rules import charges, fire, flight, leaders, melee, zones
from khgame.games.norman.rules.activation import continuation, ready
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

#: The share of a disorder that being unhorsed adds.
_UNHORSED = 0.6
#: The flight points of an ordinary unit, and the share of its leader's that a disorder puts at risk.
_USUAL_POINTS, _LEADER_RISK = 2, 0.13
#: No army is counted as nearer to breaking than this, nor is the die of its loss check less.
_LEAST_MARGIN, _USUAL_DIE = 3, 4
_USUAL_MARGIN = 12
#: An army with fewer points to spare than this may break after one more Activation.
_IN_DANGER = 14
#: What its losses count for when it is sure to break.
_LEAST_SHARE = 0.3


class Stake(NamedTuple):
    """What a unit's side loses by each result."""

    disordered: float
    retired: float
    eliminated: float


Estimate = Callable[[Sequence[Blow], str], float]
Known = dict[tuple[object, ...], float]


def spare_points(state: NormanState, seat: str) -> int:
    """How far an army is below its flight level."""
    key = "spare", seat, state.dismay.get(seat), *[leader.points for leader in state.leaders.values()]
    if key not in state.memo:
        state.memo[key] = state.content.scenario.armies[seat].flight_level - flight.points(state, seat)
    return state.memo[key]  # type: ignore[no-any-return]


def margin(state: NormanState, seat: str) -> int:
    """About how many more flight points will break an army."""
    return max(spare_points(state, seat) - _USUAL_DIE, _LEAST_MARGIN)


def _still_counts(state: NormanState, seat: str, weights: Weights) -> float:
    return min(max(spare_points(state, seat) / weights.last_points, _LEAST_SHARE), 1)


class Values:
    """As one seat sees them, in one position."""

    def __init__(self, state: NormanState, seat: str, weights: Weights) -> None:
        self._state, self._seat, self._weights = state, seat, weights
        self._areas, self.fights = areas_of(state.content.field), Fights(state)
        to_win, to_lose = margin(state, state.content.enemy[seat]), margin(state, seat)
        ratio, left = to_win / to_lose, min(to_win, to_lose, 1.5 * _USUAL_MARGIN) / _USUAL_MARGIN
        #: As the end comes near, what a unit could still have done counts for less beside its flight points.
        self._fleeting: float = left**weights.fleeting
        self._lasting: float = left**weights.lasting
        #: What a point of its own is worth, in the enemy's.
        self.own_loss: float = weights.own_loss * min(max(ratio, 0.25), 4) ** weights.nearer_breaking
        # Once an army is sure to break, more losses change nothing.
        own, other = (_still_counts(state, each, weights) for each in (seat, state.content.enemy[seat]))
        self.own_loss *= own / other
        spare, checked = spare_points(state, state.content.enemy[seat]), state.activation and state.activation.free
        #: Each flight point that the enemy loses counts the more if a loss check may soon break it.
        self._enemy_point = 1 + weights.checked * (bool(checked) and 0 < spare < _IN_DANGER)
        #: From 1 down to 0, as the timed side runs out of time for the damage that it has still to do.
        self.caution = 1.0
        if seat == state.content.scenario.timed:
            ticks = weights.haste * (0.5 + to_win / _USUAL_MARGIN / 2)
            self.caution = min(state.clock / ticks, 1)
        self.own_loss *= self.caution
        self._led = self.fights.led
        self._held = ground.worths(state)
        self._stakes: dict[str, Stake] = {}
        self._harms: dict[tuple[str, Table, int, bool], tuple[float, float]] = {}
        self._alike: dict[str, str] = {}
        self._sorts: dict[tuple[object, ...], str] = {}
        self._attacks: Known = {}
        self._advances: dict[tuple[object, ...], tuple[float, float]] = {}

    @cached_property
    def pressure(self) -> Pressure:
        """The enemy's."""
        return pressure_from(self._state, self._state.content.enemy[self._seat])

    @cached_property
    def own_pressure(self) -> Pressure:
        return pressure_from(self._state, self._seat)

    @cached_property
    def keeps_turn(self) -> float:
        """The chance that the seat continues."""
        return max([chance for chance, _ in self._next_to_act], default=0)

    @cached_property
    def _next_to_act(self) -> list[tuple[float, Area]]:
        """For each Battle that could act after this one, its chance and about what it could attack."""
        state, acting = self._state, self._state.activation and self._state.active.battle
        areas, found = self._areas, []
        for battle in ready(state, self._seat, False):
            if battle != acting:
                within = 0
                for move in {state.kind(id).move for id in state.with_status(battle, "normal")}:
                    units = [id for id in state.with_status(battle, "normal") if state.kind(id).move == move]
                    within |= areas.grown(areas.of([state.units[id].hex for id in units]), move)
                found.append((continuation(state, battle).chance, within))
        return found

    def followed_up(self, hex: Hex) -> float:
        """The chance that the seat continues with a Battle that could attack a hex."""
        bit = self._areas.bit[hex]
        return max([chance for chance, within in self._next_to_act if within & bit], default=0)

    def _ground(self, id: str) -> float:
        """What its side loses if it gives up its hex."""
        state = self._state
        return self._held.get((state.content.seat_of[id], state.units[id].hex), 0) if self._held else 0

    def alike(self, id: str) -> str:
        """One unit for all that differ only in where they stand, so that sums for one serve the rest."""
        if id not in self._alike:
            unit, piece = self._state.units[id], self._state.content.pieces[id]
            sort = piece.battle, piece.defence, unit.kind, unit.status, self._led.get(unit.hex), self._ground(id)
            self._alike[id] = self._sorts.setdefault(sort, id)
        return self._alike[id]

    def power(self, id: str) -> float:
        kind, weights = self._state.kind(id), self._weights
        if kind.fire:
            return weights.missile
        defence = self._state.content.pieces[id].defence + kind.defence
        return (weights.horse if kind.mounted else 1) * max(1 - 0.07 * defence, 0.3)

    def of_disorder(self, id: str) -> float:
        """To either side, whatever the unit's state is now."""
        weights = self._weights
        prize: float = (self._state.kind(id).points / _USUAL_POINTS) ** weights.prize
        return weights.disordered * self.power(id) * self._fleeting * prize

    def stake(self, id: str) -> Stake:
        if id not in self._stakes:
            self._stakes[id] = self._stake(id)
        return self._stakes[id]

    def _stake(self, id: str) -> Stake:
        state, weights, content = self._state, self._weights, self._state.content
        unit, power = state.units[id], self.power(id)
        points, seat = state.kind(id).points, content.seat_of[id]
        disordered = self.of_disorder(id)
        point = 1 if seat == self._seat else self._enemy_point
        eliminated = point * points + weights.eliminated * power * self._lasting
        retired = min(
            max(point * content.charts.flight.retired + weights.retired * power * self._lasting, disordered), eliminated
        )
        so_far = {"disordered": disordered, "retired": retired}.get(unit.status, 0)
        if unit.status == "retired" or content.standard_of[content.pieces[id].battle] not in state.standards:
            retired = eliminated
        leader = leaders.points(state, self._led[unit.hex]) * _LEADER_RISK if unit.hex in self._led else 0
        scale = self.own_loss if seat == self._seat else 1
        if seat != self._seat and not so_far:
            spoilt = weights.spoiling * (self.pressure.readiness(content.pieces[id].battle) - 0.75)
            hunted = weights.hunting * (self.own_pressure[unit.hex] / MOST - 0.75)
            hunted += weights.follow_through * self.followed_up(unit.hex)
            disordered = min(disordered * (1 + hunted + spoilt), retired)
        return Stake(
            scale * (disordered + leader) * (not so_far),
            scale * (retired - so_far + 2 * leader),
            scale * (eliminated - so_far + 2 * leader),
        )

    def harm(self, id: str, table: Table, modifier: int, trapped: bool = False) -> tuple[float, float]:
        """What a roll against a unit costs its side, and the chance that it disorders the attackers.

        A unit that is `trapped` has no room to retreat, and retires instead.
        """
        key, weights = (id, table, modifier, trapped), self._weights
        if (found := self._harms.get(key)) is None:
            odds, stake = chances(self._state.content, table, self._state.shaken(id), modifier), self.stake(id)
            harm = (odds.disordered + (1 + _UNHORSED) * odds.unhorsed) * stake.disordered
            harm += odds.retired * stake.retired + odds.eliminated * stake.eliminated
            if trapped:
                harm += odds.retreats * (stake.retired - stake.disordered)
            elif stake.disordered:
                harm += weights.continued * min(odds.continues, odds.retreats)
                harm -= weights.escape * odds.retreats * min(stake.disordered, 1)
            if self._held:
                harm += (odds.retreats + odds.retired + odds.eliminated + 0.3 * odds.disordered) * self._ground(id)
            harm += weights.continued_kill * min(odds.continues, odds.eliminated)
            found = self._harms[key] = harm, odds.repulsed
        return found

    def of_attack(self, blows: Sequence[Blow], defender: str) -> float:
        """To the attackers' side."""
        return self.for_all_alike(self._of_attack, self._attacks, blows, defender)

    def for_all_alike(self, estimate: Estimate, known: Known, blows: Sequence[Blow], defender: str) -> float:
        """An estimate, worked out only once for all attackers that are alike."""
        if (value := known.get(exact := (defender, *blows))) is None:
            key = defender, *[(self.alike(blow.unit), blow[1:]) for blow in blows]
            if (value := known.get(key)) is None:
                value = known[key] = estimate(blows, defender)
            known[exact] = value
        return value

    def _of_attack(self, blows: Sequence[Blow], defender: str) -> float:
        return self.of_fight(blows, defender, self.fights.fight(blows, defender))

    def of_standing(self, blows: Sequence[Blow], defender: str) -> float:
        """Of an attack on horse that do not retreat before it."""
        return self.of_fight(blows, defender, self.fights.fight(blows, defender)._replace(evadable=False))

    def risked(self, blows: Sequence[Blow], defender: str) -> float:
        """What the attackers lose if they are repulsed."""
        share = self._weights.repulse + self._weights.repulse_an_enemy * self.pressure[self._state.units[defender].hex]
        return share * sum([self.stake(blow.unit).disordered for blow in blows])

    def of_fight(self, blows: Sequence[Blow], defender: str, fight: Fight) -> float:
        value, risked = 0.0, self.risked(blows, defender)
        for chance, table, modifier in fight.rolls:
            harm, repulsed = self.harm(defender, table, modifier, fight.trapped)
            value += chance * (harm - repulsed * risked)
        value -= fight.stumbles * (1 - repulsed) * risked
        if self._state.content.special and self._state.shaken(defender):
            value -= sum([self._pursuit(blow.unit) for blow in blows])
        return min(value, self.of_evasion(defender)) if fight.evadable else value

    def of_leading(self, blows: Sequence[Blow], defender: str, charisma: int) -> float:
        """What a leader's charisma adds to an attack, wherever he may be now."""
        modifier = self.fights.modifier(blows, defender)[0] - max([self.fights.charisma(blow.unit) for blow in blows])
        table: Table = "charge" if melee.uses_charge_table([blow.charging for blow in blows]) else "shock"
        trapped = self.fights.is_trapped(defender, blows)
        unled, led = (self.harm(defender, table, modifier + more, trapped) for more in (0, charisma))
        return led[0] - unled[0] + self._weights.their_repulse * len(blows) * (unled[1] - led[1])

    def of_evasion(self, id: str) -> float:
        """What it costs horse to retreat before combat."""
        return (1 - charges.evasion(self._state, id).chance) * self.stake(id).disordered + self._ground(id)

    def drawn_on(self, blow: Blow, defender: str) -> tuple[float, float]:
        """For a unit that attacks alone, the chances that it must advance, and that it must then attack again."""
        state, key = self._state, (defender, self.alike(blow.unit), blow[1:])
        if (found := self._advances.get(key)) is None:
            modifier, frontal = self.fights.modifier([blow], defender)
            charging = blow.charging and not (frontal and state.kind(defender).daunts)
            odds = chances(state.content, "charge" if charging else "shock", state.shaken(defender), modifier)
            advances = odds.retreats + odds.retired + odds.eliminated if charging else odds.continues
            found = self._advances[key] = advances, odds.continues
        return found

    def of_continuing(self, id: str, hex: Hex, facing: int) -> float:
        """Of the attack that a unit must make if it advances into a hex to continue."""
        enemies = zones.enemies_in(self._state, self._seat, self._state.content.field.fronts[hex][facing])
        return sum([self.of_attack([Blow(id, hex, False, len(enemies) > 1, True)], each) for each in enemies])

    def _pursuit(self, id: str) -> float:
        """A pursuer is out of the battle, but so is its quarry."""
        checks = [check for rule in self._state.content.special if (check := rule.pursuit(self._state, id))]
        return 0.4 * self._weights.eliminated * self.power(id) * sum([check.chance for check in checks])

    def of_fire(self, target: str, modifier: int) -> float:
        """`modifier` leaves out the target's armour."""
        kind = self._state.kind(target)
        return self.harm(target, "fire_at_mounted" if kind.mounted else "fire_at_foot", modifier + kind.armour)[0]

    def of_clear_shot(self, id: str, target: str, origin: Hex) -> float:
        """If nothing is in the way, and less what return fire may do."""
        state, field, rates = self._state, self._state.content.field, self._state.content.charts.fire_modifiers
        victim, answer = state.units[target], state.kind(target).fire
        distance = field.grid.distance(origin, victim.hex)
        ahead = bool(victim.shield_wall or answer) and field.grid.in_arc(victim.hex, victim.facing, origin)
        modifier = state.kind(id).fire[distance - 1] + field.terrain[victim.hex].fire
        modifier += rates.shield_wall * (victim.shield_wall and ahead) + rates.disordered * state.shaken(id)
        value = self.of_fire(target, modifier)
        replied = state.activation is not None and target in state.activation.replied
        if ahead and distance <= len(answer) and victim.status != "retired" and not replied:
            value -= self.of_fire(id, answer[distance - 1] + rates.disordered * state.shaken(target))
        return value

    def of_reaction(self, id: str, hex: Hex) -> float:
        """What fire may cost a unit as it enters a hex."""
        state = self._state
        shooters = fire.covering(state, state.content.seat_of[id], hex)
        worse = state.content.charts.fire_modifiers.disordered
        return sum([self.of_fire(id, state.kind(each).fire[0] + worse * state.shaken(each)) for each in shooters])
