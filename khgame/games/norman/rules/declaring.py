"""The first step of the Shock Phase: saying who attacks whom."""

from collections.abc import Sequence

from attrs import evolve, frozen

from khgame.engine.steps import Caption, Refusal
from khgame.games.norman import words
from khgame.games.norman.rules import charges, fire, melee, shock, zones
from khgame.games.norman.rules.forecast import forecast
from khgame.games.norman.rules.steps import DONE, Automatic, Question
from khgame.games.norman.state import FIGHTING, NormanState, Strike
from khgame.games.norman.view import Attack

ALL, CALL_OFF = "all", "call-off"


def possible(state: NormanState) -> dict[str, Strike]:
    """By option, each strike that could be added to those declared."""
    active, found = state.active, {}
    declared = {strike.unit for strike in active.strikes}
    taken = [strike.path[-1] for strike in active.strikes if strike.path]
    for id in active.pressing if active.round else state.fighting(active.battle):
        unit = state.units[id]
        if id in declared or unit.status not in FIGHTING or not state.kind(id).attacks:
            continue
        for target in zones.faced_by(state, id):
            found[f"shock:{id}:{target}"] = Strike(id, (target,))
        if not active.round and charges.fit_to_charge(state, id) and id not in active.out_of_command:
            for target, path in charges.paths(state, id, unit.hex, unit.facing, taken).items():
                found[f"charge:{id}:{target}"] = Strike(id, (target,), path)
    return found


def completed(state: NormanState, strikes: Sequence[Strike]) -> tuple[Strike, ...]:
    """A unit that shocks must also attack any other enemy in its front that nobody else does."""
    attacked, whole = set(melee.defenders(strikes)), []
    for strike in strikes:
        others = [] if strike.path else [enemy for enemy in zones.faced_by(state, strike.unit) if enemy not in attacked]
        attacked.update(others)
        whole.append(evolve(strike, targets=(*strike.targets, *others)))
    return tuple(whole)


def all_along_the_line(state: NormanState) -> tuple[Strike, ...]:
    """The declared strikes, and one for every other unit that can, out of shield wall, on as many enemies as can be."""
    state = state.clone()
    grid = state.content.field.grid

    def rank(strike: Strike) -> tuple[bool, bool, int, float]:
        unit, target = state.units[strike.unit], state.units[strike.targets[0]]
        choices = sum(each.unit == strike.unit and each.targets[0] not in attacked for each in open)
        straightness = round(grid.alignment(unit.hex, unit.facing, target.hex), 3)
        return bool(strike.path), strike.targets[0] in attacked, choices * (not strike.path), -straightness

    while open := [each for each in possible(state).values() if not state.units[each.unit].shield_wall]:
        attacked = melee.defenders(state.active.strikes)
        state.note(strikes=(*state.active.strikes, min(open, key=rank)))
    return state.active.strikes


def _outlook(state: NormanState, strikes: Sequence[Strike]) -> tuple[str, ...]:
    whole = completed(state, strikes)
    return tuple(
        f"{'Charge' if melee.is_charge(on := melee.against(whole, id)) else 'Shock'} {len(on)} on {state.name(id)}:"
        f" {forecast(state, on, id).headline}"
        for id in melee.defenders(whole)
    )


