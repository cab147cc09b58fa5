"""Who may avoid battle or shadow, where to, and at what modifiers."""

from khgame.engine.log import Modifiers
from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.chances import chance
from khgame.games.kingdom.rules.retreat import is_barred, is_enemy_stronghold
from khgame.games.kingdom.rules.stacks import (
    battle_rating,
    closed_to,
    is_anchored,
)
from khgame.games.kingdom.state import KingdomState, March


def avoid_modifiers(state: KingdomState, march: March, force: Force, shadowing: bool) -> Modifiers:
    chart, side, found = state.content.charts.avoidance, ENEMY[march.side], []
    own, other = tally(force.units), tally(march.force.units)
    if own.mounted:
        found.append(("with cavalry", chart.with_cavalry))
    if not march.by_sea and state.holder.get(march.came_from or "") == side:
        found.append(("enemy comes from your stronghold", chart.enemy_from_stronghold))
    if other.mounted and force.units and not own.cavalry:
        found.append(("foot against cavalry", chart.foot_against_cavalry))
    if _is_besieging(state, side, march.space):
        found.append(("besieging", chart.besieging))
    if shadowing and other.cavalry:
        found.append(("shadowing cavalry", chart.shadowing_cavalry))
    return (*found, *bonuses.modifiers(state, side, "avoid"))


def _is_besieging(state: KingdomState, side: str, space: str) -> bool:
    return space in state.sieges and state.sieges[space].besieger == side


def why_no_avoiding(state: KingdomState, march: March, force: Force) -> str | None:
    side = ENEMY[march.side]
    if march.by_sea and _is_besieging(state, side, march.space):
        return "A besieger cannot avoid a landing"
    if force.leaders and is_anchored(state, side, march.space) and march.space not in state.inside:
        return "A leader must stay in this city"
    if not chance(battle_rating(state, force), avoid_modifiers(state, march, force, shadowing=False)):
        return "No roll could succeed"
    return bonuses.forbidden(state, side, "avoiding")


def why_not_avoid_to(state: KingdomState, march: March, force: Force, to: str) -> str | None:
    side = ENEMY[march.side]
    if state.content.board.neighbours[march.space][to] != "road":
        return "Not over a pass or the crossing"
    if to == march.came_from and not march.by_sea:
        return "The enemy came that way"
    if is_barred(state, side, to):
        return "Enemy units or a neutral are there"
    if is_enemy_stronghold(state, side, to):
        return "An enemy stronghold is there"
    return "It is closed to this force" if to in closed_to(state, force) else None


def may_shadow(state: KingdomState, march: March, force: Force) -> bool:
    """A cavalry army under a commander of Muslim faith, once a march."""
    if march.shadows or march.by_sea or not force.leaders or not tally(force.units).mounted:
        return False
    if state.content.leaders[force.leaders[0]].faith != "muslim":
        return False
    return chance(battle_rating(state, force), avoid_modifiers(state, march, force, shadowing=True)) > 0


def ways_to_avoid(state: KingdomState, march: March, force: Force) -> list[str]:
    if why_no_avoiding(state, march, force):
        return []
    roads = state.content.roads[ENEMY[march.side]][march.space]
    return [to for to in roads if not why_not_avoid_to(state, march, force, to)]
