"""The points at which a scenario's special rule can take hold of the base rules.

A special rule overrides the methods that it needs. The base rules call them through `Content.hooks`,
which lists only the rules that override each, so an unused hook costs nothing.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from attrs import Factory, field

from khgame.engine.frozen import frozen
from khgame.engine.log import Modifiers
from khgame.engine.tagged import Tagged
from khgame.games.kingdom.content.terms import SettingId

if TYPE_CHECKING:
    from khgame.games.kingdom.content.bundle import Content
    from khgame.games.kingdom.pieces import Force
    from khgame.games.kingdom.state import KingdomState


@frozen
class Special(Tagged):
    #: The rule applies only while each of these options has this value.
    when: Mapping[SettingId, str] = field(default=Factory(dict), kw_only=True)
    #: It is not in the printed scenario, and players are told so.
    house: bool = field(default=False, kw_only=True)

    def text(self, content: "Content") -> str:
        """The rule, for players."""
        raise NotImplementedError

    def problems(self, content: "Content") -> Iterable[str]:
        """What is wrong with its parameters, beyond what their types and marks can say."""
        return ()

    def status(self, state: "KingdomState") -> str | None:
        """How the rule stands now, if a player should keep it in mind."""
        return None

    # The sequence of play. These may change the state and push steps.

    def prepare(self, state: "KingdomState") -> None:
        """The printed set-up is on the board, and its VP are not yet counted."""

    def set_up(self, state: "KingdomState") -> None:
        """Set-up choices."""

    def year_begins(self, state: "KingdomState") -> None: ...

    def before_mustering(self, state: "KingdomState") -> None: ...

    def before_deal(self, state: "KingdomState") -> None: ...

    def actions_begin(self, state: "KingdomState") -> None: ...

    def action_ends(self, state: "KingdomState") -> None: ...

    def round_ends(self, state: "KingdomState") -> None: ...

    def before_winter(self, state: "KingdomState") -> None: ...

    def year_ends(self, state: "KingdomState") -> None: ...

    # Things that happen.

    def entered(self, state: "KingdomState", side: str, space: str, force: "Force") -> None:
        """Pieces have moved into `space`, in any way."""

    def settled(self, state: "KingdomState", space: str) -> None:
        """Pieces have come to or gone from `space`."""

    def captured(self, state: "KingdomState", side: str, space: str) -> None:
        """A stronghold has a new owner, and its VP have not yet moved."""

    def major_victory(self, state: "KingdomState", side: str, units_beaten: int) -> None: ...

    def realigned(self, state: "KingdomState", power: str) -> None: ...

    # Questions. These change nothing.

    def worth(self, content: "Content", space: str) -> int:
        """Extra VP that a stronghold is worth."""
        return 0

    def forbids_event(self, state: "KingdomState", card: str) -> str | None:
        """Why the card may not be played as its event."""
        return None

    def forbids_sailing(self, side: str, power: str, by_event: bool) -> bool:
        return False

    def forbids_embassy(self, state: "KingdomState", side: str, power: str) -> str | None:
        """Why `side` may not court `power`."""
        return None

    def anchors(self, state: "KingdomState", side: str, space: str) -> bool:
        """Whether a leader of `side` must stay in `space`."""
        return False

    def errand(self, state: "KingdomState", side: str) -> Sequence[str]:
        """Spaces, one of which the next leader who can must head for."""
        return ()

    def forced_attrition(self, force: "Force", origin: str) -> Sequence[int]:
        """The value of each attrition roll that a force makes for leaving `origin`, in place of foraging."""
        return ()

    def surrender_modifiers(self, state: "KingdomState", force: "Force") -> Modifiers:
        return ()

    def dooms(self, state: "KingdomState", leader: str) -> bool:
        """Whether he dies instead of rolling for leader loss or surrendering."""
        return False

    def withholds(self, state: "KingdomState", leader: str) -> bool:
        """Whether he is kept out of ordinary mustering."""
        return False

    def expels(self, state: "KingdomState", space: str, power: str) -> bool:
        """Whether the power's pieces must leave `space` in winter, whatever else would let them stay."""
        return False


HOOKS = tuple(name for name, member in vars(Special).items() if callable(member) and name[0] != "_")
