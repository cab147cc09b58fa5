"""Foraging: what a march has passed through, and the one roll for it."""

from collections.abc import Iterable, Sequence
from math import prod

from khgame.engine.frozen import evolve
from khgame.engine.log import Modifiers, total
from khgame.engine.odds import Odds
from khgame.engine.wording import plural
from khgame.games.kingdom.content.terms import BOTH
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rolls import roll_at
from khgame.games.kingdom.rules import bonuses
from khgame.games.kingdom.rules.losses import Attrition, attrition_results, attrition_text, roll_attrition
from khgame.games.kingdom.rules.preview import DANGER, Preview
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
    if march.most_units and (parts := forage_parts(state, march)):
        roll_attrition(state, march.side, march.space, "march", parts, "foraging")
    march.most_units = 0


def forage_preview(state: KingdomState, march: March, stage: str, shadows: Iterable[int] = ()) -> Preview:
    """For a march that ends where it is. `shadows` are the sizes of forces that could yet shadow it."""
    if not march.force.units:
        return Preview()
    value = forage_value(state, march)
    values = [value, *sorted({forage_value(state, evolve(march, shadows=units)) for units in shadows} - {value})]
    lines = [f"Foraging {value}: {attrition_text(state, value)}"] if value > 0 else []
    lines += [f"If shadowed, foraging {each}: {attrition_text(state, each)}" for each in values[1:] if each > 0]
    foretold = tuple(roll_at("foraging", march.side, march.space, value=each) for each in values)
    losses = sum(map(bool, attrition_results(state, value))) / 6
    return Preview(tuple(lines), (Odds({"losses": losses}, foretold, stage=stage),))


def crossing_preview(state: KingdomState, steps: Sequence[Attrition]) -> Preview:
    """For the rolls that `depart` has pushed."""
    if not steps:
        return Preview()
    results = [attrition_results(state, total(step.parts)) for step in steps]
    spared = prod(each.count(0) / 6 for each in results)
    line = (
        f"{DANGER}The crossing: {plural(len(steps), 'attrition roll')}, {sum(map(sum, results)) / 6:.1f} steps lost"
        " on average. Other odds are before these losses"
    )
    foretold = tuple(roll_at(step.cause, step.side, step.space, value=total(step.parts)) for step in steps)
    return Preview((line,), (Odds({"losses": 1 - spared}, foretold),))
