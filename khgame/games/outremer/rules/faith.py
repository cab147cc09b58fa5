"""Holy lands, which are always worked out afresh from the bishops."""

from collections.abc import Mapping

from khgame.games.outremer.entries import Noted
from khgame.games.outremer.rules.decks import without
from khgame.games.outremer.state import OutremerState


def faith(state: OutremerState) -> dict[str, dict[str, int]]:
    """By city and state, wherever there is a bishop."""
    found: dict[str, dict[str, int]] = {}
    for seat, realm in state.realms.items():
        for city, rank in realm.bishops:
            if (there := found.get(city)) is None:
                found[city] = {seat: rank}
            else:
                there[seat] = there.get(seat, 0) + rank
    return found


def whose(faiths: Mapping[str, int], needed: int, holder: str) -> str:
    """The state whose holy land a city is, or ""."""
    owner, most = "", needed - 1
    for seat, each in faiths.items():
        if each > most:
            owner, most = seat, each
        elif each == most >= needed:
            owner = holder if holder in (seat, owner) else ""
    return owner


def holy_lands(state: OutremerState) -> dict[str, str]:
    """The state whose holy land each one is."""
    sites, cities = state.content.sites, state.cities
    return {
        city: owner
        for city, faiths in faith(state).items()
        if (owner := whose(faiths, sites[city].faith, cities[city].holder))
    }


def note_changes(state: OutremerState, before: Mapping[str, str]) -> None:
    after = holy_lands(state)
    for city in state.content.sites if after != before else ():
        if (owner := after.get(city)) != before.get(city):
            state.record(Noted("holy" if owner else "unholy", owner or before[city], city))


def change_bishop(state: OutremerState, seat: str, old: tuple[str, int] | None, new: tuple[str, int]) -> None:
    before, bishops = holy_lands(state), state.realms[seat].bishops
    state.change(seat, bishops=tuple(sorted((*(without(bishops, old) if old else bishops), new))))
    note_changes(state, before)


def ordain(state: OutremerState, seat: str, city: str) -> None:
    if len(state.realms[seat].bishops) < state.content.numbers.max_bishops:
        state.record(Noted("ordain", seat, city))
        change_bishop(state, seat, None, (city, 1))
