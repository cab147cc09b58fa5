"""What bulls and cards count."""

from collections import Counter
from collections.abc import Callable, Mapping

from khgame.games.outremer.content.effects import Effect
from khgame.games.outremer.content.terms import HIGHEST_LEVEL, SARACENS
from khgame.games.outremer.rules.faith import holy_lands
from khgame.games.outremer.state import OutremerState

GREAT_TIER = 3
#: Without a limit, a card that gives coins for coins would compound.
MOST_TIMES = 20
_Measure = Callable[[OutremerState, str], int]


def units(state: OutremerState, seat: str) -> int:
    count = sum([city.units for city in state.cities.values() if city.holder == seat])
    battle = state.battle
    return count + battle.units[battle.sides.index(seat)] if battle and seat in battle.sides else count


def room_for_units(state: OutremerState, seat: str) -> int:
    return max(state.content.numbers.max_units - units(state, seat), 0)


def card_colours(state: OutremerState, seat: str) -> Counter[str]:
    realm, scenario = state.realms[seat], state.content.scenario
    cards = [scenario.buildings[id] for id in realm.buildings] + [scenario.tactics[id] for id in realm.tactics]
    return Counter([colour for card in cards for colour in card.colours])


def _in_zone(zone: str) -> _Measure:
    return lambda state, seat: sum(state.content.sites[id].zone == zone for id in state.cities_of(seat))


def _tallied(deed: str) -> _Measure:
    return lambda state, seat: state.realms[seat].tally.get(deed, 0)


def _frontier(state: OutremerState, seat: str) -> int:
    near = {other for id in state.cities_of(seat) for other in state.content.linked[id]}
    return sum(state.cities[id].holder == SARACENS for id in near)


def _great_buildings(state: OutremerState, seat: str) -> int:
    return sum(state.content.scenario.buildings[id].tier >= GREAT_TIER for id in state.realms[seat].buildings)


def _building_colours(state: OutremerState, seat: str) -> int:
    buildings = state.content.scenario.buildings
    return len({colour for id in state.realms[seat].buildings for colour in buildings[id].colours})


_MEASURES: Mapping[str, _Measure] = {
    "cities": lambda state, seat: len(state.cities_of(seat)),
    "inner_cities": _in_zone("inner"),
    "outer_cities": _in_zone("outer"),
    "homs": _in_zone("centre"),
    "levels": lambda state, seat: sum(state.cities[id].level for id in state.cities_of(seat)),
    "great_cities": lambda state, seat: sum(state.cities[id].level == HIGHEST_LEVEL for id in state.cities_of(seat)),
    "city_colours": lambda state, seat: len({state.content.sites[id].colour for id in state.cities_of(seat)} - {None}),
    "frontier": _frontier,
    "holy_lands": lambda state, seat: list(holy_lands(state).values()).count(seat),
    "holy_homs": lambda state, seat: int(holy_lands(state).get(state.content.homs) == seat),
    "bishops": lambda state, seat: len(state.realms[seat].bishops),
    "ranks": lambda state, seat: sum(rank for _, rank in state.realms[seat].bishops),
    "units": units,
    "coins": lambda state, seat: state.realms[seat].coins,
    "goods": lambda state, seat: sum(state.realms[seat].goods.values()),
    "rescripts": lambda state, seat: len(state.realms[seat].rescripts),
    "spies": lambda state, seat: sum(not slot.rebel for slot in state.realms[seat].slots),
    "buildings": lambda state, seat: len(state.realms[seat].buildings),
    "great_buildings": _great_buildings,
    "building_colours": _building_colours,
    "tactics": lambda state, seat: sum(
        state.content.scenario.tactics[id].tier > 0 for id in state.realms[seat].tactics
    ),
    "one_colour": lambda state, seat: max(card_colours(state, seat).values(), default=0),
    **{deed: _tallied(deed) for deed in ("wins", "captures", "raises", "enhanced", "steps")},
}


def measure(state: OutremerState, seat: str, name: str) -> int:
    return _MEASURES[name](state, seat)


def guards_hold(state: OutremerState, owner: str, effect: Effect) -> bool:
    """Those guards that ask nobody anything."""
    if effect.who == "last" and owner != state.last:
        return False
    if effect.versus and not (state.battle and SARACENS in state.battle.sides):
        return False
    if effect.if_ and any(measure(state, owner, name) < least for name, least in effect.if_.items()):
        return False
    if name := effect.lead:
        return measure(state, owner, name) > max(measure(state, each, name) for each in state.content.rivals[owner])
    return True


def multiplier(state: OutremerState, owner: str, effect: Effect) -> int:
    return min(measure(state, owner, effect.per) // effect.each, MOST_TIMES) if effect.per else 1
