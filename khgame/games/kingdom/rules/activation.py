"""Activating a leader: who can be, whom he takes, and the other side's chance to respond."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, Refusal
from khgame.games.kingdom.content.terms import ENEMY, SIDES
from khgame.games.kingdom.entries import Moved
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules import bonuses, hands
from khgame.games.kingdom.rules.gather import best
from khgame.games.kingdom.rules.march import Advance, Column, at_disposal
from khgame.games.kingdom.rules.movement import errand_goals, is_bound
from khgame.games.kingdom.rules.stacks import command, find_leader, is_anchored, led_stacks, pieces, take
from khgame.games.kingdom.state import Bonus, KingdomState, March
from khgame.games.kingdom.words import force_text


def why_idle(state: KingdomState, side: str, space: str, inside: bool, stack: Force) -> str | None:
    """Why no leader in this stack can be activated."""
    if inside:
        if space in state.sieges and (not stack.units or bonuses.forbidden(state, side, "attacking")):
            return "He is besieged, and cannot attack"
    elif state.content.hooks["anchors"] and len(stack.leaders) == 1 and is_anchored(state, side, space):
        return "A leader must stay in this city"
    if not state.content.roads[side][space]:
        return "He can leave only by sea"
    if space in state.dormant or (state.marched and not set(state.marched).isdisjoint(stack.leaders)):
        return "He cannot march now"
    return None


def ready_leaders(state: KingdomState, side: str, ops: int) -> list[str]:
    """The leaders whom `ops` can activate."""
    known, ill, ready = state.content.leaders, bonuses.leaders_who_are(state, "ill") if state.bonuses else (), []
    for space, inside, stack in led_stacks(state, side):
        if not why_idle(state, side, space, inside, stack):
            for leader in stack.leaders:
                if known[leader].strategy <= ops and leader not in ill:
                    ready.append(leader)
    return ready


def unready_leaders(state: KingdomState, side: str, ops: int) -> Sequence[Refusal]:
    ready, refused = ready_leaders(state, side, ops), []
    for space, inside, stack in led_stacks(state, side):
        for id in stack.leaders:
            if id not in ready:
                leader = state.content.leaders[id]
                own = f"He needs {leader.strategy} OPs" if leader.strategy > ops else "He is ill"
                reason = why_idle(state, side, space, inside, stack) or own
                refused.append(Refusal(f"Activate {leader.name}", reason, space))
    return refused


def usual_force(state: KingdomState, leader: str) -> tuple[str, bool, Force, Force]:
    """A leader's space, whether he is inside, all who could march with him, and all whom he can command."""
    found = find_leader(state, leader)
    assert found is not None
    side, space, inside = found
    stack = pieces(state, side, space, inside)
    available = at_disposal(state, leader, stack, space)
    leaders = available.leaders
    if 1 < len(leaders) == len(stack.leaders) and is_anchored(state, side, space):
        leaders = leaders[:-1]
    units = best(available.units, command(state, leaders)) if available.units else ()
    everyone = units == available.units and leaders == available.leaders
    return space, inside, available, available if everyone else Force(leaders, units)


def bound_leaders(state: KingdomState, side: str, ops: int) -> list[str]:
    """Those whom `ops` can activate, and who would then have to head for where a special rule sends them."""
    if not state.content.hooks["errand"] or not errand_goals(state, side):
        return []
    found = []
    for leader in ready_leaders(state, side, ops):
        space, inside, _, force = usual_force(state, leader)
        if is_bound(state, side, force, space, inside):
            found.append(leader)
    return found


def activate(state: KingdomState, side: str, leader: str, may_delay: bool = False, winter: str | None = None) -> None:
    """`winter` is the name of a card that lets him keep the field this winter."""
    space, inside, available, chosen = usual_force(state, leader)
    if winter:
        bonuses.grant(state, Bonus(side, "wintering", 0, winter, "year", leader))
    state.stack.append(FormColumn(side, space, available, chosen, inside, may_delay))


def activation_caption(state: KingdomState, id: str) -> Caption:
    space, _, _, chosen = usual_force(state, id)
    content, leader = state.content, state.content.leaders[id]
    label = f"Activate {leader.name} {leader.ratings} at {content.place(space)}"
    return Caption(label, (force_text(content, chosen),), space)


@frozen
class FormColumn(Column):
    tag = "form-column"
    inside: bool
    may_delay: bool

    def is_inside(self, state: KingdomState) -> bool:
        return self.inside

    def finish(self, state: KingdomState) -> None:
        hands.reveal(state)
        side, force = self.seat, self.chosen
        take(state, side, self.space, force, self.inside)
        state.march = march = March(side, force.leaders[0], force, self.space, state.content.house.leader_movement)
        march.inside, march.may_delay, march.regrouped = self.inside, self.may_delay, True
        state.record(Moved(side, "activated", force, self.space))
        state.stack += _SETTING_OUT[side]

    def prompt(self, state: KingdomState) -> str:
        return f"Who marches with {state.content.leaders[self.available.leaders[0]].name}?"


@frozen
class Response(hands.Window):
    tag = "response-card"
    topic = "Cards"
    timing = "response"

    def prompt(self, state: KingdomState) -> str:
        march, content = state.marching, state.content
        return f"{content.leaders[march.leader].name} is activated at {content.place(march.space)}. Play a response?"

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return (force_text(state.content, state.marching.force),)

    def place(self, state: KingdomState) -> str:
        return state.marching.space


#: By the side that marches, as they lie on the stack: the response comes first.
_SETTING_OUT = {side: (Advance(side), Response(ENEMY[side])) for side in SIDES}
