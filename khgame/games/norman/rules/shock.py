"""From the declaration to the dice: chargers close in, defenders answer, and the attacker picks the order."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import AnyStep, Caption, argument
from khgame.games.norman import words
from khgame.games.norman.entries import WITHDRAWAL, Noted
from khgame.games.norman.rules import charges, forecast, melee, results, zones
from khgame.games.norman.rules.fire import ReactionFire
from khgame.games.norman.rules.steps import PASS, Automatic, Check, Question
from khgame.games.norman.state import FIGHTING, NormanState, Strike
from khgame.hexes.grid import Hex


def begin(state: NormanState, strikes: tuple[Strike, ...]) -> None:
    state.note(
        strikes=strikes,
        pressing=(),
        fled=frozenset(),
        spent=dict.fromkeys((each.unit for each in strikes), 0) | dict(state.active.spent),
    )
    for strike in strikes:
        if state.units[strike.unit].shield_wall:
            state.change(strike.unit, shield_wall=False)


def sequence(state: NormanState, seat: str) -> list[AnyStep]:
    strikes, enemy = state.active.strikes, state.content.enemy[seat]
    if not strikes:
        return []
    return [
        *(CloseIn(strike) for strike in strikes if strike.path),
        Hazards(seat),
        *(RetreatBeforeCombat(enemy, defender) for defender in melee.defenders(strikes)),
        CounterCharges(),
        ChooseFight(seat),
    ]


def standing(state: NormanState) -> tuple[Strike, ...]:
    """The declared strikes that can still be made.

    A charger that has been disordered makes a shock attack, and one that has been driven back makes none.
    """
    found = []
    for strike in state.active.strikes:
        unit = state.units[strike.unit]
        if unit.status in FIGHTING and (unit.hex == melee.stand(state, strike) or state.edition == 1):
            faced = zones.faced_by(state, strike.unit)
            if targets := tuple(target for target in strike.targets if target in faced):
                path = strike.path if charges.fit_to_charge(state, strike.unit) else ()
                found.append(evolve(strike, targets=targets, path=path))
    return tuple(found)


def _replace(state: NormanState, strike: Strike, **changes: object) -> None:
    new = evolve(strike, **changes)  # type: ignore[arg-type]
    state.note(strikes=tuple(new if each.unit == strike.unit else each for each in state.active.strikes))


@frozen
class CloseIn(Automatic):
    tag = "close-in"
    strike: Strike

    def run(self, state: NormanState) -> None:
        strike = self.strike
        end, target = strike.path[-1], state.units[strike.targets[0]].hex
        # An earlier charger may have taken the target's Standard or, in an old save, been driven into the way.
        if end not in state.occupant and target in state.content.field.grid.beside[end]:
            charges.close_in(state, strike)
            state.push(ReactionFire(strike.unit, end))


@frozen
class Hazards(Automatic):
    """Bad ground may disorder an attacker, and then horses may refuse the pikes."""

    tag = "hazards"
    seat: str

    def run(self, state: NormanState) -> None:
        for strike in standing(state):
            self._ground(state, strike)
        for strike in standing(state):
            if strike.path and charges.daunted(state, strike):
                name, hex = state.name(strike.unit), state.units[strike.unit].hex
                told = (
                    f"{name} faces the pikes: it charges home",
                    f"{name} faces the pikes: it baulks, and shocks instead",
                )
                if not charges.reluctance(state, strike.unit).make(state, self.seat, told, hex):
                    _replace(state, strike, path=())

    def _ground(self, state: NormanState, strike: Strike) -> None:
        id, hex = strike.unit, state.units[strike.unit].hex
        ground, check = forecast.bad_ground(state, strike)
        if not check.chance or state.units[id].status != "normal":
            return
        what = f"{state.name(id)} attacks into {ground.lower()}"
        told = f"{what}: disordered", f"{what}: it keeps its order"
        if check.chance == 1:
            state.record(Noted(self.seat, told[0], hex))
        elif not check.make(state, self.seat, told, hex):
            return
        results.disorder(state, id)


@frozen
class RetreatBeforeCombat(Question):
    tag = "retreat-before-combat"
    topic = "Shock"
    unit: str

    def _order(self, state: NormanState) -> Check:
        return charges.evasion(state, self.unit)

    def _causes(self, state: NormanState) -> tuple[Hex, ...]:
        attackers = [strike.unit for strike in melee.against(standing(state), self.unit)]
        may = charges.may_evade(state, self.unit, any(state.kind(id).mounted for id in attackers))
        return tuple(state.units[id].hex for id in attackers) if may else ()

    def options(self, state: NormanState) -> Sequence[str]:
        if not charges.may_evade(state, self.unit, False) or not (causes := self._causes(state)):
            return []
        return [PASS, *results.ways_back(state, self.unit, causes)]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice == PASS:
            return
        name = state.name(self.unit)
        state.record(Noted(self.seat, f"{name} does not stand", state.units[self.unit].hex, 0, WITHDRAWAL))
        results.fall_back(state, self.unit, choice)
        told = f"{name} avoids the attack: in good order", f"{name} avoids the attack: in disorder"
        if (hex := state.units[self.unit].hex) and not self._order(state).make(state, self.seat, told, hex):
            results.disorder(state, self.unit)

    def prompt(self, state: NormanState) -> str:
        by = " by foot" * (state.kind(self.unit).evades is None)
        return f"{state.name(self.unit)} is attacked{by}. Retreat before combat?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        return (f"If it retreats it keeps its order on {words.needs(self._order(state).needs)}.",)

    def caption(self, state: NormanState, option: str) -> Caption:
        if option != PASS:
            caption = results.way_back_caption(state, self.unit, option)
            return evolve(caption, odds=(self._order(state).preview(),) * (option != results.EXIT))
        strikes = melee.against(standing(state), self.unit)
        attackers = [melee.attacker(state, strike, self.unit) for strike in strikes]
        odds = forecast.after_hazards(state, attackers, self.unit)
        notes = []
        if forecast.may_counter_charge(state, self.unit, attackers):
            notes.append(f"It counter-charges on {words.needs(charges.counter_charge(state, self.unit).needs)}")
        others = [id for id in melee.defenders(strikes) if id != self.unit and charges.may_evade(state, id, False)]
        notes += [f"! The odds change if {state.name(id)} retreats" for id in others]
        preview = melee.preview(state, odds, self.unit, *[WITHDRAWAL] * bool(others))
        return Caption("Stand", (*odds.lines, *notes), odds=(preview,))

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex


@frozen
class CounterCharges(Automatic):
    """A counter-charge turns a charge into a shock, and throws foot off its stride."""

    tag = "counter-charges"

    def run(self, state: NormanState) -> None:
        state.note(strikes=standing(state))
        for defender in melee.defenders(state.active.strikes):
            strikes = melee.against(state.active.strikes, defender)
            attackers = [melee.attacker(state, strike, defender) for strike in strikes]
            if forecast.may_counter_charge(state, defender, attackers) and charges.roll_counter_charge(state, defender):
                for strike in strikes:
                    _replace(
                        state,
                        strike,
                        path=(),
                        countered=(*strike.countered, *[defender] * (not state.kind(strike.unit).mounted)),
                    )


@frozen
class ChooseFight(Question):
    tag = "choose-fight"
    topic = "Shock"

    def _fights(self, state: NormanState) -> dict[str, tuple[Strike, ...]]:
        return {f"fight:{fight[0].targets[0]}": fight for fight in melee.fights(standing(state))}

    def options(self, state: NormanState) -> Sequence[str]:
        if not (fights := self._fights(state)):
            return [PASS]
        return list(fights)

    def answer(self, state: NormanState, choice: str) -> None:
        if choice == PASS:
            state.note(strikes=(), modifiers={}, fled=frozenset())
            return
        fight, strikes = self._fights(state)[choice], standing(state)
        # All the attacks are simultaneous, so nothing that comes of one may modify another.
        modifiers = state.active.modifiers or {
            id: melee.odds(state, melee.against(strikes, id), id).modifiers for id in melee.defenders(strikes)
        }
        state.note(strikes=tuple(strike for strike in strikes if strike not in fight), modifiers=modifiers)
        state.push(melee.Fight(fight), self)

    def prompt(self, state: NormanState) -> str:
        return "Which fight next?"

    def caption(self, state: NormanState, option: str) -> Caption:
        fight = self._fights(state)[option]
        chances = {id: melee.odds(state, melee.against(fight, id), id) for id in melee.defenders(fight)}
        label = "; ".join(f"{state.name(id)}: {each.headline}" for id, each in chances.items())
        details = tuple(line for each in chances.values() for line in each.lines)
        odds = tuple(melee.preview(state, each, id) for id, each in chances.items())
        return Caption(label, details, state.units[argument(option)].hex, odds=odds)
