"""Who plays which seat in a campaign's next game: old players, newcomers and their names."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count

from khgame.engine.campaign import Episode, Member
from khgame.engine.errors import KhgameError
from khgame.engine.loading.names import simplified
from khgame.engine.text import is_printable

LONGEST_NAME = 24
_UNNAMED = re.compile(r"Player \d+")


class Roster:
    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self.members = dict(episode.members)

    def _names(self, members: Mapping[str, Member], but: str | None = None) -> set[str]:
        """Of the players who are away, and of those in every seat but one."""
        others = [member for seat, member in members.items() if seat != but]
        return {simplified(member.name) for member in (*others, *self.away)}

    @property
    def away(self) -> list[Member]:
        """Those who have played before, and have no seat now."""
        seated = {member.number for member in self.members.values()}
        return [Member(name, number) for number, name in enumerate(self._episode.names) if number not in seated]

    def fit(self, seats: Sequence[str], old: Mapping[str, str]) -> None:
        """`old` has the seat from which each seat's player comes. Any other has a newcomer."""
        self.members = {seat: self.members[old[seat]] for seat in seats if old.get(seat) in self.members}
        for seat in seats:
            if seat not in self.members:
                names = (f"Player {number}" for number in count(1))
                self.members[seat] = Member(
                    next(name for name in names if simplified(name) not in self._names(self.members))
                )

    def swap(self, one: str, other: str) -> None:
        self.members[one], self.members[other] = self.members[other], self.members[one]

    def name(self, seat: str, name: str, newcomer: bool) -> None:
        """Rename a seat's player, or put a newcomer in that player's place."""
        name, old = " ".join(name.split()), self.members[seat]
        if not (simplified(name) and is_printable(name)) or len(name) > LONGEST_NAME:
            raise KhgameError(f"A name has 1 to {LONGEST_NAME} characters, with a letter or a digit among them.")
        leaving = self._episode.names[old.number : old.number + 1] if newcomer and old.number is not None else ()
        if simplified(name) in {*self._names(self.members, but=seat), *map(simplified, leaving)}:
            raise KhgameError(f"The campaign has a player called {name} already.")
        self.members[seat] = Member(name, None if newcomer else old.number)

    def named(self, known_as: Callable[[str], str | None]) -> dict[str, Member]:
        """A player who has not been named goes by what `known_as` calls the seat's holder, if that is free."""
        members = dict(self.members)
        for seat, member in self.members.items():
            name = _UNNAMED.fullmatch(member.name) and known_as(seat)
            if name and simplified(name) not in self._names(members, but=seat):
                members[seat] = Member(name[:LONGEST_NAME], member.number)
        return members
