"""Everything that changes in a game of Kingdom of Heaven.

No rule may depend on the order of a dict or a set here: neither survives a save.
"""

from collections.abc import Mapping
from typing import Literal, Self

from attrs import Factory, define, field, setters

from khgame.engine.frozen import COPIERS, frozen
from khgame.engine.state import State
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.terms import CHRISTIAN, MUSLIM, NEUTRAL
from khgame.games.kingdom.pieces import Force

Until = Literal["battle", "action", "round", "next-round", "year"]


@frozen
class Siege:
    besieger: str
    resistance: int
    blockade: bool = False
    tower: bool = False
    #: How many units the besiegers had when they last tried for a blockade.
    tried_with: int = 0


@frozen
class Bonus:
    """A lasting effect of a card on one side. `rules/bonuses.py` lists the kinds."""

    side: str
    kind: str
    amount: int
    card: str
    until: Until
    leader: str | None = None


@frozen
class Unrevealed:
    """A card whose use is chosen, but not yet its force or target. It is still in the active side's hand.

    Until it is revealed, nothing may change but the stack and the bonuses.
    """

    card: str
    use: str
    #: How many bonuses there were before it. Those after them are its own, and as secret as it is.
    bonuses: int
    #: The texts of those of its effects that could do nothing, which the log will tell.
    idle: tuple[str, ...] = ()


@frozen
class Ban:
    """Pieces of these powers may not enter these spaces."""

    reason: str
    powers: frozenset[str]
    spaces: frozenset[str]
    #: The ban ends when this power ceases to be neutral.
    while_neutral: str | None = None


@define(on_setattr=setters.NO_OP)
class March:
    """The active force. While it marches it is held here, and is in no stack on the map."""

    side: str
    leader: str
    force: Force
    space: str
    #: The movement of the slowest unit that has marched with it.
    pace: int
    spent: int = 0
    came_from: str | None = None
    by_sea: bool = False
    #: It is still within the walls where it started.
    inside: bool = False
    #: It can move no further, but may yet summon or besiege.
    halted: bool = False
    regrouped: bool = False
    #: Its battle may wait for a second army.
    may_delay: bool = False
    #: Leaders who have marched with it and been dropped off.
    dropped: tuple[str, ...] = ()
    called: tuple[str, ...] = ()
    failed_calls: int = 0

    # What it will forage on.
    most_units: int = 0
    friendly_mp: int = 0
    harsh: int = 0
    passes: int = 0
    enemy_strongholds: int = 0
    crossings: int = 0
    shadows: int = 0
    #: A special rule's rolls have taken the place of its foraging.
    foraged: bool = False

    def clone(self) -> "March":
        copy: March = _copy_march(self)
        return copy


@frozen
class Battle:
    space: str
    attacker: str
    came_from: str | None = None
    by_sea: bool = False
    #: The attacker comes from within the walls.
    sally: bool = False
    intercepted: bool = False
    failed_avoid: bool = False
    #: The attacker's failed calls for surrender so far in this activation.
    failed_calls: int = 0
    called: tuple[str, ...] = ()
    #: A winning attacker may not go on to summon or besiege.
    ends_activation: bool = False


