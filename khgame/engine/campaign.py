"""Games that follow one another. Each save holds the campaign's whole record, so no other file can be out of step."""

from collections.abc import Mapping
from typing import Any

from attrs import Factory

from khgame.engine.frozen import frozen


@frozen
class Member:
    """A player of a campaign, who need not keep the same seat."""

    name: str
    #: An index into the campaign's names, or None for a newcomer.
    number: int | None = None


@frozen
class Episode:
    """The game that a campaign plays next."""

    #: Such as "Play the next chapter".
    label: str
    scenario: str
    #: The campaign so far, as a record of the game's own.
    record: Any
    #: Everybody who has played in it.
    names: tuple[str, ...] = ()
    #: Who had each seat in the last game, and those of its options that carry over.
    members: Mapping[str, Member] = Factory(dict)
    options: Mapping[str, str] = Factory(dict)


@frozen
class Standing:
    """Where a game stands in its campaign."""

    id: str
    #: The ids of the games that led to it, and its own. A campaign forks if a game is gone on from twice.
    line: tuple[str, ...]
    names: tuple[str, ...]
    #: It is over, and the campaign is not.
    goes_on: bool

    @property
    def part(self) -> int:
        return len(self.line) - 1


def follows(later: Mapping[str, str], earlier: Mapping[str, str]) -> bool:
    """Whether one save's summary is of a game that came of another's."""
    same = bool(earlier.get("campaign")) and later.get("campaign") == earlier["campaign"]
    return same and later.get("line", "").startswith(f"{earlier.get('line')} ")
