"""Declared attacks in words and figures: the odds on each defender, and what may befall each attacker first."""

from collections.abc import Iterator, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.odds import Odds
from khgame.engine.wording import listed, plural
from khgame.games.norman import words
from khgame.games.norman.entries import WITHDRAWAL, shot_roll
from khgame.games.norman.rules import charges, command, forecast, melee, results
from khgame.games.norman.rules.odds import TableOdds
from khgame.games.norman.state import NOWHERE, NormanState, Strike


@frozen
class Outlook:
    """The attack on one defender."""

    defender: str
    odds: TableOdds
    #: Such as "2 attack Kent PK 1: hurts 50%".
    summary: str
    preview: Odds
    #: The defenders whose choice to retreat before combat would change it.
    may_retreat: tuple[str, ...]


def _may_retreat(state: NormanState, strikes: Sequence[Strike], defender: str) -> bool:
    """Whether horse may be left facing only foot, as when their chargers have been unhorsed."""
    if not charges.may_evade(state, defender, False) or not melee.against(strikes, defender):
        return False
    kinds = state.content.charts.kinds
    return any(
        attackers and charges.may_evade(state, defender, any(kinds[each.kind].mounted for each in attackers))
        for attackers, _ in forecast.arrivals(state, strikes, defender, {})
    )


def outlook(state: NormanState, strikes: Sequence[Strike], defender: str) -> Outlook:
    """`strikes` are all those of the round."""
    odds, own = forecast.forecast(state, strikes, defender), melee.against(strikes, defender)
    may_retreat = tuple(id for id in melee.defenders(own) if _may_retreat(state, strikes, id))
    verb = ("charge" if melee.is_charge(own) else "attack") + "s" * (len(own) == 1)
    summary = f"{plural(len(own), 'unit')} {verb} {state.name(defender)}: {odds.headline}"
    preview = melee.preview(state, odds, defender, *[WITHDRAWAL] * bool(may_retreat))
    return Outlook(defender, odds, summary, preview, may_retreat)


def outlooks(state: NormanState, strikes: Sequence[Strike]) -> list[Outlook]:
    return [outlook(state, strikes, id) for id in melee.defenders(strikes)]


def retreat_notes(state: NormanState, fights: Sequence[Outlook]) -> list[str]:
    ids = dict.fromkeys(id for each in fights for id in each.may_retreat)
    return [f"! {state.name(id)} may retreat before combat" for id in ids]


def hazards(state: NormanState, strikes: Sequence[Strike], strike: Strike) -> Iterator[tuple[str, Odds]]:
    """Each other roll that one of the round's strikes may meet. All but pursuit are already in its odds."""
    id, strikes = strike.unit, forecast.surviving(state, strikes)
    if not (left := [each for each in strikes if each.unit == id and each.targets]):
        return
    strike, target = left[0], left[0].targets[0]
    yield from _reaction_fire(state, strikes, strike)
    name, ground = forecast.bad_ground(state, strike)
    if ground.chance and not state.shaken(id):
        yield f"{name}: disordered first on {words.needs(ground.needs)}", ground.preview()
    if strike.path and charges.daunted(state, strike):
        check = charges.reluctance(state, id)
        yield f"Pikes: it charges home on {words.needs(check.needs)}, else shocks", check.preview()
    ways = forecast.arrivals(state, strikes, target, {})
    if any(attackers and forecast.may_counter_charge(state, target, attackers) for attackers, _ in ways):
        check = charges.counter_charge(state, target)
        yield f"The defender counter-charges on {words.needs(check.needs)}", check.preview()
    yield from _pursuit(state, strike, any(hurt for _, hurt in ways))


def _reaction_fire(state: NormanState, strikes: Sequence[Strike], strike: Strike) -> Iterator[tuple[str, Odds]]:
    fates = {fate: chance for (fate,), chance in forecast.under_fire(state, strikes, [strike.unit], {}).items()}
    shots = dict.fromkeys(shot for fate in fates for shot in fate.shots)
    if not shots:
        return
    hurts = sum(chance for fate, chance in fates.items() if fate.disordered or not fate.present)
    stops = sum(chance for fate, chance in fates.items() if not fate.present)
    shooters = listed(dict.fromkeys(state.name(id) for id, _ in shots))
    text = f"{shooters} will fire first: hurts {words.percent(hurts)}" + f", stops it {words.percent(stops)}" * bool(
        stops
    )
    rolls = tuple(shot_roll("reaction fire", state.name(id), strike.path[-1], modifiers) for id, modifiers in shots)
    yield text, Odds({"hit": hurts, "stopped": stops}, rolls)


def _pursuit(state: NormanState, strike: Strike, may_be_hurt: bool) -> Iterator[tuple[str, Odds]]:
    """Disorder on the way in changes the roll, and so does the fall of a leader."""
    id = strike.unit
    for rule in state.content.special:
        if not rule.pursuit(state, id):
            continue
        trials = [state.clone()]
        if strike.path:
            results.place_with_leaders(trials[0], id, strike.path[-1])
        if may_be_hurt:
            shaken, leaderless = trials[0].clone(), trials[0].clone()
            for trial in shaken, leaderless:
                results.disorder(trial, id)
            for battle in command.leaders_at(leaderless, leaderless.units[id].hex):
                leaderless.change_leader(battle, hex=NOWHERE)
            trials += shaken, leaderless
        checks = [check for trial in trials if (check := rule.pursuit(trial, id))]
        low, high = min(each.chance for each in checks), max(each.chance for each in checks)
        if high:
            chance = f"{low:.0%}" + f" to {high:.0%}" * (high != low)
            odds = Odds({"pursues": checks[0].chance}, tuple(each.roll for each in checks))
            yield f"If it routs the enemy, it pursues off the map {chance}", odds
