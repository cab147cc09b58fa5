"""Missiles."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

from khgame.engine.log import Modifiers, total
from khgame.games.guiscard.content.charts import D10, row
from khgame.games.guiscard.content.field import Field
from khgame.games.guiscard.entries import Attacked
from khgame.games.guiscard.rules.fight import harm
from khgame.games.guiscard.state import GuiscardState
from khgame.hexes.grid import Hex

_RESULTS = "killed", "wounded", "recoils"


def shooters(state: GuiscardState, side: int) -> list[int]:
    fight, troops = state.fighting, state.content.charts.troops
    return [
        index
        for index in fight.side(side)
        if troops[(each := fight.fighters[index]).man.troop].weapon
        and each.hex
        and not (each.shot or each.rises or harm.engaged(state, index))
    ]


@lru_cache(maxsize=1024)
def _range_from(field: Field, origin: Hex, reach: int) -> Callable[[Hex], bool]:
    return cache(lambda hex: field.grid.distance(origin, hex) <= reach and field.in_sight(origin, hex))


def targets(state: GuiscardState, index: int) -> list[int]:
    fight, charts = state.fighting, state.content.charts
    fighters, enemies = fight.fighters, fight.side(1 - fight.side_of(index))
    weapon = charts.weapons[charts.troops[fighters[index].man.troop].weapon or ""]
    in_range = _range_from(state.ground, fighters[index].hex, weapon.reach[-1])
    return [other for other in enemies if (hex := fighters[other].hex) and in_range(hex)]


def modifiers(state: GuiscardState, index: int, target: int) -> Modifiers:
    """The lower the better."""
    charts, shooter, victim = state.content.charts, state.fighting.fighters[index], state.fighting.fighters[target]
    weapon = charts.weapons[charts.troops[shooter.man.troop].weapon or ""]
    found = (
        ("weapon", weapon.modifier),
        ("range", row(weapon.reach, state.ground.grid.distance(shooter.hex, victim.hex))),
        ("armour", int(charts.troops[victim.man.troop].armoured)),
        ("wounded", int(shooter.wounded)),
        ("engaged", 2 * harm.engaged(state, target)),
    )
    return tuple([each for each in found if each[1]])


def limits(state: GuiscardState, target: int) -> tuple[int, int, int]:
    """The highest totals that kill him, wound him and drive him back."""
    found: tuple[int, int, int] = getattr(
        state.content.charts.missile, state.ground.terrain[state.fighting.fighters[target].hex].cover
    )
    return found


def _result(state: GuiscardState, target: int, die: int, modifier: int) -> str:
    result = next(
        (name for name, most in zip(_RESULTS, limits(state, target), strict=True) if die + modifier <= most), "missed"
    )
    horse = result in _RESULTS[:2] and die % 2 == 0 and state.fighting.fighters[target].mounted
    return "unhorsed" if horse else result


def chances(state: GuiscardState, index: int, target: int) -> dict[str, float]:
    modifier, origin = total(modifiers(state, index, target)), state.fighting.fighters[index].hex
    counts = Counter(_result(state, target, die, modifier) for die in D10)
    found = dict.fromkeys(("killed", "wounded", "unhorsed", "recoils"), 0.0)
    for result in counts.keys() & found.keys():
        found[harm.foreseen(state, target, origin, result)] += counts[result]
    return {result: count / len(D10) for result, count in found.items()}


def shoot(state: GuiscardState, index: int, target: int) -> None:
    fight, added, die = state.fighting, modifiers(state, index, target), state.die()
    result = _result(state, target, die, total(added))
    fight.change(index, shot=True)
    if result == "recoils":
        result = harm.recoil(state, target, fight.fighters[index].hex)
    elif result != "missed":
        result = {"killed": harm.kill, "wounded": harm.wound, "unhorsed": harm.unhorse}[result](fight, target)
    seat = fight.seats[fight.side_of(index)]
    state.record(Attacked(seat, "shot", harm.name(state, index), harm.name(state, target), die, added, result))
