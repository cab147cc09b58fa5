"""What a game tells the bots about itself. It is only ever shown resampled states."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

from khgame.engine import dice
from khgame.engine.state import State

S = TypeVar("S", bound=State)
P = TypeVar("P")
#: The share of a search's budget that a decision outside a plan gets.
REPLY_EFFORT = 0.12
#: How often a beginner takes any plan, and not the best.
SLIPS = 0.6
#: About how far one trial may be from a plan's true score, beside the other plans.
SCATTER = 1.0


class Alternative(NamedTuple, Generic[P]):
    choice: str
    plan: P | None
    #: What it is expected to score, before any trial. Only the differences between alternatives count.
    promise: float
    #: What it gives up that `score` cannot see, such as a good card. It is taken off each trial.
    cost: float = 0


class Policy(ABC, Generic[S, P]):
    """A plan, `P`, is a seat's intention for a run of decisions, such as all that one card will do."""

    #: The faces of the game's die, which a search spreads evenly over its trials.
    die = range(1, 7)
    #: For how many actions after its own a search follows a plan, at each of the marshal's three levels. It may be
    #: none, if `score` looks ahead by itself.
    horizons = 1, 1, 2
    #: As `SCATTER`, for a trial that ends with the plan itself.
    scatter = SCATTER

    @abstractmethod
    def answer(self, state: S, options: Sequence[str], plan: P | None) -> tuple[str, P | None]:
        """A choice made at once, and the plan to go on with. A plan that no longer fits is replaced."""

    @abstractmethod
    def alternatives(self, state: S, options: Sequence[str], plan: P | None = None) -> Sequence[Alternative[P]]:
        """Choices worth a search, the one that `answer` would give first. None, where this is a chore."""

    @abstractmethod
    def opens_plan(self, state: S) -> bool:
        """Whether a seat is about to begin a whole new action, so that the position is fit to be scored."""

    @abstractmethod
    def score(self, state: S, seat: str) -> float:
        """How well `seat` stands, at a result or where `opens_plan`. A whole game is worth about 20."""

    def varies(self, state: S) -> bool:
        """Whether there are more plans here than can be listed, so that a search asks for `variations`."""
        return False

    def variations(
        self, state: S, options: Sequence[str], plan: P | None, random: Random, best: Alternative[P]
    ) -> Sequence[Alternative[P]]:
        """More alternatives like the `best` so far, each with what it promises over that, the most first."""
        return ()

    def horizon(self, state: S, level: int) -> int:
        """A decision within an action is followed half as far as a whole plan."""
        return self.horizons[level] // (1 if self.opens_plan(state) else 2)

    def has_moved_on(self, since: S, state: S) -> bool:
        """Whether an action has been taken between two positions that each open a plan."""
        return True

    def trial_score(self, state: S, seat: str, start: S) -> float:
        """The score, less any part of it that is known to be the luck of the dice since `start`."""
        return self.score(state, seat)

    def trial_scores(self, reached: Sequence[S], seat: str, start: S, most: int) -> list[float]:
        """Of the last `most` of the positions that one trial has come to, in turn."""
        return [self.trial_score(state, seat, start) for state in reached[-most:]]

    def effort(self, state: S) -> float:
        """What a search multiplies its budget of simulated decisions by: less, if each is slow or little is to gain."""
        return 1 if self.opens_plan(state) else REPLY_EFFORT

    def slip(self, state: S, options: Sequence[str], plan: P | None, random: Random) -> tuple[str, P | None] | None:
        """A beginner's mistake, if one is made here: often, any of the choices that a search would try."""
        if random.random() < SLIPS and (plans := self.alternatives(state, options, plan)):
            choice, other, *_ = random.choice(plans)
            return choice, other or plan
        return None


class DefaultPolicy(Policy[S, int]):
    """For a game that has no policy of its own: the suggested option, or else any. Its plan counts its choices."""

    def answer(self, state: S, options: Sequence[str], plan: int | None) -> tuple[str, int]:
        suggestion, made = state.stack[-1].suggest(state, options), plan or 0  # type: ignore[attr-defined]
        return suggestion or options[dice.number(state.key, made, len(options))], made + 1

    def alternatives(self, state: S, options: Sequence[str], plan: int | None = None) -> Sequence[Alternative[int]]:
        return ()

    def opens_plan(self, state: S) -> bool:
        return False

    def score(self, state: S, seat: str) -> float:
        return 20.0 * (state.result is not None and seat in state.result.winners)
