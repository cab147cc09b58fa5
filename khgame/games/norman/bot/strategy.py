"""Choosing what to activate, and whether a Battle presses forward or holds its ground."""

from collections.abc import Sequence
from typing import NamedTuple

from khgame.engine.steps import argument, verb
from khgame.games.norman.bot import escape, objectives, placing, standards, values
from khgame.games.norman.bot.attacks import AttackPlanner
from khgame.games.norman.bot.scouting import Scout
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.areas import FAR
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.rules import flight, formation, movement, rally
from khgame.games.norman.rules.activation import continuation, ready
from khgame.games.norman.rules.steps import PASS
from khgame.games.norman.special.feigned_flight import FeignedFlight
from khgame.games.norman.state import NormanState

#: The value of an option that is of no use.
NEVER = -99
#: A Standard is not moved for less.
_WORTH_MOVING = 0.2
#: The pause that a special rule offers is not worth its ticks with fewer than this left.
_TIME_TO_PAUSE = 7
#: How much more than any disorder is one of a unit that has left its line; and what a feint is worth unused.
_PREY, _FEINT_KEPT = 1.8, 0.7


def should_press(survey: Survey, battle: str) -> bool:
    """The timed side must. The other waits until battle is joined, and even then keeps a shield wall where it is."""
    state, units = survey.state, survey.state.fighting(battle)
    if (
        survey.timed
        or state.with_status(battle, "waiting")
        or not units
        or objectives.is_threatened(state, survey.seat)
    ):
        return True
    if 3 * sum([state.units[id].shield_wall for id in units]) >= len(units):
        return False
    return survey.joined


def circumstances(state: NormanState) -> tuple[object, ...]:
    """What an Activation depends on, apart from the units and the counters."""
    turn = state.clock, state.streak, state.notes, *state.free_activations.values()
    return turn, *state.leaders.values(), *state.standards.items()


class Gain(NamedTuple):
    """Roughly what activating a Battle would gain: before the loss check, and only if the battle goes on."""

    at_once: float
    later: float


def _gain(survey: Survey, battle: str) -> Gain:
    """Both sides ask, when one tries to continue."""
    state = survey.state
    key = "gain", battle, survey.weights, circumstances(state)
    if key not in state.memo:
        state.memo[key] = _estimate(survey, battle)
    return state.memo[key]  # type: ignore[no-any-return]


def activation_gain(survey: Survey, battle: str) -> float:
    return sum(_gain(survey, battle))


def _follow_up(survey: Survey, after: str) -> float:
    """What the best of the other Battles may then gain by continuing."""
    state = survey.state
    others = [each for each in ready(state, survey.seat, False) if each != after]
    gains = [continuation(state, each).chance * activation_gain(survey, each) for each in others]
    return survey.weights.follow_up * max(gains, default=0)


def _estimate(survey: Survey, battle: str) -> Gain:
    state, weights, pressing = survey.state, survey.weights, should_press(survey, battle)
    units = state.fighting(battle)
    at_once, posts = AttackPlanner(Scout(survey, battle, pressing, glance=True), units).plan()
    at_once += escape.gain(survey, battle)
    later = weights.arrival * len(state.with_status(battle, "waiting")) + objectives.gain(survey, battle)
    attackers = {post.blow.unit for post in posts}
    stride = weights.approach * placing.urge(survey, pressing) / weights.progress
    for id in units:
        if id in attackers:
            continue
        unit, danger = state.units[id], survey.danger_now(id)
        gap = survey.gaps.get(unit.hex, FAR)
        if unit.status != "normal":
            # Next to the enemy it cannot rest, and far from it there is little use in its good order.
            useful = 1 < gap <= 2 * state.kind(id).move
            later += weights.resting * survey.values.power(id) * (1 if useful else 0.3) + 2.5 * weights.rescue * danger
            continue
        march = min(max(gap - placing.standoff(survey, id) - 1, 0), movement.allowance(state, id), 5) * (gap < FAR)
        shot = weights.shooting * best_shot(survey, id)
        at_once += shot
        later += max(stride * march - shot, 0) + weights.rescue * danger * (not unit.shield_wall)
    return Gain(at_once, later + 0.3 * weights.wall * len(formation.fit_for_wall(state, battle)) * (not pressing))


