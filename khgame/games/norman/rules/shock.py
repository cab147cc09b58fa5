"""From the declaration to the dice: chargers close in, defenders answer, and the attacker picks the order."""

from collections.abc import Sequence

from attrs import evolve, frozen

from khgame.engine.steps import AnyStep, Caption, argument
from khgame.games.norman import words
from khgame.games.norman.entries import Noted
from khgame.games.norman.rules import charges, melee, results, zones
from khgame.games.norman.rules.fire import ReactionFire
from khgame.games.norman.rules.steps import PASS, Automatic, Question, roll_under
from khgame.games.norman.state import FIGHTING, NormanState, Strike
from khgame.hexes.grid import Hex


def begin(state: NormanState, strikes: tuple[Strike, ...]) -> None:
    state.note(
        strikes=strikes, pressing=(), spent=dict.fromkeys((each.unit for each in strikes), 0) | dict(state.active.spent)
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
    """The declared strikes that can still be made. A charger that has been disordered makes a shock attack."""
    found = []
    for strike in state.active.strikes:
        if state.units[strike.unit].status in FIGHTING:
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
        # An earlier charger may have been driven back into the way, or have taken the target's Standard.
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
                if not roll_under(state, self.seat, state.content.charts.rolls.charge_pike, told, hex=hex):
                    _replace(state, strike, path=())

    def _ground(self, state: NormanState, strike: Strike) -> None:
        id, mounted, terrain = strike.unit, state.kind(strike.unit).mounted, state.content.field.terrain
        worst = max(
            (terrain[state.units[each].hex] for each in strike.targets), key=lambda each: each.disorders[mounted]
        )
        risk, hex = worst.disorders[mounted], state.units[id].hex
        if risk < 0 or state.units[id].status != "normal":
            return
        what = f"{state.name(id)} attacks into {worst.name.lower()}"
        told = f"{what}: disordered", f"{what}: it keeps its order"
        if words.chance(risk) == 1:
            state.record(Noted(self.seat, told[0], hex))
        elif not roll_under(state, self.seat, risk, told, hex=hex):
            return
        results.disorder(state, id)


@frozen
class RetreatBeforeCombat(Question):
    """Horsemen in good order need not stand against foot alone."""

    tag = "retreat-before-combat"
    topic = "Shock"
    unit: str

    def _causes(self, state: NormanState) -> tuple[Hex, ...]:
        attackers = [strike.unit for strike in melee.against(standing(state), self.unit)]
        return () if any(state.kind(id).mounted for id in attackers) else tuple(state.units[id].hex for id in attackers)

    def options(self, state: NormanState) -> Sequence[str]:
        if not charges.fit_to_charge(state, self.unit) or not (causes := self._causes(state)):
            return []
        return [PASS, *results.ways_back(state, self.unit, causes)]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice == PASS:
            return
        name, needed = state.name(self.unit), state.content.charts.rolls.withdraw_in_order
        results.fall_back(state, self.unit, choice)
        told = f"{name} avoids the attack: in good order", f"{name} avoids the attack: in disorder"
        if (hex := state.units[self.unit].hex) and not roll_under(state, self.seat, needed, told, hex=hex):
            results.disorder(state, self.unit)

    def prompt(self, state: NormanState) -> str:
        return f"{state.name(self.unit)} is attacked by foot. Retreat before combat?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        return (f"If it retreats it keeps its order on {words.needs(state.content.charts.rolls.withdraw_in_order)}.",)

    def caption(self, state: NormanState, option: str) -> Caption:
        if option != PASS:
            return results.way_back_caption(state, self.unit, option)
        odds = melee.odds(state, melee.against(standing(state), self.unit), self.unit)
        return Caption("Stand", odds.lines, odds=(odds.preview(),))

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex


def may_counter_charge(state: NormanState, defender: str, strikes: Sequence[Strike], hexes: Sequence[Hex] = ()) -> bool:
    """Horsemen in good order, with all their attackers in front, meet a charge or an attack by foot."""
    if (state.activation and state.active.round) or not charges.fit_to_charge(state, defender):
        return False
    front = zones.front(state, defender)
    return all(hex in front for hex in hexes or [melee.stand(state, strike) for strike in strikes]) and any(
        strike.path or not state.kind(strike.unit).mounted for strike in strikes
    )


@frozen
class CounterCharges(Automatic):
    """A counter-charge turns a charge into a shock, and throws foot off its stride."""

    tag = "counter-charges"

    def run(self, state: NormanState) -> None:
        state.note(strikes=standing(state))
        for defender in melee.defenders(state.active.strikes):
            strikes = melee.against(state.active.strikes, defender)
            if may_counter_charge(state, defender, strikes) and charges.roll_counter_charge(state, defender):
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
            state.note(strikes=())
            return
        fight = self._fights(state)[choice]
        state.note(strikes=tuple(strike for strike in standing(state) if strike not in fight))
        state.push(melee.Fight(fight), self)

    def prompt(self, state: NormanState) -> str:
        return "Which fight next?"

    def caption(self, state: NormanState, option: str) -> Caption:
        fight = self._fights(state)[option]
        chances = {id: melee.odds(state, melee.against(fight, id), id) for id in melee.defenders(fight)}
        label = "; ".join(f"{state.name(id)}: {each.headline}" for id, each in chances.items())
        details = tuple(line for each in chances.values() for line in each.lines)
        odds = tuple(each.preview() for each in chances.values())
        return Caption(label, details, state.units[argument(option)].hex, odds=odds)
