"""Losing steps: owners assign their own. And the Attrition Table, which every kind of hardship rolls on."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from khgame.engine.log import Modifiers, total
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import plural
from khgame.games.kingdom.entries import Attrited, Lost
from khgame.games.kingdom.pieces import Force, face, tally, together, without
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.stacks import eliminate, pieces, set_pieces
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import percent, unit_name

Where = Literal["outside", "inside", "march"]


def force_at(state: KingdomState, side: str, space: str, where: Where) -> Force:
    return state.marching.force if where == "march" else pieces(state, side, space, where == "inside")


def _set_units(state: KingdomState, side: str, space: str, where: Where, units: tuple[str, ...]) -> None:
    force = Force(force_at(state, side, space, where).leaders, units)
    if where == "march":
        state.marching.force = force
    else:
        set_pieces(state, side, space, where == "inside", force)


def inflict(state: KingdomState, side: str, space: str, where: Where, steps: int, cause: str) -> None:
    """Take `steps` from a force, asking its owner next if he has any choice. The caller settles the space."""
    units = force_at(state, side, space, where).units
    if steps <= 0 or not units:
        return
    present = tally(units).steps
    state.record(Lost(side, space, min(steps, present), cause, steps >= present))
    if steps >= present:
        _set_units(state, side, space, where, ())
        eliminate(state, units)
    else:
        state.push(TakeLoss(side, space, where, steps, cause))


def cost_of_losing(unit: str) -> tuple[int, bool, int]:
    """Sorts first the step whose loss is least felt."""
    shown = face(unit)
    left = 0 if shown.is_reduced else face(shown.reduced).strength
    return shown.strength - left, shown.is_reduced, shown.strength


@frozen
class TakeLoss(Question):
    tag = "take-loss"
    topic = "Battle"
    space: str
    where: Where
    steps: int
    cause: str

    def options(self, state: KingdomState) -> Sequence[str]:
        return ["lose:" + unit for unit in tally(force_at(state, self.seat, self.space, self.where).units).kinds]

    def answer(self, state: KingdomState, choice: str) -> None:
        unit = argument(choice)
        units = without(force_at(state, self.seat, self.space, self.where).units, (unit,))
        if face(unit).is_reduced:
            eliminate(state, (unit,))
        else:
            units = together(units, (face(unit).reduced,))
        _set_units(state, self.seat, self.space, self.where, units)
        if self.steps > 1:
            state.stack.append(TakeLoss(self.seat, self.space, self.where, self.steps - 1, self.cause))

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        return min(options, key=lambda option: cost_of_losing(argument(option)))

    def prompt(self, state: KingdomState) -> str:
        return f"Lose {plural(self.steps, 'step')} at {state.content.place(self.space)} ({self.cause})"

    def caption(self, state: KingdomState, option: str) -> Caption:
        unit = argument(option)
        name, shown = unit_name(state.content, unit), face(unit)
        return Caption(f"Eliminate {name}" if shown.is_reduced else f"Reduce {name} to {face(shown.reduced).text}")

    def place(self, state: KingdomState) -> str:
        return self.space


@frozen
class Inflict(Automatic):
    """Losses that must wait until another side has assigned its own."""

    tag = "inflict"
    side: str
    space: str
    where: Where
    steps: int
    cause: str

    def run(self, state: KingdomState) -> None:
        inflict(state, self.side, self.space, self.where, self.steps, self.cause)


@frozen
class Settle(Automatic):
    tag = "settle"
    space: str

    def run(self, state: KingdomState) -> None:
        settle(state, self.space)


def roll_attrition(
    state: KingdomState, side: str, space: str, where: Where, parts: Modifiers, cause: str, shift: int = 0
) -> None:
    """Roll on the column for the sum of `parts`. There is no roll at 0 or less."""
    table = state.content.charts.attrition
    column = table.column(total(parts), shift)
    if column >= 0 and force_at(state, side, space, where).units:
        die = state.roll()
        state.record(Attrited(side, space, cause, parts, column, die))
        inflict(state, side, space, where, table.result(column, die), cause)


def attrition_results(state: KingdomState, value: int) -> list[int]:
    """The steps lost for each face of the die."""
    table = state.content.charts.attrition
    column = table.column(value)
    return [table.result(column, die) for die in range(1, 7)]


def attrition_text(state: KingdomState, value: int) -> str:
    results = attrition_results(state, value)
    if not any(results):
        return "no risk"
    return f"{percent(sum(map(bool, results)) / 6)} to lose steps, {sum(results) / 6:.1f} on average"


@frozen
class Attrition(Automatic):
    """An attrition roll that must wait for other steps."""

    tag = "attrition"
    side: str
    space: str
    where: Where
    parts: Modifiers
    cause: str

    def run(self, state: KingdomState) -> None:
        roll_attrition(state, self.side, self.space, self.where, self.parts, self.cause)
