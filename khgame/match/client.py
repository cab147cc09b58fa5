"""One terminal's handle on a match, local or remote. It gives out no secret but its own seats', and plays no other."""

import asyncio
from collections.abc import Callable, Iterable

from khgame.engine.decision import Decision
from khgame.engine.errors import IllegalChoice
from khgame.engine.game import Game
from khgame.engine.match_settings import StandingOrder
from khgame.engine.record import rewind
from khgame.engine.record.replay import Replay
from khgame.engine.view import View
from khgame.match.match import HUMAN, Match, Subscriber

_RESAMPLE_SEED = 0
#: What a script returns to have one decision put to the player, and then to go on.
ASK = ""
#: Is shown each later decision of one seat, and returns the option to play, `ASK`, or None to end.
Script = Callable[[Decision, View], str | None]


class Client:
    def __init__(self, match: Match, seats: tuple[str, ...] | None = None, who: str = "") -> None:
        """With no `seats` it is the only terminal, and has every seat that a person plays. With `()` it watches."""
        self.match, self.who = match, who
        self.owns_match = seats is None
        #: Called when the game changes without a word from this terminal.
        self.on_change: Callable[[], object] = lambda: None
        self._seats = seats
        self._listed = -1
        #: Each with the match's count of rewinds when it was given, since going back ends it.
        self._scripts: dict[str, tuple[Script, int]] = {}
        #: The last view, with the state that it is of, since following a move asks for it twice.
        self._view: tuple[object, View] | None = None
        match.subscribers.append(self)

    @property
    def mine(self) -> tuple[str, ...]:
        """The seats that are played at this terminal."""
        people, seats = self.match.people, self._seats
        return people if seats is None else tuple([seat for seat in people if seat in seats])

    @property
    def alone(self) -> bool:
        """No person elsewhere has a seat."""
        return self.mine == self.match.people

    @property
    def watching(self) -> bool:
        return self.owns_match or bool(self.mine)

    def match_changed(self, by: Subscriber | None) -> None:
        if by is not self:
            self.on_change()

    def close(self) -> None:
        self.match.subscribers.remove(self)
        if self.owns_match:
            self.match.close()
        elif self.mine:
            # A bot that shows its moves one key at a time would wait for ever.
            self.match.bots.hurry()

    # Looking.

    @property
    def asked(self) -> Decision | None:
        """The decision for somebody at this terminal. Seats that decide at once take it in turn here."""
        for decision in self.match.game.pending:
            if self.match.players.get(decision.seat) == HUMAN and (self._seats is None or decision.seat in self._seats):
                return decision
        return None

    def _own(self, seat: str | None) -> str | None:
        return seat if seat in self.mine else None

    def view(self, seat: str | None) -> View:
        game, seat = self.match.game, self._own(seat)
        if self._view is None or self._view[0] is not game.state or self._view[1].seat != seat:
            view = game.view(seat)
            # After another's secret choice it is as it was, and a screen keeps all that it has drawn of the same view.
            self._view = game.state, self._view[1] if self._view and self._view[1].is_like(view) else view
        return self._view[1]

    def resample(self, seat: str | None) -> Game:
        """A game to try things on, which holds nothing that `seat` does not know."""
        return self.match.game.resample(self._own(seat), _RESAMPLE_SEED)

    def replay(self) -> Replay:
        return Replay(self.match.game)

    def hint(self, bot: str, seat: str) -> "asyncio.Future[str]":
        return self.match.bots.ask(bot, self._checked(seat))

    # Playing.

    def _checked(self, seat: str) -> str:
        if seat not in self.mine:
            raise IllegalChoice("That seat is not yours.")
        return seat

    def choose(self, seat: str, option: str, new_answer: bool = True) -> None:
        self.match.choose(self._checked(seat), option, self, new_answer)

    def follow(self, seat: str, script: Script) -> None:
        self._scripts[self._checked(seat)] = script, self.match.rewinds

    def run_scripts(self) -> None:
        while (decision := self.asked) and decision.seat in self._scripts:
            script, rewinds = self._scripts[decision.seat]
            option = script(decision, self.view(None)) if rewinds == self.match.rewinds else None
            if option is None:
                del self._scripts[decision.seat]
            if option is None or option not in decision.ids:
                return
            self.choose(decision.seat, option, new_answer=False)

    def orders(self, seat: str) -> frozenset[StandingOrder]:
        return self.match.orders(self._checked(seat))

    def set_orders(self, seat: str, orders: Iterable[StandingOrder]) -> None:
        self.match.set_orders(self._checked(seat), [order for order in orders if order.seat == seat])

    def give_up(self, seat: str) -> None:
        self.match.give_up(self._checked(seat), self)

    def reseat(self, seat: str, player: str) -> None:
        if not self.owns_match:
            raise IllegalChoice("Only the host can give a seat to somebody else.")
        self.match.reseat(seat, player, self)

    # Going back.

    @property
    def _undoing(self) -> tuple[str, ...]:
        """Of rivals at one keyboard, only the one who is asked may undo."""
        if len(self.mine) > 1 and self.match.has_rivals:
            return (decision.seat,) if (decision := self.asked) else ()
        return self.mine

    @property
    def can_undo(self) -> bool:
        return self.match.can_undo(self._undoing)

    def undo(self) -> None:
        self.match.undo(self._undoing, self)

    def rewind_points(self) -> list[rewind.RewindPoint]:
        """The decisions of this terminal's seats that play could go back to, the latest first."""
        self._listed = self.match.version
        return rewind.rewind_points(self.match.game, self.mine)

    def check_points(self) -> None:
        if self._listed != self.match.version and not self.owns_match:
            raise IllegalChoice("The game has moved on since that list was made. Open it again.")

    def take_back(self, point: rewind.RewindPoint) -> None:
        if not self.alone:
            raise IllegalChoice("Going back needs every player's consent.")
        self.check_points()
        self.match.replace_game(rewind.taken_back(self.match.game, point), self)
