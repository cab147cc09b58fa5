"""A game as one terminal sits at it: the seats played here, the bots in the others, and the save.

Scenes reach the game only through this, so a table shared over a network can stand in its place.
"""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path

from khgame.bots.worker import BotWorker
from khgame.engine.decision import Decision
from khgame.engine.errors import IllegalChoice
from khgame.engine.game import Game
from khgame.engine.log import Remark
from khgame.engine.record import rewind
from khgame.engine.record.replay import Replay
from khgame.engine.view import View
from khgame.match import crashes
from khgame.match.autosave import Autosave
from khgame.tui.kit.config import PACES, Pace

HUMAN = "human"
_IMAGINED = 0


class Session:
    def __init__(self, game: Game, path: Path, pace: Pace = "normal") -> None:
        game.players = {seat: game.players.get(seat, HUMAN) for seat in game.seats}
        self.rules, self.content, self.seats = game.rules, game.content, game.seats
        self.autosave = Autosave(path)
        self.pace = pace
        #: Why the bot whose turn it is has stopped, if it has.
        self.trouble: str | None = None
        #: Called when the game changes without a word from this terminal.
        self.on_change: Callable[[], object] = lambda: None
        #: Called with each of a bot's choices, before it is made.
        self.on_bot_choice: Callable[[str], object] = lambda _: None
        self._game = game
        self._thinker = BotWorker(game.seed)
        self._bots: asyncio.Task[None] | None = None
        self._hurried = asyncio.Event()

    @property
    def game(self) -> Game:
        """The whole truth, for saving. What a scene shows comes from `view`, unless it is the sandbox."""
        return self._game

    @property
    def players(self) -> Mapping[str, str]:
        return self._game.players

    @property
    def mine(self) -> tuple[str, ...]:
        """The seats that are played at this terminal."""
        return tuple(seat for seat in self.seats if self.players[seat] == HUMAN)

    @property
    def decision(self) -> Decision | None:
        return self._game.decision

    def view(self, seat: str | None) -> View:
        return self._game.view(seat)

    def resample(self, seat: str | None) -> Game:
        """A game to try things on, which holds nothing that `seat` does not know."""
        return self._game.resample(seat, _IMAGINED)

    def replay(self) -> Replay:
        return Replay(self._game)

    def choose(self, option: str) -> None:
        if not self._asked_here():
            raise IllegalChoice("It is not your turn.")
        self._game.choose(option)
        self.carry_on()

    def bot_chooses(self, option: str) -> None:
        self.on_bot_choice(option)
        self._game.choose(option)
        self.autosave.keep(self._game)

    async def saved(self) -> None:
        while writing := self.autosave.writing:
            await asyncio.wait([asyncio.wrap_future(writing)])

    @property
    def can_undo(self) -> bool:
        return self._game.can_undo and self._asked_here()

    @property
    def undo_depth(self) -> int:
        return self._game.undo_depth

    def undo(self, choices: int = 1) -> None:
        for _ in range(choices):
            self._game.undo()
        # Otherwise the next save would rebuild this position from the record.
        self._game.last_move.state = self._game.state
        self.carry_on()

    def turning_points(self) -> list[rewind.TurningPoint]:
        """The decisions of this terminal's seats that play could go back to, the latest first."""
        return rewind.turning_points(self._game, self.mine)

    def take_back(self, point: rewind.TurningPoint) -> None:
        self._game = rewind.taken_back(self._game, point)
        self.carry_on()

    def resign(self, seat: str) -> None:
        self._game.resign(seat)
        self.carry_on()

    def reseat(self, seat: str, player: str) -> None:
        """Give a seat to a person or a bot. It is logged, since it changes who sees a hand."""
        if player != self.players[seat]:
            self._game.players = {**self.players, seat: player}
            who = "a person" if player == HUMAN else f"the {player} bot"
            self._game.edit(lambda state: state.record(Remark(f"The {seat.title()} seat passes to {who}.", seat)))
            self.carry_on()

    def ask_bot(self, name: str) -> "asyncio.Future[str]":
        """What a bot would answer now. It thinks in another process."""
        return asyncio.wrap_future(self._thinker.ask(self._game, name))

    def hurry(self) -> None:
        """Show the bot's next move without waiting, or start one that has stopped again."""
        if self.trouble:
            self._thinker.close()
            self.carry_on()
            self.on_change()
        self._hurried.set()

    def carry_on(self) -> None:
        """Save, and let the bots play if it is their turn."""
        self.autosave.keep(self._game)
        self.halt()
        self.trouble = None
        if self.decision is not None and not self._asked_here():
            self._bots = asyncio.create_task(self._play_bots())
            self._bots.add_done_callback(_raise_failure)

    def halt(self) -> None:
        if self._bots is not None:
            self._bots.cancel()
            self._bots = None

    def close(self) -> None:
        self.halt()
        self.autosave.close()
        self._thinker.close()

    def _asked_here(self) -> bool:
        decision = self.decision
        return decision is not None and decision.seat in self.mine

    async def _play_bots(self) -> None:
        game = self._game
        visible = False
        while (decision := game.decision) is not None and decision.seat not in self.mine:
            name = self.players[decision.seat]
            before = game.view(None)
            try:
                thought = self.ask_bot(name)
                if visible:
                    await self._linger()
                option = await thought
                await self.saved()
                self.bot_chooses(option)
            except Exception as error:
                # Only the kind of error is told: its message might name a card.
                self.trouble = f"The {name} bot has stopped ({type(error).__name__})."
                if not isinstance(error, BrokenExecutor):
                    self._report(error, name)
                self.on_change()
                return
            after = game.view(None)
            visible = after.logged != before.logged or after.position != before.position
            self.on_change()
            if self._bots is not asyncio.current_task():
                # A standing order has answered meanwhile, and started the bots afresh.
                return

    def _report(self, error: Exception, bot: str) -> None:
        if report := crashes.write_report(error, self._game, (bot, self._thinker.seed)):
            self.trouble = f"{self.trouble} A report, with any hands, is in {report.parent}."

    async def _linger(self) -> None:
        self._hurried.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurried.wait(), PACES[self.pace])


def _raise_failure(task: "asyncio.Task[None]") -> None:
    """Nothing awaits the bots, so an error in showing their move would leave the game standing in silence."""
    if not task.cancelled():
        task.result()
