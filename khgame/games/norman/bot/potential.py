"""What a Battle could do to the enemy if it were activated now, with no thought for its own safety."""

from typing import NamedTuple

from khgame.games.norman.bot import strategy
from khgame.games.norman.bot.attacks import AttackPlanner
from khgame.games.norman.bot.fights import Blow, chances
from khgame.games.norman.bot.scouting import Scout
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.areas import FAR
from khgame.games.norman.rules import melee
from khgame.hexes.grid import Hex


class Potential(NamedTuple):
    #: What the captain thinks its attacks are worth.
    attacks: float = 0
    #: What they may be expected to cause: the enemy's flight points, its units disordered, and the Battle's own.
    points: float = 0
    disorders: float = 0
    repulses: float = 0
    shots: float = 0
    #: How many of its units could rally, and how many would bring themselves into the fight by moving.
    rests: float = 0
    marchers: float = 0
    #: The disorders again, each by how many could then fall on it; and its units at hand that have nothing to do.
    hunted: float = 0
    idle: float = 0

    @property
    def total(self) -> float:
        return self.attacks + self.shots + 0.5 * self.rests + 0.1 * self.marchers

    @property
    def harm(self) -> float:
        """About what it adds to the enemy's flight points."""
        return self.points + 0.15 * self.disorders + 0.4 * self.shots


class _Reckless(Scout):
    def _outcome(self, blow: Blow, target: str, facing: int) -> float:
        return self._worth(blow.unit, blow.hex, 0)

    def _worth(self, id: str, hex: Hex, danger: float) -> float:
        unit, survey = self._state.units[id], self.survey
        # One in disorder gives up its rest, or the chance to get away.
        worth = -0.3 * (unit.status != "normal") - 0.1 * unit.shield_wall
        if hex != unit.hex and survey.areas.bit[hex] & survey.mobility.fronts:
            worth -= survey.values.of_reaction(id, hex)
        return worth


def potential(survey: Survey, battle: str) -> Potential:
    state, scout = survey.state, _Reckless(survey, battle, pressing=True, glance=True)
    attacks, posts = AttackPlanner(scout, state.fighting(battle)).plan()
    points = disorders = repulses = shots = rests = hunted = idle = 0.0
    for target in dict.fromkeys([target for post in posts for target in post.targets]):
        blows = [post.blow for post in posts if target in post.targets]
        modifier, frontal = survey.values.fights.modifier(blows, target)
        daunted = frontal and state.kind(target).daunts
        charges = melee.uses_charge_table([blow.charging for blow in blows]) and not daunted
        odds = chances(state.content, "charge" if charges else "shock", state.shaken(target), modifier)
        points += odds.retired * state.content.charts.flight.retired + odds.eliminated * state.kind(target).points
        disorders += odds.disordered
        hunted += odds.disordered * survey.values.own_pressure[state.units[target].hex] * state.kind(target).points / 8
        repulses += odds.repulsed * sum([not state.shaken(blow.unit) for blow in blows])
    attackers, marchers = {post.blow.unit for post in posts}, len(state.with_status(battle, "waiting"))
    for id in state.fighting(battle):
        if id not in attackers:
            gap = survey.gaps.get(state.units[id].hex, FAR)
            if state.shaken(id):
                rests += gap > 1
            else:
                shots += (shot := strategy.best_shot(survey, id))
                marchers += not shot and state.kind(id).move < gap <= 3 * state.kind(id).move
                idle += not shot and gap <= state.kind(id).move
    return Potential(attacks, points, disorders, repulses, shots, rests, marchers, hunted, idle)
