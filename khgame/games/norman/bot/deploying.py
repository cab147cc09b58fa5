"""The set-up: shield walls if it waits, foot for bad ground, Standards out of reach, and leaders near their chief."""

from collections.abc import Sequence
from functools import lru_cache

from khgame.engine.steps import argument, verb
from khgame.games.norman.bot import leading
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.content.areas import Area, areas_of, distances
from khgame.games.norman.content.field import Field
from khgame.games.norman.rules.setup import leader_posts
from khgame.games.norman.rules.steps import DONE
from khgame.games.norman.state import NOWHERE
from khgame.hexes.grid import Hex


def standard_hex(survey: Survey, standard: str) -> Hex:
    """Far enough from the enemy and from where more will come, with room to rally, and near its own units."""
    state, content = survey.state, survey.state.content
    gates = [hex for battle in content.scenario.armies[survey.enemy].battles for hex in content.entrances(battle)]
    dangers = *[state.units[id].hex for id in state.fighting(survey.enemy)], *gates
    units = state.fighting(standard)
    home = survey.centre(units) if units else content.standards[standard]
    barred = survey.mobility.closed | survey.mobility.enemies
    return (
        _refuge(survey.field, home, dangers, barred, round(survey.weights.standard_distance))
        or state.standards[standard]
    )


@lru_cache(maxsize=256)
def _refuge(field: Field, home: Hex, dangers: tuple[Hex, ...], barred: Area, enough: int) -> Hex | None:
    gaps, bit = distances(field, dangers), areas_of(field).bit

    def value(hex: Hex) -> float:
        return min(gaps[hex], enough) + 0.4 * len(field.steps[0][hex]) - 0.3 * field.grid.distance(hex, home)

    return max([hex for hex in gaps if not bit[hex] & barred and field.enterable(hex)], key=value, default=None)


def _better_on_foot(survey: Survey, id: str) -> bool:
    """If it is to wait for the enemy on ground where it could not charge."""
    state, field = survey.state, survey.field
    around = field.grid.within(state.units[id].hex, 3)
    return (
        state.kind(id).mounted
        and not survey.timed
        and 3 * sum([field.terrain[hex].open for hex in around]) < len(around)
    )


def leader_hex(survey: Survey, battle: str) -> Hex:
    """It is judged with him off the map, or the unit that he is with would always seem to have most to lose."""
    state, without = survey.state, survey.state.clone()
    without.change_leader(battle, hex=NOWHERE)
    hexes = [state.leaders[battle].hex, *leader_posts(state, battle)]
    return leading.best_hex(Survey(without, survey.seat, survey.weights), battle, hexes)


def _misplaced(survey: Survey, battle: str) -> bool:
    return leader_hex(survey, battle) != survey.state.leaders[battle].hex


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
        if order == "dismount" and _better_on_foot(survey, id):
            return option
        if order == "standard" and standard_hex(survey, id) != state.standards[id]:
            return option
    return next((each for each in options if verb(each) == "leader" and _misplaced(survey, argument(each))), DONE)
