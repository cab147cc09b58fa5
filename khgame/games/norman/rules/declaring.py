"""The first step of the Shock Phase: saying who attacks whom."""

from collections import Counter
from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption, Refusal
from khgame.engine.wording import listed
from khgame.games.norman import words
from khgame.games.norman.rules import charges, melee, outlook, shock, zones
from khgame.games.norman.rules.forecast import forecast
from khgame.games.norman.rules.odds import risk_in_all
from khgame.games.norman.rules.steps import DONE, Automatic, Question
from khgame.games.norman.state import FIGHTING, Activation, NormanState, Strike
from khgame.games.norman.view import RISK_IN_ALL, Attack

ALL, CALL_OFF = "all", "call-off"


def possible(state: NormanState) -> dict[str, Strike]:
    """By option, each strike that could be added to those declared."""
    # Every caption of a list asks, so the answer is kept until a unit or the Activation changes.
    kept: tuple[Activation, dict[str, Strike]] | None = state.memo.get("possible")
    if kept is None or kept[0] is not state.active:
        kept = state.memo["possible"] = state.active, _possible(state)
    return kept[1]


def _possible(state: NormanState) -> dict[str, Strike]:
    active, found = state.active, {}
    declared = {strike.unit for strike in active.strikes}
    taken = [strike.path[-1] for strike in active.strikes if strike.path]
    enemy = zones.enemy_of(state, state.content.seat_of[active.battle])
    for id in active.pressing if active.round else state.content.roster[active.battle]:
        unit = state.units[id]
        if id in declared or unit.status not in FIGHTING or not (kind := state.kind(id)).attacks:
            continue
        if enemy.hexes.isdisjoint(state.content.field.grid.within(unit.hex, charges.REACH if kind.mounted else 1)):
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


def _every_strike(state: NormanState) -> tuple[Strike, ...]:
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


def _rash(state: NormanState, strikes: Sequence[Strike]) -> set[str]:
    """The defenders whom it would be rash to attack."""
    whole = completed(state, strikes)
    return {id for id in melee.defenders(whole) if forecast(state, whole, id).rash}


def all_along_the_line(state: NormanState) -> tuple[Strike, ...]:
    """Every strike that can be added. One at rash odds turns on another enemy or is dropped, unless all are rash."""
    kept = everyone = _every_strike(state)
    declared = len(state.active.strikes)
    while True:
        rash = _rash(state, kept)
        sound = [each for each in kept[declared:] if each.targets[0] not in rash]
        if declared + len(sound) == len(kept):
            break
        kept = (*kept[:declared], *sound)
    for dropped in everyone:
        if dropped not in kept:
            kept += _instead(state, kept, dropped, rash)
    return kept if len(kept) > declared else everyone


def _instead(state: NormanState, kept: tuple[Strike, ...], dropped: Strike, rash: set[str]) -> tuple[Strike, ...]:
    """A sound strike on another enemy, if the unit has one."""
    after = state.clone()
    after.note(strikes=kept)
    own = [each for each in possible(after).values() if each.unit == dropped.unit and each != dropped]
    return next(((each,) for each in own if _rash(state, (*kept, each)) <= rash), ())


def _left_out(state: NormanState, strikes: Sequence[Strike]) -> tuple[int, list[str]]:
    """How many units that could attack are not among `strikes`, and why."""
    taking_part = {strike.unit for strike in strikes}
    idle = dict.fromkeys(each.unit for each in possible(state).values() if each.unit not in taking_part)
    walled = [id for id in idle if state.units[id].shield_wall]
    could = {each.unit for each in _every_strike(state)} if len(idle) > len(walled) else set()
    reasons = {
        "to keep the shield wall": walled,
        "as the odds are poor": [id for id in idle if id in could],
        "as other charges are in the way": [id for id in idle if id not in walled and id not in could],
    }
    name = state.content.battles[state.active.battle].name
    return len(idle), [
        f"! Left out, {why}: {listed(state.name(id).removeprefix(f'{name} ') for id in ids)}"
        for why, ids in reasons.items()
        if ids
    ]


def _forced(state: NormanState, strike: Strike) -> list[Strike]:
    """In a continued attack, the strikes of the other units that have only one enemy to choose."""
    others = [each for each in possible(state).values() if each.unit != strike.unit] if state.active.round else []
    choices = Counter(each.unit for each in others)
    return [each for each in others if choices[each.unit] == 1]


