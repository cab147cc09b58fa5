"""When to play a seizure counter."""

from collections.abc import Sequence

from khgame.engine.steps import arguments
from khgame.games.norman import words
from khgame.games.norman.bot import strategy, values
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.rules import flight
from khgame.games.norman.rules.activation import continuation, ready
from khgame.games.norman.rules.steps import PASS

#: The flight points that an Activation inflicts, on the whole.
_USUAL_LOSSES = 2


def _thrift(survey: Survey) -> float:
    """A counter is not worth keeping once the battle is nearly over."""
    state = survey.state
    return min(min(values.margin(state, seat) for seat in state.content.seats) / 8, state.clock / 3, 1)


def seize(survey: Survey, against: str, options: Sequence[str]) -> str:
    """It trades the chance that the enemy continues for the chance of failing, and giving it a Free Activation."""
    state, counters = survey.state, survey.state.content.charts.counters
    chances = {option: words.chance(counters[arguments(option)[0]].succeeds) for option in options[1:]}
    continues, seizes = continuation(state, against).chance, max(chances.values())
    # A turn that is seized has no loss check, but a Free Activation has one.
    put_off = -survey.weights.check_put_off * seizes * strategy.loss_check(survey, _USUAL_LOSSES, 0)
    if continues + seizes < 1.01 and put_off <= 0:
        return PASS
    enemy = Survey(state, survey.enemy, survey.weights)
    next_gain = strategy.activation_gain(enemy, against)
    best_gain = max([strategy.activation_gain(enemy, each) for each in ready(state, survey.enemy, False)])
    suffered = continues * (next_gain + (continues - 1 / len(FACES)) * best_gain)
    risked = (1 - seizes) * (best_gain + continues * next_gain)
    if suffered - risked + put_off <= survey.weights.seizure * _thrift(survey):
        return PASS
    surest = [option for option, chance in chances.items() if chance == seizes]
    return max(surest, key=lambda option: strategy.activation_gain(survey, arguments(option)[1]))


def sways(survey: Survey, options: Sequence[str]) -> list[tuple[float, str]]:
    """Battle Cry for a unit that is about to be ridden down or that may break the army; Unsteady Troops for a kill.

    Each option has its value, and the best is first.
    """
    state, weights, battle = survey.state, survey.weights, survey.state.active.battle
    acting = state.content.seat_of[battle] == survey.seat
    units = [id for id in state.with_status(battle, "normal") if state.kind(id).attacks]
    struck = [survey.areas.grown(survey.reach(id)) for id in units] if acting else []

    def value(option: str) -> float:
        if option == PASS:
            return weights.sway * _thrift(survey)
        id = arguments(option)[1]
        unit, power = state.units[id], survey.values.power(id)
        own = state.content.pieces[id].battle == battle
        if state.content.seat_of[id] != survey.seat:
            attackers = sum([bool(area & survey.areas.bit[unit.hex]) for area in struck])
            return survey.values.stake(id).disordered * (0.5 + 0.35 * min(attackers, 2) + 0.2 * own)
        if unit.status == "retired":
            return 0.6 + weights.victory / 10 * (state.active.free and flight.break_chance(state, survey.seat) > 0)
        near = survey.gaps.get(unit.hex, 0) <= state.kind(id).move
        return weights.disordered * power * near * (0.5 + 0.5 * own) + 0.5 * survey.danger_now(id) * (not acting)

    return sorted([(value(option), option) for option in options], key=lambda each: -each[0])
