"""Blows, and the breaking of gates."""

from collections import Counter
from collections.abc import Sequence

from khgame.engine.log import Modifiers, total
from khgame.engine.wording import listed
from khgame.games.guiscard.content.charts import D10
from khgame.games.guiscard.content.terms import ATTACKER
from khgame.games.guiscard.entries import Attacked, Told
from khgame.games.guiscard.rules.fight import harm
from khgame.games.guiscard.state import NONE, GuiscardState
from khgame.hexes.grid import Hex

BEST_ODDS, FEEBLE, CHARGE, _GATE_BREAKS = 8, -2, 3, 9


def odds(attack: int, defence: int) -> int:
    return FEEBLE if 2 * attack < defence else min(attack // defence, BEST_ODDS)


def foes(state: GuiscardState, index: int) -> list[int]:
    """The enemies beside him."""
    fight = state.fighting
    near = (fight.at.get(hex, NONE) for hex in state.ground.beside[fight.fighters[index].hex])
    return sorted([other for other in near if other != NONE and fight.side_of(other) != fight.side_of(index)])


def choices(state: GuiscardState, side: int) -> dict[int, list[int]]:
    """Whom each man who has yet to declare could strike."""
    fighters = state.fighting.fighters
    free = (each for each in state.fighting.standing(side) if not fighters[each].shot and fighters[each].target == NONE)
    enemies, beside = state.fighting.hexes(1 - side), state.ground.beside
    return {index: foes(state, index) for index in free if not enemies.isdisjoint(beside[fighters[index].hex])}


def declared(state: GuiscardState, side: int) -> dict[int, list[int]]:
    """The strikers of each target, in the targets' order."""
    fight, found = state.fighting, dict[int, list[int]]()
    for index in fight.side(side):
        if (target := fight.fighters[index].target) != NONE:
            found.setdefault(target, []).append(index)
    return dict(sorted(found.items()))


def modifiers(state: GuiscardState, strikers: Sequence[int], target: int) -> Modifiers:
    field, fighters = state.ground, state.fighting.fighters
    men, victim = [fighters[index] for index in strikers], fighters[target]
    charging = [each.mounted and each.began and field.grid.distance(each.began, each.hex) >= CHARGE for each in men]
    found = (
        ("odds", odds(sum([state.values(each)[0] for each in men]), state.values(victim)[1])),
        ("together", int(len(men) > 1)),
        ("charge", int(any(charging))),
        ("armour", -state.content.charts.troops[victim.man.troop].armoured),
        ("footing", min([field.footing[each.hex] for each in men]) - field.footing[victim.hex]),
    )
    return tuple([each for each in found if each[1]])


def chances(state: GuiscardState, strikers: Sequence[int], target: int) -> dict[str, float]:
    """With everybody standing where he is now."""
    fighters, lead, modifier = state.fighting.fighters, min(strikers), total(modifiers(state, strikers, target))
    found = dict.fromkeys(("killed", "wounded", "stunned", "recoils", "striker hurt"), 0)
    for result, count in Counter(state.content.charts.melee.result(die + modifier) for die in D10).items():
        if result.startswith("striker"):
            fate = harm.foreseen(state, lead, fighters[target].hex, result.removeprefix("striker "))
            found["striker hurt"] += count * (fate != "recoils")
        elif result != "nothing":
            found[harm.foreseen(state, target, fighters[lead].hex, result)] += count
    return {result: count / len(D10) for result, count in found.items()}


def names(state: GuiscardState, strikers: Sequence[int]) -> str:
    return listed(harm.name(state, each) for each in sorted(strikers))


def strike(state: GuiscardState, strikers: Sequence[int], target: int) -> Hex | None:
    """Returns the hex into which the lead man may step, if there is one."""
    fight, field, lead = state.fighting, state.ground, strikers[0]
    here, there = fight.fighters[lead].hex, fight.fighters[target].hex
    added, die = modifiers(state, strikers, target), state.die()
    match result := state.content.charts.melee.result(die + total(added)):
        case "striker wounded":
            result = f"striker {harm.wound(fight, lead)}"
        case "striker recoils":
            result = f"striker {harm.recoil(state, lead, there)}"
        case "recoils":
            result = harm.recoil(state, target, here)
        case "stunned" | "wounded" | "killed":
            result = {"stunned": harm.stun, "wounded": harm.wound, "killed": harm.kill}[result](fight, target)
    seat = fight.seats[fight.side_of(lead)]
    state.record(Attacked(seat, "blow", names(state, strikers), harm.name(state, target), die, added, result))
    return there if there not in fight.at and here not in field.climbs.get(there, ()) else None


def batter_gates(state: GuiscardState) -> None:
    fight = state.fighting
    for gate in state.ground.gates:
        for index in fight.standing(ATTACKER):
            fighter = fight.fighters[index]
            if gate in state.ground.beside[fighter.hex] and not fighter.shot and fighter.target == NONE:
                die = state.die()
                text = (
                    f"{harm.name(state, index)} {'breaks' if die >= _GATE_BREAKS else 'fails at'}"
                    f" the gate: rolled {die}"
                )
                state.record(Told(fight.seats[ATTACKER], text, 3 * (die >= _GATE_BREAKS)))
                if die >= _GATE_BREAKS:
                    fight.broken, fight.ground = fight.broken | {gate}, None
                    break
