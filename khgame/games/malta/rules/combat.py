"""The one table that bombardment, fire and shock share: an attack's shifts, its odds and its roll."""

from collections.abc import Iterable
from typing import NamedTuple

from khgame.engine.log import Modifiers, itemise, total
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption
from khgame.games.malta.content.charts import Chances
from khgame.games.malta.content.terms import CHRISTIAN, ENEMY
from khgame.games.malta.entries import Combat, Fought, Noted, combat_roll
from khgame.games.malta.rules import losses, walls
from khgame.games.malta.state import MaltaState
from khgame.hexes.grid import Hex

#: So many units in a hex are easier to hit; and from this range a gun is less sure.
CROWD, LONG_RANGE = 4, 5
_FIRE, _SHOCK = 0, 1


class Attack(NamedTuple):
    kind: Combat
    seat: str
    units: tuple[str, ...]
    hex: Hex
    strength: int
    shifts: Modifiers


def _target_shifts(state: MaltaState, seat: str, origins: Iterable[Hex], hex: Hex, way: int) -> list[tuple[str, int]]:
    content, found = state.content, []
    harbour, shifts = content.harbour, content.charts.shifts
    if hex in harbour.inside:
        if harbour.hexes[harbour.inside[hex]].isdisjoint(origins):
            if hex in state.breaches:
                found.append(("breach", shifts.cover[way] + way * content.strongpoint_at(hex).breach_shock))
            else:
                found.append(("wall", shifts.wall[way]) if hex in harbour.walls else ("town", shifts.cover[way]))
    elif hex in state.trenches:
        found.append(("trench", shifts.trench[way]))
    elif hex in harbour.sea:
        found.append(("at sea", shifts.at_sea[way]))
    if seat != CHRISTIAN and len(state.christians.get(hex, ())) >= CROWD:
        found.append(("crowded", shifts.crowd[way]))
    if state.night:
        found.append(("night", shifts.night[way]))
    return found


def _from_wall(state: MaltaState, origin: Hex, hex: Hex) -> bool:
    harbour = state.content.harbour
    return (
        origin in harbour.walls and origin not in state.breaches and harbour.inside[origin] != harbour.inside.get(hex)
    )


def shot(state: MaltaState, id: str, origin: Hex, hex: Hex) -> Attack:
    content = state.content
    harbour, shifts, piece = content.harbour, content.charts.shifts, content.pieces[id]
    found = _target_shifts(state, piece.seat, (origin,), hex, _FIRE)
    if piece.gun:
        if harbour.height[origin] > harbour.height[hex]:
            found.append(("height", shifts.height[_FIRE]))
        if harbour.grid.distance(origin, hex) >= LONG_RANGE:
            found.append(("long range", shifts.long_range[_FIRE]))
    else:
        if found and found[0][0] == "wall":
            found.append(("small arms", shifts.small_arms[_FIRE]))
        if piece.seat == CHRISTIAN and _from_wall(state, origin, hex):
            found.append(("from a wall", shifts.from_wall[_FIRE]))
    kind: Combat = "bombardment" if state.hour is None else "fire"
    return Attack(kind, piece.seat, (id,), hex, state.fire(id), tuple([each for each in found if each[1]]))


def shock(state: MaltaState, seat: str, origins: dict[str, Hex], hex: Hex) -> Attack:
    """`origins` has the hex of each unit that joins in."""
    found = _target_shifts(state, seat, origins.values(), hex, _SHOCK)
    if seat == CHRISTIAN and any(_from_wall(state, origin, hex) for origin in origins.values()):
        found.append(("from a wall", state.content.charts.shifts.from_wall[_SHOCK]))
    strength = sum(map(state.shock, origins))
    return Attack("shock", seat, state.ranked(origins), hex, strength, tuple([each for each in found if each[1]]))


def shelter(state: MaltaState, hex: Hex) -> int:
    """The further shift against men who are bombarded there."""
    return state.content.strongpoint_at(hex).casemates if hex in state.defences.whole else 0


