"""Replacements: points that restore units and garrisons."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument, verb
from khgame.engine.wording import plural
from khgame.games.kingdom.content.bundle import stand_in
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.pieces import NOBODY, Force, face, tally, without
from khgame.games.kingdom.rules import hands
from khgame.games.kingdom.rules.holding import set_garrison
from khgame.games.kingdom.rules.stacks import from_pool, outside, put, replaced, stacks, take, to_pool
from khgame.games.kingdom.rules.steps import Automatic, Question
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import unit_name


def points_due(state: KingdomState, power: str) -> int:
    """This year's whole points. Fractions add up over the years; turn 1 has no replacements."""
    (points, period), years = state.content.rates[power].as_integer_ratio(), state.turn - 1
    return points * years // period - points * (years - 1) // period


def repairs(state: KingdomState, side: str, powers: Sequence[str]) -> list[str]:
    """What a point could be spent on, the most useful first. Nothing besieged gains."""
    options = []
    for space, inside, stack in stacks(state, side):
        for unit in tally(stack.units).reduced:
            if face(unit).power in powers and space not in state.dormant and not (inside and space in state.sieges):
                options.append(f"restore:{unit}@{space}")
    for power in powers:
        for unit in tally(state.pools.get(power, NOBODY).units).reduced:
            options.append("restore:" + unit)
    for power in powers:
        for unit in tally(state.eliminated.get(power, ())).kinds:
            options.append("rebuild:" + unit)
    low = []
    for space in state.low - state.fixed_garrisons:
        if state.owner[space] in powers and space not in state.sieges:
            low.append((-state.content.worth[space], "garrison:" + space))
    return options + [option for _, option in sorted(low)] if low else options


def repair(state: KingdomState, side: str, option: str) -> None:
    action, target = verb(option), argument(option)
    if action == "garrison":
        set_garrison(state, target, low=False)
        return
    unit, _, space = target.partition("@")
    power, old, new = face(unit).power, Force(units=(unit,)), Force(units=(face(unit).full,))
    if action == "rebuild":
        state.eliminated = replaced(state.eliminated, power, without(state.eliminated[power], old.units))
        to_pool(state, old)
    elif space:
        inside = unit not in outside(state, side, space).units
        put(state, side, space, new, inside)
        take(state, side, space, old, inside)
    else:
        from_pool(state, power, old)
        to_pool(state, new)
    state.record(Noted("rebuilt" if action == "rebuild" else "restored", side, space or None, power=power))


@frozen
class Replace(Question):
    tag = "replace"
    topic = "A year"
    powers: tuple[str, ...]
    points: int

    def options(self, state: KingdomState) -> Sequence[str]:
        return [*repairs(state, self.seat, self.powers), "done"]

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice != "done":
            hands.reveal(state)
            repair(state, self.seat, choice)
            if self.points > 1:
                state.push(Replace(self.seat, self.powers, self.points - 1))

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        return options[0]

    def prompt(self, state: KingdomState) -> str:
        whose = f"{state.content.powers[self.powers[0]].name}: " if len(self.powers) == 1 else ""
        return f"{whose}{plural(self.points, 'replacement point')} to spend"

    def caption(self, state: KingdomState, option: str) -> Caption:
        action, target = verb(option), argument(option)
        content = state.content
        if action == "done":
            return Caption("Spend no more", ("Unspent points are lost",), unsafe=True)
        if action == "garrison":
            return Caption(f"Fill the garrison of {content.place(target)}", place=target)
        unit, _, space = target.partition("@")
        name = unit_name(content, face(unit).full)
        if action == "rebuild":
            return Caption(f"Rebuild {name}", ("It joins the force pool, reduced",))
        return Caption(
            f"Restore {name} {'at ' + content.place(space) if space else 'in the pool'}", place=space or None
        )


def powers_in_turn(state: KingdomState) -> list[tuple[str, str]]:
    """Each power with its side: those of last year's first player, then the other's, then the neutrals."""
    return [
        (power, side)
        for side in (state.first, ENEMY[state.first], NEUTRAL)
        for power in state.content.powers
        if state.alignment[power] == side and power not in state.divided
    ]


@frozen
class Replacements(Automatic):
    tag = "replacements"

    def run(self, state: KingdomState) -> None:
        state.phase = "replacements"
        steps = []
        for power, side in powers_in_turn(state):
            if state.fallen or state.prisoners:
                _find_stand_in(state, power)
            points = points_due(state, power)
            if side != NEUTRAL and points:
                steps.append(Replace(side, (power,), points))
            elif side == NEUTRAL:
                while points and (options := repairs(state, side, (power,))):
                    repair(state, side, options[0])
                    points -= 1
        state.push(*steps)


def _find_stand_in(state: KingdomState, power: str) -> None:
    """A power that has had a leader, and has none left at liberty, gets a stand-in."""
    content, deputy = state.content, stand_in(power)
    if deputy not in content.leaders or deputy in state.prisoners:
        return
    had = [leader for leader in (*content.powers[power].leaders, deputy) if leader not in state.offstage]
    if had and all(leader in state.fallen or leader in state.prisoners for leader in had):
        state.offstage -= {deputy}
        state.fallen = tuple(leader for leader in state.fallen if leader != deputy)
        to_pool(state, Force((deputy,)))
        state.record(Noted("pooled", state.alignment[power], leader=deputy))
