"""Cards are data that names effects and conditions. Their text is made from those, so it cannot drift."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from attrs import field

from khgame.engine.frozen import frozen
from khgame.engine.loading.constraints import Names, Within
from khgame.engine.steps import Caption
from khgame.engine.tagged import Tagged
from khgame.games.kingdom.content.terms import Side

if TYPE_CHECKING:
    from khgame.games.kingdom.content.bundle import Content
    from khgame.games.kingdom.state import KingdomState

Timing = Literal["action", "battle", "response"]
_WHEN = {"action": "", "battle": "In a battle", "response": "When an enemy force is activated"}


@frozen
class Condition(Tagged):
    """Something that is so or not, on public information. `side` is the player who asks."""

    def holds(self, state: "KingdomState", side: str) -> bool:
        raise NotImplementedError

    def text(self, content: "Content") -> str:
        """A clause that can follow "if"."""
        raise NotImplementedError

    def denial(self, content: "Content") -> str:
        """The opposite clause."""
        return f"this is not so ({self.text(content)})"

    def asked_by(self, side: Side) -> "Condition":
        """The same, with the side named where it would say "you"."""
        return self

    def problems(self, content: "Content") -> Iterable[str]:
        """What is wrong with its parameters, beyond what their types and marks can say."""
        return ()

    def parts(self) -> Iterable["Condition"]:
        """Itself, and any conditions inside it."""
        return (self,)


@frozen
class Effect(Tagged):
    """One thing that an event does. `side` is the player of the event, and `card` its name."""

    #: The event may be played even when this part of it can do nothing.
    if_able: bool = field(default=False, kw_only=True)

    #: Applying it only asks its player something, or grants a bonus, so the card need not be revealed yet.
    silent: ClassVar[bool] = False
    #: Its player carries it out, which a bot cannot.
    by_hand: ClassVar[bool] = False

    def possible(self, state: "KingdomState", side: str) -> bool:
        """Whether it would do anything, judged on public information."""
        return True

    def why_not(self, state: "KingdomState") -> str | None:
        """Why it is not possible, where the map does not show that."""
        return None

    def chances(self, state: "KingdomState", side: str) -> Sequence[Caption]:
        """If it rolls to succeed, a caption with the odds for each thing that it could fall on."""
        return ()

    def apply(self, state: "KingdomState", side: str, card: str) -> None:
        raise NotImplementedError

    def text(self, content: "Content") -> str:
        raise NotImplementedError

    def problems(self, content: "Content") -> Iterable[str]:
        """What is wrong with its parameters, beyond what their types and marks can say."""
        return ()

    def castle_sites(self, content: "Content") -> Iterable[str]:
        """The spaces in which it might put a castle."""
        return ()

    def parts(self) -> Iterable["Effect"]:
        """Itself, and any effects inside it."""
        return (self,)


@frozen
class SiegeEvent:
    name: str
    by: Literal["besieger", "besieged"]
    effects: tuple[Effect, ...]

    def text(self, content: "Content") -> str:
        return describe(self.effects, content)


@frozen
class Card:
    name: str
    ops: Annotated[int, Within(1, 3)]
    effects: tuple[Effect, ...]
    siege: Annotated[str, Names("siege event")]
    envoy: bool = False
    #: Whose event it is; with None, either side's.
    side: Side | None = None
    timing: Timing = "action"
    needs: tuple[Condition, ...] = ()
    #: It leaves the game once played as its event.
    once: bool = False
    #: A line of history, with no effect on play.
    story: str = ""

    @property
    def by_hand(self) -> bool:
        return any(part.by_hand for effect in self.effects for part in effect.parts())

    def text(self, content: "Content") -> str:
        """Exactly what the event does."""
        sentences = [f"{self.side.title()} only."] if self.side else []
        opening = _WHEN[self.timing]
        if self.needs:
            needs = " and ".join(need.text(content) for need in self.needs)
            opening = f"{opening}, if {needs}" if opening else f"If {needs}"
        if opening:
            sentences.append(f"{opening}:")
        sentences.append(describe(self.effects, content))
        if self.once:
            sentences.append("The card then leaves the game.")
        return " ".join(sentences)


def describe(effects: Sequence[Effect], content: "Content") -> str:
    return " ".join(effect.text(content) for effect in effects)
