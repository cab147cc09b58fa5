"""The figures of a position, by which it is scored."""

from math import exp, log, log1p, sqrt
from typing import NamedTuple

from khgame.games.norman.bot import values
from khgame.games.norman.bot.potential import Potential, potential
from khgame.games.norman.bot.recall import position_memo
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.threats import threats_from
from khgame.games.norman.bot.weights import fitted
from khgame.games.norman.content.areas import FAR
from khgame.games.norman.content.charts import FACES
from khgame.games.norman.rules import command, flight, leaders, rally
from khgame.games.norman.rules.activation import ChooseActivation, Continue, continuation, ready
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

Figures = dict[str, float]
USUAL_SCALE = 0.2


class Turn(NamedTuple):
    """One way in which the next Activation may come about, with the figures as the seat that has it sees them."""

    seat: str
    chance: float
    figures: Figures


class _Action(NamedTuple):
    battle: str
    chance: float
    potential: Potential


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
    return {
        "room": _room(state, seat),
        "fresh power": sum(map(power, fresh)),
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
        "disordered points": sum([state.kind(id).points for id in disordered]),
        "disordered in contact": len(disordered) - len(rally.clear_of_enemy(state, disordered)),
        "retired": len(state.with_status(seat, "retired")),
        "at a Standard": sum([len(rally.at_standard(state, id)) for id in standards]),
        "waiting": len(state.with_status(seat, "waiting")),
        "with no Standard": sum(
            [content.standard_of[content.pieces[id].battle] not in standards for id in (*fresh, *disordered)]
        ),
    }


def _hand(state: NormanState, seat: str) -> Figures:
    counters = [state.content.charts.counters[id].effect for id in state.hands[seat]]
    return {
        "opportunities": counters.count("seize"),
        "negations": counters.count("negate"),
        "cries": counters.count("battle-cry"),
        "unsteadyings": counters.count("unsteady"),
    }


def _slope(survey: Survey, hex: Hex) -> int:
    """1 if a hex is above all from which it could be attacked, and -1 if it is below any."""
    height, bit, posts = survey.field.height, survey.areas.bit, survey.threats.posts
    highest = max([height[each] for each in survey.field.grid.beside[hex] if bit[each] & posts], default=height[hex])
    return (highest < height[hex]) - (highest > height[hex])


def _exposure(survey: Survey) -> Figures:
    state, seat, bit, threats = survey.state, survey.seat, survey.areas.bit, survey.threats
    dangers = {id: survey.danger_now(id) for id in state.fighting(seat)}
    shaken = state.with_status(seat, "disordered", "retired")
    led = {id: state.occupant.get(state.leaders[id].hex) for id in state.content.scenario.armies[seat].battles}
    fresh = survey.areas.of([state.units[id].hex for id in state.with_status(seat, "normal")])
    exposed = [id for id in shaken if bit[state.units[id].hex] & threats.by_one]
    return {
        "gravest danger": max(dangers.values(), default=0),
        "gravest dangers": sum(sorted(dangers.values())[-4:]),
        "danger to the fresh": sum([danger for id, danger in dangers.items() if id not in shaken]),
        "danger to the shaken": sum([danger for id, danger in dangers.items() if id in shaken]),
        "danger to leaders": sum([leaders.points(state, each) * dangers.get(id, 0) for each, id in led.items() if id]),
        "fresh in reach": (fresh & threats.by_one).bit_count(),
        "fresh open to a charge": (fresh & threats.charged).bit_count(),
        "fresh under fire": (fresh & threats.shot).bit_count(),
        "fresh uphill": sum([_slope(survey, hex) for hex in survey.areas.hexes(fresh & threats.by_one)]),
        "shaken in reach": sum([state.kind(id).points for id in exposed]),
        "retired in reach": sum([state.units[id].status == "retired" for id in exposed]),
        "disordered out of reach": sum(
            [survey.values.power(id) for id in state.with_status(seat, "disordered") if id not in exposed]
        ),
        "shaken among many": sum([survey.values.pressure[state.units[id].hex] for id in shaken]) / 3,
        "shaken under fire": sum([bool(bit[state.units[id].hex] & threats.shot) for id in shaken]),
    }


