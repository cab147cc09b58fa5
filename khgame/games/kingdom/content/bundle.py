"""All the content of one game, with the look-ups that the rules need."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache

from attrs import field

from khgame.engine.caching import unshare_attributes
from khgame.engine.frozen import frozen
from khgame.games.kingdom.content.board import Board, LinkKind
from khgame.games.kingdom.content.cards import Card, Condition, SiegeEvent
from khgame.games.kingdom.content.charts import Charts, House
from khgame.games.kingdom.content.hooks import HOOKS, Special
from khgame.games.kingdom.content.scenario import Power, Scenario, Victory
from khgame.games.kingdom.content.terms import RESERVE, SIDES

#: Further than any march; the distance to a space over the sea.
FAR = 99


@frozen
class Leader:
    name: str
    power: str
    faith: str
    strategy: int
    battle: int
    command: int
    start: str

    @property
    def ratings(self) -> str:
        return f"{self.strategy}/{self.battle}/{self.command}"


def stand_in(power: str) -> str:
    return f"{power}-stand-in"


class _Distances(dict[str, dict[str, int]]):
    """Those from a space are worked out when first wanted."""

    def __init__(self, board: Board, costs: Mapping[LinkKind, int]) -> None:
        self._board, self._costs = board, costs

    def __missing__(self, start: str) -> dict[str, int]:
        reached = self._board.distances(start, self._costs)
        found = self[start] = reached | {space: FAR for space in self._board.spaces if space not in reached}
        return found


@lru_cache(maxsize=4)
def _distances(board: Board, costs: tuple[tuple[LinkKind, int], ...]) -> _Distances:
    """Scenarios share a board, and so share this."""
    return _Distances(board, dict(costs))


@frozen(eq=False, slots=False)
class Content:
    scenario: Scenario
    #: The value of each optional rule.
    options: Mapping[str, str]
    cards: Mapping[str, Card]
    siege_events: Mapping[str, SiegeEvent]
    house: House
    charts: Charts
    board: Board

    # The rules read these at nearly every step, and a `cached_property` is four times as slow to read.
    powers: Mapping[str, Power] = field(init=False, repr=False)
    #: Every leader who can come into play, stand-ins included.
    leaders: dict[str, Leader] = field(init=False, repr=False)
    #: Their seniority, from 0: by command, then by the order of listing.
    rank: dict[str, int] = field(init=False, repr=False)
    #: The special rules that apply with these options, and by each hook those that have it.
    special: tuple[Special, ...] = field(init=False, repr=False)
    hooks: dict[str, tuple[Special, ...]] = field(init=False, repr=False)
    sudden_victories: tuple[Victory, ...] = field(init=False, repr=False)
    #: For each side and space, the neighbours that it may ever enter, and at what cost.
    roads: dict[str, dict[str, dict[str, int]]] = field(init=False, repr=False)

    def __attrs_post_init__(self) -> None:
        unshare_attributes(self)

    def place(self, space: str) -> str:
        return self.board.spaces[space].name

    @powers.default
    def _powers(self) -> Mapping[str, Power]:
        return self.scenario.powers

    @leaders.default
    def _leaders(self) -> dict[str, Leader]:
        found = {
            id: Leader(leader.name, power_id, power.faith, *leader.ratings, leader.space)
            for power_id, power in self.powers.items()
            for id, leader in power.leaders.items()
        }
        for id, power in self.powers.items():
            if power.leaders and power.recruits:
                name = f"{power.adjective} stand-in"
                found[stand_in(id)] = Leader(name, id, power.faith, *self.house.stand_in, RESERVE)
        return found

    @rank.default
    def _rank(self) -> dict[str, int]:
        order = sorted(self.leaders, key=lambda id: -self.leaders[id].command)
        return {id: rank for rank, id in enumerate(order)}

    @cached_property
    def overwintering(self) -> frozenset[str]:
        """The powers that never demobilize."""
        return frozenset(id for id, power in self.powers.items() if not power.demobilizes)

    @cached_property
    def rates(self) -> dict[str, Fraction]:
        return {id: Fraction(power.replacement_rate) for id, power in self.powers.items()}

    @cached_property
    def ordinary_unit(self) -> dict[str, str]:
        """Each power's commonest type of unit, if it has any."""
        found = {}
        for id, power in self.powers.items():
            types = Counter(entry.type for entry in power.units for _ in range(entry.count))
            if types:
                found[id] = types.most_common(1)[0][0]
        return found

    @cached_property
    def first_control(self) -> dict[str, str]:
        return {province: id for id, power in self.powers.items() for province in power.controls}

    @cached_property
    def first_owner(self) -> dict[str, str]:
        """Every stronghold, in board order, with its owner at set-up."""
        listed = {space: id for id, power in self.powers.items() for space in (*power.castles, *power.cities)}
        found = {}
        for id, space in self.board.spaces.items():
            owner = listed.get(id)
            if owner is None and space.city and space.province is not None:
                owner = self.first_control.get(space.province)
            if owner is not None:
                found[id] = owner
        return found

    @cached_property
    def open_country(self) -> tuple[str, ...]:
        """The spaces that could take a castle, but have none at set-up."""
        spaces = self.board.spaces.items()
        return tuple(id for id, space in spaces if not (space.box or space.city or id in self.first_owner))

    @cached_property
    def castles(self) -> frozenset[str]:
        """Those of the set-up, and those that a card might build. A state's `owner` has the ones that stand."""
        effects = (part for card in self.cards.values() for effect in card.effects for part in effect.parts())
        sites = {space for effect in effects for space in effect.castle_sites(self)}.intersection(self.open_country)
        return frozenset(space for power in self.powers.values() for space in power.castles) | sites

    @cached_property
    def strongholds(self) -> tuple[str, ...]:
        """Every space that has one at set-up or might later, in board order."""
        return tuple(space for space in self.board.spaces if space in self.first_owner or space in self.castles)

    @cached_property
    def victory_needs(self) -> tuple[Condition, ...]:
        """Every condition that a victory asks about, however deep."""
        return tuple(part for each in self.scenario.victory for need in each.needs for part in need.parts())

    @sudden_victories.default
    def _sudden_victories(self) -> tuple[Victory, ...]:
        return tuple(each for each in self.scenario.victory if each.at_once)

    @cached_property
    def cities(self) -> tuple[str, ...]:
        return tuple(space for space in self.first_owner if space not in self.castles)

    @cached_property
    def worth(self) -> dict[str, int]:
        """The VP of each stronghold."""
        return {
            space: self.scenario.worth.get(space, self.board.spaces[space].vp)
            + sum(rule.worth(self, space) for rule in self.hooks["worth"])
            for space in self.strongholds
        }

    @special.default
    def _special(self) -> tuple[Special, ...]:
        return tuple(rule for rule in self.scenario.special if rule.when.items() <= self.options.items())

    @hooks.default
    def _hooks(self) -> dict[str, tuple[Special, ...]]:
        return {
            name: tuple(rule for rule in self.special if getattr(type(rule), name) is not getattr(Special, name))
            for name in HOOKS
        }

    @cached_property
    def distance(self) -> dict[str, dict[str, int]]:
        """MP by land between any two spaces, nearest first, whoever is in the way."""
        return _distances(self.board, tuple(self.house.link_cost.items()))

    @roads.default
    def _roads(self) -> dict[str, dict[str, dict[str, int]]]:
        spaces, cost = self.board.spaces, self.house.link_cost
        return {
            side: {
                space: {to: cost[kind] for to, kind in links.items() if not spaces[to].box or spaces[to].only == side}
                for space, links in self.board.neighbours.items()
            }
            for side in SIDES
        }

    @cached_property
    def inland_roads(self) -> dict[str, dict[str, list[tuple[str, int]]]]:
        """`roads`, without the crossing of Asia Minor."""
        links = self.board.neighbours
        return {
            side: {
                space: [(to, cost) for to, cost in onward.items() if links[space][to] != "crossing"]
                for space, onward in roads.items()
            }
            for side, roads in self.roads.items()
        }

    @cached_property
    def out_of_turn(self) -> dict[tuple[str, str], tuple[str, ...]]:
        """The cards that each side could play at each timing: "battle", "response" or "siege"."""
        found = {}
        answers = tuple(id for id, card in self.cards.items() if self.siege_events[card.siege].by == "besieged")
        for side in SIDES:
            found[side, "siege"] = answers
            for timing in ("battle", "response"):
                found[side, timing] = tuple(
                    id for id, card in self.cards.items() if card.timing == timing and card.side in (None, side)
                )
        return found
