"""One fight: its modifiers, its dice, and the advance that follows."""

from collections.abc import Sequence
from typing import NamedTuple

from khgame.engine.frozen import evolve, frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import AnyStep, Caption, argument
from khgame.games.norman.content.charts import Outcomes
from khgame.games.norman.entries import Fought, Noted, attack_roll
from khgame.games.norman.rules import command, results
from khgame.games.norman.rules.odds import TableOdds, named
from khgame.games.norman.rules.steps import PASS, Automatic, Question
from khgame.games.norman.state import FIGHTING, NormanState, Strike
from khgame.hexes.grid import Hex, aspect


def defence(state: NormanState, id: str) -> int:
    """The number on the counter, as the unit now is."""
    worse = state.content.charts.shock_modifiers.disordered_defender * state.shaken(id)
    return state.content.pieces[id].defence + state.kind(id).defence + worse


def stand(state: NormanState, strike: Strike) -> Hex:
    """Where a unit strikes from."""
    return strike.path[-1] if strike.path else state.units[strike.unit].hex


def uses_charge_table(charging: Sequence[bool]) -> bool:
    """At least half of the attackers must be charging."""
    return 2 * sum(charging) >= len(charging)


def is_charge(strikes: Sequence[Strike]) -> bool:
    return uses_charge_table([bool(strike.path) for strike in strikes])


class Attacker(NamedTuple):
    """All about an attacking unit that bears on the roll."""

    kind: str
    hex: Hex
    disordered: bool
    charisma: int
    charging: bool
    two_targets: bool = False
    countered: bool = False


def attacker(state: NormanState, strike: Strike, defender: str) -> Attacker:
    """A unit that is where it will strike from."""
    unit = state.units[strike.unit]
    charisma, countered = command.charisma(state, unit.hex), defender in strike.countered
    shaken, two_targets = state.shaken(strike.unit), len(strike.targets) > 1
    return Attacker(unit.kind, unit.hex, shaken, charisma, bool(strike.path), two_targets, countered)


def odds_of(state: NormanState, attackers: Sequence[Attacker], defender: str) -> TableOdds:
    """With several attackers the ground and the weapons count at their best, and disorder at its worst."""
    content, target = state.content, state.units[defender]
    field, charts, rates = content.field, content.charts, content.charts.shock_modifiers
    hexes, kinds = [each.hex for each in attackers], [charts.kinds[each.kind] for each in attackers]
    placed = list(zip(hexes, kinds, strict=True))
    ways = [field.grid.direction(target.hex, hex) for hex in hexes]
    aspects = {(side := aspect(target.facing, way), way if side == "flank" else 0) for way in ways}
    (side, _), terrain = min(aspects), field.terrain[target.hex]
    angle = {"front": ("", 0), "flank": ("flank", rates.flank), "rear": ("rear", rates.rear)}[side]
    modifiers = named(
        ("defence", defence(state, defender)),
        ("retired", rates.retired_defender * (target.status == "retired")),
        ("numbers", len(attackers) - 1),
        ("two targets", rates.two_targets * any(each.two_targets for each in attackers)),
        ("attacker disordered", rates.disordered_attacker * any(each.disordered for each in attackers)),
        ("weapons", max([kind.attacks.get(target.kind, 0) for kind in kinds])),
        ("two sides", rates.two_sides) if len(aspects) > 1 else angle,
        ("shield wall", rates.shield_wall * (target.shield_wall and aspects == {("front", 0)})),
        (terrain.name.lower(), max([terrain.shock[kind.mounted] for kind in kinds])),
        ("stream", max([rates.stream[kind.mounted] * ((hex, target.hex) in field.streams) for hex, kind in placed])),
        ("uphill", rates.uphill * all(field.height[hex] < field.height[target.hex] for hex in hexes)),
        ("leader", max([each.charisma for each in attackers])),
        ("defending leader", -command.charisma(state, target.hex)),
        ("counter-charged", rates.counter_charged * any(each.countered for each in attackers)),
        ("continued attack", rates.continued * state.round),
    )
    charge = uses_charge_table([each.charging for each in attackers])
    return TableOdds(charts.charge if charge else charts.shock, state.shaken(defender), modifiers)


def odds(state: NormanState, strikes: Sequence[Strike], defender: str) -> TableOdds:
    """The roll for the `strikes` on one defender, once nothing more can come before it."""
    found = odds_of(state, [attacker(state, strike, defender) for strike in strikes], defender)
    fixed = state.activation.modifiers if state.activation else {}
    return evolve(found, modifiers=fixed[defender]) if defender in fixed else found


def preview(state: NormanState, chances: TableOdds, defender: str, *unless: str) -> Odds:
    hex, charge = state.units[defender].hex, state.content.charts.charge
    rolls = (
        attack_roll(hex, state.round, each.table is charge, each.disordered, each.modifiers) for each in chances.rolls
    )
    return chances.preview(rolls, unless)


