"""The question that a game is waiting on. Words are worked out only when they are read."""

from collections.abc import Sequence

from khgame.engine.state import State
from khgame.engine.steps import AnyAsk, Caption, Refusal, argument, arguments, verb


class Option:
    """One legal answer. Pass its `id` to `Game.choose`."""

    __slots__ = ("_caption", "_state", "id")
    id: str
    _caption: Caption
    _state: State

    @property
    def verb(self) -> str:
        return verb(self.id)

    @property
    def argument(self) -> str:
        return argument(self.id)

    @property
    def arguments(self) -> list[str]:
        return arguments(self.id)

    @property
    def caption(self) -> Caption:
        if not hasattr(self, "_caption"):
            step: AnyAsk = self._state.stack[-1]  # type: ignore[assignment]
            self._caption = step.caption(self._state, self.id)
        return self._caption

    @property
    def label(self) -> str:
        return self.caption.label

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Option) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Option({self.id!r})"


class Decision:
    """One question for one seat. It stays readable after the game has moved on."""

    __slots__ = ("_options", "_state", "_step", "ids", "seat")

    def __init__(self, state: State, step: AnyAsk, ids: Sequence[str]) -> None:
        self._state = state
        self._step = step
        self.seat = step.seat
        self.ids = ids
        self._options: tuple[Option, ...] | None = None

    @property
    def options(self) -> tuple[Option, ...]:
        if self._options is None:
            # An `__init__` would double the cost of an option, and some decisions have hundreds.
            state, options = self._state, []
            for id in self.ids:
                option = Option()
                option.id = id
                option._state = state
                options.append(option)
            self._options = tuple(options)
        return self._options

    @property
    def prompt(self) -> str:
        return self._step.prompt(self._state)

    @property
    def public_prompt(self) -> str:
        return self._step.public_prompt(self._state)

    @property
    def private(self) -> bool:
        """Whether the prompt or the options would show a secret of the seat's."""
        return self._step.is_private(self._state)

    @property
    def sealed(self) -> bool:
        """Whether other seats may be deciding at the same time."""
        return self._step.sealed

    @property
    def batched(self) -> bool:
        return self._step.batched

    @property
    def kind(self) -> str:
        return self._step.tag

    @property
    def topic(self) -> str:
        return self._step.topic

    @property
    def details(self) -> tuple[str, ...]:
        return self._step.details(self._state)

    @property
    def place(self) -> str | None:
        return self._step.place(self._state)

    @property
    def sheet(self) -> object:
        return self._step.sheet(self._state)

    @property
    def suggestion(self) -> str | None:
        return self._step.suggest(self._state, self.ids)

    def is_for_people(self, option: str) -> bool:
        return self._step.is_for_people(self._state, option)

    @property
    def refusals(self) -> Sequence[Refusal]:
        return self._step.refusals(self._state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Decision):
            return NotImplemented
        return self._step == other._step and tuple(self.ids) == tuple(other.ids)

    def __hash__(self) -> int:
        return hash((self.seat, *self.ids))

    def __repr__(self) -> str:
        return f"Decision({self.seat!r}, {self.kind!r}, {len(self.ids)} options)"
