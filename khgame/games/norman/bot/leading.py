"""Where a Battle's leader goes: where he commands most, lends his charisma, and is least likely to fall."""

from collections.abc import Collection, Sequence

from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.whims import Whim
from khgame.games.norman.rules import command, leaders
from khgame.hexes.grid import Hex

#: How many hexes with no unit in them are tried.
_MOST_EMPTY = 12


def best_hex(
    survey: Survey, battle: str, hexes: Sequence[Hex], attackers: Collection[str] = (), whim: Whim | None = None
) -> Hex:
    """The first of `hexes` is kept unless another is better."""
    state, weights, grid = survey.state, survey.weights, survey.field.grid
    units, leader = state.fighting(battle), command.leader(state, battle)
    if not units:
        return hexes[0]
    centre = survey.centre(units)
    others = [
        (state.leaders[each].hex, chief.range)
        for each in state.content.scenario.armies[survey.seat].battles
        if each != battle and state.leaders[each].hex
        if (chief := leader if leader.overall else command.leader(state, each)).overall
    ]
    empty = sorted([hex for hex in hexes if hex not in state.occupant], key=lambda hex: grid.distance(hex, centre))
    fall = (
        weights.leader_risk * leaders.points(state, battle) * survey.values.own_loss / 10 * (whim.fear if whim else 1)
    )

    def value(hex: Hex) -> float:
        near = sum([grid.distance(hex, state.units[id].hex) <= leader.range for id in units])
        # A chain of units may be broken before he next gives orders.
        value = weights.command * (0.7 * len(command.commanded_from(state, battle, hex)) + 0.3 * near)
        value += weights.near_chief * sum([grid.distance(hex, at) <= reach for at, reach in others])
        value += 0.01 * (hex == hexes[0]) - 0.004 * grid.distance(hex, centre)
        value -= whim.cost(grid, hex) if whim else 0
        if id := state.occupant.get(hex):
            attacks, risk = id in attackers, min(2 * survey.danger_now(id), 1.5)
            return value + weights.charisma * leader.charisma * (attacks + 0.3 * risk) - fall * (risk + 0.5 * attacks)
        return value - 0.02 - 0.3 * fall * bool(survey.areas.bit[hex] & survey.threats.posts)

    return max([hexes[0], *[hex for hex in hexes if state.occupant.get(hex) in units], *empty[:_MOST_EMPTY]], key=value)
