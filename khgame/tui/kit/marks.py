"""What the screen asks a map to draw over the position."""

from collections.abc import Mapping

from attrs import Factory

from khgame.engine.frozen import frozen


@frozen
class Tint:
    """How a lens shows one place."""

    #: A colour of the palette for its plate, or None to leave it.
    back: str | None = None
    #: One character beside it, so that the lens reads without colour.
    sign: str = ""
    #: A word to show in place of its usual facts.
    word: str = ""
    #: A sentence for the inspector.
    note: str = ""


@frozen
class Lens:
    legend: str
    tints: Mapping[str, Tint]


@frozen
class Marks:
    cursor: str | None = None
    #: The places that can be chosen now, each with its key, which may be "".
    lit: Mapping[str, str] = Factory(dict)
    #: Whether to dim the places that are not lit.
    dim: bool = False
    route: tuple[str, ...] = ()
    #: Places on the route where the enemy can react.
    alerts: frozenset[str] = frozenset()
    #: The place of the piece that is in hand, and the way to draw it facing.
    chosen: str | None = None
    facing: int | None = None
    #: The places that it can strike.
    covered: frozenset[str] = frozenset()
    lens: Lens | None = None
