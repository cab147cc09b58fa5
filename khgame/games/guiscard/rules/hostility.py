"""The hostility test, and what each band allows."""

from collections.abc import Iterable
from typing import NamedTuple

from khgame.engine.log import Modifiers, total
from khgame.engine.odds import Odds
from khgame.games.guiscard.content.men import Man
from khgame.games.guiscard.content.terms import BANDS, PRAGMATIC
from khgame.games.guiscard.entries import Tested, hostility_roll
from khgame.games.guiscard.rules import places
from khgame.games.guiscard.state import Group, GuiscardState
from khgame.hexes.grid import Hex


class Party(NamedTuple):
    """One side of a test."""

    seat: str
    name: str
    prestige: int
    men: int


def highest_prestige(men: Iterable[Man]) -> int:
    return max([man.prestige for man in men], default=0)


def of_group(group: Group) -> Party:
    return Party(group.seat, group.name, group.prestige, len(group.men))


def of_hex(state: GuiscardState, seat: str, hex: Hex) -> Party:
    groups = [each for each in state.groups_at(hex, seat) if each.men]
    first = max(groups, key=lambda each: each.prestige)
    return Party(seat, first.name, first.prestige, sum(len(each.men) for each in groups))


def of_place(state: GuiscardState, place: str) -> Party:
    holding, men = state.places[place], places.defenders(state, place)
    return Party(
        holding.owner, state.content.scenario.places[place].name, max(holding.level, highest_prestige(men)), len(men)
    )


def modifiers(state: GuiscardState, party: Party, other: Party) -> Modifiers:
    chart = state.content.charts.hostility
    found = ("prestige", chart.prestige.at(party.prestige or 1)), ("numbers", chart.numbers.at(party.men - other.men))
    return tuple([each for each in found if each[1]])


def preview(state: GuiscardState, party: Party, other: Party) -> Odds:
    added = modifiers(state, party, other)
    chances = state.content.charts.hostility.chances(total(added))
    return Odds(dict(zip(BANDS, chances, strict=True)), (hostility_roll(party.name, added),))


def test(state: GuiscardState, party: Party, other: Party) -> int:
    """Returns the level, from 1 to 10."""
    added, die = modifiers(state, party, other), state.die()
    state.record(Tested(party.seat, party.name, die, added))
    return state.content.charts.hostility.level(die + total(added))


def may_attack(band: int, men: int, enemies: int) -> bool:
    return band != PRAGMATIC or men >= 2 * enemies