def _previews(state: NormanState, strikes: Sequence[Strike], fights: Sequence[outlook.Outlook]) -> list[Odds]:
    """Of every roll in the round."""
    hazards = [odds for strike in strikes for _, odds in outlook.hazards(state, strikes, strike)]
    return [*(each.preview for each in fights), *hazards]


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
        return "The attack goes on. Against whom?" if state.active.round else f"{name}: which units attack?"

    def details(self, state: NormanState) -> tuple[str, ...]:
        fights = outlook.outlooks(state, completed(state, state.active.strikes))
        return *(each.summary for each in fights), *outlook.retreat_notes(state, fights)

    def sheet(self, state: NormanState) -> dict[str, Attack]:
        return {option: Attack(each.unit, each.targets, each.path) for option, each in possible(state).items()}

    def caption(self, state: NormanState, option: str) -> Caption:
        if option == DONE:
            whole = completed(state, state.active.strikes)
            odds = _previews(state, whole, outlook.outlooks(state, whole))
            return Caption("Fight" if whole else "Make no attack", odds=tuple(odds))
        if option == CALL_OFF:
            return Caption("Call them off, and make no attack")
        return self._all_caption(state) if option == ALL else self._strike_caption(state, possible(state)[option])

    def _all_caption(self, state: NormanState) -> Caption:
        whole = completed(state, all_along_the_line(state))
        fights, (idle, reasons) = outlook.outlooks(state, whole), _left_out(state, whole)
        return Caption(
            "Attack all along the line" + f" ({len(whole)} of {len(whole) + idle})" * bool(idle),
            (*reasons, *(each.summary for each in fights), *outlook.retreat_notes(state, fights)),
            unsafe=any(each.odds.rash for each in fights),
            odds=tuple(each.preview for each in fights),
        )

    def _strike_caption(self, state: NormanState, strike: Strike) -> Caption:
        declared, id, (target,) = state.active.strikes, strike.unit, strike.targets
        whole = completed(state, (*declared, strike, *_forced(state, strike)))
        strike = whole[len(declared)]
        own, *others = fights = [outlook.outlook(state, whole, each) for each in strike.targets]
        hazards, walled = list(outlook.hazards(state, whole, strike)), state.units[id].shield_wall
        risk = risk_in_all([each.odds for each in fights])
        notes = [
            *(
                f"! It must also attack {state.name(each.defender)}, unless another unit does: {each.odds.headline}."
                f" Its risk from both is {words.percent(risk)}"
                for each in others
            ),
            *["! It leaves the shield wall"] * walled,
            *(f"! {text}" for text, _ in hazards),
            *outlook.retreat_notes(state, fights),
        ]
        odds = [*(each.preview for each in fights), *(each for _, each in hazards)]
        if state.active.round:
            # The last declaration of a continued attack goes straight to the dice.
            rest = [each for each in outlook.outlooks(state, whole) if each.defender not in strike.targets]
            notes += [*(each.summary for each in rest), *outlook.retreat_notes(state, rest)]
            odds = _previews(state, whole, [*fights, *rest])
        if others:
            odds[0] = evolve(odds[0], chances={**odds[0].chances, RISK_IN_ALL: risk})
        verb = "charges" if strike.path else "attacks"
        return Caption(
            f"{state.name(id)} {verb} {state.name(target)}: {words.headline(own.odds.harm, risk)}",
            (*own.odds.lines, *notes),
            state.units[target].hex,
            unsafe=walled or any(each.odds.rash for each in fights),
            odds=tuple(odds),
        )

    def refusals(self, state: NormanState) -> Sequence[Refusal]:
        busy = {strike.unit for strike in (*possible(state).values(), *state.active.strikes)}
        idle = [id for id in state.fighting(state.active.battle) if state.kind(id).mounted and id not in busy]
        return [
            Refusal(f"{state.name(id)} charges", self._why_no_charge(state, id), state.units[id].hex)
            for id in idle * (not state.active.round)
        ]

    def _why_no_charge(self, state: NormanState, id: str) -> str:
        if not state.kind(id).attacks:
            return "It only shoots."
        if not charges.fit_to_charge(state, id):
            return "It is disordered."
        if id in state.active.out_of_command:
            return "It is out of command."
        if zones.near_enemy(state, self.seat, state.units[id].hex):
            return "It is next to an enemy, so has no room."
        unit = state.units[id]
        if charges.paths(state, id, unit.hex, unit.facing):
            return "Other charges will end in the hexes that it needs."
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
