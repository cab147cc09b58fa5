"""The special rule by which an army wins by leaving the map."""

from collections.abc import Iterator, Sequence

from khgame.engine.frozen import frozen
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import BattleId, Count
from khgame.games.norman.rules import flight, leaders
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex
from khgame.hexes.map_file import HexList
from khgame.hexes.notation import hexes


@frozen
class Exit(Special):
    """The Barons at Evesham."""

    tag = "exit"
    #: The Battle whose first leader must live. Its whole army may use the exits.
    battle: BattleId
    hexes: HexList
    points: Count

    def text(self, content: Content) -> str:
        seat, leader = content.seat_of[self.battle], content.battles[self.battle].leader.name
        return (
            f"{seat.title()} units may leave the map, for 1 MP or by retreating, at {self.hexes}, which the enemy may"
            f" not enter. With {self.points} flight points' worth away, and {leader} alive, they win."
        )

    def problems(self, content: Content) -> Iterator[str]:
        return content.field.barred("hexes", hexes(self.hexes))

    def exits(self, content: Content, seat: str) -> Sequence[Hex]:
        return hexes(self.hexes) if seat == content.seat_of[self.battle] else ()

    def closed_to(self, content: Content, seat: str) -> Sequence[Hex]:
        return self.exits(content, content.enemy[seat])

    def away(self, state: NormanState) -> int:
        seat = state.content.seat_of[self.battle]
        escaped = [id for id in state.content.scenario.armies[seat].battles if state.leaders[id].gone == "exited"]
        units = sum(state.kind(id).points for id in state.with_status(seat, "exited"))
        return units + sum(leaders.points(state, id) for id in escaped)

    def exited(self, state: NormanState) -> None:
        if self.away(state) >= self.points and not state.leaders[self.battle].replaced:
            flight.win(state, state.content.seat_of[self.battle], self.ending(state.content))

    def ending(self, content: Content) -> str:
        return f"The {content.seat_of[self.battle].title()} army has broken out"

    def standing(self, state: NormanState) -> str | None:
        return None if state.leaders[self.battle].replaced else f"Away {self.away(state)}/{self.points}"
