"""The engineers' plans: repairs and obstacles, and trenches and mines."""

from collections.abc import Sequence

from khgame.engine.steps import argument, arguments, verb
from khgame.games.malta.bot import approaches
from khgame.games.malta.rules import engineers, walls
from khgame.games.malta.rules.steps import DONE
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

#: A trench is near enough to storm from at this many hexes from the wall, and so many such are enough.
_NEAR, _ENOUGH = 3, 2
_LANE = 3


def lane(state: MaltaState, wall: Hex) -> list[Hex]:
    """The next few hexes that a trench would take on its way to a wall."""
    harbour, found = state.content.harbour, list[Hex]()
    away = harbour.walks(wall)
    hex = min(sorted(state.trenches & away.keys()), key=away.__getitem__, default=None)
    while hex and len(found) < _LANE:
        nearer = sorted(each for each in harbour.zone[hex] & harbour.diggable if away.get(each, 99) < away[hex])
        if hex := next(iter(nearer), None):
            found.append(hex)
    return found


def dig(state: MaltaState, options: Sequence[str], targets: Sequence[str]) -> str:
    """Toward the first objective that has too few trenches near it. With `targets`, toward those."""
    harbour, sites = state.content.harbour, [argument(each) for each in options if each != DONE]
    best: tuple[tuple[bool, int, int], Hex] | None = None
    for index, id in enumerate(targets or approaches.objectives(state)):
        away = harbour.walks(approaches.ranked_walls(state, id)[0][1])
        served = sum(away.get(hex, 99) <= _NEAR for hex in state.trenches) >= _ENOUGH
        # A moated fort is stormed from the town beside it.
        served = served or (walls.breaches_wanted(state, id) > 0 and not targets)
        for site in sites:
            if site in away and (best is None or ((served, index, away[site]), site) < best):
                best = (served, index, away[site]), site
    return f"dig:{best[1]}" if best else DONE


def mine(state: MaltaState, options: Sequence[str], targets: Sequence[str]) -> str:
    """A mine is fired once its strongpoint is to be stormed, unless its walls are down already and nobody is there."""
    order = [*targets, *approaches.objectives(state)]
    inside, anchorage = state.content.harbour.inside, state.defences.anchorage_commanded
    if state.mine:
        hexes = engineers.mined(state.mine)
        due = inside[hexes[0]] in (targets or order[: 1 if anchorage else 2])
        useful = any(hex not in state.breaches or hex in state.christians for hex in hexes)
        return engineers.FIRE_MINE if engineers.FIRE_MINE in options and due and useful else DONE
    worth = {
        wall: (each + 0.3) * 0.8 ** order.index(id) * (0.6 if wall in state.breaches else 1)
        for id in dict.fromkeys(order)
        for wall, each in approaches.wall_worth(state, id).items()
    }

    def gain(option: str) -> float:
        return sum([worth.get(hex, 0) * share for hex, share in zip(arguments(option), (1, 0.7), strict=False)])

    return max(options, key=gain)


def dangers(state: MaltaState) -> dict[Hex, float]:
    """How likely each of the Christian's walls is to be stormed soon."""
    found = {}
    for index, id in enumerate(approaches.objectives(state)):
        for wall, worth in approaches.wall_worth(state, id).items():
            ruin = state.damage_at(wall) / state.content.strongpoint_at(wall).strength
            found[wall] = worth * (0.3 + ruin) * 0.6**index
    return found


def repair(state: MaltaState, options: Sequence[str]) -> str:
    """The last refuge comes first once it is breached. With little to mend, the engineers listen for the mine."""
    danger, order = dangers(state), approaches.objectives(state)
    refuge = state.content.harbour.hexes[order[-1]]

    def gain(option: str) -> float:
        if option == DONE:
            return 0.9 if state.mine and not state.repaired else 0
        hex = argument(option)
        return (danger.get(hex, 0.01) + 0.6 * (hex in refuge)) * (1.2 if hex in state.breaches else 1)

    return max(options, key=gain)


def obstacle(state: MaltaState, options: Sequence[str]) -> str:
    """In front of the walls in most danger. One that guards nothing is taken up, if no more may stand."""
    harbour, worth = state.content.harbour, dict[Hex, float]()
    for wall, danger in dangers(state).items():
        for hex in harbour.foot[wall]:
            worth[hex] = worth.get(hex, 0) + danger * (1 if hex in approaches.marches(state) else 0.3)
    sites = sorted([worth.get(hex, 0) for hex in engineers.obstacle_sites(state)], reverse=True)
    lifts = [each for each in options if verb(each) == "lift"]
    room = state.content.charts.obstacles - len(state.obstacles)
    if lifts and room < min(engineers.OBSTACLES, len(sites)):
        least = min(lifts, key=lambda each: worth.get(argument(each), 0))
        if worth.get(argument(least), 0) < sites[room] / 2:
            return least
    placings = [each for each in options if verb(each) == "obstacle"]
    return max(placings, key=lambda each: worth.get(argument(each), 0), default=DONE)
