"""Threats: where the other side's armies could march or intercept, whatever cards it holds."""

from collections.abc import Iterator

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.pieces import NOBODY, Force
from khgame.games.kingdom.queries.routes import is_contested
from khgame.games.kingdom.rules.gather import best, cavalry
from khgame.games.kingdom.rules.interception import interceptors
from khgame.games.kingdom.rules.movement import next_spaces, pay_for
from khgame.games.kingdom.rules.retreat import retreat_routes
from khgame.games.kingdom.rules.stacks import command, stacks
from khgame.games.kingdom.state import Battle, KingdomState, March


@frozen
class Threats:
    #: For each space, the enemy commanders who could march to it with units on one card.
    reach: dict[str, list[str]] = Factory(dict)
    #: For each space, those who could intercept a force that entered it.
    intercept: dict[str, list[str]] = Factory(dict)
    #: For each of the side's own armies in the open, where it could retreat to if beaten.
    retreats: dict[str, list[str]] = Factory(dict)


def threats(game: Game, side: str) -> Threats:
    """The threats to `side`."""
    state: KingdomState = game.state
    enemy, found = ENEMY[side], Threats()
    for march in _possible_marches(state, enemy):
        for space in _reach(state, march):
            if march.leader not in found.reach.setdefault(space, []):
                found.reach[space].append(march.leader)
    for space in state.content.board.spaces:
        if armies := interceptors(state, March(side, "", NOBODY, space, 0)):
            found.intercept[space] = [army.leaders[0] for _, _, army in armies]
    for space, inside, army in stacks(state, side):
        if army.units and not inside and space in found.reach:
            found.retreats[space] = list(retreat_routes(state, side, Battle(space, enemy)))
    return found


def _possible_marches(state: KingdomState, side: str) -> Iterator[March]:
    if state.march is not None and state.march.side == side and state.march.force.units:
        yield state.march
    for space, inside, army in stacks(state, side):
        if army.leaders:
            # His cavalry alone would go further than his whole army.
            for units in {army.units, cavalry(army.units)}:
                if led := best(units, command(state, army.leaders)):
                    force, pace = Force(army.leaders, led), state.content.house.leader_movement
                    yield March(side, army.leaders[0], force, space, pace, inside=inside)


def _reach(state: KingdomState, start: March) -> list[str]:
    spent = {start.space: start.spent}
    waiting = [start]
    while waiting:
        march = waiting.pop()
        for to in next_spaces(state, march)[0]:
            there = march.clone()
            pay_for(state, there, to)
            if to not in spent or there.spent < spent[to]:
                spent[to] = there.spent
                if not is_contested(state, start.side, to):
                    waiting.append(there)
    return [space for space in spent if space != start.space]
