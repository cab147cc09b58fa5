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
    #: How many games came before it.
    part: int
    names: tuple[str, ...]
    #: It is over, and another game can follow it.
    goes_on: bool


def follows(later: Mapping[str, str], earlier: Mapping[str, str]) -> bool:
    """Whether one save's summary is of a later game of the same campaign than another's."""
    parts = [(len(part := each.get("part", "")), part) for each in (later, earlier)]
    return bool(earlier.get("campaign")) and later.get("campaign") == earlier["campaign"] and parts[0] > parts[1]
