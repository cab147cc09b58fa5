"""A game's content: its chapter, its states, its options and, in a campaign, the chronicle so far."""

from collections.abc import Mapping
from functools import cached_property

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.games.outremer.content.board import Numbers, Site
from khgame.games.outremer.content.chronicle import Chronicle
from khgame.games.outremer.content.scenario import DeckPart, Scenario, kind_in
from khgame.games.outremer.content.terms import FEWEST_SEATS

#: The links between the capitals of two states that are neighbours.
_NEIGHBOURS = 2


@frozen(eq=False, slots=False)
class Content:
    scenario: Scenario
    seats: tuple[str, ...]
    terrain: bool = False
    chronicle: Chronicle | None = None
    #: In a campaign, who has each seat, as an index into the chronicle's players.
    players: Mapping[str, int] = Factory(dict)

    @cached_property
    def numbers(self) -> Numbers:
        return self.scenario.numbers

    @cached_property
    def sites(self) -> Mapping[str, Site]:
        return self.scenario.cities

    @cached_property
    def linked(self) -> Mapping[str, tuple[str, ...]]:
        pairs = {pair for link in self.scenario.links for pair in (link, link[::-1])}
        return {id: tuple(other for other in self.sites if (id, other) in pairs) for id in self.sites}

    @cached_property
    def distance(self) -> Mapping[str, Mapping[str, int]]:
        """In links, to each city that can be reached."""
        found = {}
        for start in self.sites:
            found[start], queue = {start: 0}, [start]
            for city in queue:
                for other in self.linked[city]:
                    if other not in found[start]:
                        found[start][other] = found[start][city] + 1
                        queue.append(other)
        return found

    @cached_property
    def homs(self) -> str:
        return next(id for id, site in self.sites.items() if site.zone == "centre")

    def cards_in(self, deck: str, part: DeckPart) -> list[str]:
        """Without the oaths that need more seats."""
        cards = self.scenario.cards_in(deck, part)
        return [id for id in cards if deck != "oaths" or self.scenario.oaths[id].min_seats <= len(self.seats)]

    @cached_property
    def cards_in_play(self) -> Mapping[str, list[str]]:
        """By kind, sorted."""
        found: dict[str, list[str]] = {}
        for deck, parts in self.scenario.decks.items():
            cards = (id for part in parts for id in self.cards_in(deck, part))
            found[kind_in(deck)] = sorted((*found.get(kind_in(deck), ()), *cards))
        return found

    @cached_property
    def absent(self) -> tuple[str, ...]:
        return tuple(id for id in self.scenario.states if id not in self.seats)

    @cached_property
    def rivals(self) -> Mapping[str, tuple[str, ...]]:
        return {seat: tuple(other for other in self.seats if other != seat) for seat in self.seats}

    @cached_property
    def cooperative(self) -> bool:
        return self.scenario.finale is not None

    @cached_property
    def sanctity(self) -> int:
        return self.numbers.sanctity_holy_lands[len(self.seats) - FEWEST_SEATS]

    @cached_property
    def holy_land_score(self) -> int:
        return self.numbers.end_per_holy_land[len(self.seats) - FEWEST_SEATS]

    @cached_property
    def gates_faith(self) -> int:
        """The faith at which a holy land is shut to Zengi, or 0 if none is."""
        if not self.cooperative:
            return 0
        first, second, *more = map(self.capital, self.seats)
        if not more and self.distance[first][second] > _NEIGHBOURS:
            return self.numbers.shut_gates_faith_apart
        return self.numbers.shut_gates_faith[len(more)]

    def united_target(self, round: int) -> int:
        return self.numbers.united_per_seat_and_round * len(self.seats) * round

    def has(self, city: str, terrain: str) -> bool:
        return self.terrain and terrain in self.sites[city].terrain

    def capital(self, seat: str) -> str:
        return self.scenario.states[seat].capital

    def name(self, city: str) -> str:
        return self.sites[city].name

    def card_name(self, kind: str, id: str) -> str:
        return self.scenario.cards(kind)[id].name

    def player_name(self, seat: str) -> str | None:
        return self.chronicle.players[self.players[seat]] if self.chronicle else None
