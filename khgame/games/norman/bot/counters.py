"""When to play a seizure counter."""

from collections.abc import Sequence

from khgame.engine.steps import arguments
from khgame.games.norman import words
from khgame.games.norman.bot import strategy, values
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.threats import mobility_of
from khgame.games.norman.content.areas import Area
from khgame.games.norman.rules import flight
from khgame.games.norman.rules.activation import RollToContinue, RollToSeize, continuation, ready
from khgame.games.norman.rules.steps import PASS

#: The flight points that an Activation inflicts, on the whole.
_USUAL_LOSSES = 2


def _thrift(survey: Survey) -> float:
    """A counter is not worth keeping once the battle is nearly over."""
    state = survey.state
    return min(min(values.margin(state, seat) for seat in state.content.seats) / 8, state.clock / 3, 1)


def seize(survey: Survey, against: str, options: Sequence[str]) -> str:
    return best_seizure(survey, options) if (seizure_gain(survey, against, options) or 0) > 0 else PASS


def seizure_gain(survey: Survey, against: str, options: Sequence[str]) -> float | None:
    """Over keeping the counter. None, if there is no case for a try.

    It trades the chance that the enemy continues for the chance of failing, and giving it a Free Activation.
    """
    state, counters = survey.state, survey.state.content.charts.counters
    continues = continuation(state, against).chance
    seizes = words.chance(max([counters[arguments(option)[0]].succeeds for option in options[1:]]))
    # A turn that is seized has no loss check, but a Free Activation has one.
    put_off = -survey.weights.check_put_off * seizes * strategy.loss_check(survey, _USUAL_LOSSES, 0)
    if continues + seizes < 1.01 and put_off <= 0:
        return None
    enemy = Survey(state, survey.enemy, survey.weights)
    next_gain = strategy.activation_gain(enemy, against)
    best_gain = max([strategy.activation_gain(enemy, each) for each in ready(state, survey.enemy, False)])
    suffered = continues * (next_gain + continues * best_gain / 2)
    risked = (1 - seizes) * (best_gain + continues * next_gain)
    gain = suffered - risked + put_off + survey.weights.initiative * (continues + seizes - 1)
    return gain - survey.weights.seizure * (1 + _thrift(survey)) / 2


def best_seizure(survey: Survey, options: Sequence[str]) -> str:
    """With the surest counter, and the Battle that has most to gain."""

    def merit(option: str) -> tuple[int, float]:
        counter, battle = arguments(option)
        return survey.state.content.charts.counters[counter].succeeds, strategy.activation_gain(survey, battle)

    return max(options[1:], key=merit)


def negate(survey: Survey, options: Sequence[str]) -> str:
    """A seizure that fails gives a Free Activation, which may be the better chance than the roll to continue."""
    state, (to_continue, to_seize) = survey.state, survey.state.stack[-3:-1]
    assert isinstance(to_continue, RollToContinue) and isinstance(to_seize, RollToSeize)
    fails = 1 - words.chance(state.content.charts.counters[to_seize.counter].succeeds)
    going_on = strategy.continuation_value(survey, to_continue.battle)
    free = [strategy.option_value(survey, f"battle:{each}") for each in ready(state, survey.seat, True)]
    return options[-1] if going_on > fails * (max(free, default=0) + survey.weights.tempo) else PASS


def sways(survey: Survey, options: Sequence[str]) -> list[tuple[float, str]]:
    """Each option with what it gains over keeping its counter for a better moment, the best first."""
    state, counters = survey.state, survey.state.content.charts.counters
    if not (plays := [(option, *arguments(option)) for option in options if option != PASS]):
        return [(0, PASS)]
    moment, found = _Moment(survey), [(0.0, PASS)]
    cries = sum([counters[id].effect == "battle-cry" for id in state.hands[survey.seat]])
    for option, counter, id in plays:
        if counters[counter].effect == "unsteady":
            found.append((moment.of_unsteadying(id) - survey.weights.unsteady * _thrift(survey), option))
        else:
            found.append((moment.of_rallying(id) - survey.weights.cry * _thrift(survey) / cries**0.3, option))
    return sorted(found, key=lambda each: -each[0])


class _Moment:
    """What it is worth to change one unit's order, as a Battle is about to move."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._state, self._battle = survey, survey.state, survey.state.active.battle
        self._acting = survey.state.content.seat_of[self._battle]
        self._mobility = mobility_of(survey.state, self._acting)
        fresh = [id for id in survey.state.with_status(self._battle, "normal") if survey.state.kind(id).attacks]
        self._struck = [self._strikes(id) for id in fresh]

    def _strikes(self, id: str, extra: int = 0) -> Area:
        return self._survey.areas.grown(self._mobility.reach(id, extra=extra))

    def _attackers(self, id: str) -> int:
        bit = self._survey.areas.bit[self._state.units[id].hex]
        return sum([bool(area & bit) for area in self._struck])

    def _attack(self, id: str) -> float:
        """Of the one that a unit in good order could make now."""
        state, kind = self._state, self._state.kind(id)
        if state.content.pieces[id].battle != self._battle:
            return 0
        able = self._strikes(id, state.shaken(id) + len(kind.fire)) & self._mobility.enemies
        return self._survey.weights.fitness * bool(able) * self._survey.values.power(id) * (0.5 if kind.fire else 1)

    def of_unsteadying(self, id: str) -> float:
        """Most, on one that can then be killed, or that was about to attack."""
        stake = self._survey.values.stake(id).disordered
        if self._acting == self._survey.seat:
            return stake * (0.8 + 0.45 * min(self._attackers(id), 2))
        return 0.8 * stake + self._attack(id)

    def of_rallying(self, id: str) -> float:
        """Most, for one that can then attack, is about to be ridden down, or may break the army."""
        survey, state = self._survey, self._state
        if state.units[id].status == "retired":
            checked = state.active.free and flight.break_chance(state, survey.seat) > 0
            return 0.6 + survey.weights.victory / 5 * checked
        stake, hex = survey.values.of_disorder(id), state.units[id].hex
        if self._acting == survey.seat:
            own = state.content.pieces[id].battle == self._battle
            engaged = survey.areas.bit[hex] & survey.mobility.contact
            near = survey.gaps.get(hex, 0) <= state.kind(id).move
            return stake * (0.9 if engaged else 0.5 * near * (0.5 if own else 1)) + self._attack(id)
        if not (attackers := self._attackers(id)):
            return 0.4 * stake
        # The enemy has the less to lose by it, the more others there are to ride down.
        prey = sum([bool(self._attackers(each)) for each in state.with_status(survey.seat, "disordered")])
        return stake * (1.1 + 0.6 * min(attackers / prey / 2, 1))
