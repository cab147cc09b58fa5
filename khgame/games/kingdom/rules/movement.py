"""Where a marching force may go next, and taking it there."""

from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.entries import Marched
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.alignment import attack_neutral
from khgame.games.kingdom.rules.combat import may_attack
from khgame.games.kingdom.rules.forage import depart, note_step
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.preview import trial_copy
from khgame.games.kingdom.rules.reactions import ARRIVE
from khgame.games.kingdom.rules.stacks import closed_among, is_anchored, is_opposed, neutral_at, pieces, powers_in
from khgame.games.kingdom.state import KingdomState, March


def pace(march: March) -> int:
    """The movement of the slowest unit that has marched with the force, or is about to."""
    slowest = tally(march.force.units).movement if march.force.units else 0
    return slowest if 0 < slowest < march.pace else march.pace


def movement_left(state: KingdomState, march: March) -> int:
    if march.halted:
        return 0
    allowance = pace(march)
    if state.bonuses:
        allowance += bonuses.amount(state, march.side, "movement")
    return allowance - march.spent if allowance > march.spent else 0


def why_held(state: KingdomState, march: March) -> str | None:
    """Why the force cannot leave its space at all, whatever movement it has left."""
    if march.inside and march.space in state.sieges:
        return "The force is besieged"
    if not state.content.hooks["anchors"] or not is_anchored(state, march.side, march.space):
        return None
    return None if pieces(state, march.side, march.space, march.inside).leaders else "A leader must stay in this city"


def next_spaces(state: KingdomState, march: March) -> tuple[list[str], bool]:
    """The spaces that the force may enter next, and whether it is bound to enter one."""
    left = movement_left(state, march)
    if not left or why_held(state, march):
        return [], False
    side, content, found = march.side, state.content, []
    roads = content.roads[side][march.space]
    closed = closed_among(state, march.force, roads) if state.bans else ()
    armed, goals = may_attack(state, march), content.hooks["errand"] and errand_goals(state, side)
    for to in roads:
        if (roads[to] <= left or goals) and to not in closed and (armed or not is_opposed(state, side, to)):
            found.append(to)
    return _on_errand(state, march, found, goals) if goals else (found, False)


def errand_goals(state: KingdomState, side: str) -> list[str]:
    """The spaces to one of which a special rule sends the side's next leader who can head for it."""
    goals: list[str] = []
    for rule in state.content.hooks["errand"]:
        goals += rule.errand(state, side)
    return goals


def is_bound(state: KingdomState, side: str, force: Force, space: str, inside: bool) -> bool:
    """Whether this force, if it set out from `space`, would have to head for such a place."""
    march = March(side, force.leaders[0], force, space, state.content.house.leader_movement, inside=inside)
    return next_spaces(state, march)[1]


def _on_errand(state: KingdomState, march: March, spaces: list[str], goals: list[str]) -> tuple[list[str], bool]:
    """Of `spaces`, it must take one that leads toward a goal without a fight, if any does."""
    content, side = state.content, march.side
    away = {space: min(content.distance[space][goal] for goal in goals) for space in (march.space, *spaces)}
    dutiful = [
        to
        for to in spaces
        if away[to] < away[march.space] and to not in state.forces[ENEMY[side]] and not neutral_at(state, to)
    ]
    roads, left = content.roads[side][march.space], movement_left(state, march)
    found = [to for to in dutiful or spaces if roads[to] <= left]
    return found, bool(dutiful and found)


def why_not_enter(state: KingdomState, march: March, to: str) -> str:
    """The reason for which `next_spaces` leaves out a neighbour."""
    cost = state.content.roads[march.side][march.space].get(to)
    if cost is None:
        return "Your side may not enter it"
    if reason := why_held(state, march):
        return reason
    for ban in state.bans:
        if to in ban.spaces and ban.powers & powers_in(state, march.force):
            return ban.reason
    if not may_attack(state, march) and is_opposed(state, march.side, to):
        card = bonuses.forbidden(state, march.side, "attacking")
        return f"{card} forbids attacks" if card else "A leader without units cannot enter an enemy's space"
    if cost > movement_left(state, march):
        return f"It costs {cost} MP"
    return "A leader must first go to a city that has none"


def pay_for(state: KingdomState, march: March, to: str) -> None:
    """Move the record of the march to `to`. Nothing else changes, so it also serves to try a step out."""
    cost = state.content.roads[march.side][march.space][to]
    note_step(state, march, to, cost)
    march.pace = pace(march)
    march.spent += cost
    march.came_from, march.space = march.space, to
    march.inside = march.regrouped = False


def once_gone(state: KingdomState) -> KingdomState:
    """A copy in which the force has left its space, for telling what it would meet: a siege left is lifted."""
    after, march = trial_copy(state), state.marching
    after.march = None
    settle(after, march.space)
    return after


def enter(state: KingdomState, march: March, to: str) -> None:
    origin = march.space
    pay_for(state, march, to)
    state.record(Marched(march.side, march.leader, origin, to))
    arrive(state, march, origin)


def arrive(state: KingdomState, march: March, origin: str) -> None:
    """The force has come from `origin`, by land or sea."""
    settle(state, origin)
    state.stack.append(ARRIVE)
    if power := neutral_at(state, march.space):
        attack_neutral(state, march.side, power)
    for rule in state.content.hooks["entered"]:
        rule.entered(state, march.side, march.space, march.force)
    depart(state, march, origin)