def _battles(survey: Survey, able: dict[str, Potential], rolls: dict[str, float]) -> Figures:
    """What the army has beside its best Battle. `rolls` gives each one's chance to continue."""
    state, power, strikers = survey.state, survey.values.power, threats_from(survey.state, survey.seat).strikers
    fresh = {battle: state.with_status(battle, "normal") for battle in able}
    within_reach = {id for id, each in strikers.items() if each.struck & survey.mobility.enemies}
    striking = {battle: sum([power(id) for id in fresh[battle] if id in within_reach]) for battle in able}
    totals = sorted([each.total for each in able.values()], reverse=True)
    return {
        "second Battle": sum(totals[1:2]),
        "other Battles": sum(totals[2:]),
        "strongest blow": max(striking.values(), default=0),
        "chargers": sum([strikers[id].charges for id in within_reach]),
        "strikers who may continue": sum([rolls.get(battle, 0) * striking[battle] for battle in able]),
        "power that may continue": sum([rolls.get(battle, 0) * sum(map(power, fresh[battle])) for battle in able]),
        "charisma": sum([command.leader(state, battle).charisma * min(striking[battle] / 3, 1) for battle in able]),
    }


class _Army:
    """What is counted of one side, whichever has the turn and whatever counters it holds."""

    def __init__(self, state: NormanState, seat: str) -> None:
        survey, self.seat = Survey(state, seat, fitted()), seat
        self._spare, self._worst_die = values.spare_points(state, seat), flight.worst_die(state)
        self._able = {battle: potential(survey, battle) for battle in ready(state, seat, True)}
        self.rolls = {battle: continuation(state, battle).chance for battle in ready(state, seat, False)}
        self.nearness = _nearness_of_the_end(survey)
        self.counts = _strength(survey) | _exposure(survey) | _battles(survey, self._able, self.rolls)
        #: What it could do with a Free Activation, and by going on from that.
        self.free = self.best(dict.fromkeys(self._able, 1), "")
        afresh = {battle: min(chance + state.streak / len(FACES), 1) for battle, chance in self.rolls.items()}
        self.going_on = self.best(afresh, self.free.battle)

    def best(self, chances: dict[str, float], after: str) -> _Action:
        able = self._able
        others = [each for each in chances if each != after or len(able) == 1]
        battle = max(others, key=lambda each: chances[each] * (1 + able.get(each, Potential()).total), default="")
        return _Action(battle, chances.get(battle, 0), able.get(battle, Potential()))

    def after(self, harm: float, checked: bool) -> Figures:
        """How near its end would be. The corners are rounded off, since `harm` is only a guess."""
        spare, worst = self._spare - harm, self._worst_die
        breaks = (_ramp(worst - spare) - _ramp(-1 - spare)) / (worst + 1)
        return {
            "log of room, after": log(2 + 2 * _ramp((spare - 3) / 2)),
            "chance of breaking, after": breaks,
            "chance of breaking, after and checked": breaks * checked,
            "chance of breaking, checked": self.nearness["chance of breaking"] * checked,
        }


def _ramp(x: float) -> float:
    return max(x, 0) + log1p(exp(-abs(x)))


def _could_do(now: Potential, then: _Action) -> Figures:
    going_on = {f"{name}, going on": then.chance * amount for name, amount in then.potential._asdict().items()}
    return now._asdict() | going_on | {"going on": 5 * then.chance}


def _figures(state: NormanState, own: _Army, enemy: _Army, continued: _Action | None = None) -> Figures:
    """For an army that has a Free Activation, or has `continued`. Counts are multiplied by the scale."""
    by = scale(state)
    now, then = (continued, own.best(own.rolls, continued.battle)) if continued else (own.free, own.going_on)
    kept = {f"{name}, when free": amount * bool(continued) for name, amount in own.free.potential._asdict().items()}
    found = {"continued": float(bool(continued)), "near the end": by / USUAL_SCALE - 1}
    for whose, army, coming, against in (
        ("own", own, _could_do(now.potential, then) | kept, enemy.free),
        ("enemy's", enemy, _could_do(enemy.free.potential, enemy.going_on), now),
    ):
        nearness = army.nearness | army.after(against.potential.harm, not continued)
        found |= {f"{whose} {name}": amount for name, amount in nearness.items()}
        counts = army.counts | _hand(state, army.seat) | coming
        found |= {f"{whose} {name}": by * count for name, count in counts.items()}
    return found


def turns(state: NormanState, step: object) -> list[Turn]:
    """A Free Activation; or a try to continue, and the enemy's Free Activation if that fails."""
    assert isinstance(step, ChooseActivation | Continue) and state.activation is None
    memo = position_memo(state)
    if "armies" not in memo:
        memo["armies"] = {seat: _Army(state, seat) for seat in state.content.seats}
    own, enemy = memo["armies"][step.seat], memo["armies"][state.content.enemy[step.seat]]
    if isinstance(step, ChooseActivation):
        return [Turn(own.seat, 1, _figures(state, own, enemy))]
    tried = own.best(own.rolls, step.last)
    return [
        Turn(own.seat, tried.chance, _figures(state, own, enemy, tried)),
        Turn(enemy.seat, 1 - tried.chance, _figures(state, enemy, own)),
    ]
