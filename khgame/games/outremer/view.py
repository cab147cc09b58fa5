"""A position as a seat sees it."""

from collections.abc import Iterable, Mapping

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers
from khgame.games.outremer.content.terms import Colour, Order
from khgame.games.outremer.pieces import Battle, Bond, City, Ending, OrderInHand, Realm, Score

#: Where a plan puts a token.
HOME, INNER, OUTER = "home", "inner", "outer"


def plan_id(slots: Iterable[str]) -> str:
    """The option for a plan, from the slot of each order."""
    return ":".join(("plan", *slots))


@frozen
class PlanForm:
    #: Of every plan, affordable or not.
    costs: Mapping[str, int]
    #: Each order's points this round, and enhanced in the next.
    now: tuple[int, ...]
    later: tuple[int, ...]


@frozen
class RaidFace:
    power: Modifiers
    defence: Modifiers
    margin: int
    zengi: bool


@frozen(kw_only=True)
class StateFace:
    realm: Realm
    cities: int
    units: int
    holy_lands: int
    #: If the game ended now. It has the bull only where this seat may know that.
    score: Score
    bull: str | None
    #: Its oaths in hand, where this seat may know them, and how many they are.
    oaths: tuple[str, ...]
    oath_count: int
    #: What the first three steps of Income would bring.
    revenue: Mapping[str, int]


@frozen(kw_only=True)
class PositionView:
    round: int
    phase: str
    initiative: tuple[str, ...]
    event: str
    endings: tuple[Ending, ...]
    cities: Mapping[str, City]
    faith: Mapping[str, Mapping[str, int]]
    holy_lands: Mapping[str, str]
    states: Mapping[str, StateFace]
    shields: Mapping[str, int]
    market: Mapping[str, tuple[str, ...]]
    automa: tuple[Order, ...]
    favoured: Order | None
    #: The colours of the token that is shown, if it is still to come, and its round.
    token: tuple[Colour, ...]
    token_round: int
    raids: Mapping[str, RaidFace]
    order: OrderInHand | None
    battle: Battle | None
    strengths: tuple[Modifiers, ...]
    rates: Mapping[Colour, int]
    coming_rates: Mapping[Colour, int]
    traded: Mapping[str, int]
    bonds: tuple[Bond, ...]
    zengi: str
    #: Where he could retreat to.
    refuges: tuple[str, ...]
    homs_shut: bool
    awarded: Mapping[str, tuple[str, ...]]
    scored: bool
    #: This seat's own secrets: what it has been dealt, its sealed answer, and the raid tokens that it has seen.
    dealt_bulls: tuple[str, ...]
    dealt_governors: tuple[str, ...]
    sealed: tuple[str, ...]
    peeked: tuple[int, ...]
