"""The attacks that a unit could make from each hex, and the enemy's reach. All of it is public."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from khgame.engine.frozen import frozen
from khgame.engine.game import Game
from khgame.games.norman.rules import charges, command, declaring, fire, formation, movement, reaction, zones
from khgame.games.norman.rules.forecast import DRIVEN_OFF, forecast
from khgame.games.norman.rules.moves import natural_facing
from khgame.games.norman.rules.odds import TableOdds, risk_in_all
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import SIX, Hex


@frozen
class PossibleAttack:
    """A shock attack, charge or shot that a unit could make alone."""

    verb: str
    target: str
    #: Where the unit would stand and how it would face.
    hex: Hex
    facing: int
    odds: TableOdds
    path: tuple[Hex, ...] = ()
    #: The other enemy in its front, which it would have to attack too.
    second: tuple[tuple[str, TableOdds], ...] = ()

    @property
    def risk(self) -> float:
        return risk_in_all([self.odds, *(odds for _, odds in self.second)])

    @property
    def worth(self) -> float:
        """To rank it by. A rout counts twice, as only that scores."""
        return self.odds.harm + self.odds.rout - self.risk


def _placed(state: NormanState, id: str, hex: Hex) -> NormanState:
    """A copy in which the unit has moved to the hex, with its leader, and has not yet drawn fire."""
    state = state.clone()
    if hex != state.units[id].hex:
        formation.carry(state, [(id, hex, 0)])
    return state


def _shot(state: NormanState, id: str, target: str, moved: bool) -> TableOdds:
    """A unit that has moved draws reaction fire before it shoots."""
    hex, plain = state.units[id].hex, fire.exchange(state, id, target)
    if not moved or not (shooters := fire.covering(state, state.content.seat_of[id], hex)):
        return plain
    cases = []
    for fate, chance in reaction.fates(state, id, hex, shooters).items():
        after = state.clone()
        after.change(id, kind=fate.kind, status="disordered" if fate.disordered else "normal")
        if fate.present and after.kind(id).fire:
            odds = fire.exchange(after, id, target)
            hurt = 1 if fate.disordered != state.shaken(id) else odds.reply
            cases += [(chance * hurt, evolve(odds, shaken=True)), (chance * (1 - hurt), odds)]
        else:
            cases.append((chance, DRIVEN_OFF))
    return evolve(plain, cases=tuple(case for case in cases if case[0]), reply=0)


def _attacks_from(before: NormanState, id: str, hex: Hex, facings: Sequence[int]) -> Iterator[PossibleAttack]:
    state, moved = _placed(before, id, hex), hex != before.units[id].hex
    seat, field, kind = state.content.seat_of[id], state.content.field, state.kind(id)

    def turned(facing: int) -> NormanState:
        copy = state.clone()
        if facing != state.units[id].facing:
            copy.change(id, facing=facing, shield_wall=False)
        return copy

    for target in zones.enemies_in(state, seat, fire.in_range(state, id, hex)):
        at = state.units[target].hex
        facing = max(facings, key=lambda each: field.grid.alignment(hex, each, at))
        if field.grid.in_arc(hex, facing, at) and fire.sight(state, id, hex, at) is not None:
            yield PossibleAttack("Shoot", target, hex, facing, _shot(turned(facing), id, target, moved))
    for target in zones.enemies_in(state, seat, field.grid.beside[hex]) if kind.attacks else ():
        if able := [facing for facing in facings if state.units[target].hex in field.fronts[hex][facing]]:
            # A facing with no other enemy in its front spares it a second fight.
            alone = [each for each in able if len(zones.enemies_in(state, seat, field.fronts[hex][each])) == 1]
            facing = natural_facing(state, id, hex, alone or able)
            strikes = declaring.completed(facing_it := turned(facing), [Strike(id, (target,))])
            (_, odds), *second = (
                (each, forecast(facing_it, strikes, each, {id: hex} if moved else None)) for each in strikes[0].targets
            )
            yield PossibleAttack("Attack", target, hex, facing, odds, second=tuple(second))
    if charges.fit_to_charge(state, id) and id not in state.active.out_of_command:
        found: set[str] = set()
        natural = natural_facing(state, id, hex, facings)
        for facing in sorted(facings, key=lambda each: each != natural):
            for target, path in charges.paths(state, id, hex, facing).items():
                if target not in found:
                    found.add(target)
                    odds = forecast(state, [Strike(id, (target,), path)], target)
                    yield PossibleAttack("Charge", target, hex, facing, odds, path)


def attacks_from(game: Game, id: str, hex: Hex, facing: int | None = None) -> list[PossibleAttack]:
    """For a unit of the active Battle, the best first."""
    state: NormanState = game.state
    facings = movement.facings(state, id) if hex == state.units[id].hex else list(SIX)
    return sorted(
        _attacks_from(state, id, hex, facings if facing is None else [facing]), key=lambda attack: -attack.worth
    )


def planned_charges(game: Game, moving: str) -> dict[str, PossibleAttack]:
    """The best charge of each other unit of the active Battle that has moved into place for one."""
    state: NormanState = game.state
    planned = {}
    for id in state.fighting(state.active.battle):
        unit = state.units[id]
        if id != moving and id in state.active.spent and charges.fit_to_charge(state, id):
            able = [each for each in _attacks_from(state, id, unit.hex, [unit.facing]) if each.path]
            if able:
                planned[id] = max(able, key=lambda each: each.worth)
    return planned


def spoiled(planned: Mapping[str, PossibleAttack], hex: Hex, path: Sequence[Hex] = ()) -> list[str]:
    """The units whose charge another would block by standing in a hex, or by charging from it along `path`."""
    return [id for id, charge in planned.items() if hex in charge.path or (path and path[-1] in charge.path)]


def left_out_of_command(game: Game, id: str, hex: Hex) -> int:
    """How many more of the active Battle would be out of command if a unit carried their leader to a hex."""
    state: NormanState = game.state
    battle = state.active.battle
    if state.leaders[battle].hex != state.units[id].hex:
        return 0
    return len(command.out_of_command(_placed(state, id, hex), battle) - command.out_of_command(state, battle))


def best_attacks(game: Game, id: str) -> list[PossibleAttack]:
    """The best attack of each sort on each enemy, from any hex that the unit can reach.

    Those that would spoil a friend's charge come last.
    """
    state: NormanState = game.state
    planned = planned_charges(game, id)
    reach, enemy = movement.reach_now(state, id), state.content.enemy[state.content.seat_of[id]]
    gaps = state.content.field.grid.distances(
        hex for each in state.content.roster[enemy] if (hex := state.units[each].hex)
    )
    hexes = [hex for hex in (state.units[id].hex, *reach) if gaps.get(hex, 99) <= max(len(state.kind(id).fire), 3)]
    found = sorted(
        (attack for hex in hexes for attack in attacks_from(game, id, hex)),
        key=lambda each: (bool(spoiled(planned, each.hex, each.path)), -round(each.worth, 2), reach.get(each.hex, 0)),
    )
    best: dict[tuple[str, str], PossibleAttack] = {}
    for attack in found:
        best.setdefault((attack.verb, attack.target), attack)
    return list(best.values())


def zigzag(game: Game, ways: Sequence[int]) -> int:
    """Which of two directions the active Battle should step in next."""
    return formation.Formation(game.state).zigzag(ways[0], ways[-1])


def covering(game: Game, seat: str, hex: Hex) -> list[str]:
    """The enemies that would fire at a unit entering a hex."""
    return fire.covering(game.state, seat, hex)


def enemy_fronts(game: Game, seat: str) -> frozenset[Hex]:
    return zones.threatened(game.state, seat)


def arc(game: Game, id: str, facing: int | None = None) -> list[Hex]:
    """The hexes that a unit can shoot into or, if it has no missiles, attack."""
    state: NormanState = game.state
    if facing is not None:
        state = state.clone()
        state.change(id, facing=facing)
    return fire.arc(state, id) if state.kind(id).fire else list(zones.front(state, id))


def enemy_reach(game: Game, seat: str) -> tuple[set[Hex], set[Hex]]:
    """The hexes that the enemy could move into, and those that it can shoot into now."""
    state: NormanState = game.state
    enemies = state.fighting(state.content.enemy[seat])
    moves = {hex for id in enemies for hex in movement.reach(state, id)}
    return moves, {hex for id in enemies for hex in fire.arc(state, id)}
