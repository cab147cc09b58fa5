"""Where a Battle's leader goes: where he commands most, lends his charisma, and is least likely to fall."""

from collections.abc import Sequence

from khgame.games.norman.bot.posts import Post, together
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.whims import Whim
from khgame.games.norman.rules import command, leaders
from khgame.hexes.grid import Hex

#: How many hexes with no unit in them are tried.
_MOST_EMPTY = 12


def _lent(survey: Survey, posts: Sequence[Post], charisma: int) -> dict[str, float]:
    """For each attacker, what its attacks would gain by having the leader with it."""

    def gain(target: str) -> float:
        return survey.values.of_leading([post.blow for post in posts if target in post.targets], target, charisma)

    return {post.blow.unit: charisma and sum(map(gain, post.targets)) for post in posts}


def best_hex(
    survey: Survey, battle: str, hexes: Sequence[Hex], posts: Sequence[Post] = (), whim: Whim | None = None
) -> Hex:
    """The first of `hexes` is kept unless another is better. `posts` are those of the attackers."""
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

    lent = _lent(survey, together(posts)[0], leader.charisma)

    def value(hex: Hex) -> float:
        near = sum([grid.distance(hex, state.units[id].hex) <= leader.range for id in units])
        # A chain of units may be broken before he next gives orders.
        value = weights.command * (0.7 * len(command.commanded_from(state, battle, hex)) + 0.3 * near)
        value += weights.near_chief * sum([grid.distance(hex, at) <= reach for at, reach in others])
        value += 0.01 * (hex == hexes[0]) - 0.004 * grid.distance(hex, centre)
        value -= whim.cost(grid, hex) if whim else 0
        if id := state.occupant.get(hex):
            risk = min(2 * survey.danger_now(id), 1.5)
            value += weights.charisma * lent.get(id, 0) + weights.steadying * leader.charisma * risk
            return value - fall * (risk + weights.leading_attack * (id in lent))
        return value - 0.02 - 0.3 * fall * bool(survey.areas.bit[hex] & survey.threats.posts)

    return max([hexes[0], *[hex for hex in hexes if state.occupant.get(hex) in units], *empty[:_MOST_EMPTY]], key=value)
