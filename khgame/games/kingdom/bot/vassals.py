"""The worth of vassal moves: single units sent to a threatened stronghold, a siege or a leader."""

from khgame.games.kingdom.bot.position import Evaluation
from khgame.games.kingdom.content.terms import BOTH
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules.stacks import command

#: A move must gain at least this to be worth making.
MIN_GAIN = 0.02
#: The weight of what units save in a garrison or add to an army, as for a march.
WEIGHT = 0.5


def vassal_moves(evaluation: Evaluation, moved: tuple[str, ...] = ()) -> list[tuple[float, str, str]]:
    """Worthwhile moves of a unit to a threatened stronghold or a leader, as (gain, "unit@space", to)."""
    state, side = evaluation.state, evaluation.side
    own, rank = state.forces[side], state.content.rank
    places = [
        space
        for space in sorted({*own, *(space for space, _, _ in evaluation.exposed), *state.content.cities})
        if (space not in state.forces[evaluation.enemy] and state.holder.get(space, side) in (side, BOTH))
        or space in own
    ]

    def worth(space: str, stack: Force) -> float:
        led = len(stack.units) if space in state.sieges else min(len(stack.units), command(state, stack.leaders))
        strength = tally(tally(stack.units).ranked[:led]).strength
        # A second unit does far more for a garrison than the first, which must come before it.
        pair = evaluation.guard(space, stack.plus(Force(units=stack.units), rank)) / 2 if len(stack.units) == 1 else 0
        return WEIGHT * (max(evaluation.guard(space, stack), pair) + evaluation.field_worth(strength) * strength)

    found = []
    for space, stack in sorted(own.items()):
        if not stack.units or space in state.sieges or space in state.dormant:
            continue
        counted = tally(stack.units)
        unit, distance = Force(units=counted.kinds[-1:]), evaluation.distance[space]
        piece = f"{unit.units[0]}@{space}"
        if piece in moved:
            continue
        loss, pace = worth(space, stack) - worth(space, stack.minus(unit)), tally(unit.units).movement
        for to in places:
            if 0 < distance[to] <= pace and (to in state.sieges or state.holder.get(to, side) in (side, BOTH)):
                there = own.get(to, NOBODY)
                found.append((worth(to, there.plus(unit, rank)) - worth(to, there) - loss, piece, to))
    return sorted((move for move in found if move[0] > MIN_GAIN), reverse=True)
