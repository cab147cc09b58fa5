"""Placing a piece from the force pool wherever its player likes, as set-up choices and some events allow."""

from collections.abc import Mapping, Sequence
from typing import Literal

from khgame.engine.caching import remember_equal
from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption, argument
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import BOTH, ENEMY, NEUTRAL
from khgame.games.kingdom.pieces import Force, tally
from khgame.games.kingdom.rules.mustering import muster
from khgame.games.kingdom.rules.stacks import (
    closed_to,
    has_units,
    neutral_at,
    outside,
    room_inside,
)
from khgame.games.kingdom.rules.steps import Question
from khgame.games.kingdom.state import KingdomState
from khgame.games.kingdom.words import leader_list, unit_name

#: Any friendly space; any that the piece's own power holds; or one of that power's strongholds.
Ground = Literal["friendly", "own", "stronghold"]
#: The links that foot cover on one card.
_A_MARCH = 4


@remember_equal
def _friendly_ground(
    content: Content,
    side: str,
    holder: Mapping[str, str],
    control: Mapping[str, str],
    alignment: Mapping[str, str],
    shared: frozenset[str],
) -> list[str]:
    lands = {id for id, power in control.items() if alignment[power] == side}
    return [
        id
        for id, space in content.board.spaces.items()
        if not space.box and (holder[id] in (side, BOTH) if id in holder else space.province in lands or id in shared)
    ]


@frozen
class Deployment(Question):
    """With nowhere to go, the piece stays in the pool."""

    tag = "deploy-piece"
    topic = "Pieces and board"
    power: str
    piece: Force
    ground: Ground
    excluded: frozenset[str] = frozenset()
    optional: bool = False

    def _places(self, state: KingdomState) -> list[str]:
        side, spaces, owner = self.seat, state.content.board.spaces, state.owner
        if self.ground == "stronghold":
            return [
                space
                for space in state.content.strongholds
                if owner.get(space) == self.power
                and (not has_units(state, ENEMY[side], space) or len(self.piece.units) <= room_inside(state, space))
            ]
        barred, neutrals = state.forces[ENEMY[side]], state.forces[NEUTRAL]
        return [
            id
            for id in _friendly_ground(state.content, side, state.holder, state.control, state.alignment, state.shared)
            if id not in barred and not (id in neutrals and neutral_at(state, id))
            if self.ground != "own" or (owner.get(id) or state.control.get(spaces[id].province or "")) == self.power
        ]

    def options(self, state: KingdomState) -> Sequence[str]:
        barred = self.excluded | closed_to(state, self.piece)
        return ["place:" + space for space in self._places(state) if space not in barred] + ["pool"] * self.optional

    def answer(self, state: KingdomState, choice: str) -> None:
        if choice != "pool":
            muster(state, self.seat, self.power, argument(choice), self.piece, "placed")

    def suggest(self, state: KingdomState, options: Sequence[str]) -> str:
        """With the side's strongest army, or else in its most valuable stronghold. At set-up, near the enemy."""
        content = state.content
        prizes = [space for space, side in state.holder.items() if side == ENEMY[self.seat] and content.worth[space]]

        def merit(option: str) -> tuple[int, ...]:
            space = argument(option)
            army = outside(state, self.seat, space)
            in_reach = 0
            if space and state.phase == "set-up":
                in_reach = sum(content.worth[each] for each in prizes if content.distance[each][space] <= _A_MARCH)
            strength = tally(army.units).strength if army.leaders else 0
            return in_reach > 0, strength, content.worth.get(space, -1), in_reach

        return max(options, key=merit)

    def prompt(self, state: KingdomState) -> str:
        content, piece = state.content, self.piece
        return (
            f"Place {unit_name(content, piece.units[0]) if piece.units else leader_list(content, piece.leaders)} where?"
        )

    def caption(self, state: KingdomState, option: str) -> Caption:
        space = argument(option)
        return Caption(state.content.place(space), place=space) if space else Caption("Leave it in the force pool")
