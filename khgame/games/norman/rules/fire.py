"""Missile fire: at the end of a move, in return, and in reaction."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption, argument
from khgame.games.norman import words
from khgame.games.norman.entries import Fired, Shot, shot_roll
from khgame.games.norman.rules import charges, rally, zones
from khgame.games.norman.rules.odds import TableOdds, named
from khgame.games.norman.rules.results import Suffer
from khgame.games.norman.rules.steps import PASS, Automatic, Question
from khgame.games.norman.state import FIGHTING, NormanState
from khgame.hexes.grid import Hex


def sight(state: NormanState, id: str, origin: Hex, target: Hex) -> int | None:
    """None if the shot is blocked; else 1 if it must be lofted over friends, or 0. Along a hexside, the better."""
    field, content = state.content.field, state.content
    if target in field.grid.beside[origin]:
        return 0
    eye, found = field.eye_level(origin, target), []
    for line in field.sight_lines(origin, target, field.opaque):
        between = [
            state.occupant[hex] for hex in line if state.occupant.get(hex, id) != id and field.height[hex] == eye
        ]
        if not between or (
            state.kind(id).lofts and all(content.seat_of[each] == content.seat_of[id] for each in between)
        ):
            found.append(int(bool(between)))
    return min(found, default=None)


def in_range(state: NormanState, id: str, origin: Hex) -> tuple[Hex, ...]:
    """A unit in an enemy's front can shoot only next door."""
    pressed = origin in zones.threatened(state, state.content.seat_of[id])
    return state.content.field.grid.within(origin, min(len(state.kind(id).fire), 1 if pressed else 9))[1:]


def arc(state: NormanState, id: str) -> list[Hex]:
    """The hexes that a unit can shoot into as it stands."""
    unit, grid = state.units[id], state.content.field.grid
    return [
        hex
        for hex in (in_range(state, id, unit.hex) if unit.status in FIGHTING else ())
        if grid.in_arc(unit.hex, unit.facing, hex) and sight(state, id, unit.hex, hex) is not None
    ]


def targets(state: NormanState, id: str) -> list[str]:
    unit, content = state.units[id], state.content
    if unit.status not in FIGHTING or not (ranges := content.charts.kinds[unit.kind].fire):
        return []
    grid, enemies = content.field.grid, zones.enemy_of(state, content.seat_of[id]).hexes
    if enemies.isdisjoint(grid.within(unit.hex, len(ranges))):
        return []
    return [
        state.occupant[hex]
        for hex in filter(enemies.__contains__, in_range(state, id, unit.hex))
        if grid.in_arc(unit.hex, unit.facing, hex) and sight(state, id, unit.hex, hex) is not None
    ]


def odds(state: NormanState, id: str, target: str, origin: Hex | None = None, at: Hex | None = None) -> TableOdds:
    """`origin` and `at` try the firer and the target somewhere else."""
    field, charts, victim = state.content.field, state.content.charts, state.units[target]
    origin, victim = origin or state.units[id].hex, evolve(victim, hex=at, shield_wall=False) if at else victim
    distance, kind, terrain = field.grid.distance(origin, victim.hex), state.kind(target), field.terrain[victim.hex]
    shielded = victim.shield_wall and field.grid.in_arc(victim.hex, victim.facing, origin)
    modifiers = named(
        (f"range {distance}", state.kind(id).fire[distance - 1]),
        ("mounted target" if kind.mounted else "armour", kind.armour),
        (terrain.name.lower(), terrain.fire),
        ("shield wall", charts.fire_modifiers.shield_wall * shielded),
        ("over friends", charts.fire_modifiers.overhead * bool(sight(state, id, origin, victim.hex))),
        ("firer disordered", charts.fire_modifiers.disordered * state.shaken(id)),
    )
    return TableOdds(charts.fire_at_mounted if kind.mounted else charts.fire_at_foot, state.shaken(target), modifiers)


