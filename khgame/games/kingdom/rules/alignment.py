"""Powers changing sides."""

from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, SIDES
from khgame.games.kingdom.entries import Noted, Realigned
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.holding import end_siege, settle
from khgame.games.kingdom.rules.stacks import all_stacks, displace, part_of, pieces, powers_in, put, take, to_pool
from khgame.games.kingdom.state import KingdomState


def bloc(state: KingdomState, power: str) -> tuple[str, ...]:
    """The power that this one follows, or itself, and then all who follow that one."""
    powers = state.content.powers
    head = powers[power].follows or power
    return (head, *(id for id, each in powers.items() if each.follows == head))


def attack_neutral(state: KingdomState, side: str, power: str) -> None:
    """It joins the other side at once, and the attacker can never court it again."""
    state.record(Noted("attacked", side, power=power))
    state.barred |= {f"{side}:{each}" for each in bloc(state, power)}
    realign(state, power, ENEMY[side])


def realign(state: KingdomState, power: str, to: str) -> None:
    """Move a power and its followers to another side, or to neither, and untangle the map."""
    content, powers = state.content, bloc(state, power)
    lifted = []
    for side, space, inside, force in list(all_stacks(state)):
        if not powers_in(state, force).isdisjoint(powers):
            theirs = part_of(state, force, *powers)
            take(state, side, space, theirs, inside)
            lifted.append((side, space, theirs))

    strongholds = [space for space in content.strongholds if state.owner.get(space) in powers]
    evicted = [each for space in strongholds for each in evict(state, space, to)]
    state.alignment = {**state.alignment, **dict.fromkeys(powers, to)}
    state.holder = {**state.holder, **dict.fromkeys(strongholds, to)}
    if to != NEUTRAL:
        state.bans = tuple(ban for ban in state.bans if ban.while_neutral not in powers)
    for each in powers:
        state.record(Realigned(each, to))
    for side, space, force in evicted:
        displace(state, side, space, force)
    for side, space, force in lifted:
        _regroup(state, side, space, force, powers, to)
    _free_prisoners(state, powers)

    for space in sorted({*strongholds, *(space for _, space, _ in lifted)}):
        if state.march is None or state.march.space != space:
            settle(state, space)
    for rule in content.hooks["realigned"]:
        rule.realigned(state, powers[0])
    victory.rescore(state)


def evict(state: KingdomState, space: str, new_side: str) -> list[tuple[str, str, Force]]:
    """End any siege here and lift the pieces that are not on `new_side`, for the caller to displace."""
    if space in state.sieges:
        end_siege(state, space)
    evicted = []
    for side in (*SIDES, NEUTRAL):
        for inside in (False, True) if space in state.inside else (False,):
            if side != new_side and (force := pieces(state, side, space, inside)):
                take(state, side, space, force, inside)
                evicted.append((side, space, force))
    return evicted


def _regroup(state: KingdomState, was: str, space: str, force: Force, powers: tuple[str, ...], to: str) -> None:
    """Pieces go to their power's nearest stronghold, unless they were neutral or already on their new side."""
    place = state.content.board.spaces[space]
    unopposed = to not in ENEMY or space not in state.forces[ENEMY[to]]
    if was in (NEUTRAL, to) and unopposed and state.holder.get(space, to) == to and place.only in (None, to):
        put(state, to, space, force)
        return
    for power in powers:
        if own := part_of(state, force, power):
            landless = power not in state.owner.values()
            displace(state, to, space, own, None if landless and to != NEUTRAL else power)


def _free_prisoners(state: KingdomState, powers: tuple[str, ...]) -> None:
    for leader in state.prisoners:
        if state.content.leaders[leader].power in powers:
            state.prisoners = tuple(each for each in state.prisoners if each != leader)
            to_pool(state, Force((leader,)))
            state.record(Noted("freed", leader=leader))
