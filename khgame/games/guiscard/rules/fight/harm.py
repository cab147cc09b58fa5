"""Who is engaged, and what befalls a man: wounds, stuns, recoils and death."""

from khgame.games.guiscard.state import NONE, Fight, GuiscardState
from khgame.hexes.grid import Hex

#: A man is stunned in the enemy's turn. He lies through his own, and the enemy's next.
_LIES = 3


def name(state: GuiscardState, index: int) -> str:
    """The defenders' numbers follow the attackers', so that no two men share a name."""
    man = state.fighting.fighters[index].man
    return man.name or f"{state.content.charts.troops[man.troop].name} {index + 1}"


def engaging(state: GuiscardState, side: int) -> set[Hex]:
    """The hexes in which a man of `side` is engaged."""
    fight, beside = state.fighting, state.ground.beside
    enemies = fight.fighters[: fight.attackers] if side else fight.fighters[fight.attackers :]
    return set[Hex]().union(*[beside[each.hex] for each in enemies if each.hex and not each.rises])


def engaged(state: GuiscardState, index: int) -> bool:
    fight = state.fighting
    side = fight.side_of(index)
    for hex in fight.at.keys() & state.ground.beside[fight.fighters[index].hex]:
        if fight.side_of(other := fight.at[hex]) != side and not fight.fighters[other].rises:
            return True
    return False


def kill(fight: Fight, index: int) -> str:
    fight.change(index, hex="", dead=True, rises=0, target=NONE)
    return "killed"


def wound(fight: Fight, index: int) -> str:
    if fight.fighters[index].wounded or fight.fighters[index].rises:
        return kill(fight, index)
    fight.change(index, wounded=True)
    return "wounded"


def unhorse(fight: Fight, index: int) -> str:
    """He is stunned, and does not die of it."""
    fight.change(index, mounted=False, rises=fight.turn + _LIES)
    return "unhorsed"


def stun(fight: Fight, index: int) -> str:
    if fight.fighters[index].wounded or fight.fighters[index].rises:
        return kill(fight, index)
    unhorse(fight, index)
    return "stunned"


def way_back(state: GuiscardState, index: int, foe: Hex) -> Hex | None:
    fight, field = state.fighting, state.ground
    here, distance = fight.fighters[index].hex, field.grid.distance
    ways = [hex for hex in field.steps[False][here] if hex not in fight.at and distance(hex, foe) > distance(here, foe)]
    zone = engaging(state, fight.side_of(index)) if len(ways) > 1 else ()
    return min(ways, key=lambda hex: (hex in zone, hex), default=None)


def recoil(state: GuiscardState, index: int, foe: Hex) -> str:
    fight = state.fighting
    if fight.fighters[index].rises:
        return kill(fight, index)
    if (hex := way_back(state, index, foe)) is None:
        return wound(fight, index)
    fight.change(index, hex=hex)
    return "recoils"


def foreseen(state: GuiscardState, index: int, foe: Hex, result: str) -> str:
    """What a result of a table would come to for this man, as he stands."""
    fighter = state.fighting.fighters[index]
    if result == "recoils" and (fighter.rises or way_back(state, index, foe) is None):
        result = "wounded"
    return "killed" if result in ("wounded", "stunned") and (fighter.wounded or fighter.rises) else result
