"""What a game tells the bots about itself. It is only ever shown resampled states."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from khgame.engine import dice
from khgame.engine.state import State

S = TypeVar("S", bound=State)
P = TypeVar("P")


class Policy(ABC, Generic[S, P]):
    """A plan, `P`, is a seat's intention for a run of decisions, such as all that one card will do."""

    #: The share of its usual number of simulated decisions that a search may make, where each is slow.
    effort: float = 1

    @abstractmethod
    def answer(self, state: S, options: Sequence[str], plan: P | None) -> tuple[str, P | None]:
        """A choice made at once, and the plan to go on with. A plan that no longer fits is replaced."""

    @abstractmethod
    def alternatives(self, state: S, options: Sequence[str]) -> Sequence[tuple[str, P | None]]:
        """Choices worth a search, each with its plan, the likeliest first. None, where this is a chore."""

    @abstractmethod
    def opens_plan(self, state: S) -> bool:
        """Whether a seat is about to begin a whole new action, so that the position is fit to be scored."""

    @abstractmethod
    def score(self, state: S, seat: str) -> float:
        """How well `seat` stands, at a result or where `opens_plan`. A whole game is worth about 20."""


class DefaultPolicy(Policy[S, int]):
    """For a game that has no policy of its own: the suggested option, or else any. Its plan counts its choices."""

    def answer(self, state: S, options: Sequence[str], plan: int | None) -> tuple[str, int]:
        suggestion, made = state.stack[-1].suggest(state, options), plan or 0  # type: ignore[attr-defined]
        return suggestion or options[dice.number(state.key, made, len(options))], made + 1

    def alternatives(self, state: S, options: Sequence[str]) -> Sequence[tuple[str, None]]:
        return ()

    def opens_plan(self, state: S) -> bool:
        return False

    def score(self, state: S, seat: str) -> float:
        return 20.0 * (state.result is not None and seat in state.result.winners)
