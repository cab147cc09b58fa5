"""What the guns can hit and the enemy can reach, for the lenses."""

from collections import Counter

from khgame.engine.game import Game
from khgame.games.malta.content.terms import CHRISTIAN, ENEMY
from khgame.games.malta.rules import fire, movement, storm, zones
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex


def under_guns(game: Game, seat: str) -> Counter[Hex]:
    """How many of a side's guns have each hex in range and in sight."""
    state: MaltaState = game.state
    content, units, found = state.content, fire.occupied(state), Counter[Hex]()
    hexes = content.harbour.land - state.defences.christian if seat == CHRISTIAN else state.defences.christian
    for origin, stack in state.stacks(seat).items():
        for _ in content.guns.intersection(stack):
            found.update(fire.in_sight(state, origin, content.charts.gun_range, hexes, units))
    return found


def sight_from(game: Game, origin: Hex) -> dict[Hex, list[Hex]]:
    """The walls and stacks that a siege gun there could fire at, each with the hexes on the way."""
    state: MaltaState = game.state
    harbour, units = state.content.harbour, fire.occupied(state)
    seen = fire.in_sight(state, origin, state.content.charts.gun_range, fire.bombard_targets(state), units)
    return {hex: harbour.sight(origin, hex, units) or [] for hex in seen}


def line(game: Game, origin: Hex, target: Hex) -> list[Hex]:
    state: MaltaState = game.state
    return state.content.harbour.sight(origin, target, fire.occupied(state)) or []


def enemy_zone(game: Game, seat: str) -> set[Hex]:
    return zones.enemy_zone(game.state, seat)


def enemy_reach(game: Game, seat: str) -> set[Hex]:
    """In one move pulse. The Muslim's troops may also start from any place where they can be put."""
    state: MaltaState = game.state
    enemy, held = ENEMY[seat], () if state.night else zones.enemy_zone(state, ENEMY[seat])
    origins = {hex for hex, stack in state.stacks(enemy).items() if state.troops(stack) and hex not in held}
    origins |= storm.empty_points(state) if seat == CHRISTIAN else frozenset()
    return set[Hex]().union(*(movement.reach(state, enemy, hex) for hex in origins))
