"""What combat does to a unit: disorder, retreat, retiring to its Standard, and elimination."""

from collections.abc import Collection, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.norman.content.charts import Outcomes
from khgame.games.norman.entries import LOSS, Noted
from khgame.games.norman.rules import command, leaders, zones
from khgame.games.norman.rules.steps import Automatic, Question
from khgame.games.norman.state import FIGHTING, NOWHERE, NormanState, Status
from khgame.hexes.grid import Hex

EXIT = "exit"
#: A retiring unit stops within this many hexes of its Standard.
_ROOM_TO_RETIRE = 4


def place(state: NormanState, id: str, hex: Hex) -> None:
    state.change(id, hex=hex, shield_wall=False)
    overrun(state, state.content.seat_of[id], (hex,))


def overrun(state: NormanState, seat: str, hexes: Collection[Hex]) -> None:
    """Units that have stopped in these hexes drive off any enemy leader, and take any enemy Standard."""
    content = state.content
    for battle in content.battles:
        if state.leaders[battle].hex in hexes and content.seat_of[battle] != seat:
            leaders.flee(state, battle)
    for standard in content.standards:
        if state.standards.get(standard) in hexes and content.seat_of[standard] != seat:
            _take_standard(state, standard)


def place_with_leaders(state: NormanState, id: str, hex: Hex) -> None:
    origin = state.units[id].hex
    place(state, id, hex)
    leaders.follow(state, origin, hex)


def _take_standard(state: NormanState, standard: str) -> None:
    content = state.content
    seat = content.seat_of[standard]
    state.record(Noted(seat, f"{content.standard_name(standard)} is taken", state.standards[standard], LOSS))
    state.standards = {id: hex for id, hex in state.standards.items() if id != standard}
    for id in state.retired_to(standard):
        state.record(Noted(seat, f"{state.name(id)} has lost its Standard, and is eliminated", weight=LOSS))
        remove(state, id, "eliminated")


def remove(state: NormanState, id: str, status: Status) -> None:
    origin, battle = state.units[id].hex, state.content.pieces[id].battle
    state.change(id, hex=NOWHERE, status=status, shield_wall=False)
    dismissed = leaders.dismiss_if_alone(state, battle, status)
    if origin and status == "eliminated":
        _abandon(state, origin)
    if dismissed or status == "exited":
        for rule in state.content.special:
            rule.exited(state)


def _abandon(state: NormanState, hex: Hex) -> None:
    for battle in command.leaders_at(state, hex):
        leaders.flee(state, battle)


def leave_map(state: NormanState, id: str) -> None:
    state.record(Noted(state.content.seat_of[id], f"{state.name(id)} leaves the map", state.units[id].hex, 2))
    remove(state, id, "exited")


def disorder(state: NormanState, id: str) -> None:
    if state.units[id].status == "normal":
        state.change(id, status="disordered", shield_wall=False)


def retire(state: NormanState, id: str) -> None:
    """It goes to the nearest free hex to its Standard, away from the enemy if it can."""
    content, unit = state.content, state.units[id]
    seat = content.seat_of[id]
    standard = state.standards.get(content.standard_of[content.pieces[id].battle])
    around = content.field.grid.within(standard, _ROOM_TO_RETIRE) if standard else ()
    free = [hex for hex in around if zones.is_free(state, seat, hex)]
    if unit.status == "retired" or not free:
        why = "has nowhere left to run" if standard else "has no Standard"
        state.record(Noted(seat, f"{state.name(id)} {why}, and is eliminated", unit.hex, LOSS))
        remove(state, id, "eliminated")
        return
    state.change(id, status="retired")
    place(state, id, next((hex for hex in free[:7] if not zones.near_enemy(state, seat, hex)), free[0]))
    _abandon(state, unit.hex)


def suffer(state: NormanState, id: str, outcomes: Outcomes, causes: tuple[Hex, ...], melee: bool) -> None:
    """Apply the outcomes that fall on a defender or a target. `causes` are the hexes of those who struck it."""
    unit, seat = state.units[id], state.content.seat_of[id]
    routed = "retired" in outcomes or "eliminated" in outcomes
    if routed or "unhorsed" in outcomes or ("disordered" in outcomes and unit.status == "normal"):
        leaders.risk(state, unit.hex, routed and melee)
    if "eliminated" in outcomes:
        remove(state, id, "eliminated")
    elif routed or (unit.status == "retired" and "retreats" in outcomes):
        retire(state, id)
    else:
        if "unhorsed" in outcomes:
            state.change(id, kind=state.kind(id).unhorsed or unit.kind)
        if "unhorsed" in outcomes or "disordered" in outcomes:
            disorder(state, id)
        if "retreats" in outcomes:
            if ways_back(state, id, causes):
                state.push(Retreat(seat, id, causes))
            else:
                state.record(Noted(seat, f"{state.name(id)} has no room to retreat, and retires", unit.hex, LOSS))
                retire(state, id)


@frozen
class Suffer(Automatic):
    tag = "suffer"
    unit: str
    outcomes: Outcomes
    causes: tuple[Hex, ...]
    melee: bool = False

    def run(self, state: NormanState) -> None:
        if state.units[self.unit].hex:
            suffer(state, self.unit, self.outcomes, self.causes, self.melee)


def ways_back(state: NormanState, id: str, causes: tuple[Hex, ...]) -> list[str]:
    """The options for a retreat: a free hex that is further from each cause, or an exit."""
    unit, content = state.units[id], state.content
    if unit.status not in FIGHTING:
        return []
    seat, distance = content.seat_of[id], content.field.grid.distance
    return [
        f"to:{hex}"
        for hex in content.field.steps[0][unit.hex]
        if zones.is_free(state, seat, hex) and all(distance(hex, each) > distance(unit.hex, each) for each in causes)
    ] + [EXIT] * (unit.hex in content.exits[seat])


def fall_back(state: NormanState, id: str, option: str) -> None:
    if option == EXIT:
        leave_map(state, id)
    else:
        state.record(
            Noted(state.content.seat_of[id], f"{state.name(id)} retreats to {argument(option)}", argument(option), 0)
        )
        place_with_leaders(state, id, argument(option))


def way_back_caption(state: NormanState, id: str, option: str) -> Caption:
    if option == EXIT:
        return Caption("Retreat off the map")
    field, hex = state.content.field, argument(option)
    way = field.compass.direction_name(field.grid.direction(state.units[id].hex, hex))
    exposed = hex in zones.threatened(state, state.content.seat_of[id])
    return Caption(f"Retreat {way}, to {hex}", ("! In an enemy's front",) * exposed, hex)


@frozen
class Retreat(Question):
    """An attacker that has no room to retreat stays where it is."""

    tag = "retreat"
    topic = "Results"
    unit: str
    causes: tuple[Hex, ...]

    def options(self, state: NormanState) -> Sequence[str]:
        return ways_back(state, self.unit, self.causes)

    def answer(self, state: NormanState, choice: str) -> None:
        fall_back(state, self.unit, choice)

    def prompt(self, state: NormanState) -> str:
        return f"{state.name(self.unit)} must retreat. Where to?"

    def caption(self, state: NormanState, option: str) -> Caption:
        return way_back_caption(state, self.unit, option)

    def place(self, state: NormanState) -> str:
        return state.units[self.unit].hex

    def suggest(self, state: NormanState, options: Sequence[str]) -> str:
        threatened = zones.threatened(state, self.seat)
        return min(options, key=lambda option: (option != EXIT, argument(option) in threatened))