def best_shot(survey: Survey, id: str) -> float:
    """At long range, which it can usually find."""
    state, areas, fire = survey.state, survey.areas, survey.state.kind(id).fire
    if not fire:
        return 0
    most = min(len(fire), 2)
    targets = [
        state.occupant[hex] for hex in areas.hexes(areas.grown(survey.reach(id), most) & survey.mobility.enemies)
    ]
    return max([survey.values.of_fire(each, fire[most - 1] - state.units[each].shield_wall) for each in targets] or [0])


def loss_check(survey: Survey, inflicted: float, rallied: int) -> float:
    """The worth of the loss check that follows a Free Activation."""
    state = survey.state

    def breaks(seat: str, more: float) -> float:
        if chance := flight.break_chance(state, seat):
            return min(max(chance + more / len(FACES), 0), 1)
        spare = state.content.scenario.armies[seat].flight_level - flight.points(state, seat) - max(FACES)
        return min(max(more - max(spare, 0), 0) / len(FACES), 1)

    # An army that is far the nearer to breaking has little to lose by the check, and nothing to gain by putting it off.
    risk = breaks(survey.seat, 0)
    prospects = min(values.margin(state, survey.seat) / values.margin(state, survey.enemy), 1 - risk)
    saved = risk - breaks(survey.seat, -rallied)
    return survey.weights.victory * (breaks(survey.enemy, inflicted) + saved - prospects * risk)


def _rally_gain(survey: Survey, standard: str) -> float:
    count = len(rally.at_standard(survey.state, standard))
    return standards.rally_worth(survey) * count + loss_check(
        survey, 0, count * survey.state.content.charts.flight.retired
    )


def standard_order(survey: Survey, standard: str) -> str:
    gain, hex = standards.best_move(survey, standard)
    moves = hex != survey.state.standards[standard] and gain + loss_check(survey, 0, 0) > _rally_gain(survey, standard)
    return f"to:{hex}" if moves else rally.RALLY


def continuation_value(survey: Survey, battle: str) -> float:
    """Even a Battle with little to do keeps the turn, so that the one which is fighting may act again."""
    gain = activation_gain(survey, battle) + _follow_up(survey, battle) + survey.weights.tempo
    return gain * continuation(survey.state, battle).chance


def _feint_gain(survey: Survey) -> float:
    """Men who are drawn out in disorder are easy prey for the Battle that acts next."""
    state = survey.state
    rule = next(each for each in state.content.special if isinstance(each, FeignedFlight) and each.army == survey.seat)
    drawn = sum([each.check.chance * survey.values.stake(each.follower).disordered for each in rule.feints(state)])
    # It can be done only so often, so it is kept for a long line.
    return _PREY * drawn - _FEINT_KEPT + _follow_up(survey, "") + loss_check(survey, 0, 0)


def option_value(survey: Survey, option: str) -> float:
    """Of one way to use a Free Activation."""
    state, weights, order, what = survey.state, survey.weights, verb(option), argument(option)
    if order == "battle":
        (at_once, later), holds = _gain(survey, what), 1 - flight.break_chance(state, survey.seat)
        return at_once + holds * (later + _follow_up(survey, what)) + loss_check(survey, weights.at_once * at_once, 0)
    if order == "standard":
        moving, _ = standards.best_move(survey, what)
        if moving < _WORTH_MOVING and not rally.at_standard(state, what):
            return NEVER
        return max(_rally_gain(survey, what), moving + loss_check(survey, 0, 0)) + _follow_up(survey, "")
    if order == PASS:
        if survey.timed:
            return NEVER + 1
        # With battle joined, there are seldom enough ticks to be had before one army breaks.
        return weights.clock / state.clock * (min(3 / state.clock, 1) if survey.joined else 1) - NEVER * (
            not flight.clock_after(state, 1)
        )
    if option == FeignedFlight.tag:
        return _feint_gain(survey)
    # What a special rule offers, such as a pause, is a chance for both sides to rally.
    own, enemy = (len(state.with_status(each, "disordered", "retired")) for each in (survey.seat, survey.enemy))
    return weights.disordered * (own - enemy) - 1 if state.clock >= _TIME_TO_PAUSE else NEVER


def ranked(survey: Survey, options: Sequence[str], free: bool) -> list[tuple[float, str]]:
    """The options of a Free Activation, or of a try to continue, with their values, the best first."""
    if free:
        found = [(option_value(survey, option), option) for option in options]
    elif len(options) == 2:
        found = [(0 if option == PASS else 1, option) for option in options]
    else:
        found = [(NEVER if each == PASS else continuation_value(survey, argument(each)), each) for each in options]
    return sorted(found, key=lambda each: -each[0])
