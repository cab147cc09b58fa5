"""The attacks that a unit could make from each hex, and the enemy's reach. All of it is public."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from khgame.engine.game import Game
from khgame.games.norman.rules import charges, fire, formation, movement, zones
from khgame.games.norman.rules.forecast import forecast
from khgame.games.norman.rules.moves import natural_facing
from khgame.games.norman.rules.odds import Odds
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
    odds: Odds
    path: tuple[Hex, ...] = ()

    @property
    def edge(self) -> float:
        return self.odds.harm - self.odds.risk


def _attacks_from(state: NormanState, id: str, hex: Hex, facings: Sequence[int]) -> Iterator[PossibleAttack]:
    seat, field, kind = state.content.seat_of[id], state.content.field, state.kind(id)
    for target in zones.enemies_in(state, seat, fire.in_range(state, id, hex)):
        at = state.units[target].hex
        facing = max(facings, key=lambda each: field.grid.alignment(hex, each, at))
        if field.grid.in_arc(hex, facing, at) and fire.sight(state, id, hex, at) is not None:
            yield PossibleAttack("Shoot", target, hex, facing, fire.odds(state, id, target, hex))
    for target in zones.enemies_in(state, seat, field.grid.beside[hex]) if kind.attacks else ():
        if able := [facing for facing in facings if state.units[target].hex in field.fronts[hex][facing]]:
            odds = forecast(state, [Strike(id, (target,))], target, [hex])
            yield PossibleAttack("Attack", target, hex, natural_facing(state, id, hex, able), odds)
    if charges.fit_to_charge(state, id) and id not in state.active.out_of_command:
        found: set[str] = set()
        natural = natural_facing(state, id, hex, facings)
        for facing in sorted(facings, key=lambda each: each != natural):
            for target, path in charges.paths(state, id, hex, facing).items():
                if target not in found:
                    found.add(target)
                    yield PossibleAttack(
                        "Charge",
                        target,
                        hex,
                        facing,
                        forecast(state, [Strike(id, (target,), path)], target),
                        path,
                    )


def attacks_from(game: Game, id: str, hex: Hex, facing: int | None = None) -> list[PossibleAttack]:
    """For a unit of the active Battle, the best first."""
    state: NormanState = game.state
    facings = movement.facings(state, id) if hex == state.units[id].hex else list(SIX)
    return sorted(
        _attacks_from(state, id, hex, facings if facing is None else [facing]), key=lambda attack: -attack.edge
    )


def best_attacks(game: Game, id: str) -> list[PossibleAttack]:
    """The best attack of each sort on each enemy, from any hex that the unit can reach."""
    state: NormanState = game.state
    reach, enemy = movement.reach_now(state, id), state.content.enemy[state.content.seat_of[id]]
    gaps = state.content.field.grid.distances(
        hex for each in state.content.roster[enemy] if (hex := state.units[each].hex)
    )
    hexes = [hex for hex in (state.units[id].hex, *reach) if gaps.get(hex, 99) <= max(len(state.kind(id).fire), 3)]
    found = sorted(
        (attack for hex in hexes for attack in attacks_from(game, id, hex)),
        key=lambda b: (-round(b.edge, 2), reach.get(b.hex, 0)),
    )
    best: dict[tuple[str, str], PossibleAttack] = {}
    for attack in found:
        best.setdefault((attack.verb, attack.target), attack)
    return list(best.values())


def zigzag(game: Game, ways: Sequence[int]) -> int:
    """Which of two directions the active Battle should step in next."""
    return formation.zigzag(game.state, ways[0], ways[-1])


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


# Until the screen has moved over.
Blow = PossibleAttack
blows, openings = attacks_from, best_attacks