@frozen
class Declare(Question):
    """In a continued attack, every unit that is marked for it must declare."""

    tag = "declare"
    topic = "Shock"

    def options(self, state: NormanState) -> Sequence[str]:
        strikes = possible(state)
        if state.active.round:
            return list(strikes) or [DONE]
        able = {each.unit for each in strikes.values() if not state.units[each.unit].shield_wall}
        return [*[ALL] * (len(able) > 1), *strikes, DONE, *[CALL_OFF] * bool(state.active.strikes)]

    def answer(self, state: NormanState, choice: str) -> None:
        if choice == CALL_OFF:
            state.note(strikes=())
            return
        if choice == DONE:
            shock.begin(state, completed(state, state.active.strikes))
            state.push(*shock.sequence(state, self.seat), ContinueAttacks(self.seat))
            return
        state.note(
            strikes=all_along_the_line(state) if choice == ALL else (*state.active.strikes, possible(state)[choice])
        )
        state.push(self)

    def prompt(self, state: NormanState) -> str:
        name = state.content.battles[state.active.battle].name
        return "The attack goes on. Against whom?" if state.active.round else f"Which of {name}'s units attack?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        return _outlook(state, state.active.strikes)

    def sheet(self, state: NormanState) -> dict[str, Attack]:
        return {option: Attack(each.unit, each.targets, each.path) for option, each in possible(state).items()}

    def caption(self, state: NormanState, option: str) -> Caption:
        declared = state.active.strikes
        if option == DONE:
            return Caption("Fight" if declared else "Make no attack")
        if option == CALL_OFF:
            return Caption("Call them off, and make no attack")
        if option == ALL:
            return Caption("Attack all along the line", _outlook(state, all_along_the_line(state)))
        strike = possible(state)[option]
        (target,) = strike.targets
        whole = completed(state, (*declared, strike))
        chances = forecast(state, melee.against(whole, target), target)
        notes = [f"! It must also attack {state.name(id)}, unless another unit does" for id in whole[-1].targets[1:]]
        notes += ["! It leaves the shield wall"] * state.units[strike.unit].shield_wall
        notes += [f"! {each}" for each in self._hazards(state, strike)]
        label = f"{state.name(strike.unit)} {'charges' if strike.path else 'attacks'} {state.name(target)}"
        details, odds = (*chances.lines, *notes), (chances.preview(),)
        return Caption(f"{label}: {chances.headline}", details, state.units[target].hex, odds=odds)

    def _hazards(self, state: NormanState, strike: Strike) -> list[str]:
        id, (target,), content = strike.unit, strike.targets, state.content
        found = []
        if strike.path:
            found += [
                f"{state.name(each)} will fire first" for each in fire.covering(state, self.seat, strike.path[-1])
            ]
            if charges.daunted(state, strike):
                goes = words.needs(content.charts.rolls.charge_pike)
                found.append(f"Pikes: it charges home on {goes}, else shocks")
        terrain = content.field.terrain[state.units[target].hex]
        if (risk := terrain.disorders[state.kind(id).mounted]) >= 0:
            found.append(f"{terrain.name}: disordered first on {words.needs(risk)}")
        if shock.may_counter_charge(state, target, [strike]):
            found.append("The defender may counter-charge")
        if chance := max((rule.pursuit_chance(state, id) for rule in content.special), default=0):
            found.append(f"If it routs the enemy, it pursues off the map {chance:.0%}")
        return found

    def refusals(self, state: NormanState) -> Sequence[Refusal]:
        busy = {strike.unit for strike in (*possible(state).values(), *state.active.strikes)}
        idle = [id for id in state.fighting(state.active.battle) if state.kind(id).mounted and id not in busy]
        return [
            Refusal(f"{state.name(id)} charges", self._why_no_charge(state, id), state.units[id].hex)
            for id in idle * (not state.active.round)
        ]

    def _why_no_charge(self, state: NormanState, id: str) -> str:
        if not charges.fit_to_charge(state, id):
            return "It is disordered."
        if id in state.active.out_of_command:
            return "It is out of command."
        if zones.near_enemy(state, self.seat, state.units[id].hex):
            return "It is next to an enemy, so has no room."
        return "No enemy out of shield wall lies ahead across one or two open hexes, with no stream or rise."


@frozen
class ShockPhase(Automatic):
    tag = "shock-phase"
    seat: str

    def run(self, state: NormanState) -> None:
        state.note(phase="shock")
        state.push(Declare(self.seat))


@frozen
class ContinueAttacks(Automatic):
    tag = "continue-attacks"
    seat: str

    def run(self, state: NormanState) -> None:
        if state.active.pressing:
            state.note(round=state.active.round + 1)
            state.push(Declare(self.seat))
