"""The base class of special rules. The base rules call its hooks, and know no rule by name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.engine.steps import Caption
from khgame.engine.tagged import Tagged
from khgame.games.norman.content.terms import OptionId
from khgame.hexes.grid import Hex

if TYPE_CHECKING:
    from khgame.games.norman.content.bundle import Content
    from khgame.games.norman.rules.steps import Check
    from khgame.games.norman.state import NormanState


@frozen(kw_only=True)
class Special(Tagged):
    #: The rule holds only while these options have these values.
    when: Mapping[OptionId, Literal["off", "on"]] = Factory(dict)

    def text(self, content: "Content") -> str:
        raise NotImplementedError

    def problems(self, content: "Content") -> Iterable[str]:
        """What does not fit the battle, each after the key that it concerns."""
        return ()

    def standing(self, state: "NormanState") -> str | None:
        """A few words on how it stands now, for the tracks."""
        return None

    def closed_to(self, content: "Content", seat: str) -> Sequence[Hex]:
        return ()

    def exits(self, content: "Content", seat: str) -> Sequence[Hex]:
        return ()

    def objectives(self) -> Mapping[Hex, str]:
        """The hexes that it makes worth holding, each with its name."""
        return {}

    def entrances(self, battle: str) -> Sequence[Hex]:
        return ()

    def plants_at_start(self, battle: str) -> bool:
        """Whether a late Battle's Standard is on the map from the set-up."""
        return False

    def forewarns(self, content: "Content", seat: str) -> str | None:
        """What a seat should know as it sets up."""
        return None

    def compels(self, state: "NormanState") -> str | None:
        """Why the active Battle had to be the one, if this rule left no choice."""
        return None

    def opener(self, state: "NormanState") -> str | None:
        """The seat with the first Activation, if this rule decides that."""
        return None

    def before_free_activation(self, state: "NormanState", seat: str) -> None:
        pass

    def holds_back(self, state: "NormanState", battle: str, free: bool) -> str | None:
        """Why a Battle may not be activated now."""
        return None

    def forbids(self, state: "NormanState", seat: str, option: str) -> str | None:
        """Why a Free Activation may not be used for this."""
        return None

    def offer(self, state: "NormanState", seat: str) -> Caption | None:
        """Something to do in place of a Free Activation."""
        return None

    def take_offer(self, state: "NormanState", seat: str) -> None:
        raise NotImplementedError

    def activated(self, state: "NormanState", battle: str) -> None:
        pass

    def routed(self, state: "NormanState", attackers: Sequence[str], defender: str) -> None:
        """An attack has retired or eliminated the defender."""

    def pursuit(self, state: "NormanState", unit: str) -> "Check | None":
        """The roll on which a unit leaves the field if it routs an enemy."""
        return None

    def exited(self, state: "NormanState") -> None:
        """A unit or a leader has left by an exit."""

    def loss_die(self, die: int) -> int:
        return die
