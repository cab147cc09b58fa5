"""What a game tells `khgame check` of the parts of a scenario that its trial games should see in action."""

from collections.abc import Callable, Mapping
from typing import Any

from khgame.engine.frozen import frozen


@frozen(eq=False)
class Part:
    """A card, a rule or a victory."""

    #: The warning if it never acts. It starts with its path, or once located with its file and line.
    warning: str
    #: The content as it would be if this part did nothing. The part has acted once the same choices go differently.
    without: Any = None
    #: In place of that: whether it has acted, by the last state of a game.
    met: Callable[[Any], bool] | None = None
    #: For a state, an option that would give it its chance.
    prefers: Callable[[Any], str | None] | None = None
    #: The warning to give in place of theirs, if none of the parts that share it ever acts.
    whole: str = ""


def locate(part: Part, located: Callable[[str], str]) -> Part:
    return Part(located(part.warning), part.without, part.met, part.prefers, part.whole and located(part.whole))


def changed(own: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    return {id: each for id, each in own.items() if usual.get(id) != each}
