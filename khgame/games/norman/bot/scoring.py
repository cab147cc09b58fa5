"""How well a seat stands, for a search: its chance of winning, by weights that `scripts/fit_norman_score.py` fits."""

from functools import cache
from math import log, sqrt, tanh

from khgame.engine.files import DATA, read_toml
from khgame.games.norman.bot import escape, objectives, strategy, values
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.content.areas import FAR
from khgame.games.norman.rules import flight, rally
from khgame.games.norman.rules.activation import ChooseActivation, Continue, continuation, ready
from khgame.games.norman.state import NormanState

FILE = DATA / "norman" / "score.toml"
WIN = 10.0
#: The share that a lead counts for its own sake, which keeps a side trying when the battle seems settled.
_STRIVING = 0.25
_RESULT = (1 + _STRIVING) * WIN


def _room(state: NormanState, seat: str) -> float:
    """About how many more flight points an army can lose."""
    return max(values.spare_points(state, seat) - 3, 0) + 2


def scale(state: NormanState) -> float:
    """What a flight point counts for: the more, the nearer the end."""
    return 1 / sqrt(sum([_room(state, seat) for seat in state.content.seats]))


def _next_activations(survey: Survey, free: bool, last: str = "") -> tuple[float, float, float]:
    """The chance that the seat acts, what it may then gain, and what it may gain by going on."""
    state = survey.state
    gains = {battle: strategy.activation_gain(survey, battle) for battle in ready(state, survey.seat, free)}
    chances = {battle: continuation(state, battle).chance for battle in gains}
    best = 0.0, 0.0, 0.0
    for battle, gain in gains.items():
        chance = 1 if free else chances[battle] * (battle != last or len(gains) == 1)
        then = max([chances[each] * gains[each] for each in gains if each != battle or len(gains) == 1], default=0)
        if chance * (1 + gain + then) > sum(best):
            best = chance, chance * gain, chance * then
    return best


def _in_reach(survey: Survey, id: str) -> bool:
    return bool(survey.areas.bit[survey.state.units[id].hex] & survey.threats.by_one)


def _army(survey: Survey, free: bool, last: str = "") -> dict[str, float]:
    state, seat, power, by = survey.state, survey.seat, survey.values.power, scale(survey.state)
    disordered, counters = state.with_status(seat, "disordered"), state.content.charts.counters
    acts, gain, then = _next_activations(survey, free, last)
    battles, units = ready(state, seat, True), state.fighting(seat)
    marches = [min(survey.gaps.get(state.units[id].hex, FAR), 20) for id in units]
    shaken = state.with_status(seat, "disordered", "retired")
    short = escape.shortfall(state, seat)
    homeless = [id for id in units if state.content.standard_of[state.content.pieces[id].battle] not in state.standards]
    return {
        "room": by * _room(state, seat),
        "log of room": log(_room(state, seat)),
        "chance of breaking": flight.break_chance(state, seat),
        "log of power": log(2 + sum(map(power, units))),
        "power at hand": by
        * sum([power(id) for id, gap in zip(units, marches, strict=True) if gap <= state.kind(id).move + 1]),
        "disordered": by * sum(map(power, disordered)),
        "disordered in contact": by * (len(disordered) - len(rally.clear_of_enemy(state, disordered))),
        "retired": by * len(state.with_status(seat, "retired")),
        "waiting": by * len(state.with_status(seat, "waiting")),
        "with no Standard": by * len(homeless),
        "in shield wall": by * sum([state.units[id].shield_wall for id in units]),
        "acts": by * acts,
        "gain": by * gain,
        "gain by going on": by * then,
        "gain over the enemy's room": min(gain / _room(state, survey.enemy), 2),
        "continuation": max([continuation(state, battle).chance + 0.1 * state.streak for battle in battles], default=0),
        "opportunities": by * sum([counters[id].effect == "seize" for id in state.hands[seat]]),
        "other counters": by * sum([counters[id].effect != "seize" for id in state.hands[seat]]),
        "time pressing": survey.timed * (1.5 + 0.25 * sum(marches) / max(len(marches), 1)) / (state.clock + 1),
        "last points": min(max(1 - values.spare_points(state, seat) / 5, 0), 1),
        "shaken in reach": by * sum([state.kind(id).points for id in shaken if _in_reach(survey, id)]),
        "gravest dangers": by * sum(sorted(map(survey.danger_now, units))[-4:]),
        "free": free,
        "away": max(0 if short is None else 1 - short, 0.8 * objectives.nearness(state, seat)) ** 2,
    }


def features(state: NormanState, step: object) -> tuple[str, list[dict[str, float]]]:
    """The seat that is to choose an Activation or try for one; and the figures of its army, and of the enemy's."""
    assert isinstance(step, ChooseActivation | Continue)
    own, enemy = (Survey(state, seat, fitted()) for seat in (step.seat, state.content.enemy[step.seat]))
    if isinstance(step, ChooseActivation):
        return step.seat, [_army(own, True), _deferred(_army(enemy, True), 0.5)]
    figures = _army(own, False, step.last)
    return step.seat, [figures, _deferred(_army(enemy, True), 1 - 0.5 * figures["acts"] / scale(state))]


def _deferred(figures: dict[str, float], share: float) -> dict[str, float]:
    """What the enemy could gain now is less sure if another Activation comes first."""
    return figures | {
        name: share * figures[name] for name in ("gain", "gain by going on", "gain over the enemy's room")
    }


@cache
def _weights() -> dict[str, list[float]]:
    return dict(read_toml(FILE))


def log_odds(state: NormanState, step: object, seat: str) -> float:
    weights, (chooser, armies) = _weights(), features(state, step)
    odds = sum([weights[name][side] * amount for side, army in enumerate(armies) for name, amount in army.items()])
    return odds if seat == chooser else -odds


def _going_on(state: NormanState, step: object, seat: str, luck: float) -> float:
    odds = log_odds(state, step, seat) - _weights()["luck"][0] * scale(state) * luck
    return WIN * (tanh(odds / 2) + _STRIVING * tanh(odds / 6))


def score(state: NormanState, seat: str, luck: float = 0) -> float:
    """`luck` is taken out. It is in flight points."""
    if state.result is not None:
        return _RESULT * (0 if state.result.draw else 1 if seat in state.result.winners else -1)
    return _going_on(state, state.stack[-1], seat, luck)


def before_loss_check(state: NormanState, seat: str, luck: float, then: Continue) -> float:
    """The score after a loss check, by its chances and not its dice. `then` is what follows if both armies hold."""
    own, other = (flight.break_chance(state, each) for each in (seat, state.content.enemy[seat]))
    return _RESULT * (other - own) + (1 - own) * (1 - other) * _going_on(state, then, seat, luck)
