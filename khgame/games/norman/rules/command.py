"""Leaders' ratings, and who is in command."""

from khgame.engine.frozen import evolve
from khgame.engine.log import Modifiers
from khgame.games.norman.content.scenario import Leader
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex


def leader(state: NormanState, battle: str) -> Leader:
    """The present leader of a Battle. A replacement is slower, has no charisma, and never commands the army."""
    wing = state.content.battles[battle]
    first = wing.leader
    if not state.leaders[battle].replaced:
        return first
    activation = max(first.activation - first.replacement, 0)
    return evolve(first, name=f"{wing.name}'s deputy", activation=activation, charisma=0, overall=False)


def leaders_at(state: NormanState, hex: Hex) -> list[str]:
    return [battle for battle in state.content.battles if state.leaders[battle].hex == hex]


def leaders_fighting(state: NormanState, hex: Hex) -> list[str]:
    """Those in a hex who count in its fight, and share its dangers: not one who has just fled there."""
    fled = state.activation.fled if state.activation else ()
    return [battle for battle in leaders_at(state, hex) if battle not in fled]


def charisma(state: NormanState, hex: Hex) -> int:
    return max([leader(state, battle).charisma for battle in leaders_fighting(state, hex)], default=0)


def commanded_from(state: NormanState, battle: str, hex: Hex) -> set[str]:
    """The units within the leader's range of `hex`, and those in an unbroken chain of the Battle's units to one."""
    grid, reach = state.content.field.grid, leader(state, battle).range
    own = {state.units[id].hex: id for id in state.fighting(battle)}
    chain = [each for each in own if grid.distance(each, hex) <= reach]
    linked = set(chain)
    while chain and len(linked) < len(own):
        for other in grid.beside[chain.pop()]:
            if other in own and other not in linked:
                linked.add(other)
                chain.append(other)
    return {own[each] for each in linked}


def out_of_command(state: NormanState, battle: str) -> frozenset[str]:
    hex = state.leaders[battle].hex
    return frozenset(state.fighting(battle)) - (commanded_from(state, battle, hex) if hex else set())


def continuation_modifiers(state: NormanState, battle: str) -> Modifiers:
    """Added to the die, which must not exceed the leader's activation rating."""
    content, hex = state.content, state.leaders[battle].hex
    modifiers: Modifiers = (("successes in a row", state.streak),) if state.streak else ()
    for other, wing in content.scenario.armies[content.seat_of[battle]].battles.items():
        if wing.leader.overall and other != battle:
            chief, at = leader(state, other), state.leaders[other].hex
            if chief.overall and hex and at and content.field.grid.distance(hex, at) <= chief.range:
                return (*modifiers, ("overall commander near", -1))
    return modifiers