@define(on_setattr=setters.NO_OP, kw_only=True)
class KingdomState(State):
    content: Content = field(init=False, default=None, eq=False, repr=False)

    turn: int = 0
    round: int = 0
    phase: str = "set-up"
    #: Plays first in each round of this year.
    first: str = CHRISTIAN
    active: str | None = None
    played: str | None = None
    unrevealed: Unrevealed | None = None
    advantage: str | None = None

    # Pieces. Every piece is in exactly one of these, or in `march`.
    #: Outside the walls, by side and space.
    forces: Mapping[str, Mapping[str, Force]] = Factory(lambda: {CHRISTIAN: {}, MUSLIM: {}, NEUTRAL: {}})
    #: Within the walls, by space. They are on the side of the space's `holder`.
    inside: Mapping[str, Force] = Factory(dict)
    pools: Mapping[str, Force] = Factory(dict)
    eliminated: Mapping[str, tuple[str, ...]] = Factory(dict)
    prisoners: tuple[str, ...] = ()
    #: Leaders who have died or left the game, and those who have not come into it.
    fallen: tuple[str, ...] = ()
    offstage: frozenset[str] = frozenset()
    #: Those of the fallen who left alive.
    departed: frozenset[str] = frozenset()
    #: By side, since the game began.
    steps_lost: Mapping[str, int] = Factory(dict)
    #: How many units each power has in all. Only enlisting and disbanding change it.
    roster: Mapping[str, int] = Factory(dict)

    # The map.
    alignment: Mapping[str, str] = Factory(dict)
    control: Mapping[str, str] = Factory(dict)
    owner: Mapping[str, str] = Factory(dict)
    #: The side to which each stronghold is friendly: its owner's alignment, unless it is `shared`.
    holder: Mapping[str, str] = Factory(dict)
    #: Strongholds whose own garrison has one step.
    low: frozenset[str] = frozenset()
    sieges: Mapping[str, Siege] = Factory(dict)

    # Victory points, counted in halves.
    half_vp: Mapping[str, int] = Factory(dict)
    #: The side now credited with each stronghold that is worth anything.
    scorer: Mapping[str, str] = Factory(dict)
    #: The printed start less what the map gave at set-up; and special awards, by side and name.
    vp_base: Mapping[str, int] = Factory(dict)
    awards: Mapping[str, Mapping[str, int]] = Factory(dict)

    # Cards. The deck has no order: each draw is a random pick.
    hands: Mapping[str, tuple[str, ...]] = Factory(lambda: {CHRISTIAN: (), MUSLIM: ()})
    deck: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    aside: tuple[str, ...] = ()
    #: Cards in one hand that the other side has seen.
    seen: frozenset[str] = frozenset()
    #: Cards of the deck that the sandbox has set for each side's next draws, in order.
    stacked: Mapping[str, tuple[str, ...]] = Factory(dict)

    # This action.
    march: March | None = None
    battle: Battle | None = None
    delayed: Battle | None = None
    pressed: str | None = None
    #: Leaders who have marched under the card being played.
    marched: tuple[str, ...] = ()

    # This year.
    bonuses: tuple[Bonus, ...] = ()
    failed_calls: Mapping[str, int] = Factory(dict)
    #: As "side:power": courted this year, and never to be courted again.
    courted: frozenset[str] = frozenset()
    barred: frozenset[str] = frozenset()

    # Levers for special rules and events. The base rules honour them without knowing why they are set.
    bans: tuple[Ban, ...] = ()
    #: Spaces where no piece moves, musters, demobilizes or is replaced.
    dormant: frozenset[str] = frozenset()
    #: Spaces whose own garrison may be neither raised nor lowered.
    fixed_garrisons: frozenset[str] = frozenset()
    #: Who counts as a stronghold's starting owner, where an event has changed that.
    claims: Mapping[str, str] = Factory(dict)
    #: Spaces friendly to both sides, where nobody forages or scores.
    shared: frozenset[str] = frozenset()
    #: Powers whose pieces may serve either side. They neither demobilize nor take their own turn to muster.
    divided: frozenset[str] = frozenset()
    #: Strongholds, and powers, that score for nobody.
    unscored: frozenset[str] = frozenset()
    unscored_powers: frozenset[str] = frozenset()
    #: Whatever else a special rule must remember.
    marks: frozenset[str] = frozenset()

    def clone(self) -> Self:
        copy: Self = _copy_state(self)
        copy.stack = self.stack.copy()
        if self.march is not None:
            copy.march = _copy_march(self.march)
        return copy

    @property
    def year(self) -> int:
        return self.content.scenario.first_year + max(self.turn - 1, 0)

    @property
    def marching(self) -> March:
        """The march, for steps that exist only during one."""
        assert self.march is not None
        return self.march


_copy_state, _copy_march = COPIERS[KingdomState], COPIERS[March]
