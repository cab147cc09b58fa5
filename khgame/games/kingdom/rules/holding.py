"""Who holds a space: sorting it out after pieces move, and strongholds and provinces changing hands."""

from khgame.games.kingdom.content.terms import BOTH, CHRISTIAN, ENEMY, MUSLIM, SIDES
from khgame.games.kingdom.entries import Captured, LeaderLost, Moved, Noted
from khgame.games.kingdom.pieces import NOBODY, Force, face, tally
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.fates import is_doomed, kill, roll_leader_loss
from khgame.games.kingdom.rules.stacks import (
    count_losses,
    eliminate,
    has_units,
    is_friendly,
    put,
    replaced,
    set_pieces,
    take,
    to_pool,
)
from khgame.games.kingdom.state import KingdomState


def settle(state: KingdomState, space: str) -> None:
    """Bring a space into line with who is now in it. Call it whenever pieces have come or gone.

    A siege with no besieger ends, pieces come out when no enemy is at the walls, and a leader caught
    alone takes shelter or rolls for his life.
    """
    hooks = state.content.hooks["settled"]
    if hooks:
        for rule in hooks:
            rule.settled(state, space)
    if space in state.inside or space in state.sieges or space in state.shared:
        _settle_walls(state, space)
    christian, muslim = space in state.forces[CHRISTIAN], space in state.forces[MUSLIM]
    if (christian and muslim) or (christian != muslim and state.march is not None and state.march.space == space):
        _settle_lone_leaders(state, space)
    if hooks:
        for rule in hooks:
            rule.settled(state, space)


def _settle_lone_leaders(state: KingdomState, space: str) -> None:
    for side in SIDES:
        force = state.forces[side].get(space)
        if force is None or force.units or not has_units(state, ENEMY[side], space):
            continue
        if not has_units(state, side, space):
            take(state, side, space, force)
            if is_friendly(state, side, space):
                put(state, side, space, force, inside=True)
            else:
                roll_leader_loss(state, side, space, force.leaders)


def _settle_walls(state: KingdomState, space: str) -> None:
    side = state.holder.get(space)
    if side not in SIDES:
        return
    march = state.march
    if march is not None and march.inside and march.space == space:
        return
    within = state.inside.get(space, NOBODY)
    if has_units(state, ENEMY[side], space) and (within or space not in state.shared):
        return
    if space in state.sieges:
        state.record(Noted("siege-ends", side, space))
        end_siege(state, space)
    if within:
        set_pieces(state, side, space, True, NOBODY)
        put(state, side, space, within)
    if space in state.shared:
        state.holder = replaced(state.holder, space, BOTH)


def end_siege(state: KingdomState, space: str) -> None:
    state.sieges = replaced(state.sieges, space, None)
    if space not in state.content.castles:
        state.low -= {space}


def move(
    state: KingdomState,
    side: str,
    how: str,
    force: Force,
    origin: str,
    to: str,
    inside: bool = False,
    repicked: bool = False,
) -> None:
    """Move pieces from one stack to another, other than by marching."""
    take(state, side, origin, force, inside)
    put(state, side, to, force)
    state.record(Moved(side, how, force, to, origin, repicked))
    settle(state, origin)
    for rule in state.content.hooks["entered"]:
        rule.entered(state, side, to, force)


def heir(state: KingdomState, side: str, first: str | None, captor: Force) -> str:
    """What is taken returns to its `first` holder if that is an ally, else goes to the commander's power."""
    if first is not None and state.alignment[first] == side:
        return first
    if captor.leaders:
        return state.content.leaders[captor.leaders[0]].power
    return face(captor.units[0]).power


def surrender(state: KingdomState, side: str, space: str, captor: Force) -> None:
    """The stronghold yields to `side`, and the pieces in it go to their force pools."""
    enemy, within = ENEMY[side], state.inside.get(space, NOBODY)
    set_pieces(state, enemy, space, True, NOBODY)
    doomed = Force(tuple(leader for leader in within.leaders if is_doomed(state, leader)))
    if spared := within.minus(doomed):
        to_pool(state, spared)
        state.record(Moved(enemy, "pooled", spared, space))
    _capture(state, side, space, captor, "surrender")
    for leader in doomed.leaders:
        kill(state, LeaderLost(enemy, leader, "dies"))


def storm(state: KingdomState, side: str, space: str, captor: Force) -> None:
    """The stronghold falls to an assault: its units are eliminated, and its leaders roll."""
    enemy, within = ENEMY[side], state.inside.get(space, NOBODY)
    chart = state.content.charts.leader_loss
    if state.sieges[space].blockade:
        modifier = "stormed under blockade", chart.blockaded_assault
    else:
        modifier = "stormed", chart.assault
    set_pieces(state, enemy, space, True, NOBODY)
    eliminate(state, within.units)
    count_losses(state, enemy, tally(within.units).steps)
    _capture(state, side, space, captor, "assault")
    roll_leader_loss(state, enemy, space, within.leaders, (modifier,))


def _capture(state: KingdomState, side: str, space: str, captor: Force, how: str) -> None:
    content = state.content
    end_siege(state, space)
    state.failed_calls = replaced(state.failed_calls, space, None)
    if space in content.castles:
        state.low |= {space}
    if space in state.shared:
        state.record(Captured(side, space, state.owner[space], how))
        state.holder = replaced(state.holder, space, BOTH)
        return
    power = heir(state, side, state.claims.get(space) or content.first_owner.get(space), captor)
    state.record(Captured(side, space, power, how))
    set_owner(state, space, power)
    take_province(state, side, space, captor)
    for rule in content.hooks["captured"]:
        rule.captured(state, side, space)
    victory.rescore(state, space)


def set_owner(state: KingdomState, space: str, power: str) -> None:
    """Change only the flag: the caller sees to the pieces, the province and the VP."""
    state.owner = replaced(state.owner, space, power)
    state.holder = replaced(state.holder, space, state.alignment[power])
    state.unscored -= {space}


def take_province(state: KingdomState, side: str, space: str, captor: Force) -> None:
    """If `space` is a capital, its province passes with it."""
    province = state.content.board.capital_of.get(space)
    if province is not None:
        first = state.claims.get(space) or state.content.first_control.get(province)
        set_control(state, province, heir(state, side, first, captor))


def set_control(state: KingdomState, province: str, power: str) -> None:
    if state.control.get(province) != power:
        state.control = replaced(state.control, province, power)
        name = state.content.board.provinces[province].name
        state.record(Noted("province", state.alignment[power], power=power, text=name))


def set_garrison(state: KingdomState, space: str, low: bool) -> None:
    state.low = state.low | {space} if low else state.low - {space}
    state.record(Noted("low" if low else "full", state.holder[space], space))
