"""A game in progress: the one object that scripts, screens and bots drive."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from khgame.engine.decision import Decision
from khgame.engine.dice import make_key
from khgame.engine.errors import IllegalChoice, KhgameError, unknown
from khgame.engine.log import Remark
from khgame.engine.match_settings import MatchSettings
from khgame.engine.record.history import Move
from khgame.engine.result import Result
from khgame.engine.ruleset import AnyRuleset
from khgame.engine.state import State
from khgame.engine.view import Offer, Question, View
from khgame.engine.wording import plural

#: Positions that undo can return to, newest first, as (state, earlier ones).
Undo: TypeAlias = "tuple[State, Undo] | None"
_NO_SETTINGS = MatchSettings()
_new = object.__new__


def opening_settings(rules: AnyRuleset) -> MatchSettings:
    return MatchSettings(orders=tuple(sorted(rules.opening_orders)))


class Game:
    """Make one with `khgame.new_game` or `khgame.load`."""

    __slots__ = (
        "_last_move",
        "_state",
        "_undo",
        "_unlinked",
        "_views",
        "decision",
        "players",
        "rules",
        "seats",
        "seed",
        "settings",
    )

    def __init__(self, rules: AnyRuleset, state: State, last_move: Move | None = None, undo: Undo = None) -> None:
        self.rules = rules
        self.seats: tuple[str, ...] = rules.seats(state.content)
        self._arrive(state)
        self._undo = undo
        self._last_move = last_move or Move(None, None, None, state)
        #: The seat and the choice of each move since then. Most games are never asked for their record.
        self._unlinked: list[str] = []
        #: Who sits where, by seat, for the front end to remember in a save.
        self.players: Mapping[str, str] = {}
        self.settings = _NO_SETTINGS
        self.seed: int | None = None

    def _arrive(self, state: State) -> None:
        """Play on to the next decision. It and the views are kept, since a screen and a save each want them."""
        ids = state.advance()
        self._state = state
        #: What the game is waiting on; None once it is over.
        self.decision = Decision(state, state.stack[-1], ids) if ids else None  # type: ignore[arg-type]
        self._views: dict[str | None, View] = {}

    @classmethod
    def start(cls, rules: AnyRuleset, content: Any, seed: int | None = None) -> "Game":
        state = rules.start(content, make_key(seed))
        if changes := len(rules.corrections(content)):
            state.record(
                Remark(f"Errata make {plural(changes, 'change')} to this game. The scenario's sheet lists them.")
            )
        game = cls(rules, state)
        game.seed = seed
        game.settings = opening_settings(rules)
        return game

    @property
    def state(self) -> Any:
        """The whole truth, secrets included. Read it, never change it."""
        return self._state

    @property
    def last_move(self) -> Move:
        """Reading it completes the record, so another thread is given a clone, in which that has been done."""
        if self._unlinked:
            move = self._last_move
            for seat, choice in zip(self._unlinked[::2], self._unlinked[1::2], strict=True):
                move = Move(move, seat, choice)
            self._last_move, self._unlinked = move, []
        return self._last_move

    @property
    def content(self) -> Any:
        return self._state.content

    @property
    def pending(self) -> tuple[Decision, ...]:
        """The decisions that are open now, one a seat, in seat order. Only sealed ones come several at once."""
        decision = self.decision
        if decision is None or not decision.sealed:
            return (decision,) if decision else ()
        states = ((self.state_for(seat), ids) for seat, (_, ids) in self._state.sealed_asks().items())
        return tuple(Decision(state, state.stack[-1], ids) for state, ids in states)

    def decision_for(self, seat: str | None) -> Decision | None:
        return next((decision for decision in self.pending if decision.seat == seat), None)

    def state_for(self, seat: str) -> Any:
        """The state with the seat's open question on top of its stack, which is where a policy looks for it."""
        state = self._state
        if state.stack[-1].seat != seat:  # type: ignore[attr-defined]
            state = state.clone()
            state.stack.append(state.stack.pop(state.sealed_asks()[seat][0]))
        return state

    @property
    def result(self) -> Result | None:
        result = self._state.result
        return result and result.with_ranks(self.seats)

    def choose(self, option_id: str, seat: str | None = None) -> None:
        """Answer a seat's decision, or else `decision`. Anything not offered raises `IllegalChoice`."""
        asked = self.decision
        if seat is not None or asked is None or option_id not in asked.ids:
            asked = self._check_choice(option_id, seat)
        seat, before = asked.seat, self._state
        state = before.clone()
        state.undo_closed = False
        step: Any = state.stack.pop()
        if step.sealed:
            state.stack.append(step)
            state.answer(seat, option_id)
        else:
            step.answer(state, option_id)
        # As `_arrive`, without the cost of its call.
        ids = state.advance()
        self._state, self._views = state, {}
        self.decision = asked = Decision(state, state.stack[-1], ids) if ids else None  # type: ignore[arg-type]
        self._unlinked += seat, option_id
        self._undo = None if state.undo_closed or asked is None or asked.seat != seat else (before, self._undo)

    def _check_choice(self, option_id: str, seat: str | None) -> Decision:
        if seat is not None and seat not in self.seats:
            raise IllegalChoice(unknown("seat", seat, self.seats))
        if self.decision is None:
            raise IllegalChoice(f"{option_id!r} cannot be chosen: the game is over.")
        decision = self.decision if seat is None else self.decision_for(seat)
        if decision is None:
            raise IllegalChoice(f"The {seat} seat has nothing to decide now.")
        if option_id not in decision.ids:
            raise IllegalChoice(f"{option_id!r} is not one of the options.")
        return decision

    @property
    def can_undo(self) -> bool:
        """Undo closes when a die is rolled, a secret is drawn or shown, or another seat is asked."""
        return self._undo is not None

    @property
    def undo_depth(self) -> int:
        depth, undo = 0, self._undo
        while undo is not None:
            depth, undo = depth + 1, undo[1]
        return depth

    def undo(self) -> None:
        if self._undo is None:
            raise IllegalChoice("There is nothing to undo.")
        previous = self.last_move.previous
        assert previous is not None
        state, self._undo = self._undo
        self._arrive(state.clone())
        self._last_move = previous

    def resign(self, seat: str, *, on_time: bool = False) -> None:
        """End the game in favour of the other seats, or in defeat for all if they play together."""
        self._check_seat(seat)
        if self.result is not None:
            raise IllegalChoice("Nobody can resign: the game is over.")
        if self.rules.is_decided(self._state):
            while decision := self.decision:
                self.choose(decision.suggestion or decision.ids[0])
            return

        def give_up(state: State) -> None:
            reason = f"The {seat.title()} player {'ran out of time' if on_time else 'resigned'}."
            state.record(Remark(reason, seat))
            together = self.rules.is_cooperative(self.content)
            winners = () if together else tuple(other for other in self.seats if other != seat)
            state.result = Result(winners, reason, defeat=together)

        self.edit(give_up)

    def edit(self, change: Callable[[Any], object]) -> None:
        """Change the state from outside the rules, as a test or a sandbox does. It closes undo."""
        state = self._state.clone()
        change(state)
        self._arrive(state)
        self._undo = None
        self._last_move = Move(self.last_move, None, None, state)

    def script_dice(self, *faces: int) -> None:
        """Make the next dice show these faces."""
        self.edit(lambda state: setattr(state, "script", faces))

    def clone(self) -> "Game":
        """An independent copy, dice and all. States never change once made, so nothing is duplicated."""
        copy = _new(Game)
        copy.rules = self.rules
        copy.seats = self.seats
        copy._state = self._state
        copy.decision = self.decision
        copy._views = self._views
        copy._undo = self._undo
        copy._last_move = self.last_move
        copy._unlinked = []
        copy.players = self.players
        copy.settings = self.settings
        copy.seed = self.seed
        return copy

    __copy__ = clone

    def __deepcopy__(self, memo: dict[int, object]) -> "Game":
        return self.clone()

    def resample(self, seat: str | None, seed: int | None = None, *, with_log: bool = True) -> "Game":
        """A copy that looks the same to `seat`, with all that it cannot know dealt afresh.

        The copy has new dice, no undo and no record of choices.
        """
        if seat is not None:
            self._check_seat(seat)
        state = self._state.clone()
        state.key, state.drawn, state.script = make_key(seed, "resample"), 0, ()
        state.whispers = {each: told for each, told in state.whispers.items() if each == seat}
        if not with_log:
            state.log, state.logged, state.whispers = None, 0, {}
        self.rules.redeal(state, seat)
        return Game(self.rules, state)

    def view(self, seat: str | None = None) -> View:
        """What `seat` may know; with None, what a spectator may."""
        if seat is not None:
            self._check_seat(seat)
        if seat not in self._views:
            self._views[seat] = self._view(seat)
        return self._views[seat]

    def _view(self, seat: str | None) -> View:
        state, pending = self._state, self.pending
        decision = next((each for each in pending if each.seat == seat), pending[0] if pending else None)
        if decision is None:
            question = None
        elif decision.seat == seat:
            offers = tuple(Offer(option.id, option.label) for option in decision.options)
            question = Question(decision.seat, decision.prompt, offers)
        else:
            question = Question(decision.seat, decision.public_prompt)
        whispers = state.whispers.get(seat, ()) if seat else ()
        position = self.rules.position(state, seat)
        return View(
            self.rules.id,
            seat,
            question,
            tuple(each.seat for each in pending),
            self.result,
            position,
            state.content,
            state.log,
            state.logged,
            whispers,
        )

    def _check_seat(self, seat: str) -> None:
        if seat not in self.seats:
            raise KhgameError(unknown("seat", seat, self.seats))
