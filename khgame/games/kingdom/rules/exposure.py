"""The warning for a move that leaves a stronghold or a siege with no units, or a box with no leader."""

from khgame.engine.wording import plural
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules.chances import chance_over
from khgame.games.kingdom.rules.gather import best, cavalry
from khgame.games.kingdom.rules.preview import trial_copy
from khgame.games.kingdom.rules.resistance import resistance, surrender_chance
from khgame.games.kingdom.rules.stacks import closed_to, command, outside, pieces, set_pieces, stacks
from khgame.games.kingdom.state import KingdomState, March
from khgame.games.kingdom.words import percent


def who_stays(state: KingdomState, side: str, space: str, leaving: Force) -> Force:
    """The side's pieces in a space, on either side of the walls or marching, once these have left."""
    rank, march = state.content.rank, state.march
    present = outside(state, side, space).plus(pieces(state, side, space, inside=True), rank)
    if march is not None and (march.side, march.space) == (side, space):
        present = present.plus(march.force, rank)
    return present.minus(leaving)


def stranded(state: KingdomState, side: str, space: str, leaving: Force) -> int:
    """The units that would be left in a box, which they cannot leave without a leader."""
    staying = who_stays(state, side, space, leaving)
    return len(staying.units) if state.content.board.spaces[space].box and not staying.leaders else 0


def exposure_lines(state: KingdomState, side: str, space: str, leaving: Force) -> tuple[str, ...]:
    """The chances are upper bounds, since those who leave may stop near enough to count as a relief army."""
    content = state.content
    if leaving.leaders and (units := stranded(state, side, space, leaving)):
        return (f"! No leader stays to bring out the other {plural(units, 'unit')}",)
    siege = state.sieges.get(space)
    if siege and siege.besieger == side and leaving.units and not who_stays(state, side, space, leaving).units:
        return (f"! No unit stays: the siege of {content.place(space)} ends if they leave",)
    if (
        state.holder.get(space) != side
        or not leaving.units
        or (staying := who_stays(state, side, space, leaving)).units
    ):
        return ()
    empty = f"No unit stays in {content.place(space)}"
    if space in state.sieges:
        return (f"{empty}, which is besieged",)
    factor, calls = _calls(state, side, space, staying)
    if calls:
        chance, leader = max(calls)
        if not chance:
            return (f"{empty}: resistance {factor}. No army within a march could make it yield at once",)
        name = content.leaders[leader].name
        return (f"{empty}: resistance {factor}. It may yield at once to {name}: up to {percent(chance)}",)
    if space in content.castles and not content.worth[space]:
        return ()
    return (f"{empty}: resistance {factor}. A large army's call would have {percent(chance_over(factor, 0))}",)


def risks_points(state: KingdomState, side: str, space: str, leaving: Force) -> bool:
    """Whether those who leave empty a stronghold that scores, which an army could then take on its next card."""
    if state.holder.get(space) != side or not state.content.worth[space] or space in state.sieges:
        return False
    staying = who_stays(state, side, space, leaving)
    return not staying.units and any(chance for chance, _ in _calls(state, side, space, staying)[1])


def _calls(state: KingdomState, side: str, space: str, staying: Force) -> tuple[int, list[tuple[float, str]]]:
    """The resistance that is left, and the chance that each leader in reach would have of a surrender."""
    after = trial_copy(state)
    set_pieces(after, side, space, True, NOBODY)
    set_pieces(after, side, space, False, staying)
    calls = [(surrender_chance(after, march), march.leader) for march in _armies_in_reach(state, side, space)]
    return resistance(after, space), calls


def _armies_in_reach(state: KingdomState, side: str, space: str) -> list[March]:
    """Each enemy army that could march to the space on one card, as it would stand there."""
    enemy, march, found = ENEMY[side], state.march, []
    armies = [(at, army) for at, inside, army in stacks(state, enemy) if not (inside and at in state.sieges)]
    if march is not None and march.side == enemy:
        armies.append((march.space, march.force))
    for at, army in armies:
        for units in (army.units, cavalry(army.units)):
            led = Force(army.leaders, units if at == space else best(units, command(state, army.leaders)))
            near = state.content.distance[at][space] <= tally(led.units).movement
            if led.leaders and led.units and near and space not in closed_to(state, led):
                found.append(March(enemy, led.leaders[0], led, space, 0))
    return found
