"""The armies and strongholds of a position as one side sees them, and the odds between them."""

from functools import cached_property

from attrs import define

from khgame.engine.log import total
from khgame.games.kingdom.bot.cache import known_stakes
from khgame.games.kingdom.bot.estimates import estimates_for
from khgame.games.kingdom.bot.sieges import MOST_CARDS, SiegeOdds
from khgame.games.kingdom.bot.stakes import Bounties, bounties, last_useful_turn
from khgame.games.kingdom.content.terms import BOTH, ENEMY, MUSLIM, NEUTRAL, SIDES
from khgame.games.kingdom.pieces import NOBODY, Force, face, tally
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.stacks import command, stacks
from khgame.games.kingdom.state import KingdomState

#: A point of strength, in VP, with plenty of the game left. One that cannot be replaced is worth more.
POINT = 0.13
IRREPLACEABLE = 1.5
#: That is for a side of this much strength in all. The less that it has, the more a point is worth, to this power.
USUAL_STRENGTH, SCARCITY = 28, 0.7

_NO_BOUNTIES = Bounties({}, {}, {})


@define
class Army:
    """Some pieces in a space, added up."""

    space: str
    force: Force
    units: int
    strength: int
    steps: int
    rating: int
    pace: int
    mounted: bool
    #: It keeps the field over winter.
    stays: bool
    #: What each step that it loses costs, in VP.
    step_worth: float
    inside: bool = False


@define
class Walls:
    """A stronghold, with whoever would defend it."""

    space: str
    resistance: int
    strength: int
    steps: int
    rating: int
    units: int
    besieged: bool


def cards_this_year(state: KingdomState, side: str) -> int:
    """How many more cards the side will play this year, after any that it is playing now."""
    rounds = state.content.house.rounds
    if not state.round:
        return rounds
    yet_to_act = side != state.first and state.active == state.first
    in_hand = len(state.hands[side]) - (state.active == side and state.played is None)
    return max(min(rounds - state.round + yet_to_act, in_hand), 0)


def _scarcities(state: KingdomState) -> dict[str, float]:
    strengths = dict.fromkeys(SIDES, 0)
    for side in SIDES:
        for force in state.forces[side].values():
            strengths[side] += tally(force.units).strength
    others = [(state.holder[space], force) for space, force in state.inside.items()]
    others += [(state.alignment[power], pool) for power, pool in state.pools.items()]
    for side, force in others + ([(state.march.side, state.march.force)] if state.march else []):
        if side in strengths:
            strengths[side] += tally(force.units).strength
    return {side: ((USUAL_STRENGTH + 8) / (strength + 8)) ** SCARCITY for side, strength in strengths.items()}


