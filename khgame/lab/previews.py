"""Checks that each roll is one that the preview of the choice before it foretold."""

from collections import Counter
from collections.abc import Iterator

from khgame.engine.game import Game
from khgame.engine.log import newest
from khgame.engine.odds import Odds


class Previews:
    """The previews of one game that are still to be kept: for each roll, the latest of each stage."""

    def __init__(self) -> None:
        self._open: dict[tuple[str, str, str], Odds] = {}
        #: How many rolls have been compared with a preview, by kind.
        self.compared: Counter[str] = Counter()

    def forget(self) -> None:
        """The position has been changed from outside the rules."""
        self._open.clear()

    def broken(self, before: Game, seat: str, choice: str, after: Game) -> Iterator[str]:
        """Follow a choice, and describe each roll that it led to which its preview did not cover."""
        decision = before.decision_for(seat)
        assert decision is not None
        for odds in decision.options[decision.ids.index(choice)].caption.odds:
            self._open |= {(roll.kind, roll.subject, odds.stage): odds for roll in odds.rolls}
        for entry in newest(after.state.log, after.state.logged - before.state.logged):
            for roll in entry.rolls(after.content):
                previews = [self._open.pop(key) for key in list(self._open) if key[:2] == (roll.kind, roll.subject)]
                if previews:
                    self.compared[roll.kind] += 1
                for shown in previews:
                    if roll not in shown.rolls:
                        yield f"{roll} was rolled, but the preview showed {shown.rolls}"
            if entry.ends_previews():
                self.forget()
            elif added := entry.addition(after.content):
                self._open = {key: odds for key, odds in self._open.items() if added not in odds.unless}
