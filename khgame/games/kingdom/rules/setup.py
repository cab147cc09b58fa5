"""The printed set-up."""

from functools import lru_cache

from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import FORCE_POOL, PLAYER_CHOICE, RESERVE
from khgame.games.kingdom.pieces import Force, make_unit
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.stacks import enrol, put, to_pool
from khgame.games.kingdom.rules.steps import CallHook
from khgame.games.kingdom.rules.year import BeginYear
from khgame.games.kingdom.state import KingdomState


def set_up(content: Content, key: str) -> KingdomState:
    state = _as_printed(content).clone()
    state.key = key
    for rule in content.hooks["prepare"]:
        rule.prepare(state)
    victory.open_tracks(state)
    state.push(CallHook("set_up"), BeginYear())
    return state


@lru_cache(maxsize=16)
def _as_printed(content: Content) -> KingdomState:
    powers = content.powers
    state = KingdomState(
        key="",
        first=content.scenario.attacker,
        alignment={id: power.alignment for id, power in powers.items()},
        control=content.first_control,
        owner=content.first_owner,
        holder={space: powers[owner].alignment for space, owner in content.first_owner.items()},
        low=frozenset(space for power in powers.values() for space in power.low_garrisons),
        roster=dict.fromkeys(powers, 0),
        deck=tuple(sorted(content.cards)),
    )
    state.content = content
    for id, leader in content.leaders.items():
        if leader.start == RESERVE:
            state.offstage |= {id}
        else:
            _place(state, leader.power, leader.start, Force((id,)))
    for id, power in powers.items():
        for entry in power.units:
            if entry.space != RESERVE:
                units = (make_unit(id, entry.type, entry.reduced),) * entry.count
                enrol(state, units)
                _place(state, id, entry.space, Force(units=units))
    return state


def _place(state: KingdomState, power: str, space: str, force: Force) -> None:
    """Pieces that a player will place wait in the force pool."""
    if space in (FORCE_POOL, PLAYER_CHOICE):
        to_pool(state, force)
    else:
        put(state, state.alignment[power], space, force)
