"""Where pieces are, and putting them somewhere else. Nothing here rolls a die or asks a question."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TypeVar

from khgame.games.kingdom.content.terms import BOTH, ENEMY, NEUTRAL
from khgame.games.kingdom.entries import Moved
from khgame.games.kingdom.pieces import NOBODY, Force, face, tally, together, without
from khgame.games.kingdom.state import KingdomState

V = TypeVar("V")
#: More units than any force can have.
UNLIMITED = 999


def replaced(mapping: Mapping[str, V], key: str, value: V | None) -> dict[str, V]:
    """A copy of `mapping` with `key` set to `value`, or without it if `value` is empty."""
    changed = {**mapping}
    if value:
        changed[key] = value
    else:
        changed.pop(key, None)
    return changed


def outside(state: KingdomState, side: str, space: str) -> Force:
    return state.forces[side].get(space, NOBODY)


def pieces(state: KingdomState, side: str, space: str, inside: bool) -> Force:
    if not inside:
        return state.forces[side].get(space, NOBODY)
    return state.inside.get(space, NOBODY) if state.holder.get(space) == side else NOBODY


def set_pieces(state: KingdomState, side: str, space: str, inside: bool, force: Force) -> None:
    if inside:
        state.inside = replaced(state.inside, space, force)
        if (force.leaders or force.units) and state.holder.get(space) != side:
            # A shared stronghold is the side's own for as long as its pieces are inside.
            state.holder = replaced(state.holder, space, side)
        return
    own: dict[str, Force] = state.forces[side].copy()  # type: ignore[attr-defined]
    if force.leaders or force.units:
        own[space] = force
    else:
        own.pop(space, None)
    state.forces = forces = state.forces.copy()  # type: ignore[attr-defined]
    forces[side] = own


def put(state: KingdomState, side: str, space: str, force: Force, inside: bool = False) -> None:
    there = pieces(state, side, space, True) if inside else state.forces[side].get(space, NOBODY)
    set_pieces(state, side, space, inside, force if there is NOBODY else there.plus(force, state.content.rank))


def take(state: KingdomState, side: str, space: str, force: Force, inside: bool = False) -> None:
    there = pieces(state, side, space, True) if inside else state.forces[side].get(space, NOBODY)
    set_pieces(state, side, space, inside, NOBODY if there is force else there.minus(force))


def station(state: KingdomState, side: str, space: str, force: Force) -> None:
    """Put pieces in a space, inside the walls if an enemy is at them."""
    put(state, side, space, force, inside=side != NEUTRAL and has_units(state, ENEMY[side], space))


def stacks(state: KingdomState, side: str) -> list[tuple[str, bool, Force]]:
    """Each of a side's stacks as (space, inside, force), in a fixed order. The marching force is not one."""
    found = []
    for space, force in state.forces[side].items():
        found.append((space, False, force))
    for space, force in state.inside.items():
        if state.holder[space] == side:
            found.append((space, True, force))
    found.sort()  # no two share a space and a side of the walls, so forces are never compared
    return found


def led_stacks(state: KingdomState, side: str) -> Sequence[tuple[str, bool, Force]]:
    """Those of `stacks` that have a leader."""
    found = []
    for space, force in state.forces[side].items():
        if force.leaders:
            found.append((space, False, force))
    for space, force in state.inside.items():
        if force.leaders and state.holder[space] == side:
            found.append((space, True, force))
    found.sort()
    return found


def all_stacks(state: KingdomState) -> Iterator[tuple[str, str, bool, Force]]:
    for side in sorted(state.forces):
        for space, inside, force in stacks(state, side):
            yield side, space, inside, force


def find_leader(state: KingdomState, leader: str) -> tuple[str, str, bool] | None:
    """The side and space of a leader in a stack, and whether he is inside."""
    for side, forces in state.forces.items():
        for space, force in forces.items():
            if leader in force.leaders:
                return side, space, False
    for space, force in state.inside.items():
        if leader in force.leaders:
            return state.holder[space], space, True
    return None


def has_units(state: KingdomState, side: str, space: str) -> bool:
    """Whether the side has a unit outside the walls here, marching or not."""
    force = state.forces[side].get(space)
    if force is not None and force.units:
        return True
    march = state.march
    if march is None or march.space != space or march.side != side:
        return False
    return bool(march.force.units) and not march.inside


def is_friendly(state: KingdomState, side: str, space: str) -> bool:
    """Whether there is a friendly stronghold here."""
    return state.holder.get(space) in (side, BOTH)


def is_friendly_ground(state: KingdomState, side: str, space: str) -> bool:
    """A friendly stronghold, or open country in a province that the side controls."""
    if space in state.holder:
        return state.holder[space] in (side, BOTH)
    power = state.control.get(state.content.board.spaces[space].province or "")
    return space in state.shared or (power is not None and state.alignment[power] == side)


def neutral_at(state: KingdomState, space: str) -> str | None:
    """The neutral power that entering this space would attack."""
    if state.holder.get(space) == NEUTRAL:
        return state.owner[space]
    force = state.forces[NEUTRAL].get(space)
    if force is None or not force.units or space in state.shared or state.content.board.spaces[space].box:
        return None
    return face(force.units[0]).power


def is_opposed(state: KingdomState, side: str, space: str) -> bool:
    """Whether an enemy piece or stronghold is here, or a neutral one."""
    enemy, forces = ENEMY[side], state.forces
    if space in forces[enemy] or state.holder.get(space) in (enemy, NEUTRAL):
        return True
    return space in forces[NEUTRAL] and neutral_at(state, space) is not None


def room_inside(state: KingdomState, space: str) -> int:
    if space not in state.content.castles:
        return UNLIMITED
    return max(state.content.house.castle_shelter - len(state.inside.get(space, NOBODY).units), 0)


