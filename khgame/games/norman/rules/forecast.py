"""The odds of an attack as it is declared, allowing for all that may happen before its die is rolled."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from khgame.engine.frozen import evolve
from khgame.games.norman.rules import charges, fire, melee, reaction, zones
from khgame.games.norman.rules.melee import Attacker
from khgame.games.norman.rules.odds import TableOdds
from khgame.games.norman.rules.reaction import Fate
from khgame.games.norman.rules.steps import Check
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import Hex

DRIVEN_OFF = TableOdds.certain("attacker-disordered", "attacker-retreats")
_LOST_STANDARD = TableOdds.certain("eliminated")
#: The attackers who come to blows, and whether any was hurt on the way.
Arrival = tuple[tuple[Attacker, ...], bool]


def bad_ground(state: NormanState, strike: Strike) -> tuple[str, Check]:
    """The worst terrain that a unit attacks into, and the roll on which that disorders it."""
    mounted, terrain = state.kind(strike.unit).mounted, state.content.field.terrain
    worst = max([terrain[state.units[each].hex] for each in strike.targets], key=lambda each: each.disorders[mounted])
    return worst.name, Check("bad ground", f"{strike.unit} in round {state.round}", worst.disorders[mounted])


def may_counter_charge(state: NormanState, defender: str, attackers: Sequence[Attacker]) -> bool:
    """Horsemen in good order, with all their attackers in front, meet a charge or an attack by foot."""
    if state.round or not charges.fit_to_charge(state, defender):
        return False
    front, kinds = zones.front(state, defender), state.content.charts.kinds
    return all(each.hex in front for each in attackers) and any(
        each.charging or not kinds[each.kind].mounted for each in attackers
    )


def surviving(state: NormanState, strikes: Sequence[Strike]) -> Sequence[Strike]:
    """The strikes, less the retired targets that will be gone because a charger has stopped on their Standard."""
    content, lost, closing = state.content, set[str](), []
    for strike in strikes:
        if strike.path and strike.targets[0] in lost:
            continue
        closing.append(strike)
        for id, hex in state.standards.items() if strike.path else ():
            if hex == strike.path[-1] and content.seat_of[id] != content.seat_of[strike.unit]:
                lost.update(state.retired_to(id))
    if not lost:
        return strikes
    return [evolve(each, targets=tuple(id for id in each.targets if id not in lost)) for each in closing]


def under_fire(
    state: NormanState, strikes: Sequence[Strike], units: Collection[str], moved: Mapping[str, Hex]
) -> Mapping[tuple[Fate, ...], float]:
    """What fire may do to `units` as they close. A shooter reacts once, so earlier chargers draw it from later."""
    ways: dict[tuple[frozenset[str], tuple[Fate, ...]], float] = {(frozenset(), ()): 1}
    left = len(units)
    for strike in strikes:
        id = strike.unit
        entered = strike.path[-1] if strike.path else moved.get(id)
        shooters = fire.covering(state, state.content.seat_of[id], entered) if entered and left else []
        if not shooters and id not in units:
            continue
        left -= id in units
        before, ways = ways, defaultdict(float)
        for (spent, fates), chance in before.items():
            ready = [each for each in shooters if each not in spent]
            for fate, share in reaction.fates(state, id, entered or state.units[id].hex, ready).items():
                fired = spent.union([shooter for shooter, _ in fate.shots]) if left else frozenset()
                ways[fired, (*fates, fate) if id in units else fates] += chance * share
    return {fates: chance for (_, fates), chance in ways.items()}


def _hazards(state: NormanState, strike: Strike, hex: Hex, fate: Fate) -> Iterator[tuple[Attacker, float]]:
    """How a unit that has come through the fire may stand after bad ground and the pikes."""
    fit = Attacker(fate.kind, hex, fate.disordered, max(fate.charismas, default=0), False, len(strike.targets) > 1)
    if fate.disordered:
        yield fit, 1
        return
    stumbles = bad_ground(state, strike)[1].chance
    goes = float(bool(strike.path))
    if goes and charges.daunted(state, strike):
        goes = charges.reluctance(state, strike.unit).chance
    if stumbles:
        yield fit._replace(disordered=True), stumbles
    if stumbles < 1 and goes:
        yield fit._replace(charging=True), (1 - stumbles) * goes
    if stumbles < 1 and goes < 1:
        yield fit, (1 - stumbles) * (1 - goes)


def arrivals(
    state: NormanState, strikes: Sequence[Strike], defender: str, moved: Mapping[str, Hex]
) -> Mapping[Arrival, float]:
    """Each way in which the attackers of one defender may reach it, with its chance."""
    own = melee.against(strikes, defender)
    found: dict[Arrival, float] = defaultdict(float)
    for fates, chance in under_fire(state, strikes, [each.unit for each in own], moved).items():
        ways: list[tuple[tuple[Attacker, ...], bool, float]] = [((), not all(each.present for each in fates), chance)]
        for strike, fate in zip(own, fates, strict=True):
            if fate.present:
                sound = not state.shaken(strike.unit)
                hex = moved.get(strike.unit) or melee.stand(state, strike)
                ways = [
                    ((*attackers, attacker), hurt or (sound and attacker.disordered), before * share)
                    for attacker, share in _hazards(state, strike, hex, fate)
                    for attackers, hurt, before in ways
                ]
        for attackers, hurt, share in ways:
            found[attackers, hurt] += share
    return found


def _rolls(state: NormanState, ways: Mapping[Arrival, float], defender: str) -> Iterator[tuple[float, TableOdds]]:
    """A counter-charge turns a charge into a shock, and throws foot off its stride."""
    kinds = state.content.charts.kinds
    for (attackers, hurt), chance in ways.items():
        if not attackers:
            yield chance, DRIVEN_OFF
            continue
        meets = charges.counter_charge(state, defender).chance if may_counter_charge(state, defender, attackers) else 0
        cases = [(1 - meets, attackers)]
        if meets:
            met = [each._replace(charging=False, countered=not kinds[each.kind].mounted) for each in attackers]
            cases.append((meets, tuple(met)))
        for share, each in cases:
            if share:
                odds = melee.odds_of(state, each, defender)
                yield chance * share, evolve(odds, shaken=True) if hurt else odds


def _mixed(state: NormanState, plain: Sequence[Attacker], ways: Mapping[Arrival, float], defender: str) -> TableOdds:
    cases = tuple(_rolls(state, ways, defender))
    if len(cases) == 1 and (tuple(plain), False) in ways and not may_counter_charge(state, defender, plain):
        return cases[0][1]
    return evolve(melee.odds_of(state, plain, defender), cases=cases)


def after_hazards(state: NormanState, attackers: Sequence[Attacker], defender: str) -> TableOdds:
    """Once only a counter-charge can still come before the die."""
    if not may_counter_charge(state, defender, attackers):
        return melee.odds_of(state, attackers, defender)
    return _mixed(state, attackers, {(tuple(attackers), False): 1}, defender)


def _eventful(state: NormanState, strike: Strike, moved: Mapping[str, Hex]) -> bool:
    """Whether anything might befall an attacker on its way in. The bots weigh many attacks on which nothing can."""
    seat, hex = state.content.seat_of[strike.unit], strike.path[-1] if strike.path else moved.get(strike.unit)
    if not strike.targets or (hex and fire.covering(state, seat, hex)):
        return True
    terrain, mounted = state.content.field.terrain, state.kind(strike.unit).mounted
    if any(terrain[state.units[id].hex].disorders[mounted] >= 0 for id in strike.targets):
        return True
    return bool(strike.path) and charges.daunted(state, strike)


def forecast(
    state: NormanState, strikes: Sequence[Strike], defender: str, moved: Mapping[str, Hex] | None = None
) -> TableOdds:
    """For one defender, given all the `strikes` of the round in their order, and that it does not retreat first.

    `moved` names units that first move to a hex and draw reaction fire there.
    """
    strikes, moved = surviving(state, strikes), moved or {}
    plain = []
    for strike in melee.against(strikes, defender):
        hex = moved.get(strike.unit) or melee.stand(state, strike)
        kind, disordered, charismas, *_ = reaction.unharmed(state, strike.unit, hex)
        charisma = max(charismas, default=0)
        plain.append(Attacker(kind, hex, disordered, charisma, bool(strike.path), len(strike.targets) > 1))
    if not plain:
        return _LOST_STANDARD
    if not any(_eventful(state, strike, moved) for strike in strikes):
        return after_hazards(state, plain, defender)
    return _mixed(state, plain, arrivals(state, strikes, defender, moved), defender)
