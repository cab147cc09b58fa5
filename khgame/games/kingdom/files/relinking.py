"""A scenario's changes to the links of the board, with a way to draw each new one."""

from collections.abc import Iterator, Mapping, Sequence
from math import atan2, pi
from typing import Literal, get_args

from attrs import evolve

from khgame.engine.frozen import frozen
from khgame.games.kingdom.content.board import Cell, Compass, Link, Space
from khgame.games.kingdom.content.terms import SpaceId

_WAYS: tuple[Compass, ...] = get_args(Compass)


@frozen
class LinkChange:
    between: tuple[SpaceId, SpaceId]
    kind: Literal["road", "pass", "crossing", "none"] = "road"


def _middle(space: Space) -> Cell:
    left, top, width, _ = space.drawing.plate
    return left + width // 2, top


def _free_exit(links: Sequence[Link], spaces: Mapping[str, Space], one: str, other: str) -> Compass | None:
    """The unused direction that points most nearly at `other`: each has a key of its own for marching."""
    taken = {link.exits[link.between.index(one)] for link in links if one in link.between}
    (x, y), (to_x, to_y) = spaces[one].drawing.lattice, spaces[other].drawing.lattice
    bearing = atan2(to_x - x, y - to_y) * 4 / pi
    free = [way for way in _WAYS if way not in taken]
    return min(free, key=lambda way: abs((_WAYS.index(way) - bearing + 4) % 8 - 4), default=None)


def relink(links: list[Link], spaces: Mapping[str, Space], changes: Sequence[tuple[int, LinkChange]]) -> Iterator[str]:
    """Change `links` in place, yielding each of the numbered changes that cannot be made."""
    removed = list[set[str]]()
    for number, change in changes:
        one, other = change.between
        old = next((link for link in links if {*link.between} == {one, other}), None)
        if one == other:
            yield f"links[{number}]: a link joins two different spaces"
        elif change.kind == "none":
            if old is not None:
                links.remove(old)
                removed.append({one, other})
            elif {one, other} not in removed:  # Errata and a scenario may both take it away.
                yield f"links[{number}]: there is no link between {one} and {other} to take away"
        elif old is not None:
            links[links.index(old)] = evolve(old, kind=change.kind)
        elif (out := _free_exit(links, spaces, one, other)) and (back := _free_exit(links, spaces, other, one)):
            start, end = _middle(spaces[one]), _middle(spaces[other])
            # It runs along the row above a name, where it passes under no plate.
            row = max(min(start[1], end[1]) - 1, 0) if start[1] == end[1] else max(start[1], end[1]) - 1
            links.append(Link(change.between, (out, back), (start, (start[0], row), (end[0], row), end), change.kind))
        else:
            yield f"links[{number}]: a space has at most {len(_WAYS)} links: take one away first"


def changes_between(before: Sequence[Link], after: Sequence[Link]) -> list[LinkChange]:
    old, new = ({frozenset(link.between): link for link in links} for links in (before, after))
    found = [LinkChange(link.between, "none") for ends, link in old.items() if ends not in new]
    kinds = {ends: link.kind for ends, link in old.items()}
    return found + [LinkChange(link.between, link.kind) for ends, link in new.items() if kinds.get(ends) != link.kind]


def in_words(before: Sequence[Link], after: Sequence[Link], changes: Sequence[LinkChange]) -> list[str]:
    """Those of the changes that have made a difference, and still stand."""
    old, new = ({frozenset(link.between): link.kind for link in links} for links in (before, after))
    return [
        f'links: {" to ".join(change.between)} = "{change.kind}" (was "{was}")'
        for change in changes
        if (was := old.get(frozenset(change.between), "none")) != change.kind
        and new.get(frozenset(change.between), "none") == change.kind
    ]
