"""A bot's orders during an Activation: the next unit to move, and the next attack to declare."""

from collections.abc import Sequence

from attrs import evolve

from khgame.engine.frozen import frozen
from khgame.engine.steps import argument, arguments, verb
from khgame.games.norman.bot import tactics, values
from khgame.games.norman.rules import command, declaring, formation, melee, movement, zones
from khgame.games.norman.rules.moves import leader_movement
from khgame.games.norman.rules.orders import ADVANCE, LEADER, WALL
from khgame.games.norman.rules.steps import DONE
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import Hex


@frozen
class Plan:
    battle: str
    attacking: bool
    #: The units that are to stay as they are.
    staying: frozenset[str] = frozenset()
    #: Where the unit or leader that has been picked is going, and how it will face.
    hex: Hex = ""
    facing: int = 0


def next_order(state: NormanState, options: Sequence[str], plan: Plan) -> tuple[str, Plan]:
    """March as a line while the enemy is far; then missiles, foot and horse, each from the front; then the leader."""
    active, seat = state.active, state.content.seat_of[plan.battle]
    gaps = tactics.enemy_distances(state, seat)
    if ADVANCE in options and plan.attacking and not active.spent and _line_can_march(state, seat):
        return ADVANCE, plan
    units = [argument(option) for option in options if verb(option) == "unit"]
    shooters = {arguments(option)[0] for option in options if verb(option) == "fire"}

    def turn(id: str) -> tuple[bool, bool, bool, int]:
        kind = state.kind(id)
        return state.units[id].status != "disordered", not kind.fire, kind.mounted, gaps.get(state.units[id].hex, 0)

    for id in sorted([id for id in units if id not in plan.staying], key=turn):
        unit = state.units[id]
        if active.stepped is not None and gaps.get(unit.hex, 0) > 4:
            continue
        if movement.way_out(state, id):
            return f"unit:{id}", evolve(plan, hex="")
        evaluator = tactics.HexEvaluator(state, id, plan.attacking, id not in active.out_of_command)
        hex, facing = evaluator.best(movement.reach_now(state, id))
        if (hex, facing) != (unit.hex, unit.facing) or (id in shooters and unit.status == "normal"):
            return f"unit:{id}", evolve(plan, hex=hex, facing=facing)
        plan = evolve(plan, staying=plan.staying | {id})
    if WALL in options and not plan.attacking:
        return WALL, plan
    if LEADER in options and (post := _best_leader_hex(state, seat)) != state.leaders[plan.battle].hex:
        return LEADER, evolve(plan, hex=post)
    return DONE, plan


def _line_can_march(state: NormanState, seat: str) -> bool:
    """All in good order, facing the enemy, and too far off for the foot to strike this time."""
    units, grid = state.fighting(state.active.battle), state.content.field.grid
    gaps, exits = tactics.enemy_distances(state, seat), tactics.exit_distances(state, seat)
    facing = formation.heading(state, units)
    nearer = 0
    for id in units:
        unit = state.units[id]
        gap = gaps.get(unit.hex, tactics.FAR)
        if unit.status != "normal" or gap <= 5 or exits.get(unit.hex, tactics.FAR) <= gap:
            return False
        nearer += sum(gaps.get(hex, tactics.FAR) < gap for hex in grid.front(unit.hex, facing))
    return nearer >= 1.4 * len(units)


def _best_leader_hex(state: NormanState, seat: str) -> Hex:
    """With a unit that is not in the thick of it, from which he commands the most."""
    battle, here = state.active.battle, state.leaders[state.active.battle].hex
    within = {here, *movement.ride(state, seat, here, leader_movement(state), mounted=True)}
    own = [state.units[id] for id in state.fighting(battle) if state.units[id].hex in within]
    risk = 1.5 if command.leader(state, battle).overall else 0.7

    def value(hex: Hex, disordered: bool) -> float:
        danger = zones.near_enemy(state, seat, hex) * (1 + disordered) + 0.5 * disordered
        danger += 0.15 * melee.defence(state, state.occupant[hex])
        return len(command.commanded_from(state, battle, hex)) - risk * danger + 0.1 * (hex == here)

    if not own:
        gaps = state.content.field.grid.distances(state.units[id].hex for id in state.fighting(battle))
        return min(sorted(within), key=lambda hex: gaps.get(hex, hex != here))
    return max(own, key=lambda unit: value(unit.hex, unit.status != "normal")).hex


def next_attack(state: NormanState, options: Sequence[str], attacking: bool) -> str:
    """Add whichever strike adds most, for as long as one adds enough."""
    declared = state.active.strikes
    known: dict[tuple[str, tuple[Strike, ...]], float] = {}

    def value(strikes: Sequence[Strike]) -> float:
        """One more strike leaves most fights as they were."""
        fights = [(id, tuple(melee.against(strikes, id))) for id in melee.defenders(strikes)]
        for id, own in fights:
            if (id, own) not in known:
                known[id, own] = values.of_attack(state, own, id)
        return sum(known[fight] for fight in fights)

    before = value(declaring.completed(state, declared))
    best, least = DONE, (-0.1 if attacking else 0.05) if DONE in options else -99.0
    possible = declaring.possible(state)
    for option, strike in possible.items():
        whole = declaring.completed(state, (*declared, strike))
        if len(whole[-1].targets) > 1 and _could_be_shared(possible, strike.unit, whole[-1].targets[1]):
            whole = (*whole[:-1], strike)
        gain = value(whole) - before - 0.3 * state.units[strike.unit].shield_wall * (not attacking)
        if gain > least:
            best, least = option, gain
    return best


def _could_be_shared(possible: dict[str, Strike], unit: str, target: str) -> bool:
    return any(each.unit != unit and target in each.targets for each in possible.values())