def against(strikes: Sequence[Strike], defender: str) -> list[Strike]:
    return [strike for strike in strikes if defender in strike.targets]


def defenders(strikes: Sequence[Strike]) -> list[str]:
    return list(dict.fromkeys(target for strike in strikes for target in strike.targets))


def fights(strikes: Sequence[Strike]) -> list[tuple[Strike, ...]]:
    """Strikes that share a defender, directly or through another strike, are one fight."""
    groups: list[tuple[Strike, ...]] = []
    for strike in strikes:
        joined = [group for group in groups if set(strike.targets) & set(defenders(group))]
        groups = [group for group in groups if group not in joined]
        groups.append((*(each for group in joined for each in group), strike))
    return groups


@frozen
class Fight(Automatic):
    """Every die of a fight is rolled before any result is applied."""

    tag = "fight"
    strikes: tuple[Strike, ...]

    def run(self, state: NormanState) -> None:
        rolled = {defender: self._roll(state, defender) for defender in defenders(self.strikes)}
        seat = state.content.seat_of[self.strikes[0].unit]
        hexes = {id: state.units[id].hex for id in (*rolled, *(strike.unit for strike in self.strikes))}
        blows: list[AnyStep] = []
        advances: list[AnyStep] = []
        for defender, outcomes in sorted(rolled.items(), key=lambda pair: "continue" not in pair[1]):
            strikes = against(self.strikes, defender)
            attackers = tuple(strike.unit for strike in strikes)
            blows += (
                results.Suffer(defender, outcomes, tuple(map(hexes.__getitem__, attackers)), True),
                Rout(attackers, defender, outcomes),
            )
            origins = tuple((id, hexes[id]) for id in attackers)
            advances.append(Advance(seat, origins, hexes[defender], "continue" in outcomes, is_charge(strikes)))
        for strike in self.strikes:
            met = {outcome for target in strike.targets for outcome in rolled[target]}
            if "attacker-disordered" in met:
                blows.append(results.Suffer(strike.unit, ("disordered",), ()))
            if "attacker-retreats" in met and "continue" not in met:
                blows.append(results.Retreat(seat, strike.unit, tuple(map(hexes.__getitem__, strike.targets))))
        state.push(*blows, *advances)

    def _roll(self, state: NormanState, defender: str) -> Outcomes:
        strikes = against(self.strikes, defender)
        chances, die = odds(state, strikes, defender), state.die(defender)
        outcomes = chances.outcomes(die)
        state.record(
            Fought(
                state.content.seat_of[strikes[0].unit],
                "charge" if is_charge(strikes) else "shock",
                tuple(state.name(strike.unit) for strike in strikes),
                state.name(defender),
                state.units[defender].hex,
                chances.disordered,
                die,
                chances.modifiers,
                outcomes,
                state.round,
            )
        )
        return outcomes


@frozen
class Rout(Automatic):
    tag = "rout"
    attackers: tuple[str, ...]
    defender: str
    outcomes: Outcomes

    def run(self, state: NormanState) -> None:
        if "retired" in self.outcomes or "eliminated" in self.outcomes:
            for rule in state.content.special:
                rule.routed(state, self.attackers, self.defender)


@frozen
class Advance(Question):
    """One attacker in good order may take the defender's hex. After a charge, or to continue the attack, one must."""

    tag = "advance"
    topic = "Results"
    #: Each attacker, and the hex from which it struck.
    attackers: tuple[tuple[str, Hex], ...]
    hex: Hex
    continues: bool = False
    charged: bool = False

    def options(self, state: NormanState) -> Sequence[str]:
        if self.hex in state.occupant or self.hex in state.content.closed[self.seat]:
            return []
        fit = FIGHTING if self.continues else ("normal",)
        able = [id for id, hex in self.attackers if state.units[id].hex == hex and state.units[id].status in fit]
        return [f"advance:{id}" for id in able] + [PASS] * (not self.continues and not self.charged)

    def answer(self, state: NormanState, choice: str) -> None:
        if choice == PASS:
            return
        id = argument(choice)
        state.record(Noted(self.seat, f"{state.name(id)} advances to {self.hex}", self.hex, 0))
        results.place_with_leaders(state, id, self.hex)
        if self.continues and state.content.seat_of[state.active.battle] == self.seat:
            state.note(pressing=(*state.active.pressing, id))

    def prompt(self, state: NormanState) -> str:
        return f"Who advances into {self.hex}{' to continue the attack' * self.continues}?"

    def caption(self, state: NormanState, option: str) -> Caption:
        if option == PASS:
            return Caption("Nobody: hold the line")
        return Caption(state.name(argument(option)), place=state.units[argument(option)].hex)

    def place(self, state: NormanState) -> str:
        return self.hex
