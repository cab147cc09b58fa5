"""Plays the bots' seats of one match, a move at a time, at the pace that its players have set."""

import asyncio
import secrets
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from khgame.bots import BOTS
from khgame.bots.pool import BotPool
from khgame.bots.seat import BotError
from khgame.engine.files import saves_folder
from khgame.engine.game import Game
from khgame.match import crashes
from khgame.match.pace import PACES, Pace

if TYPE_CHECKING:
    from khgame.bots.own import BotFile
    from khgame.bots.own_process import OwnProcess

#: The user's own bots that the command line named, by the names that a game knows them by.
OwnBots = Mapping[str, "BotFile"]


class Played(Protocol):
    """What the runner needs of its match."""

    @property
    def game(self) -> Game: ...

    @property
    def watched(self) -> bool: ...

    @property
    def questions(self) -> Mapping[str, int]: ...

    def next_bot(self) -> tuple[str, str] | None: ...

    def bot_chooses(self, option: str, seat: str) -> None: ...

    def bot_stopped(self) -> None: ...

    async def saved(self) -> None: ...


class BotRunner:
    def __init__(self, match: Played, pace: Pace, pool: BotPool | None, own: OwnBots | None = None) -> None:
        """With no pool it has one of its own."""
        self.pace = pace
        #: Why the bot whose turn it is has stopped, if it has, and the report of the error.
        self.trouble: str | None = None
        self.report: Path | None = None
        self.own = own or {}
        self._processes: dict[tuple[str, str], OwnProcess] = {}
        self._match = match
        self._pool, self._own_pool = pool or BotPool(), pool is None
        self._seed = secrets.randbits(64) if match.game.seed is None else match.game.seed
        self._task: asyncio.Task[None] | None = None
        self._thinking: object = None
        self._new_seed = False
        self._hurried = asyncio.Event()

    def ask(self, name: str, seat: str) -> "asyncio.Future[str]":
        """What a bot would answer now. It thinks in another process."""
        if name in self.own:
            return asyncio.wrap_future(self._process(name, seat).ask(self._match.game, self._seed))
        return asyncio.wrap_future(self._pool.ask(self._match.game, name, seat, self._seed))

    def _process(self, name: str, seat: str) -> "OwnProcess":
        from khgame.bots.own_process import OwnProcess

        if (name, seat) not in self._processes:
            output = saves_folder() / "bots" / f"{name}-{secrets.token_hex(3)}.txt"
            self._processes[name, seat] = OwnProcess(self.own[name], seat, output)
        return self._processes[name, seat]

    def output(self, name: str, seat: str) -> Path | None:
        """The file of what a user's own bot has printed, and of its errors, if there is any."""
        process = self._processes.get((name, seat))
        return process.output if process else None

    def start(self) -> None:
        """Begin afresh from the position as it is now, unless a bot is already thinking about its very question."""
        if self._task and not self._task.done() and self._thinking and self._thinking == self._turn():
            return
        self.halt()
        if self.trouble and self._new_seed:
            # Another seed makes another bot, without the plan that may have been the cause.
            self._pool.release(self._seed)
            self._seed += 1
        self.trouble = self.report = None
        if self._match.next_bot():
            self._task = asyncio.create_task(self._play())
            self._task.add_done_callback(_raise_failure)

    def _turn(self) -> object:
        turn = self._match.next_bot()
        return turn and (turn, self._match.questions[turn[0]])

    def hurry(self) -> None:
        self._hurried.set()

    def halt(self) -> None:
        if self._task is not None:
            self._task.cancel()
            self._task = self._thinking = None
        for process in self._processes.values():
            process.interrupt()

    def close(self) -> None:
        self.halt()
        for process in self._processes.values():
            process.close()
        self._pool.release(self._seed)
        if self._own_pool:
            self._pool.close()

    async def _play(self) -> None:
        match, visible, batch = self._match, False, None
        # Whoever hears of a bot's move may answer at once, and so start the bots afresh.
        while self._task is asyncio.current_task() and (turn := match.next_bot()):
            (seat, name), self._thinking = turn, self._turn()
            before, decision = match.game.view(None), match.game.decision_for(seat)
            last_batch, batch = batch, decision.topic if decision and decision.batched else None
            try:
                thought = self.ask(name, seat)
                if visible and match.watched and (batch is None or batch != last_batch):
                    await self._linger()
                option = await thought
                await match.saved()
                # Tried on a copy, so that an error in showing the move is not taken for the bot's.
                match.game.clone().choose(option, seat)
            except Exception as error:
                self._note_trouble(error, name, seat)
                match.bot_stopped()
                return
            match.bot_chooses(option, seat)
            after = match.game.view(None)
            visible = after.logged != before.logged or after.position != before.position

    def _note_trouble(self, error: Exception, name: str, seat: str) -> None:
        """Only the kind of error is told: its message might name a card."""
        self._new_seed = name in BOTS
        if name in self.own and isinstance(error, BotError | BrokenExecutor):
            what = error.what if isinstance(error, BotError) else f"{self.own[name].label} ended its process"
            self.trouble = f"The {name} bot has stopped: {what}."
            self._process(name, seat).close()
        elif isinstance(error, BotError):
            self.trouble = (
                f"The {name} bot does not come with khgame, and a save runs no code. "
                f"To go on with it, quit and give its file: khgame resume --seat {seat}=FILE:CLASS."
            )
        else:
            self.trouble = f"The {name} bot has stopped ({type(error).__name__})."
            if not isinstance(error, BrokenExecutor):
                self.report = crashes.write_report(error, self._match.game, (name, self._seed), seat=seat)

    async def _linger(self) -> None:
        self._hurried.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurried.wait(), PACES[self.pace])


def _raise_failure(task: "asyncio.Task[None]") -> None:
    """Nothing awaits the bots, so an error in showing their move would leave the game standing in silence."""
    if not task.cancelled():
        task.result()
