"""The death, capture, flight and replacement of leaders."""

from collections.abc import Sequence
from typing import Literal

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.norman.entries import LeaderLost, Noted, Rolled
from khgame.games.norman.rules import command, zones
from khgame.games.norman.rules.steps import Question, roll_under
from khgame.games.norman.state import IN_PLAY, NOWHERE, NormanState, Status
from khgame.hexes.grid import Hex

_AT_RISK = " in the press: "


def points(state: NormanState, battle: str) -> int:
    flight = state.content.charts.flight
    return flight.overall_commander if command.leader(state, battle).overall else flight.leader


def lose(state: NormanState, battle: str, fate: Literal["falls", "is captured", "rides off in pursuit"]) -> None:
    before = state.leaders[battle]
    cost = 0 if fate == "rides off in pursuit" else points(state, battle)
    state.record(LeaderLost(battle, command.leader(state, battle).name, fate, before.hex))
    state.change_leader(battle, hex=NOWHERE, replaced=before.replaced + 1, points=before.points + cost)


def risk(state: NormanState, hex: Hex, routed: bool) -> None:
    """Each leader with a unit that has been hurt may fall."""
    rolls = state.content.charts.rolls
    for battle in command.leaders_fighting(state, hex):
        name = command.leader(state, battle).name
        safe = rolls.leader_survives_rout if routed else rolls.leader_survives
        told = f"{name}{_AT_RISK}unhurt", f"{name}{_AT_RISK}struck down"
        # If he falls, the line that says so is the news.
        if not roll_under(state, state.content.seat_of[battle], safe, told, hex=hex, weight=0):
            lose(state, battle, "falls")


def is_risk(entry: Rolled) -> bool:
    return _AT_RISK in entry.text


def surrounded(state: NormanState, battle: str) -> bool:
    """Every way out holds an enemy, or is an empty hex in an enemy's front."""
    seat, occupant = state.content.seat_of[battle], state.occupant
    threatened = zones.threatened(state, seat)
    return all(
        state.content.seat_of[occupant[hex]] != seat if hex in occupant else hex in threatened
        for hex in state.content.field.steps[0][state.leaders[battle].hex]
    )


def _captured(state: NormanState, battle: str) -> bool:
    """One who has fled in this round risks nothing more, or the order of its fights would decide his fate."""
    return not (state.activation and battle in state.activation.fled) and surrounded(state, battle)


def flee(state: NormanState, battle: str) -> None:
    """A leader who is left alone in the fighting joins the nearest of his units, unless he is surrounded."""
    origin, grid = state.leaders[battle].hex, state.content.field.grid
    if _captured(state, battle):
        lose(state, battle, "is captured")
        return
    if state.activation and state.active.phase == "shock":
        state.note(fled=state.active.fled | {battle})
    hexes = [state.units[id].hex for id in state.fighting(battle) or state.with_status(battle, "retired")]
    state.change_leader(battle, hex=min(hexes, key=lambda hex: grid.distance(origin, hex), default=NOWHERE))


def follow(state: NormanState, origin: Hex, to: Hex) -> None:
    for battle in command.leaders_at(state, origin):
        state.change_leader(battle, hex=to)


def dismiss_if_alone(state: NormanState, battle: str, last: Status) -> bool:
    """A leader with no unit left in play leaves the field. `last` is how the last one went.

    Where his army has an exit he has escaped by it, unless he went with men who melted away or rode off.
    """
    leader, seat = state.leaders[battle], state.content.seat_of[battle]
    if leader.gone or state.has_any(battle, IN_PLAY):
        return False
    if leader.hex and last != "melted" and _captured(state, battle):
        lose(state, battle, "is captured")
    present = bool(state.leaders[battle].hex)
    if present:
        state.record(Noted(seat, f"{command.leader(state, battle).name} has no men left, and quits the field"))
    escaped = present and state.content.exits[seat] and last in ("eliminated", "exited")
    state.change_leader(battle, hex=NOWHERE, gone="exited" if escaped else "withdrawn")
    return True


@frozen
class PlaceLeader(Question):
    """A Battle that has lost its leader gets another when it is next activated."""

    tag = "place-leader"
    topic = "Leaders"
    battle: str

    def options(self, state: NormanState) -> Sequence[str]:
        return [] if state.leaders[self.battle].hex else [f"with:{id}" for id in state.fighting(self.battle)]

    def answer(self, state: NormanState, choice: str) -> None:
        hex = state.units[argument(choice)].hex
        state.change_leader(self.battle, hex=hex)
        state.record(Noted(self.seat, f"{command.leader(state, self.battle).name} takes command", hex))

    def prompt(self, state: NormanState) -> str:
        return f"With which unit does {command.leader(state, self.battle).name} take command?"

    def caption(self, state: NormanState, option: str) -> Caption:
        hex = state.units[argument(option)].hex
        commands = len(command.commanded_from(state, self.battle, hex))
        return Caption(
            state.name(argument(option)), (f"Commands {commands} of {len(state.fighting(self.battle))}",), hex
        )
