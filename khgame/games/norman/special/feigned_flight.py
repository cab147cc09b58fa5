"""The special rule by which horsemen pretend to run, to draw the enemy out of his line."""

from collections.abc import Iterator
from typing import NamedTuple

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.engine.wording import plural
from khgame.games.norman import words
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import ArmyId, Count, Target
from khgame.games.norman.entries import Moved, Noted
from khgame.games.norman.rules import command, flight, results, zones
from khgame.games.norman.rules.activation import Continue
from khgame.games.norman.rules.odds import named
from khgame.games.norman.rules.steps import Check
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex

#: How near the enemy a rider must be, and how far he then runs.
_NEAR, _RUN = 2, 2


class Feint(NamedTuple):
    """One rider's flight, and the enemy who may follow it."""

    rider: str
    to: Hex
    follower: str
    drawn_to: Hex
    check: Check


@frozen
class FeignedFlight(Special):
    tag = "feigned-flight"
    army: ArmyId
    #: An enemy follows on this roll or less.
    lures: Target = 4
    times: Count = 1

    def text(self, content: Content) -> str:
        often = "Once" if self.times == 1 else f"Up to {self.times} times"
        return (
            f"{often}, the {self.army.title()} side may feign flight as its Free Activation. Each of its mounted units"
            f" in good order that is within {_NEAR} hexes before an enemy in good order rides {_RUN} hexes back. That"
            f" enemy, unless it only shoots, follows a hex in disorder on {self.lures} or less, adding the charisma"
            " of a leader with it. The side may then try to continue."
        )

    def problems(self, content: Content) -> Iterator[str]:
        own = [rule for rule in content.special if isinstance(rule, FeignedFlight) and rule.army == self.army]
        if any(rule is self for rule in own[1:]):
            yield f"{self.army} can feign flight by another rule already: keep one, and raise its `times`"

    def left(self, state: NormanState) -> int:
        return self.times - sum([self._note(each) in state.notes for each in range(self.times)])

    def _note(self, number: int) -> str:
        return f"{self.army} has feigned flight {number + 1}"

    def feints(self, state: NormanState) -> list[Feint]:
        """No two need the same hex, so each is the same whatever comes of the others."""
        found: list[Feint] = []
        for rider in state.with_status(self.army, "normal"):
            taken = {hex for each in found for hex in (each.to, each.drawn_to)}
            if state.kind(rider).mounted and (feint := self._feint(state, rider, taken, found)):
                found.append(feint)
        return found

    def _feint(self, state: NormanState, rider: str, taken: set[Hex], others: list[Feint]) -> Feint | None:
        field, origin, enemy = state.content.field, state.units[rider].hex, state.content.enemy[self.army]
        distance = field.grid.distance
        for id in zones.enemies_in(state, self.army, field.grid.within(origin, _NEAR)):
            unit = state.units[id]
            if unit.status != "normal" or not state.kind(id).attacks or any(each.follower == id for each in others):
                continue
            ahead = [
                hex
                for hex in zones.front(state, id)
                if distance(hex, origin) < distance(unit.hex, origin) and hex in field.steps[0][unit.hex]
                if hex not in taken and (hex == origin or zones.is_free(state, enemy, hex))
                if hex not in state.content.closed[enemy]
            ]
            if ahead and (to := self._way_back(state, origin, unit.hex, taken)):
                modifiers = named(("leader", command.charisma(state, unit.hex)))
                return Feint(rider, to, id, ahead[0], Check("lure", id, self.lures, modifiers))
        return None

    def _way_back(self, state: NormanState, origin: Hex, enemy: Hex, taken: set[Hex]) -> Hex | None:
        """As far as it can go, by steps that each lead away from the enemy and next to none."""
        field, ring, found = state.content.field, [origin], None
        for _ in range(_RUN):
            ring = [
                to
                for hex in ring
                for to in field.steps[1][hex]
                if field.grid.distance(to, enemy) > field.grid.distance(hex, enemy)
                if zones.is_free(state, self.army, to)
                and to not in taken
                and not zones.near_enemy(state, self.army, to)
            ]
            found = max(ring, key=lambda hex: (ring.count(hex), hex), default=found)
        return found

    def offer(self, state: NormanState, seat: str) -> Caption | None:
        if seat != self.army or not self.left(state) or not (feints := self.feints(state)):
            return None
        lines = tuple(f"{state.name(each.follower)} follows on {words.needs(each.check.needs)}" for each in feints)
        return Caption(
            f"Feign flight with {plural(len(feints), 'unit')}",
            ("Those who follow leave their line, in disorder", *lines),
            state.units[feints[0].rider].hex,
            odds=tuple(each.check.preview() for each in feints),
        )

    def take_offer(self, state: NormanState, seat: str) -> None:
        feints, enemy = self.feints(state), state.content.enemy[seat]
        state.notes |= {self._note(self.times - self.left(state))}
        state.record(Noted(seat, f"The {seat.title()} horse turn and run", weight=2))
        for each in feints:
            state.record(Moved(seat, state.name(each.rider), each.to))
            results.place_with_leaders(state, each.rider, each.to)
        for each in feints:
            what = f"{state.name(each.follower)} sees them run"
            told = f"{what}: it follows in disorder", f"{what}: it stands"
            if (
                each.check.make(state, enemy, told, state.units[each.follower].hex)
                and each.drawn_to not in state.occupant
            ):
                results.place_with_leaders(state, each.follower, each.drawn_to)
                results.disorder(state, each.follower)
        state.push(flight.LossCheck(), Continue(seat))

    def standing(self, state: NormanState) -> str | None:
        return f"Feints {self.left(state)}" if self.left(state) else None
