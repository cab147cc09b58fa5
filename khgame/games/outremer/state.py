"""The state of a game of Outremer."""

from collections.abc import Mapping
from typing import Any

from attrs import Factory, define, field, setters

from khgame.engine.frozen import COPIERS, frozen
from khgame.engine.state import State
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.terms import Colour, Order
from khgame.games.outremer.pieces import Battle, Bond, City, Ending, Legacy, OrderInHand, Raid, Realm, Score


@frozen
class Deck:
    """A draw is a random pick from the pile, which is kept sorted. What has gone under it comes next, in order."""

    pile: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    #: The cards that sit this game out, unseen.
    unseen: tuple[str, ...] = ()
    #: Cards of the pile that the sandbox has set to be drawn next, in order.
    top: tuple[str, ...] = ()


@frozen
class Dealt:
    """What a state has to choose from at set-up."""

    bulls: tuple[str, ...] = ()
    governors: tuple[str, ...] = ()
    #: A governor that it has been handed in the open.
    handed: str = ""


@define(on_setattr=setters.NO_OP, kw_only=True)
class OutremerState(State):
    content: Content = field(init=False, default=None, eq=False, repr=False)
    #: 0 during set-up.
    round: int = 0
    phase: str = "set-up"
    initiative: tuple[str, ...] = ()
    cities: Mapping[str, City] = Factory(dict)
    realms: Mapping[str, Realm] = Factory(dict)
    #: The space of each state's shield, the absent ones' too.
    shields: Mapping[str, int] = Factory(dict)
    decks: Mapping[str, Deck] = Factory(dict)
    #: The cards of each row, the oldest first.
    market: Mapping[str, tuple[str, ...]] = Factory(dict)
    event: str = ""
    #: The state with the least influence when the event was turned.
    last: str = ""
    #: The raid token that is shown, by its index, and the round that it is for.
    token: int = 0
    token_round: int = 0
    #: The tokens that have not been shown.
    tokens_left: tuple[int, ...] = ()
    automa: tuple[Order, ...] = ()
    favoured: Order | None = None
    endings: tuple[Ending, ...] = ()
    order: OrderInHand | None = None
    battle: Battle | None = None
    raid: Raid | None = None

    # The chapters.
    rates: Mapping[Colour, int] = Factory(dict)
    #: The coins that have been spent on each good this round.
    traded: Mapping[str, int] = Factory(dict)
    rates_peaked: bool = False
    bonds: tuple[Bond, ...] = ()
    #: Empty if he is destroyed, or not in the game.
    zengi: str = ""
    legacies: Mapping[str, Legacy] = Factory(dict)
    #: Outcome 1a has shut off Homs' power.
    homs_shut: bool = False
    #: The epithets that have been gained in this game.
    awarded: Mapping[str, tuple[str, ...]] = Factory(dict)
    #: Empty until the game has been scored.
    scores: Mapping[str, Score] = Factory(dict)

    # Secrets.
    bulls: Mapping[str, str] = Factory(dict)
    oaths: Mapping[str, tuple[str, ...]] = Factory(dict)
    dealt: Mapping[str, Dealt] = Factory(dict)
    #: The governor that each state did not keep. They lie between the pile and what has gone under it since.
    passed_over: Mapping[str, str] = Factory(dict)
    #: The arguments of each answer to the sealed question that is open.
    sealed: Mapping[str, tuple[str, ...]] = Factory(dict)
    #: The next raid tokens, as the `peeker` has ordered them.
    peeked: tuple[int, ...] = ()
    peeker: str = ""

    def change(self, seat: str, **changes: Any) -> None:
        self.realms = {**self.realms, seat: _changed(self.realms[seat], changes)}

    def change_city(self, city: str, **changes: Any) -> None:
        self.cities = {**self.cities, city: _changed(self.cities[city], changes)}

    def change_battle(self, **changes: Any) -> None:
        self.battle = _changed(self.battle, changes)

    def change_order(self, **changes: Any) -> None:
        self.order = _changed(self.order, changes)

    def add_units(self, city: str, count: int) -> None:
        self.change_city(city, units=self.cities[city].units + count)

    def count(self, seat: str, deed: str, times: int = 1) -> None:
        tally = self.realms[seat].tally
        self.change(seat, tally={**tally, deed: tally.get(deed, 0) + times})

    def count_this_round(self, seat: str, deed: str, times: int = 1) -> int:
        counts = self.realms[seat].this_round
        self.change(seat, this_round={**counts, deed: counts.get(deed, 0) + times})
        return counts.get(deed, 0) + times

    def cities_of(self, seat: str) -> list[str]:
        cities = self.cities
        return [id for id in self.content.sites if cities[id].holder == seat]

    @property
    def fighting(self) -> Battle:
        assert self.battle is not None
        return self.battle

    @property
    def resolving(self) -> OrderInHand:
        assert self.order is not None
        return self.order

    @property
    def last_round(self) -> bool:
        return bool(self.endings) or self.round >= self.content.numbers.rounds


def _changed(record: Any, changes: Mapping[str, Any]) -> Any:
    copy = COPIERS[record.__class__](record)
    for name in changes:
        setattr(copy, name, changes[name])
    return copy
