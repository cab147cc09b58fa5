"""Effects that build a castle, and raze one."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import field

from khgame.engine.frozen import frozen
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import ENEMY, PowerId, ProvinceId, SpaceId
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.events.targets import Targeted
from khgame.games.kingdom.pieces import face
from khgame.games.kingdom.rules import victory
from khgame.games.kingdom.rules.holding import set_owner
from khgame.games.kingdom.rules.stacks import is_friendly_ground, outside, replaced
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import place_list, province_list


def may_build(state: KingdomState, side: str, space: str) -> bool:
    """Whether the ground is free: no stronghold, and nobody else's pieces."""
    taken = any(space in forces for each, forces in state.forces.items() if each != side)
    return space in state.content.castles and not (taken or space in state.owner or space in state.shared)


def build(state: KingdomState, space: str, power: str, low: bool) -> None:
    set_owner(state, space, power)
    state.low = state.low | {space} if low else state.low - {space}
    state.record(Noted("built", state.alignment[power], space, power=power))
    victory.rescore(state, space)


def may_raze(state: KingdomState, space: str) -> bool:
    busy = space in state.sieges or space in state.inside or space in state.shared
    return space in state.content.castles and space in state.owner and not busy


def raze(state: KingdomState, space: str) -> None:
    state.record(Noted("razed", state.holder[space], space))
    state.owner, state.holder = replaced(state.owner, space, None), replaced(state.holder, space, None)
    state.low -= {space}
    state.failed_calls = replaced(state.failed_calls, space, None)
    victory.rescore(state, space)


@frozen
class OnCastle(Targeted):
    spaces: tuple[SpaceId, ...] = field(default=(), kw_only=True)
    provinces: tuple[ProvinceId, ...] = field(default=(), kw_only=True)

    def among(self, content: Content, spaces: Iterable[str]) -> list[str]:
        return [
            space
            for space in spaces
            if (not self.spaces or space in self.spaces)
            and (not self.provinces or content.board.spaces[space].province in self.provinces)
        ]

    def where(self, content: Content) -> str:
        at = f" at {place_list(content, self.spaces, 'or')}" if self.spaces else ""
        return at + (f" in {province_list(content, self.provinces, 'or')}" if self.provinces else "")

    def problems(self, content: Content) -> Iterable[str]:
        spaces = content.board.spaces
        return [
            f"{id} cannot have a castle: it is a city or a box"
            for id in self.spaces
            if spaces[id].box or id in content.cities
        ]


@frozen
class BuildCastle(OnCastle):
    tag = "build-castle"
    #: Whose it is. With None, the power of the units there, or else of the province.
    power: PowerId | None = None
    #: It begins with a Low Garrison.
    low: bool = False

    def castle_sites(self, content: Content) -> Iterable[str]:
        return self.among(content, content.open_country)

    def _builder(self, state: KingdomState, side: str, space: str) -> str | None:
        if units := outside(state, side, space).units:
            return self.power or face(units[0]).power
        if is_friendly_ground(state, side, space):
            return self.power or state.control[state.content.board.spaces[space].province or ""]
        return None

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        free = (
            space for space in self.among(state.content, state.content.strongholds) if may_build(state, side, space)
        )
        return [space for space in free if state.alignment.get(self._builder(state, side, space) or "") == side]

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        power = self._builder(state, side, target)
        assert power is not None
        build(state, target, power, self.low)

    def text(self, content: Content) -> str:
        whose = f" for {content.powers[self.power].name}" if self.power else ""
        return (
            f"Build a castle{' with a Low Garrison' * self.low}{whose}{self.where(content)}. The space must have no"
            " stronghold and no pieces but yours, and must hold a unit of yours or lie in a province that you control."
        )


@frozen
class RazeCastle(OnCastle):
    tag = "raze-castle"
    whose: Literal["own", "enemy", "either"] = "own"

    def targets(self, state: KingdomState, side: str) -> Sequence[str]:
        sides = {"own": (side,), "enemy": (ENEMY[side],), "either": (side, ENEMY[side])}[self.whose]
        castles = (space for space in self.among(state.content, state.content.strongholds) if may_raze(state, space))
        return [space for space in castles if state.holder[space] in sides]

    def hit(self, state: KingdomState, side: str, card: str, target: str) -> None:
        raze(state, target)

    def text(self, content: Content) -> str:
        whose = {"own": "friendly", "enemy": "enemy", "either": "friendly or enemy"}[self.whose]
        return f"Raze an unbesieged {whose} castle{self.where(content)}."
