"""Foraging: what a march has passed through, and the one roll for it."""

from khgame.engine.log import Modifiers, total
from khgame.games.kingdom.content.terms import BOTH
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.losses import Attrition, roll_attrition
from khgame.games.kingdom.state import KingdomState, March


def forced_attrition(state: KingdomState, force: Force, origin: str) -> list[int]:
    """The value of each roll that special rules make of a force for leaving `origin`."""
    return [value for rule in state.content.hooks["forced_attrition"] for value in rule.forced_attrition(force, origin)]


def depart(state: KingdomState, march: March, origin: str) -> None:
    """Make those rolls next."""
    if state.content.hooks["forced_attrition"]:
        for value in forced_attrition(state, march.force, origin):
            state.push(Attrition(march.side, march.space, "march", (("the crossing", value),), "crossing"))


def note_step(state: KingdomState, march: March, to: str, cost: int) -> None:
    """Count toward foraging the step that `march` is about to take."""
    if state.content.hooks["forced_attrition"] and forced_attrition(state, march.force, march.space):
        march.foraged = True
    if to in state.shared:
        return
    if len(march.force.units) > march.most_units:
        march.most_units = len(march.force.units)
    board = state.content.board
    link = board.neighbours[march.space][to]
    if link == "pass":
        march.passes += 1
    elif link == "crossing":
        march.crossings += 1
    holder = state.holder.get(to)
    if holder == march.side or holder == BOTH:
        march.friendly_mp += cost
        return
    if holder is not None:
        march.enemy_strongholds += 1
    if board.spaces[to].harsh:
        march.harsh += 1


def forage_parts(state: KingdomState, march: March) -> Modifiers:
    """What the attrition value is made of, if the march ended here."""
    if not march.most_units or march.foraged:
        return ()
    content = state.content
    chart = content.charts.foraging
    parts = (
        ("size of the army", max(march.most_units - content.house.units_foraging_free, 0)),
        ("friendly strongholds", march.friendly_mp * chart.friendly_stronghold),
        ("harsh terrain", march.harsh * chart.harsh),
        ("mountain passes", march.passes * chart.mountain_pass),
        ("enemy strongholds", march.enemy_strongholds * chart.enemy_stronghold),
        ("crossing Asia Minor", march.crossings * chart.crossing),
        ("shadowed", march.shadows * chart.shadowing_unit),
    )
    return tuple([part for part in parts if part[1]]) + bonuses.modifiers(state, march.side, "forage")


def forage_value(state: KingdomState, march: March) -> int:
    return total(forage_parts(state, march))


def forage(state: KingdomState, march: March) -> None:
    if parts := forage_parts(state, march):
        roll_attrition(state, march.side, march.space, "march", parts, "foraging")
    march.most_units = 0
