"""What stands on the board and before each state. None of it is secret."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.games.outremer.content.cards import OutcomeTier
from khgame.games.outremer.content.effects import Effect
from khgame.games.outremer.content.terms import Good, Order

Token = Literal["basic", "enhanced", "outer"]
Ending = Literal["supremacy", "sanctity", "defeated", "zengi", "time"]
ATTACKER, DEFENDER = 0, 1
MANEUVERS = 4


@frozen
class City:
    holder: str
    level: int
    units: int
    governor: str = ""
    workshops: tuple[Good, ...] = ()
    unrest: int = 0
    #: The state that caused the unrest.
    stirred_by: str = ""


@frozen
class Slot:
    """A spy slot that is in use. A rebel lies on top of any spy."""

    spy: str = ""
    target: str = ""
    rebel: str = ""
    employer: str = ""


@frozen(kw_only=True)
class Realm:
    """All that a state has, but for its cities and its secrets."""

    influence: int = 0
    coins: int
    goods: Mapping[str, int]
    #: The city and the rank of each, sorted.
    bishops: tuple[tuple[str, int], ...] = ()
    buildings: tuple[str, ...] = ()
    tactics: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    #: These two are in its hand.
    rescripts: tuple[str, ...] = ()
    spies: tuple[str, ...] = ()
    slots: tuple[Slot, ...] = ()
    epithets: tuple[str, ...] = ()
    used_epithets: tuple[str, ...] = ()
    #: The kind and id of each rescript and golden epithet that is in force until the round ends.
    played: tuple[tuple[str, str], ...] = ()
    #: A token that is at home is left out.
    tokens: Mapping[Order, Token] = Factory(dict)
    #: What it has done in this game, and in this round.
    tally: Mapping[str, int] = Factory(dict)
    this_round: Mapping[str, int] = Factory(dict)
    met: tuple[Ending, ...] = ()
    achievements: tuple[str, ...] = ()

    @property
    def ready(self) -> list[str]:
        ready = list(self.tactics)
        for id in self.spent:
            ready.remove(id)
        return ready


@frozen
class OrderInHand:
    """The order that is being resolved."""

    seat: str
    kind: Order
    points: int
    boosts: int = 0
    attacked: tuple[str, ...] = ()
    #: It has paid for the mountains.
    climbed: bool = False


@frozen
class OwedVolley:
    """A volley that is paid for when it strikes."""

    seat: str
    effect: Effect
    source: str


@frozen(kw_only=True)
class Battle:
    """Each pair has the attacker's first."""

    city: str
    sides: tuple[str, str]
    units: tuple[int, int]
    began_with: int
    edge: tuple[int, int] = (0, 0)
    volleys: tuple[int, int] = (0, 0)
    owed: tuple[OwedVolley, ...] = ()
    #: From 0; and the card that was played in it, if any.
    maneuver: int = 0
    card: str = ""
    shipped: tuple[bool, bool] = (False, False)
    #: The Saracens' cards that have not been turned.
    pile: tuple[str, ...] = ()
    zengi: bool = False
    #: For achievements: the tactics of tier III or IV played, and the most units that Zengi has had here.
    great_tactics: int = 0
    most_with_zengi: int = 0


@frozen
class Raid:
    city: str
    #: What Zengi's card has added.
    extra: int = 0
    zengi: bool = False


@frozen
class Bond:
    sovereign: str
    vassal: str
    #: Empty for a starting oath, which asks nothing.
    oath: str = ""
    status: Literal["open", "kept", "refused"] = "open"


@frozen
class Legacy:
    """A bull's outcome that a state begins with, and the choices that it has made in it."""

    bull: str
    tier: OutcomeTier
    branch: int = 0
    colour: str = ""
    #: The colours of the cards that it has taken.
    drawn: tuple[str, ...] = ()


@frozen
class Score:
    #: By name, starting with the influence that it had.
    parts: tuple[tuple[str, int], ...]
    #: What the two conditions of its bull give.
    conditions: tuple[int, int] = (0, 0)
    outcome: OutcomeTier | None = None