def _loose(state: NormanState, id: str, target: str, shot: Shot) -> Suffer:
    chances, die = odds(state, id, target), state.die(id, shot)
    outcomes, seat, hex = chances.outcomes(die), state.content.seat_of[id], state.units[target].hex
    state.record(Fired(seat, shot, state.name(id), state.name(target), hex, die, chances.modifiers, outcomes))
    return Suffer(target, outcomes, (state.units[id].hex,))


def can_reply(state: NormanState, id: str, target: str) -> bool:
    """A unit returns fire once in each enemy Activation, and reacts once."""
    return id not in state.active.replied and target in targets(state, id)


def shoot(state: NormanState, id: str, target: str) -> None:
    """Return fire is simultaneous: both dice are rolled before either is applied."""
    state.note(spent={id: 0, **state.active.spent}, finished=state.active.finished | {id})
    hits = [_loose(state, id, target, "fire")]
    if can_reply(state, target, id):
        state.note(replied=state.active.replied | {target})
        hits.append(_loose(state, target, id, "return fire"))
    state.push(*hits, charges.CounterCharge(state.content.seat_of[target], target, id))


def exchange(state: NormanState, id: str, target: str) -> TableOdds:
    """A shot, with the risk of return fire."""
    return evolve(odds(state, id, target), reply=odds(state, target, id).harm if can_reply(state, target, id) else 0)


def _preview(state: NormanState, shot: Shot, id: str, target: str, chances: TableOdds) -> Odds:
    return chances.preview([shot_roll(shot, state.name(id), state.units[target].hex, chances.modifiers)])


def shot_caption(state: NormanState, id: str, target: str, label: str) -> Caption:
    chances = exchange(state, id, target)
    notes, previews = [], [_preview(state, "fire", id, target, chances)]
    if can_reply(state, target, id):
        reply = odds(state, target, id)
        notes.append(f"! Return fire {reply.headline}")
        previews.append(_preview(state, "return fire", target, id, reply))
    if charges.path_to(state, target, id):
        rides = words.needs(charges.counter_charge(state, target).needs)
        notes.append(f"! If unhurt, it may counter-charge on {rides}")
    resting = id in rally.resting(state)
    notes += ["! If it fires it cannot rally"] * resting
    return Caption(
        f"{label} {state.name(target)}: {chances.headline}",
        (*chances.lines, *notes),
        state.units[target].hex,
        unsafe=chances.rash,
        odds=tuple(previews),
    )


def covering(state: NormanState, seat: str, hex: Hex) -> list[str]:
    """The enemy units that would fire at a unit of `seat` that entered `hex`."""
    return [
        enemy
        for enemy in zones.enemies_in(state, seat, state.content.field.grid.beside[hex])
        if state.kind(enemy).fire
        and state.units[enemy].status in FIGHTING
        and not (state.activation and enemy in state.active.reacted)
        and hex in zones.front(state, enemy)
    ]


@frozen
class ReactionFire(Automatic):
    """Missile units shoot, one at a time, at an enemy that has come into their front hexes."""

    tag = "reaction-fire"
    unit: str
    hex: Hex

    def run(self, state: NormanState) -> None:
        if state.units[self.unit].hex == self.hex:
            for enemy in covering(state, state.content.seat_of[self.unit], self.hex)[:1]:
                state.note(reacted=state.active.reacted | {enemy})
                state.push(_loose(state, enemy, self.unit, "reaction fire"), self)


@frozen
class Fire(Question):
    tag = "fire"
    topic = "Fire"
    unit: str

    def options(self, state: NormanState) -> Sequence[str]:
        return [*(f"at:{target}" for target in targets(state, self.unit)), PASS]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice != PASS:
            shoot(state, self.unit, argument(choice))

    def prompt(self, state: NormanState) -> str:
        return f"{state.name(self.unit)} may fire."

    def caption(self, state: NormanState, option: str) -> Caption:
        return Caption("Hold fire") if option == PASS else shot_caption(state, self.unit, argument(option), "At")

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex
