"""The chances of what reaction fire will do to a unit that enters a hex."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from khgame.engine.log import Modifiers
from khgame.games.norman import words
from khgame.games.norman.rules import command, fire
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex


class Fate(NamedTuple):
    """A unit after the shots."""

    kind: str
    disordered: bool
    #: Of each leader who is still with it and has any.
    charismas: tuple[int, ...]
    #: It is still in the hex.
    present: bool = True
    #: Who has fired at it, and with what modifiers.
    shots: tuple[tuple[str, Modifiers], ...] = ()


def unharmed(state: NormanState, id: str, hex: Hex) -> Fate:
    """A unit as it enters a hex with its leaders, and joins any friend's who is there."""
    seat_of, unit = state.content.seat_of, state.units[id]
    leaders = command.leaders_fighting(state, hex)
    if unit.hex and unit.hex != hex:
        leaders += command.leaders_fighting(state, unit.hex)
    charismas = [command.leader(state, each).charisma for each in leaders if seat_of[each] == seat_of[id]]
    return Fate(unit.kind, state.shaken(id), tuple([each for each in charismas if each]))


def fates(state: NormanState, id: str, hex: Hex, shooters: Sequence[str]) -> dict[Fate, float]:
    """They fire in turn, for as long as it is there."""
    found = {unharmed(state, id, hex): 1.0}
    for shooter in shooters:
        before, found = found, defaultdict(float)
        for fate, chance in before.items():
            for after, share in _shot(state, id, hex, shooter, fate) if fate.present else [(fate, 1)]:
                found[after] += chance * share
    return found


def _shot(state: NormanState, id: str, hex: Hex, shooter: str, fate: Fate) -> Iterator[tuple[Fate, float]]:
    if (fate.kind, fate.disordered) != (state.units[id].kind, state.shaken(id)):
        state = state.clone()
        state.change(id, kind=fate.kind, status="disordered")
    odds = fire.odds(state, shooter, id, at=hex)
    fate = fate._replace(shots=(*fate.shots, (shooter, odds.modifiers)))
    for outcomes, chance in odds.chances.items():
        unhorsed = "unhorsed" in outcomes
        if "retreats" in outcomes or "retired" in outcomes or "eliminated" in outcomes:
            yield fate._replace(present=False), chance
        elif unhorsed or ("disordered" in outcomes and not fate.disordered):
            kind = (unhorsed and state.kind(id).unhorsed) or fate.kind
            for charismas, share in _survivors(state, fate.charismas):
                yield fate._replace(kind=kind, disordered=True, charismas=charismas), chance * share
        else:
            yield fate, chance


def _survivors(state: NormanState, charismas: tuple[int, ...]) -> list[tuple[tuple[int, ...], float]]:
    """Each leader with a unit that is hurt may fall."""
    safe = words.chance(state.content.charts.rolls.leader_survives)
    found: list[tuple[tuple[int, ...], float]] = [((), 1)]
    for each in charismas:
        found = [way for left, chance in found for way in (((*left, each), chance * safe), (left, chance * (1 - safe)))]
    return [way for way in found if way[1]]
