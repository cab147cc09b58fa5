"""The sequence of play is a stack of steps. A step runs by itself, or asks one seat one question."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from khgame.engine.frozen import frozen
from khgame.engine.odds import Odds
from khgame.engine.tagged import Tagged

S = TypeVar("S")


def verb(option: str) -> str:
    """An option's id is a verb and any arguments, with colons between: "pass", "march:acre"."""
    return option.partition(":")[0]


def argument(option: str) -> str:
    """All that follows the verb."""
    return option.partition(":")[2]


def arguments(option: str) -> list[str]:
    return option.split(":")[1:]


@frozen
class Caption:
    """An option in words, with what a screen needs to place it. All text is plain."""

    label: str
    #: Odds and consequences, a short line each.
    details: tuple[str, ...] = ()
    #: The place on the board that the option points at.
    place: str | None = None
    #: The card in the chooser's hand that the option plays.
    card: str | None = None
    #: Why a screen should ask "are you sure?" first.
    warning: str | None = None
    #: It cannot succeed, or plainly throws the position away, so a screen never makes it the default.
    unsafe: bool = False
    #: The chances that `label` and `details` tell of, as figures.
    odds: tuple[Odds, ...] = ()


@frozen
class Refusal:
    """Something that a player might expect to be offered, and why it is not."""

    label: str
    reason: str
    place: str | None = None


@frozen
class Step(Tagged, Generic[S]):
    """A piece of the sequence of play. It is taken off the stack before it runs."""

    #: It is an `Ask`. At every step of a game, this is quicker to read than `isinstance` is to call.
    asks: ClassVar[bool] = False

    def run(self, state: S) -> None:
        raise NotImplementedError


@frozen
class Ask(Step[S]):
    """A question for `seat`. With no option it is skipped, and with one it answers itself.

    `options` and `answer` are the hot path. The other methods make words, and run only on request.
    """

    seat: str

    asks: ClassVar[bool] = True
    #: The options depend on a secret, so even a lone one is asked, and only `seat` may see them.
    private: ClassVar[bool] = False
    #: Sealed questions that are pushed together, in seat order, are open to all their seats at once. Each is
    #: private. Its answer may push only more sealed questions for the same seat, and must roll no die.
    sealed: ClassVar[bool] = False
    #: It is one of a run of small choices, such as a side's shots, which a bot makes with no pause between them.
    batched: ClassVar[bool] = False
    #: The heading in the game's manual that explains this decision.
    topic: ClassVar[str] = ""

    def options(self, state: S) -> Sequence[str]:
        raise NotImplementedError

    def answer(self, state: S, choice: str) -> None:
        raise NotImplementedError

    def prompt(self, state: S) -> str:
        raise NotImplementedError

    def public_prompt(self, state: S) -> str:
        """What the other seats are told meanwhile. Override it where `prompt` holds a secret."""
        return "They are choosing in secret." if self.sealed else self.prompt(state)

    def is_private(self, state: S) -> bool:
        """Whether the other seats may be told nothing of this question but its `public_prompt`."""
        return self.private or self.sealed

    def caption(self, state: S, option: str) -> Caption:
        raise NotImplementedError

    def details(self, state: S) -> tuple[str, ...]:
        """Facts that bear on the question, a short line each."""
        return ()

    def place(self, state: S) -> str | None:
        """Where on the board the question arises."""
        return None

    def sheet(self, state: S) -> object:
        """A record of the game's own, for a screen that has something better than a list to show."""
        return None

    def suggest(self, state: S, options: Sequence[str]) -> str | None:
        """A sensible answer to a chore, for one key to accept. Never advice on a real choice."""
        return None

    def is_for_people(self, state: S, option: str) -> bool:
        """Whether an option takes a reader's judgement, so that no bot should choose it."""
        return False

    def refusals(self, state: S) -> Sequence[Refusal]:
        return ()


AnyStep = Step[Any]
AnyAsk = Ask[Any]
