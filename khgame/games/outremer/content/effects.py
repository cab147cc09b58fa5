"""The vocabulary in which cards say what they do."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.games.outremer.content.terms import (
    Change,
    Colour,
    Cost,
    Count,
    Figure,
    Gain,
    Good,
    Level,
    Measure,
    Order,
    Positive,
    Tier,
)

Moment = Literal[
    Order,
    "win",
    "hold",
    "target_muster",
    "target_build",
    "target_preach",
    "target_march",
    "target_win",
    "target_hold",
    "income",
    "end",
]
Place = Literal["capital", "homs", "any_inner", "near_inner", "near_outer", "all_near_outer", "all_near"]


@frozen(kw_only=True)
class Effect:
    """When, then the guards, then the verbs, each in the order in which it is taken."""

    on: Moment | None = None

    who: Literal["target", "employer", "enemy", "rival", "last"] | None = None
    versus: Literal["saracens"] | None = None
    if_: Mapping[Measure, Count] = Factory(dict)
    lead: Measure | None = None
    pay: Cost = Factory(dict)
    else_: Gain = Factory(dict)
    per: Measure | None = None
    each: Positive = 1

    rally: Count = 0
    kill: Count = 0
    rout: Count = 0
    edge: Count = 0
    volley: Count = 0
    power: Count = 0
    gain: Gain = Factory(dict)
    bonus: Mapping[Figure, Change] = Factory(dict)
    enhance: Count = 0
    unrest: Count = 0
    unmask: Literal["own", "any"] | None = None
    # These four happen once, however many states an event falls on.
    saracens: Change = 0
    rate: Mapping[Colour, Change] = Factory(dict)
    oaths: bool = False
    zengi: Colour | None = None

    @property
    def fights(self) -> bool:
        return bool(self.rally or self.kill or self.rout or self.edge or self.volley)

    @property
    def touches_state(self) -> bool:
        return bool(self.gain or self.else_ or self.pay or self.enhance or self.unrest or self.unmask)

    @property
    def touches_board(self) -> bool:
        return bool(self.saracens or self.rate or self.oaths or self.zengi)


@frozen(kw_only=True)
class FreeCards:
    deck: Literal["buildings", "tactics", "rescripts"]
    tiers: tuple[Tier, ...]
    n: Positive = 1
    market: bool = False
    colour: Literal["chosen", "different"] | None = None


@frozen(kw_only=True)
class FreeCity:
    where: Literal["homs", "any_inner", "near_inner", "near_outer"]
    units: Count


@frozen(kw_only=True)
class NewLevel:
    where: Place
    to: Level
    units: Positive | None = None


@frozen(kw_only=True)
class Workshop:
    where: Place
    good: Literal[Good, "chosen", "own", "other", "drawn"]


@frozen(kw_only=True)
class FreeToken:
    order: Order
    enhanced: bool = False


@frozen(kw_only=True)
class Grant:
    """One thing that a bull's outcome does at the next set-up."""

    gain: Gain = Factory(dict)
    cards: FreeCards | None = None
    city: FreeCity | None = None
    level: NewLevel | None = None
    bishop: Place | None = None
    workshop: Workshop | None = None
    token: FreeToken | None = None
    peek: Count = 0
    appoint: Literal["offer", "impose"] | None = None


@frozen(kw_only=True)
class GrantOrChoice(Grant):
    choose: tuple[tuple[Grant, ...], ...] = ()


Outcome = tuple[GrantOrChoice, ...]
