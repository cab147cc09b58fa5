"""What becomes of a leader whose force is lost."""

from khgame.engine.log import Modifiers, total
from khgame.games.kingdom.entries import LeaderLost
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules.stacks import put, refuges, to_pool
from khgame.games.kingdom.state import KingdomState


def kill(state: KingdomState, entry: LeaderLost) -> None:
    """Take out of the game a leader who is in no stack."""
    state.fallen += (entry.leader,)
    if entry.fate != "dies":
        state.departed |= {entry.leader}
    state.record(entry)


def is_doomed(state: KingdomState, leader: str) -> bool:
    return any(rule.dooms(state, leader) for rule in state.content.hooks["dooms"])


def roll_leader_loss(
    state: KingdomState, side: str, space: str, leaders: tuple[str, ...], modifiers: Modifiers = ()
) -> None:
    """Roll on the Leader Loss Table for each of these leaders, who are in no stack."""
    content, chart = state.content, state.content.charts.leader_loss
    for leader in leaders:
        if is_doomed(state, leader):
            kill(state, LeaderLost(side, leader, "dies"))
            continue
        own = (("battle rating", content.leaders[leader].battle), *modifiers)
        dice = state.roll(), state.roll()
        roll = sum(dice) + total(own)
        if roll < chart.prisoner:
            kill(state, LeaderLost(side, leader, "dies", dice, own))
            continue
        alone = Force((leader,))
        refuge = next((each for each in refuges(state, side, space, alone) if each != space), None)
        near = refuge is not None and content.distance[space][refuge] <= content.house.escape_range
        if roll >= chart.escapes or (roll >= chart.may_escape and near):
            state.record(LeaderLost(side, leader, "escapes", dice, own, refuge))
            if refuge is None:
                to_pool(state, alone)
            else:
                put(state, side, refuge, alone)
        else:
            state.prisoners += (leader,)
            state.record(LeaderLost(side, leader, "is taken prisoner", dice, own))
