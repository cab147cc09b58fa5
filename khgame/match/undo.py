"""The answers of a match that can still be taken back."""

from collections.abc import Collection, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.game import Game


@frozen
class Choice:
    seat: str
    option: str
    before: Game
    #: It began a person's answer. One key may make several choices, and undo takes them back together.
    begins_answer: bool


class UndoHistory:
    """It reaches back to the last die or secret shown; between rivals, only to the last that another was asked."""

    def __init__(self) -> None:
        self._choices: list[Choice] = []
        #: They are of one sealed round that is still open, so nobody has learnt anything from them.
        self._sealed = False

    def clear(self) -> None:
        self._choices.clear()

    def note(self, choice: Choice, after: Game, has_rivals: bool) -> None:
        was, now, decision = choice.before.state, after.state, after.decision
        sealed = was.stack[-1].sealed
        if sealed != self._sealed:
            self.clear()
        self._sealed = sealed
        self._choices.append(choice)
        if sealed:
            still_open = decision and decision.sealed and (was.logged, was.drawn) == (now.logged, now.drawn)
        else:
            still_open = decision and not now.undo_closed and (after.can_undo or not has_rivals)
        if not still_open:
            self.clear()

    def _last_answer(self, seats: Collection[str]) -> int | None:
        for index in reversed(range(len(self._choices))):
            choice = self._choices[index]
            if choice.begins_answer and choice.seat in seats:
                return index
            if choice.begins_answer and not self._sealed:
                break
        return None

    def has_answer(self, seats: Collection[str]) -> bool:
        return self._last_answer(seats) is not None

    def pop(self, seats: Collection[str]) -> tuple[Choice, Sequence[Choice]]:
        """The choice that began the last answer, and other seats' sealed choices since, which must be made again."""
        index = self._last_answer(seats)
        assert index is not None
        first, *later = self._choices[index:]
        del self._choices[index:]
        return first, [each for each in later if self._sealed and each.seat != first.seat]
