"""The sums of a raid: those that are judged, and those of the raid to come."""

from collections.abc import Mapping

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers, total
from khgame.games.outremer.content.terms import SARACENS
from khgame.games.outremer.pieces import City
from khgame.games.outremer.rules.in_force import bonus
from khgame.games.outremer.state import OutremerState

#: A Saracen city adds to the raids beside it from this many units.
RAIDING_UNITS = 2


@frozen
class Threat:
    power: Modifiers
    defence: Modifiers
    #: Zengi is beside the city, and would add a commander card.
    zengi: bool = False

    @property
    def margin(self) -> int:
        """The city holds if this is 0 or more."""
        return max(total(self.defence), 0) - total(self.power)


def reinforced(state: OutremerState) -> dict[str, City]:
    """The cities once the token that is shown has added its units."""
    content, cities = state.content, dict(state.cities)
    colours = content.scenario.raid_tokens[state.token]
    for id, site in content.sites.items():
        city = cities[id]
        if site.colour in colours and city.holder == SARACENS and city.units < content.numbers.max_saracens:
            cities[id] = City(SARACENS, city.level, city.units + 1, "", city.workshops, city.unrest, city.stirred_by)
    return cities


def raiders(state: OutremerState, cities: Mapping[str, City], id: str) -> int | None:
    """How many cities would join a raid on this one, if a state held it. None if it would not be raided."""
    content = state.content
    if id != content.homs and content.sites[id].colour not in content.scenario.raid_tokens[state.token]:
        return None
    near = [cities[other].units for other in content.linked[id] if cities[other].holder == SARACENS]
    return sum([units >= RAIDING_UNITS for units in near]) if near else None


def base_power(state: OutremerState) -> int:
    return state.content.numbers.raid_power[state.token_round - 1]


def threat(state: OutremerState, id: str, neighbours: int, lasting: bool = False) -> Threat:
    city, content = state.cities[id], state.content
    alone = len(state.cities_of(city.holder)) == 1
    power = ("round", base_power(state)), ("neighbours", neighbours), ("unrest", 0 if alone else city.unrest)
    defence = (
        ("units", city.units),
        ("level", city.level),
        ("bonus", bonus(state, city.holder, "defence", lasting)),
        ("last stand", content.numbers.last_stand * alone),
    )
    return Threat(power, defence, state.zengi in content.linked[id])


def raid_is_coming(state: OutremerState) -> bool:
    """The token that is shown is for a raid that has yet to be made."""
    ahead = state.token_round > state.round and not state.endings
    return (ahead or state.phase == "event") and state.token_round > 0 and base_power(state) > 0


def coming(state: OutremerState) -> dict[str, Threat]:
    """The next raid, as things stand. Its event is not known."""
    if not raid_is_coming(state):
        return {}
    cities, ahead = reinforced(state), state.token_round > state.round
    return {
        id: threat(state, id, neighbours, ahead)
        for id in state.content.sites
        if cities[id].holder and (neighbours := raiders(state, cities, id)) is not None
    }
