"""The record of a campaign. Each chapter's save holds it as it stood when that chapter began."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Name, Names
from khgame.games.outremer.content.cards import OutcomeTier
from khgame.games.outremer.content.scenario import Scenario

#: Whoever raises it must still read every earlier one.
FORMAT = 1
EpithetId = Annotated[str, Names("epithet")]
BullId = Annotated[str, Names("bull")]


@frozen(kw_only=True)
class StateRecord:
    """How one state fared in one chapter."""

    #: An index into the chronicle's players.
    player: int
    influence: int
    rank: int
    #: Those that its player gained: as a newcomer, and at the end.
    epithets: tuple[EpithetId, ...] = ()
    bull: BullId
    #: None if the bull scored nothing.
    outcome: OutcomeTier | None = None
    scored: int = 0
    achievements: tuple[str, ...] = ()


@frozen(kw_only=True)
class ChapterRecord:
    scenario: str
    title: str
    terrain: bool = False
    reason: str
    states: Mapping[str, StateRecord]


@frozen(kw_only=True)
class Chronicle:
    format: int
    #: Tells the saves of one campaign from those of another.
    id: str
    #: An id for each game so far, this one and any that were played again included.
    games: tuple[str, ...] = ()
    players: tuple[Name, ...] = ()
    chapters: tuple[ChapterRecord, ...] = ()

    def records_of(self, player: int) -> list[StateRecord]:
        return [each for chapter in self.chapters for each in chapter.states.values() if each.player == player]

    def epithets_of(self, player: int) -> tuple[str, ...]:
        return tuple(id for each in self.records_of(player) for id in each.epithets)

    def qualities_of(self, player: int, scenario: Scenario) -> Counter[str]:
        points = Counter[str](scenario.epithets[id].quality for id in self.epithets_of(player))
        points.update(
            scenario.bulls[each.bull].quality(each.outcome) for each in self.records_of(player) if each.outcome
        )
        return points

    @property
    def gone(self) -> set[str]:
        """The bulls and epithets that have left the supply for good."""
        return {
            id for chapter in self.chapters for each in chapter.states.values() for id in (each.bull, *each.epithets)
        }
