"""What a game offers the sandbox's position editor."""

from collections.abc import Callable, Sequence
from typing import Any

from khgame.engine.frozen import frozen


@frozen
class Edit:
    """A change to a state, or a list of them to choose from."""

    label: str
    change: Callable[[Any], object] | None = None
    choices: Callable[[], Sequence["Edit"]] | None = None
    note: str = ""