def powers_in(state: KingdomState, force: Force) -> frozenset[str]:
    powers = tally(force.units).powers
    for leader in force.leaders:
        if (power := state.content.leaders[leader].power) not in powers:
            powers |= {power}
    return powers


def part_of(state: KingdomState, force: Force, *powers: str) -> Force:
    """The pieces in `force` that belong to these powers."""
    leaders = state.content.leaders
    return Force(
        tuple([leader for leader in force.leaders if leaders[leader].power in powers]),
        tuple([unit for unit in force.units if face(unit).power in powers]),
    )


def closed_to(state: KingdomState, force: Force) -> frozenset[str]:
    """Spaces that some piece in the force may not enter."""
    closed: frozenset[str] = frozenset()
    if state.bans:
        powers = powers_in(state, force)
        for ban in state.bans:
            if not ban.powers.isdisjoint(powers):
                closed = closed | ban.spaces if closed else ban.spaces
    return closed


def closed_among(state: KingdomState, force: Force, spaces: Collection[str]) -> Collection[str]:
    """As `closed_to`, but it may leave out all that are not among `spaces`. Most bans are on somewhere far away."""
    for ban in state.bans:
        if not ban.spaces.isdisjoint(spaces):
            return closed_to(state, force)
    return ()


def is_anchored(state: KingdomState, side: str, space: str) -> bool:
    """Whether a special rule keeps one of the side's leaders here."""
    for rule in state.content.hooks["anchors"]:  # noqa: SIM110 - most scenarios have none, and it is often asked
        if rule.anchors(state, side, space):
            return True
    return False


def battle_rating(state: KingdomState, force: Force) -> int:
    return state.content.leaders[force.leaders[0]].battle if force.leaders else 0


def command(state: KingdomState, leaders: tuple[str, ...]) -> int:
    """How many units these leaders can lead. A Catholic commander adds his Catholic juniors' command."""
    if not leaders:
        return 0
    known, total = state.content.leaders, 0
    commander = known[leaders[0]]
    if len(leaders) == 1 or commander.faith != "catholic":
        return commander.command
    for leader in leaders:
        if known[leader].faith == "catholic":
            total += known[leader].command
    return total


def refuges(state: KingdomState, side: str, near: str, force: Force, power: str | None = None) -> Iterator[str]:
    """Friendly strongholds with no enemy at the walls that `force` may enter, nearest first.

    With `power`, only its own.
    """
    closed = closed_to(state, force)
    for space in state.content.distance[near]:
        if not is_friendly(state, side, space) or space in closed or space in state.dormant:
            continue
        if power in (None, state.owner[space]) and (side == NEUTRAL or not has_units(state, ENEMY[side], space)):
            yield space


def displace(state: KingdomState, side: str, origin: str, force: Force, power: str | None = None) -> None:
    """Send pieces that are in no stack to the nearest refuge, or failing that to the force pool."""
    refuge = next(refuges(state, side, origin, force, power), None)
    if refuge is None:
        to_pool(state, force)
        state.record(Moved(side, "pooled", force, origin))
    else:
        put(state, side, refuge, force)
        if refuge != origin:
            state.record(Moved(side, "displaced", force, refuge, origin))


def to_pool(state: KingdomState, force: Force) -> None:
    pools: dict[str, Force] = state.pools.copy()  # type: ignore[attr-defined]
    powers = powers_in(state, force)
    for power in sorted(powers) if len(powers) > 1 else powers:
        own = force if len(powers) == 1 else part_of(state, force, power)
        pools[power] = pools[power].plus(own, state.content.rank) if power in pools else own
    state.pools = pools


def from_pool(state: KingdomState, power: str, force: Force) -> None:
    left = state.pools.get(power, NOBODY).minus(force)
    state.pools = replaced(state.pools, power, None if left is NOBODY else left)


def lift(state: KingdomState, leader: str) -> tuple[str, str, bool] | None:
    """Take a leader from wherever he is. If that was a stack, say which, for the caller to settle."""
    alone, power = Force((leader,)), state.content.leaders[leader].power
    if found := find_leader(state, leader):
        side, space, inside = found
        take(state, side, space, alone, inside)
    elif leader in state.pools.get(power, NOBODY).leaders:
        from_pool(state, power, alone)
    elif leader in state.prisoners:
        state.prisoners = without(state.prisoners, (leader,))
    elif leader in state.fallen:
        state.fallen, state.departed = without(state.fallen, (leader,)), state.departed - {leader}
    state.offstage -= {leader}
    return found


def eliminate(state: KingdomState, units: tuple[str, ...]) -> None:
    """Put units that are in no stack among the eliminated, reduced side up."""
    eliminated = dict(state.eliminated)
    for unit in units:
        shown = face(unit)
        eliminated[shown.power] = together(eliminated.get(shown.power, ()), (shown.reduced,))
    state.eliminated = eliminated


def count_losses(state: KingdomState, side: str, steps: int) -> None:
    if steps:
        state.steps_lost = {**state.steps_lost, side: state.steps_lost.get(side, 0) + steps}


def enrol(state: KingdomState, units: tuple[str, ...], change: int = 1) -> None:
    """Count units into the game, or with a `change` of -1 out of it."""
    roster = dict(state.roster)
    for unit in units:
        roster[face(unit).power] += change
    state.roster = roster


def disband(state: KingdomState, side: str, space: str, units: tuple[str, ...], inside: bool = False) -> None:
    """Take units in a stack out of the game for good. The caller settles the space."""
    take(state, side, space, Force(units=units), inside)
    enrol(state, units, -1)
    state.record(Moved(side, "left", Force(units=units), space))
