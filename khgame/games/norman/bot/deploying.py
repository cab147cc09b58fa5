"""The set-up: shield walls for the side that waits, and Standards out of the enemy's reach."""

from collections.abc import Sequence

from khgame.engine.steps import argument, verb
from khgame.games.norman.bot.areas import distances
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.rules.steps import DONE
from khgame.hexes.grid import Hex


def standard_hex(survey: Survey, standard: str) -> Hex:
    """Far enough from the enemy and from where more will come, with room to rally, and near its own units."""
    state, content, grid = survey.state, survey.state.content, survey.field.grid
    gates = [hex for battle in content.scenario.armies[survey.enemy].battles for hex in content.entrances(battle)]
    gaps = distances(survey.field, (*[state.units[id].hex for id in state.fighting(survey.enemy)], *gates))
    units = state.fighting(standard)
    home = survey.centre(units) if units else content.standards[standard]
    barred = survey.mobility.closed | survey.mobility.enemies

    def value(hex: Hex) -> float:
        room = len(survey.field.steps[0][hex])
        return min(gaps[hex], survey.weights.standard_distance) + 0.4 * room - 0.3 * grid.distance(hex, home)

    near = grid.within(home, round(survey.weights.standard_distance))
    hexes = [hex for hex in near if hex in gaps and not survey.areas.bit[hex] & barred and survey.field.enterable(hex)]
    return max(hexes, key=value, default=state.standards[standard])


def next_change(survey: Survey, options: Sequence[str]) -> str:
    state = survey.state
    for option in options:
        order, id = verb(option), argument(option)
        if (
            order == "wall"
            and not survey.timed
            and not any(state.units[each].shield_wall for each in state.fighting(id))
        ):
            return option
        if order == "standard" and standard_hex(survey, id) != state.standards[id]:
            return option
    return DONE