def _columns(state: MaltaState, attack: Attack) -> tuple[int, int]:
    """That for the men, and that for the wall."""
    table, shift = state.content.charts.combat, total(attack.shifts)
    column = table.column(attack.strength, shift)
    if attack.kind == "bombardment" and (further := shelter(state, attack.hex)):
        return table.column(attack.strength, shift + further), column
    return column, column


def chances(state: MaltaState, attack: Attack) -> Chances:
    """Of the results that could take effect."""
    men = attack.hex in state.stacks(ENEMY[attack.seat]) or attack.hex in state.obstacles
    wall = attack.kind != "shock" and attack.hex in state.content.harbour.walls and attack.hex not in state.breaches
    by_column, (for_men, for_wall) = state.content.charts.combat.chances, _columns(state, attack)
    return Chances(
        *(by_column[for_men][:3] if men and attack.strength else (0, 0, 0)),
        *(by_column[for_wall][3:] if wall and attack.strength else (0, 0)),
    )


def outcomes(state: MaltaState, attack: Attack) -> dict[str, float]:
    """What a player wants to know of an attack. A morale check counts only if it is failed."""
    found, enemy = chances(state, attack), ENEMY[attack.seat]
    if attack.hex in state.obstacles:
        return {"cleared": found.morale + found.step + found.eliminated}
    manned = attack.hex in state.stacks(enemy)
    fails = losses.failing(total(losses.morale_modifiers(state, enemy, attack.hex))) if manned else 0
    told = {"all lost": found.eliminated, "step": found.step, "disorder": found.morale * fails}
    if found.damage and state.damage_at(attack.hex) + 1 == state.content.strongpoint_at(attack.hex).strength:
        return told | {"breach": found.breach + found.damage}
    return told | {"breach": found.breach, "damage": found.damage}


def caption(state: MaltaState, attack: Attack, label: str, promised: bool = True) -> Caption:
    """An attack that is not `promised` may yet be joined by others."""
    table = state.content.charts.combat
    told = {name: chance for name, chance in outcomes(state, attack).items() if chance}
    shifts = f", {itemise(attack.shifts)}" * bool(attack.shifts)
    for_men, column = map(table.heading, _columns(state, attack))
    details = (
        ", ".join(f"{name} {chance:.0%}" for name, chance in told.items()).capitalize() or "It can do nothing",
        f"Strength {attack.strength}{shifts}: column {column}" + f", and {for_men} for the men" * (for_men != column),
    )
    roll = combat_roll(attack.kind, attack.units, attack.hex, attack.strength, attack.shifts)
    return Caption(label, details, attack.hex, odds=(Odds(told, (roll,) * promised),))


def resolve(state: MaltaState, attack: Attack) -> None:
    kind, seat, units, hex, strength, shifts = attack
    table, enemy = state.content.charts.combat, ENEMY[seat]
    about = kind, seat, hex, len(state.acted)
    dice = state.die((about, 1)), state.die((about, 2))
    (men, _), (_, wall) = (table.results(column, dice[0] + dice[1]) for column in _columns(state, attack))
    stack = state.stacks(enemy).get(hex, ())
    men *= bool(stack) or hex in state.obstacles
    wall *= kind != "shock" and hex in state.defences.whole
    state.record(Fought(kind, units, hex, strength, shifts, dice, men + wall))
    if men and not stack:
        state.obstacles -= {hex}
        state.record(Noted(seat, f"The obstacle at {hex} is cleared", hex))
    elif men == "E":
        for id in stack:
            losses.eliminate(state, id, hex)
    elif men == "S":
        state.push(losses.LoseSteps(enemy, hex))
    elif men == "M":
        losses.check_morale(state, enemy, hex, about)
    if wall == "B":
        walls.breach(state, hex)
    elif wall == "D":
        walls.set_damage(state, hex, state.damage_at(hex) + 1)
