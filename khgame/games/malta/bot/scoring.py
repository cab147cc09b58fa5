"""The Muslim's chance of winning from the start of a week, by a small network that is fitted to bots' games."""

from functools import cache
from math import sqrt, tanh
from operator import mul
from typing import Any

from khgame.engine.files import DATA, read_toml
from khgame.games.malta.bot import approaches, artillery
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.rules import combat, fire, sequence, storm, walls
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

FILE = DATA / "malta" / "score.toml"


def _damage_rates(state: MaltaState) -> dict[str, float]:
    """The points a week that the guns, where they stand, could do to the walls of each objective that matter."""
    rates, inside = dict.fromkeys(sequence.standing(state), 0.0), state.content.harbour.inside
    worth = {wall: each for id in rates for wall, each in approaches.wall_worth(state, id).items()}
    best: dict[tuple[str, str], float] = {}
    for id, origin, hex in fire.bombardments(state):
        if hex in worth:
            chances = combat.chances(state, combat.shot(state, id, origin, hex))
            points = worth[hex] * (chances.damage + 3 * chances.breach)
            best[id, inside[hex]] = max(best.get((id, inside[hex]), 0), points)
    for (_, strongpoint), points in best.items():
        rates[strongpoint] += points
    return rates


def _points_wanted(state: MaltaState, id: str) -> int:
    """The damage that would make a way in."""
    strength = state.content.scenario.strongpoints[id].strength
    hexes: list[Hex] = [wall for wall, worth in approaches.wall_worth(state, id).items() if worth >= artillery.AIMED]
    wanted = sorted(strength - state.damage_at(wall) for wall in hexes)
    return sum(
        wanted[: walls.breaches_in(state, id) + count] if (count := walls.breaches_wanted(state, id)) else wanted[:1]
    )


def features(state: MaltaState) -> dict[str, float]:
    content, order, rates = state.content, approaches.objectives(state), _damage_rates(state)
    strongpoints, weeks = content.scenario.strongpoints, sequence.weeks_left(state) + 1
    moated = [id for id in order if strongpoints[id].breaches_needed]
    plain = [id for id in order if id not in moated]
    coming = [id for id, piece in content.pieces.items() if (piece.week or 0) > state.reinforced]
    christians, muslims = state.units(CHRISTIAN), state.units(MUSLIM)
    landing = any(id in state.defences.held for id in content.scenario.landings)
    relief = state.steps(id for id in coming if content.pieces[id].seat == CHRISTIAN) * landing
    troops = state.troops([*muslims, *(id for id in coming if content.pieces[id].seat == MUSLIM)])
    defenders, first = state.steps(state.troops(christians)), order[0]
    return {
        "weeks": weeks,
        "root of weeks": sqrt(weeks),
        "to take": len(plain),
        "hexes to take": sum(len(content.harbour.hexes[id]) for id in plain),
        "moated": len(moated),
        "anchorage": state.defences.anchorage_commanded,
        "wall points": sum(_points_wanted(state, id) for id in plain),
        "wall points, first": _points_wanted(state, first),
        "wall points, moated": sum(_points_wanted(state, id) for id in moated),
        "breaches": sum(min(walls.breaches_in(state, id), 3) for id in plain),
        "breaches, first": min(walls.breaches_in(state, first), 4),
        "fire, first": rates[first],
        "fire, others": sum(rates[id] for id in plain if id != first),
        "fire, moated": sum(rates[id] for id in moated),
        "guns": state.steps(content.guns.intersection(muslims)),
        "march": min(approaches.ranked_walls(state, first)[0][0], 12),
        "mine": 0 if state.mine is None else (1 if state.mine.weakened else 2) / (1 + state.mine.wait),
        "obstacles": len(state.obstacles),
        "defenders": defenders,
        "root of defenders": sqrt(defenders),
        "defenders' shock": sum(map(state.shock, state.troops(christians))),
        "defenders' guns": state.steps(content.guns.intersection(christians)),
        "relief": relief,
        "attackers": max(state.steps(troops) - 2 * storm.fleet_guard(state), 0),
        "root of attackers' shock": sqrt(sum(map(state.shock, troops))),
    }


@cache
def _network() -> dict[str, Any]:
    return read_toml(FILE)


def chance(state: MaltaState) -> float:
    if state.result:
        return MUSLIM in state.result.winners
    network, figures = _network(), [*features(state).values(), 1]
    hidden = [max(sum(map(mul, row, figures)), 0) for row in network["hidden"]]
    return 0.5 + 0.5 * tanh(sum(map(mul, network["chance"], [*hidden, 1])) / 2)
