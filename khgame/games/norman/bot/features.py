"""The figures of a position, by which it is scored."""

from math import log, sqrt

from khgame.games.norman.bot import values
from khgame.games.norman.bot.potential import Potential, potential
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.content.areas import FAR
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.rules import flight, leaders, rally
from khgame.games.norman.rules.activation import ChooseActivation, Continue, continuation, ready
from khgame.games.norman.state import NormanState

Figures = dict[str, float]
USUAL_SCALE = 0.2


def _room(state: NormanState, seat: str) -> float:
    """About how many more flight points an army can lose."""
    return max(values.spare_points(state, seat) - 3, 0) + 2


def scale(state: NormanState) -> float:
    """What a flight point counts for: the more, the nearer the end."""
    return 1 / sqrt(sum([_room(state, seat) for seat in state.content.seats]))


def _nearness_of_the_end(survey: Survey) -> Figures:
    state, seat = survey.state, survey.seat
    marches = [min(survey.gaps.get(state.units[id].hex, FAR), 20) for id in state.fighting(seat)]
    return {
        "log of room": log(_room(state, seat)),
        "chance of breaking": flight.break_chance(state, seat),
        "last points": min(max(1 - values.spare_points(state, seat) / 5, 0), 1),
        "log of power": log(2 + sum(map(survey.values.power, state.fighting(seat)))),
        "time pressing": survey.timed * (1.5 + 0.25 * sum(marches) / max(len(marches), 1)) / (state.clock + 1),
    }


def _strength(survey: Survey) -> Figures:
    state, seat, power, content = survey.state, survey.seat, survey.values.power, survey.state.content
    fresh, disordered = state.with_status(seat, "normal"), state.with_status(seat, "disordered")
    moves = {id: (survey.gaps.get(state.units[id].hex, FAR) - 1) / state.kind(id).move for id in fresh}
    standards = [id for id in state.standards if content.seat_of[id] == seat]
    counters = [content.charts.counters[id].effect for id in state.hands[seat]]
    return {
        "room": _room(state, seat),
        "power at hand": sum([power(id) for id in fresh if moves[id] <= 1]),
        "power coming up": sum([power(id) / max(moves[id], 1) for id in fresh]),
        "horse": sum([state.kind(id).mounted for id in fresh]),
        "missiles": sum([bool(state.kind(id).fire) for id in fresh]),
        "out of command": sum([not survey.commanded(id) for id in fresh]),
        "in shield wall": sum([state.units[id].shield_wall for id in fresh]),
        "in an enemy's front": sum(
            [bool(survey.areas.bit[state.units[id].hex] & survey.mobility.fronts) for id in fresh]
        ),
        "disordered": sum(map(power, disordered)),
        "disordered in contact": len(disordered) - len(rally.clear_of_enemy(state, disordered)),
        "retired": len(state.with_status(seat, "retired")),
        "at a Standard": sum([len(rally.at_standard(state, id)) for id in standards]),
        "waiting": len(state.with_status(seat, "waiting")),
        "with no Standard": sum(
            [content.standard_of[content.pieces[id].battle] not in standards for id in (*fresh, *disordered)]
        ),
        "opportunities": counters.count("seize"),
        "negations": counters.count("negate"),
        "cries": counters.count("battle-cry"),
        "unsteadyings": counters.count("unsteady"),
    }


def _exposure(survey: Survey) -> Figures:
    state, seat, bit, threats = survey.state, survey.seat, survey.areas.bit, survey.threats
    dangers = {id: survey.danger_now(id) for id in state.fighting(seat)}
    shaken = state.with_status(seat, "disordered", "retired")
    led = {id: state.occupant.get(state.leaders[id].hex) for id in state.content.scenario.armies[seat].battles}
    fresh = survey.areas.of([state.units[id].hex for id in state.with_status(seat, "normal")])
    return {
        "gravest dangers": sum(sorted(dangers.values())[-4:]),
        "danger to the fresh": sum([danger for id, danger in dangers.items() if id not in shaken]),
        "danger to the shaken": sum([danger for id, danger in dangers.items() if id in shaken]),
        "danger to leaders": sum([leaders.points(state, each) * dangers.get(id, 0) for each, id in led.items() if id]),
        "fresh in reach": (fresh & threats.by_one).bit_count(),
        "shaken in reach": sum([state.kind(id).points for id in shaken if bit[state.units[id].hex] & threats.by_one]),
        "shaken among many": sum([survey.values.pressure[state.units[id].hex] for id in shaken]) / 3,
        "shaken under fire": sum([bool(bit[state.units[id].hex] & threats.shot) for id in shaken]),
    }


def _next_activations(survey: Survey, trying: Continue | None) -> tuple[float, Figures]:
    """The chance that it continues if it is `trying` to, and what its next Activations could do."""
    state = survey.state
    able = {battle: potential(survey, battle) for battle in ready(state, survey.seat, True)}
    rolls = {battle: continuation(state, battle).chance for battle in ready(state, survey.seat, False)}
    afresh = {battle: min(chance + state.streak / len(FACES), 1) for battle, chance in rolls.items()}

    def best(chances: dict[str, float], after: str) -> tuple[str, float, Potential]:
        others = [each for each in chances if each != after or len(able) == 1]
        battle = max(others, key=lambda each: chances[each] * (1 + able.get(each, Potential()).total), default="")
        return battle, chances.get(battle, 0), able.get(battle, Potential())

    first, _, free = best(dict.fromkeys(able, 1), "")
    _, chance, second = best(afresh, first)
    found = {f"{name}, free": amount for name, amount in free._asdict().items()}
    found |= {f"{name}, going on": chance * amount for name, amount in second._asdict().items()}
    found["going on"] = chance * 5
    if trying is None:
        return 0, found
    tried, continues, now = best(rolls, trying.last)
    _, chance, then = best(rolls, tried)
    found |= {f"{name}, continuing": continues * amount for name, amount in now._asdict().items()}
    found["continuing twice"] = continues * chance * (then.total + 1)
    return continues, found


def features(state: NormanState, step: object) -> tuple[str, Figures, tuple[float, ...]]:
    """The seat that is to choose an Activation or try for one, the figures as it sees them, and the setting.

    What each figure counts for depends on the setting: a constant, whether the Activation is free, the chance of
    continuing if it is not, and how near the end is.
    """
    assert isinstance(step, ChooseActivation | Continue)
    by, found, trying = scale(state), {"the turn": 1.0}, step if isinstance(step, Continue) else None
    own, enemy = (Survey(state, seat, fitted()) for seat in (step.seat, state.content.enemy[step.seat]))
    chance, own_next = _next_activations(own, trying)
    for whose, survey, coming in (("own", own, own_next), ("enemy's", enemy, _next_activations(enemy, None)[1])):
        counts = _strength(survey) | _exposure(survey) | coming
        found |= {f"{whose} {name}": amount for name, amount in _nearness_of_the_end(survey).items()}
        found |= {f"{whose} {name}": by * count for name, count in counts.items()}
    return step.seat, found, (1, not trying, chance, by / USUAL_SCALE - 1)
