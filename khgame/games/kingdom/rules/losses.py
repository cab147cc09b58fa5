"""Losing steps: owners assign their own. And the Attrition Table, which every kind of hardship rolls on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Literal

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers, total
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.entries import Attrited, Lost
from khgame.games.kingdom.pieces import Force, face, tally, together, without
from khgame.games.kingdom.rules.holding import settle
from khgame.games.kingdom.rules.stacks import count_losses, eliminate, pieces, set_pieces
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


def inflict(state: KingdomState, side: str, space: str, where: Where, steps: int, cause: str, card: str = "") -> None:
    """Take `steps` from a force, asking its owner next if he has any choice. The caller settles the space."""
    units = force_at(state, side, space, where).units
    if steps <= 0 or not units:
        return
    present = tally(units).steps
    state.record(Lost(side, space, min(steps, present), cause, steps >= present, card))
    count_losses(state, side, min(steps, present))
    if steps >= present:
        _set_units(state, side, space, where, ())
        eliminate(state, units)
    else:
        state.push(TakeLoss(side, space, where, steps, card or cause))


def cost_of_losing(unit: str) -> tuple[int, bool, int]:
    """Sorts first the step whose loss is least felt."""
    shown = face(unit)
    left = 0 if shown.is_reduced else face(shown.reduced).strength
    return shown.strength - left, shown.is_reduced, shown.strength


def after_loss(units: tuple[str, ...], unit: str) -> tuple[str, ...]:
    """The units, once one of this kind has lost a step."""
    left = without(units, (unit,))
    return left if face(unit).is_reduced else together(left, (face(unit).reduced,))


def suggested_losses(units: tuple[str, ...], steps: int, only_forced: bool = False) -> list[str]:
    """The unit that takes each step's loss, in order. With `only_forced`, as far as the first real choice."""
    losses: list[str] = []
    while units and len(losses) < steps and not (only_forced and len(tally(units).kinds) > 1):
        losses.append(min(tally(units).kinds, key=cost_of_losing))
        units = after_loss(units, losses[-1])
    return losses


def after_suggested_losses(units: tuple[str, ...], steps: int) -> tuple[str, ...]:
    return reduce(after_loss, suggested_losses(units, steps), units)


def _losses_text(content: Content, losses: Iterable[str]) -> str:
    def one(unit: str) -> str:
        name, shown = unit_name(content, unit), face(unit)
        return f"eliminate {name}" if shown.is_reduced else f"reduce {name} to {face(shown.reduced).text}"

    return ", ".join(one(unit) + f" ×{count}" * (count > 1) for unit, count in Counter(losses).items())


@frozen
class TakeLoss(Question):
    """A step with only one kind of unit to take it answers itself, so the words tell of those steps too."""

    tag = "take-loss"
    topic = "Battle"

    space: str
    where: Where
    steps: int
    cause: str
    #: The losses so far, if none of them has been a choice.
    forced: tuple[str, ...] | None = ()

    def _units(self, state: KingdomState) -> tuple[str, ...]:
        return force_at(state, self.seat, self.space, self.where).units

    def options(self, state: KingdomState) -> Sequence[str]:
        return ["lose:" + unit for unit in tally(self._units(state)).kinds]

    def answer(self, state: KingdomState, choice: str) -> None:
        unit, units = argument(choice), self._units(state)
        if face(unit).is_reduced:
            eliminate(state, (unit,))
        _set_units(state, self.seat, self.space, self.where, after_loss(units, unit))
        if self.steps > 1:
            forced = (*self.forced, unit) if self.forced is not None and units[0] == units[-1] else None
            state.stack.append(TakeLoss(self.seat, self.space, self.where, self.steps - 1, self.cause, forced))

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        return min(options, key=lambda option: cost_of_losing(argument(option)))

    def prompt(self, state: KingdomState) -> str:
        steps = plural(self.steps, "more step" if self.forced else "step")
        return f"Lose {steps} at {state.content.place(self.space)} ({self.cause})"

    def details(self, state: KingdomState) -> tuple[str, ...]:
        return (f"Already taken, with no choice: {_losses_text(state.content, self.forced)}",) if self.forced else ()

    def caption(self, state: KingdomState, option: str) -> Caption:
        unit = argument(option)
        label = _losses_text(state.content, (unit,))
        if forced := suggested_losses(after_loss(self._units(state), unit), self.steps - 1, only_forced=True):
            label += f", then {_losses_text(state.content, forced)}"
        return Caption(label[0].upper() + label[1:])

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
    state: KingdomState,
    side: str,
    space: str,
    where: Where,
    parts: Modifiers,
    cause: str,
    shift: int = 0,
    card: str = "",
) -> None:
    """Roll on the column for the sum of `parts`. There is no roll at 0 or less."""
    table = state.content.charts.attrition
    column = table.column(total(parts), shift)
    if column >= 0 and force_at(state, side, space, where).units:
        die = state.roll()
        state.record(Attrited(side, space, cause, parts, column, die, card))
        inflict(state, side, space, where, table.result(column, die), cause, card)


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
