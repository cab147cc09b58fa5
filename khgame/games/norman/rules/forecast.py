"""The odds of an attack as it is declared, allowing for what may happen before its die is rolled."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import prod

from attrs import evolve

from khgame.games.norman import words
from khgame.games.norman.rules import charges, fire, melee, shock
from khgame.games.norman.rules.odds import Odds
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import Hex


def _fates(state: NormanState, strike: Strike, hex: Hex) -> list[tuple[float, bool, bool]]:
    """Each way that an attacker may arrive: its chance, whether it is still charging, and whether it was disordered."""
    id, content = strike.unit, state.content
    whole = 1.0
    if not state.shaken(id):
        shooters = fire.covering(state, content.seat_of[id], hex) if hex != state.units[id].hex else []
        whole = prod(1 - fire.odds(state, each, id, at=hex).harm for each in shooters)
        ground = content.field.terrain[state.units[strike.targets[0]].hex]
        whole *= 1 - words.chance(ground.disorders[state.kind(id).mounted])
    goes = words.chance(content.charts.rolls.charge_pike) if strike.path and charges.daunted(state, strike) else 1
    fates = (whole * goes, bool(strike.path), False), (whole * (1 - goes), False, False), (1 - whole, False, True)
    return [fate for fate in fates if fate[0] > 0]


def forecast(state: NormanState, strikes: Sequence[Strike], defender: str, hexes: Sequence[Hex] = ()) -> Odds:
    """With reaction fire, bad ground, reluctance and a counter-charge. A hit on an attacker counts as disorder."""
    charts, rates = state.content.charts, state.content.charts.shock_modifiers
    hexes = hexes or [melee.stand(state, strike) for strike in strikes]
    plain = melee.odds(state, strikes, defender, hexes)
    meets = 0.0
    if shock.may_counter_charge(state, defender, strikes, hexes):
        meets = words.chance(charges.counter_charge_needs(state, defender))
    on_foot = any(not state.kind(strike.unit).mounted for strike in strikes)
    cases: dict[tuple[bool, bool, bool], float] = defaultdict(float)
    for fates in product(*(_fates(state, strike, hex) for strike, hex in zip(strikes, hexes, strict=True))):
        chance, shot = prod(fate[0] for fate in fates), any(fate[2] for fate in fates)
        cases[2 * sum(fate[1] for fate in fates) >= len(fates), shot, False] += chance * (1 - meets)
        cases[False, shot, on_foot] += chance * meets
    sound = not any(state.shaken(strike.unit) for strike in strikes)

    def odds(charging: bool, shot: bool, met: bool) -> Odds:
        worse = rates.disordered_attacker * (shot and sound) + rates.counter_charged * met
        modifiers = (*plain.modifiers, ("mishaps", worse))
        return Odds(charts.charge if charging else charts.shock, plain.disordered, modifiers, shaken=shot)

    likely = {case: chance for case, chance in cases.items() if chance > 0}
    if likely.keys() == {(melee.is_charge(strikes), False, False)}:
        return plain
    return evolve(plain, cases=tuple((chance, odds(*case)) for case, chance in likely.items()))
