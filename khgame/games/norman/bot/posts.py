"""A unit's place in a plan of attack, and the order in which the units go to their places."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from khgame.games.norman.bot.fights import Blow
from khgame.games.norman.content.areas import Area
from khgame.games.norman.rules import movement
from khgame.games.norman.state import NormanState
from khgame.hexes.grid import Hex


class Post(NamedTuple):
    """Where a unit moves and how it faces, so as to attack `target`. With no target, it takes a Standard."""

    blow: Blow
    target: str
    hex: Hex
    facing: int
    #: The hexes that it needs to itself: its own, and those of its charge.
    ground: Area
    #: What being there is worth, apart from the attack on `target`.
    worth: float
    #: Another enemy in its front. Unless somebody else attacks that one, it does so too, and is worth `more`.
    second: str = ""
    more: float = 0

    @property
    def move(self) -> tuple[object, ...]:
        """What it does, whatever that is thought to be worth."""
        return self.blow.unit, self.blow.hex, self.target, self.hex, self.facing

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target, self.second) if self.blow.two_targets else (self.target,) * bool(self.target)

    def given(self, attacked: Collection[str]) -> "Post":
        """As it is if others attack these enemies."""
        both = bool(self.second) and self.second not in attacked
        if both == self.blow.two_targets:
            return self
        worth = self.worth + (self.more if both else -self.more)
        return self._replace(blow=self.blow._replace(two_targets=both), worth=worth)


def together(posts: Sequence[Post]) -> tuple[list[Post], set[str]]:
    """Each as it is beside the others, and all the enemies whom they attack."""
    found, attacked = [], {post.target for post in posts}
    for post in posts:
        found.append(post.given(attacked))
        attacked.add(post.second)
    return found, attacked - {""}


def in_marching_order(state: NormanState, posts: Sequence[Post]) -> tuple[Post, ...]:
    """Those with furthest to go move first, but one whose way a friend would block goes before them all."""
    distance = state.content.field.grid.distance
    order = sorted(posts, key=lambda post: -distance(post.hex, state.units[post.blow.unit].hex))
    for _ in range(len(order) - 1):
        if not (at := _first_blocked(state, order)):
            break
        order.insert(0, order.pop(at))
    return tuple(order)


def _first_blocked(state: NormanState, order: Sequence[Post]) -> int | None:
    state = state.clone()
    for at, post in enumerate(order):
        if post.hex != state.units[id := post.blow.unit].hex:
            if post.hex not in movement.reach_now(state, id):
                return at
            state.change(id, hex=post.hex)
    return None
