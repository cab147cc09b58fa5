"""A game that is open on the server: the one copy that its players and watchers share."""

import asyncio
import logging
from typing import TYPE_CHECKING

from attrs import evolve

from khgame.engine.errors import IllegalChoice, KhgameError
from khgame.engine.game import Game
from khgame.engine.record import history, rewind
from khgame.match import crashes
from khgame.match.session import Session
from khgame.ssh.state.bot_pool import Share
from khgame.ssh.state.records import Record, Request, Said, Standing
from khgame.tui.kit.text import printable

if TYPE_CHECKING:
    from khgame.ssh.state.seat import Sitting
    from khgame.ssh.state.server_state import ServerState

log = logging.getLogger(__name__)


class Table(Session):
    """It saves the game and plays the bots as a local session does, for all the people at once."""

    def __init__(self, hall: "ServerState", number: int, game: Game) -> None:
        super().__init__(game, hall.store.save_path(number))
        self.hall, self.number = hall, number
        self.sittings: list[Sitting] = []
        #: Goes up whenever the position changes.
        self.version = 0
        #: The key that made the last change, if a person did.
        self.mover: str | None = None
        self.on_change = self._bot_moved
        self._thinker = Share(hall.thinkers)
        self._announcing: asyncio.Task[None] | None = None
        if (request := self.record.request) and request.moves != self._moves():
            self._forget_request()
        if self.decision is not None and not self._asked_here():
            self.carry_on()

    @property
    def record(self) -> Record:
        return self.hall.records[self.number]

    def _moves(self) -> int:
        return len(history.moves(self._game.last_move))

    def moved(self, key: str) -> None:
        """A person has changed the game."""
        self.carry_on()
        self._changed(key)

    def _bot_moved(self) -> None:
        self._changed(None)

    def _changed(self, mover: str | None) -> None:
        self.version, self.mover = self.version + 1, mover
        self._forget_request()
        self.stir()
        self.announce()

    def stir(self) -> None:
        """Each connection catches up in its own task, so a fault in one cannot reach another."""
        for sitting in self.sittings:
            sitting.terminal.redraw()

    def announce(self) -> None:
        """Once the game is on disk, tell the lobby how it stands."""
        if self._announcing is None:
            self._announcing = asyncio.create_task(self._announce())

    async def _announce(self) -> None:
        await self.saved()
        self._announcing = None
        if self.autosave.problem:
            log.error("%s", self.autosave.problem)
        game = self._game
        standing = Standing(
            self.hall.standings[self.number].title,
            game.rules.chapter(game.state),
            game.decision.seat if game.decision else None,
            game.result.reason if game.result else None,
        )
        self.hall.stands(self, standing)

    @property
    def needed(self) -> bool:
        """Whether closing it would turn somebody out, stop a bot or lose a move."""
        thinking = self.decision is not None and not self._asked_here() and not self.trouble
        return bool(self.sittings or thinking or self.autosave.problem)

    def _report(self, error: Exception, bot: str) -> None:
        """Only the host is told where the report is."""
        report = crashes.write_report(error, self._game, (bot, self._thinker.seed))
        log.error("Game %d: %s A report, with any hands, is in %s", self.number, self.trouble, report)

    async def _linger(self) -> None:
        await self.saved()
        if any(sitting.mine for sitting in self.sittings):
            await super()._linger()

    def close(self) -> None:
        if self._announcing is not None:
            self._announcing.cancel()
        super().close()

    # Going back by consent.

    def propose(self, key: str, point: rewind.TurningPoint, what: str) -> None:
        if self.record.vacant:
            raise IllegalChoice("Going back needs the other player's consent, and that seat is still empty.")
        self.hall.keep(
            self.number, evolve(self.record, request=Request(key, what, point.decisions, self._moves(), (key,)))
        )

    def consent(self, key: str, request: Request, given: bool) -> None:
        record = self.record
        if record.request != request or key not in record.keys:
            raise IllegalChoice("That request no longer stands.")
        agreed = (*request.agreed, key)
        if not given:
            self._say(Said("", f"{self.hall.name(key)} would rather play on."), request=None)
        elif record.keys - {*agreed}:
            self.hall.keep(self.number, evolve(record, request=evolve(request, agreed=agreed)))
        else:
            points = rewind.turning_points(self._game, record.seats_of(request.key))
            self.go_back(key, next(point for point in points if point.decisions == request.decisions))

    def go_back(self, key: str, point: rewind.TurningPoint) -> None:
        self._game = rewind.taken_back(self._game, point)
        self.moved(key)

    def _forget_request(self) -> None:
        if self.record.request:
            self.hall.drop_request(self.number)

    # Chat.

    def chat(self, key: str, text: str) -> None:
        hall = self.hall
        if key not in self.record.keys:
            raise KhgameError("Only the players can write here.")
        if not hall.chatter.left(key):
            raise KhgameError(f"No more than {hall.limits.chat_rate} messages in ten seconds. Wait a moment.")
        hall.chatter.spend(key)
        self._say(Said(hall.name(key), printable(text[: hall.limits.chat_length])), self.record.request)

    def _say(self, said: Said, request: Request | None) -> None:
        chat = (*self.record.chat, said)[-self.hall.limits.chat_kept :]
        self.hall.keep(self.number, evolve(self.record, chat=chat, request=request))