class Survey:
    def __init__(self, state: KingdomState, side: str) -> None:
        content = state.content
        self.state, self.side, self.enemy = state, side, ENEMY[side]
        self.estimates = estimates_for(content)
        self.distance = content.distance
        self.column = self.estimates.column
        #: Cards still to come after this one: this year, and before the game is decided.
        self.this_year = cards_this_year(state, side)
        self.later = content.house.rounds * (content.scenario.turns - max(state.turn, 1))
        self.in_all = self.this_year + self.later
        worth = POINT * min(0.05 + self.in_all / 8, 1)
        self._points = {each: worth * scarcity for each, scarcity in _scarcities(state).items()}
        self.point = self._points[side]
        crusade = self.estimates.crusade
        if crusade and side == MUSLIM and state.turn < crusade.turn and state.half_vp[side] < 2 * crusade.muslim_vp:
            self.in_all = self.this_year + content.house.rounds * (crusade.turn - 1 - max(state.turn, 1))
        if self.estimates.dated:
            years = last_useful_turn(state, side) - max(state.turn, 1)
            self.in_all = min(self.in_all, self.this_year + content.house.rounds * years)
        self.bounties = bounties(state) if self.estimates.wanted or self.estimates.counted else _NO_BOUNTIES
        self._walls: dict[str, Walls] = {}

    @cached_property
    def stakes(self) -> dict[str, float]:
        return known_stakes(self.state, self.side)

    @cached_property
    def foes(self) -> dict[str, Army]:
        """Enemy forces that could fight in the field, by space."""
        return {
            space: self.army(space, force, inside)
            for space, inside, force in stacks(self.state, self.enemy)
            if force.units and (force.leaders or not inside) and not (inside and space in self.state.sieges)
        }

    @cached_property
    def enemy_armies(self) -> list[Army]:
        return [foe for foe in self.foes.values() if foe.force.leaders and foe.space not in self.state.dormant]

    def army(self, space: str, force: Force, inside: bool = False) -> Army:
        counted, content = tally(force.units), self.state.content
        stays = not self.estimates.content.overwintering.isdisjoint(counted.powers)
        point = self._points.get(self.state.alignment[face(force.units[0]).power], self.point) if force.units else 0
        worth = point * (counted.strength + 0.3 * counted.steps) / (counted.steps or 1)
        worth *= IRREPLACEABLE if stays else 1
        if self.bounties.step and force.units:
            worth += self.bounties.step.get(self.state.alignment[face(force.units[0]).power], 0)
        return Army(
            space,
            force,
            len(force.units),
            counted.strength,
            counted.steps,
            content.leaders[force.leaders[0]].battle if force.leaders else 0,
            counted.movement or content.house.leader_movement,
            counted.mounted,
            stays or not self.state.divided.isdisjoint(counted.powers),
            worth,
            inside,
        )

    def led(self, space: str, stack: Force) -> Army:
        """The part of a stack that counts for attack: all of it in a siege, else what its leaders can command."""
        if space not in self.state.sieges and len(stack.units) > (most := command(self.state, stack.leaders)):
            stack = Force(stack.leaders, best(stack.units, most))
        return self.army(space, stack)

    def occupants(self, space: str) -> Force:
        """Those who are inside a stronghold, or could withdraw into it."""
        state = self.state
        holder, within = state.holder[space], state.inside.get(space)
        if within is not None:
            return within
        present = state.forces.get(self.enemy if holder == BOTH else holder, {})
        return present.get(space) or (state.forces[NEUTRAL].get(space, NOBODY) if holder == BOTH else NOBODY)

    def walls(self, space: str) -> Walls:
        found = self._walls.get(space)
        if found is None:
            found = self._walls[space] = self.manned(space, self.occupants(space))
        return found

    def manned(self, space: str, within: Force) -> Walls:
        """A stronghold as it would be with these inside."""
        state, content = self.state, self.state.content
        chart, siege, castle = content.charts.resistance, state.sieges.get(space), space in content.castles
        units = best(within.units, content.house.castle_shelter) if castle else within.units
        counted, own = tally(units), 1 if space in state.low else 2
        rating = content.leaders[within.leaders[0]].battle if within.leaders else 0
        resistance = chart.base + (rating + 1) // 2 + chart.port * content.board.spaces[space].port
        if castle:
            resistance += chart.order_castle * content.powers[state.owner[space]].order + chart.low_garrison * (own < 2)
        elif units:
            resistance += chart.many_steps_in_city if counted.steps >= chart.many_steps else chart.few_steps_in_city
        strength, steps = counted.strength, counted.steps
        crowd = max(len(units) - content.charts.starvation.units_fed, 0)
        if crowd or (siege and siege.blockade):
            fed = 0.8 * (1 - 0.5 * crowd / (len(units) or 1))
            strength, steps = round(fed * strength), round(fed * steps)
        resistance = siege.resistance if siege else max(resistance, 0)
        return Walls(space, resistance, strength + own, steps + own, rating, len(units), siege is not None)

    def call(self, army: Army, walls: Walls, relief_near: bool = False) -> float:
        """The chance that the stronghold yields to the army's call for surrender."""
        if walls.besieged:
            return 0
        state, chart = self.state, self.state.content.charts.surrender
        roll = 6 + chart.failed_call * state.failed_calls.get(walls.space, 0) + chart.relief_near * relief_near
        if state.march is not None and state.march.side == self.side and walls.space in state.march.called:
            return 0
        roll += chart.great_leader * (army.rating >= chart.great_leader_rating)
        roll += chart.small_army * (army.units < chart.small_army_under)
        for rule in state.content.hooks["surrender_modifiers"]:
            roll += total(rule.surrender_modifiers(state, army.force))
        return min(max(roll - walls.resistance, 0), 6) / 6

    def siege(self, army: Army, walls: Walls) -> SiegeOdds:
        edge = (army.rating > walls.rating) - (army.rating < walls.rating)
        return self.estimates.siege(self.column(army.strength), self.column(walls.strength), min(walls.steps, 12), edge)

    def may_besiege(self, army: Army, walls: Walls) -> bool:
        return walls.besieged or (
            army.units >= self.state.content.house.units_to_besiege and 2 * army.units >= walls.units
        )

    def taking(self, army: Army, walls: Walls, cards: int, relief_near: bool = False) -> float:
        """The discounted chance that an army which has just come to the walls takes them, if left alone."""
        call = self.call(army, walls, relief_near)
        if not self.may_besiege(army, walls):
            return call
        return call + (1 - call) * self.siege(army, walls).waiting(walls.resistance, min(cards, MOST_CARDS))

    def battle(
        self, attacker: Army, defender: Army, attack_plus: int = 0, defence_plus: int = 0
    ) -> tuple[float, float]:
        """The attacker's chance of winning, and what he can expect to gain from the losses on both sides."""
        edge = attacker.rating - defender.rating
        if edge > 0:
            attack_plus += edge
        else:
            defence_plus -= edge
        wins, suffers, inflicts = self.estimates.battle(attacker.strength, defender.strength, attack_plus, defence_plus)
        return wins, self._loss(defender, inflicts) - self._loss(attacker, suffers)

    def wins(self, attacker: Army, defender: Army, plus: int = 0) -> float:
        """The chance alone, which is quicker to find."""
        edge = attacker.rating - defender.rating
        plus, against = (plus + edge, 0) if edge > 0 else (plus, -edge)
        return self.estimates.battle(attacker.strength, defender.strength, plus, against)[0]

    def _loss(self, army: Army, steps: float) -> float:
        if steps < 0.6 * army.steps:
            return steps * army.step_worth
        leaders = 4 * self.point * len(army.force.leaders)
        if self.bounties.dead:
            leaders += self.bounties.at_bay(army.force.leaders)
        return min(steps, army.steps) * army.step_worth + leaders * min(steps / (army.steps or 1), 1)
