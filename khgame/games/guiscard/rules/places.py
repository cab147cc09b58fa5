"""Places and who stands at them: defenders, sieges, truces, pacts, and changes of hands."""

from khgame.engine.wording import plural
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import DENIER, MOST_LOADS, NOBODY
from khgame.games.guiscard.entries import GREAT, HURT, Noted
from khgame.games.guiscard.state import Group, GuiscardState
from khgame.hexes.grid import Hex

#: Tribute and loot cost a place a level for every so much.
_A_LEVEL = 2 * DENIER


def own_place(state: GuiscardState, seat: str, hex: Hex) -> str | None:
    place = state.content.country.place_at.get(hex)
    return place if place and state.places[place].owner == seat else None


def at_own_walls(state: GuiscardState, seat: str, hex: Hex) -> bool:
    place = own_place(state, seat, hex)
    return bool(place and state.content.scenario.places[place].walled)


def foreign_group_at(state: GuiscardState, seat: str, hex: Hex) -> Group | None:
    return next((each for each in state.groups if each.hex == hex and each.men and each.seat != seat), None)


def inside(state: GuiscardState, group: Group) -> bool:
    return at_own_walls(state, group.seat, group.hex) and foreign_group_at(state, group.seat, group.hex) is not None


def besieged(state: GuiscardState, seat: str, hex: Hex) -> bool:
    place = own_place(state, seat, hex)
    return bool(place and state.places[place].besieger)


def allied(state: GuiscardState, one: str, other: str) -> bool:
    pact = state.content.campaign.pact
    return bool(pact and state.turn <= pact.last_turn and one in pact.seats and other in pact.seats)


def under_truce(state: GuiscardState, place: str, seat: str) -> bool:
    return state.places[place].truces.get(seat, 0) >= state.turn


def defenders(state: GuiscardState, place: str) -> list[Man]:
    holding, content = state.places[place], state.content
    return [*state.men_at(content.scenario.places[place].hex, holding.owner), *content.militia(place, holding.level)]


def can_press(state: GuiscardState, group: Group, place: str) -> bool:
    """Whether a group is enough to summon a place, or to keep up its siege."""
    return bool(group.prestige) and 2 * len(group.men) >= len(defenders(state, place))


def lift_sieges(state: GuiscardState) -> None:
    for id, holding in state.places.items():
        if holding.besieger:
            place = state.content.scenario.places[id]
            if not any(can_press(state, each, id) for each in state.groups_at(place.hex, holding.besieger)):
                state.change_place(id, besieger=NOBODY, works=0)
                state.record(Noted(holding.besieger, "lifted", f"The siege of {place.name} ends", place.hex, 2))


def levels_lost(state: GuiscardState, place: str, tenths: int) -> int:
    return min(tenths // _A_LEVEL, state.places[place].level - 1)


def extort(state: GuiscardState, seat: str, place: str, tenths: int) -> None:
    state.pay(seat, tenths)
    state.change_place(place, level=state.places[place].level - levels_lost(state, place, tenths))


def load(state: GuiscardState, number: int, loads: int) -> None:
    """Any that it cannot carry are lost."""
    if loads and (group := state.find(number)):
        state.change(number, loads=min(group.loads + loads, MOST_LOADS))


def seize_convoys(state: GuiscardState, number: int) -> None:
    """Those in a group's hex that are neither its own, nor an ally's, nor behind their own walls."""
    group = state.group(number)
    for each in state.groups:
        exposed = each.hex == group.hex and not each.men and each.seat != group.seat and group.men
        if exposed and not (at_own_walls(state, each.seat, each.hex) or allied(state, each.seat, group.seat)):
            state.change(each.number, loads=0)
            load(state, number, each.loads)
            text = f"{group.name} takes a convoy of {plural(each.loads, 'load')}"
            state.record(Noted(group.seat, "seized", text, each.hex, HURT))


def take(state: GuiscardState, number: int, seat: str, place: str, how: str) -> None:
    about = state.content.scenario.places[place]
    state.change_place(place, owner=seat, besieger=NOBODY, works=0, truces={})
    text = f"{about.name} {'submits to' if how == 'submission' else 'is stormed by'} {state.content.seat_name(seat)}"
    state.record(Noted(seat, how, text, about.hex, GREAT))
    if state.find(number):
        seize_convoys(state, number)
