"""The log: typed entries, put into words only when somebody reads them."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from khgame.engine.frozen import frozen
from khgame.engine.odds import Roll
from khgame.engine.tagged import Tagged

#: Named numbers that add up to a modifier: (("relief", 1), ("leader", 2)).
Modifiers: TypeAlias = tuple[tuple[str, int], ...]


def total(modifiers: Modifiers) -> int:
    amount = 0
    for _, value in modifiers:
        amount += value
    return amount


def itemise(modifiers: Modifiers) -> str:
    return ", ".join(f"{value:+} {name}" for name, value in modifiers)


@frozen
class Line:
    """A log entry in words. All text is plain: never markup."""

    text: str
    details: tuple[str, ...] = ()
    seat: str | None = None
    place: str | None = None
    #: 1 for a chapter, such as a year; 2 for a part of one, such as a round; else 0.
    heading: int = 0
    #: Where there is room for only some lines: 0 for routine, and from 2 up for what changes the game.
    weight: int = 1


def last_place(lines: Iterable[Line]) -> str | None:
    """Where the last thing that has a place happened."""
    return next((line.place for line in reversed([*lines]) if line.place), None)


@frozen
class Entry(Tagged):
    """Something that happened."""

    def line(self, content: Any) -> Line:
        raise NotImplementedError

    def rolls(self, content: Any) -> tuple[Roll, ...]:
        """The rolls that it tells of, for which a preview may have been shown."""
        return ()

    def addition(self, content: Any) -> str | None:
        """What it adds to a coming roll that no preview could know, such as "card"."""
        return None

    def ends_previews(self) -> bool:
        """Whether a roll that was foretold and has not been made by now never will be."""
        return False


@frozen
class Whisper:
    """An entry for one seat alone, and how many public entries came before it."""

    after: int
    entry: Entry


@frozen
class Remark(Entry):
    """Something done to the game from outside its rules, such as a resignation."""

    tag = "remark"
    text: str
    seat: str | None = None
    #: Whether it marks the game as opened in the sandbox, as edited there, or as a branch of another game.
    kind: Literal["note", "sandbox", "edit", "branch"] = "note"

    def line(self, content: Any) -> Line:
        return Line(self.text, seat=self.seat)


#: The public log, newest first, as (entry, older entries). Copies of a state share it.
Chain: TypeAlias = "tuple[Entry, Chain] | None"


def newest(chain: Chain, count: int) -> list[Entry]:
    """The last `count` entries, oldest first."""
    entries: list[Entry] = []
    while chain is not None and len(entries) < count:
        entry, chain = chain
        entries.append(entry)
    entries.reverse()
    return entries


def extended(chain: Chain, entries: Iterable[Entry]) -> Chain:
    for entry in entries:
        chain = (entry, chain)
    return chain
