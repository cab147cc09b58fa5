"""The drill: a fixed answer to each decision of a fight. It only chooses; the other modules carry its choices out."""

from functools import lru_cache
from itertools import repeat

from khgame.engine.log import total
from khgame.games.guiscard.content.field import WALL_ROW, Field, row_of
from khgame.games.guiscard.content.terms import ATTACKER, DEFENDER
from khgame.games.guiscard.rules.fight import melee, shooting
from khgame.games.guiscard.rules.fight.moving import Mover
from khgame.games.guiscard.state import GuiscardState
from khgame.hexes.grid import Hex

#: The most that a man spends in the first round; and the rounds for which a defender in the open waits.
_FIRST_ROUND, _WAITS = 4, 3
_FAR = 99


def unplaced(state: GuiscardState, side: int) -> list[int]:
    """In the order in which the drill sets them up."""
    fighters = state.fighting.fighters
    waiting = (index for index in state.fighting.side(side) if not fighters[index].hex)
    return sorted(waiting, key=lambda index: bool(fighters[index].man.prestige))


@lru_cache(maxsize=64)
def _posts(field: Field, side: int) -> list[Hex]:
    def order(hex: Hex) -> tuple[bool, int, Hex]:
        return field.walled and row_of(hex) > WALL_ROW, field.grid.distance(hex, field.middle), hex

    return sorted(field.zones[side], key=order)


def post(state: GuiscardState, side: int) -> Hex:
    return next(hex for hex in _posts(state.ground, side) if hex not in state.fighting.at)


def target(state: GuiscardState, index: int) -> int | None:
    fighters, distance, found = state.fighting.fighters, state.ground.grid.distance, []
    for other in shooting.targets(state, index):
        chance = min(shooting.limits(state, other)[1] - total(shooting.modifiers(state, index, other)), 10)
        if chance > 0:
            found.append((-chance, distance(fighters[index].hex, fighters[other].hex), other))
    return min(found)[2] if found else None


def next_shot(state: GuiscardState, side: int) -> tuple[int, int] | None:
    """The first man who can shoot to any purpose, and his target."""
    aims = ((index, target(state, index)) for index in shooting.shooters(state, side))
    return next(((index, foe) for index, foe in aims if foe is not None), None)


@lru_cache(maxsize=8)
def steps_to(field: Field, enemies: frozenset[Hex]) -> dict[Hex, int]:
    return field.grid.distances(enemies, field.links)


def destination(state: GuiscardState, mover: Mover, index: int) -> Hex:
    fight, field = state.fighting, state.ground
    fighter, side = fight.fighters[index], fight.side_of(index)
    if side == ATTACKER and (above := mover.climbs(index)):
        return above[0]
    if fighter.shot or fighter.hex in mover.zone:
        return fighter.hex
    away, footing = steps_to(field, frozenset(mover.enemies)), field.footing
    most = min(mover.allowance(index), _FIRST_ROUND if fight.round == 1 else _FAR)
    waiting = side == DEFENDER and not field.walled and fight.round <= _WAITS
    if waiting and away.get(fighter.hex, _FAR) > max(most, 1) + 1:
        return fighter.hex
    reach = mover.reach(index, most)
    if side == DEFENDER and field.walled:
        reach = {hex: cost for hex, cost in reach.items() if hex not in field.outside or hex == fighter.hex}
    steps = min(map(away.get, reach, repeat(_FAR)))
    if waiting and steps > 1:
        return fighter.hex
    return min([(-footing[hex], cost, hex) for hex, cost in reach.items() if away.get(hex, _FAR) == steps])[-1]


def blows(state: GuiscardState, side: int) -> dict[int, int]:
    """The target of each man who has yet to declare, and should."""
    fighters = state.fighting.fighters
    wanted = {
        index: min(foes, key=lambda foe: state.values(fighters[foe])[1])
        for index, foes in melee.choices(state, side).items()
    }
    strikers = melee.declared(state, side)
    for index, foe in wanted.items():
        strikers.setdefault(foe, []).append(index)
    least = -1 if side == ATTACKER else 0
    sound = {foe for foe, men in strikers.items() if total(melee.modifiers(state, men, foe)) >= least}
    return {index: foe for index, foe in wanted.items() if foe in sound}


def steps_forward(state: GuiscardState, index: int, hex: Hex) -> bool:
    return state.ground.walled and (row_of(state.fighting.fighters[index].hex), row_of(hex)) == (WALL_ROW - 1, WALL_ROW)
