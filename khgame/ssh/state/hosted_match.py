"""A match that is open on the server, with keys in its seats, chat, and going back by consent."""

import asyncio
import logging
from collections.abc import Callable

from attrs import evolve

from khgame.engine.errors import IllegalChoice, KhgameError
from khgame.engine.record import history, rewind
from khgame.engine.saving import saves
from khgame.engine.text import one_line, truncated
from khgame.match.client import Client
from khgame.match.match import HUMAN, STAND_IN, Match, Subscriber
from khgame.ssh.state.game_list import GameList
from khgame.ssh.state.limits import Allowance, Limits
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import ChatMessage, Record, Request, SeatHolder, Summary

log = logging.getLogger(__name__)


class HostedMatch:
    watching = False

    def __init__(
        self,
        number: int,
        match: Match,
        games: GameList,
        players: Players,
        limits: Limits,
        chatter: Allowance,
        on_idle: Callable[[int], object],
    ) -> None:
        """`on_idle` is called once closing it would turn nobody out, stop no bot and lose no move."""
        self.number, self.match, self.players, self.limits = number, match, players, limits
        self._games, self._chatter, self._on_idle = games, chatter, on_idle
        #: Each connection that is playing or watching. Its `who` is its key.
        self.clients: list[Client] = []
        self.closed = False
        self._mover: str | None = None
        self._announcing: asyncio.Task[None] | None = None
        match.subscribers.append(self)
        if (request := self.record.request) and request.moves != self._moves():
            games.drop_request(number)
        self._follow_record()
        if match.next_bot():
            match.resume()

    @property
    def record(self) -> Record:
        return self._games.records[self.number]

    def keep(self, record: Record) -> None:
        self._games.keep(self.number, record)
        self._follow_record()
        self._wake_clients()

    def _follow_record(self) -> None:
        places = self.record.places
        people = {(place.kind, place.who) for place in places.values() if place.kind != "bot"}
        self.match.one_keyboard = len(people) == 1 and not self.record.vacant
        # The record is written first, so this also finishes a change of seat that a crash cut short.
        for seat, place in places.items():
            self.match.reseat(seat, place.who if place.kind == "bot" else HUMAN)

    def _moves(self) -> int:
        return len(history.moves(self.match.game.last_move))

    # Connections.

    def connect(self, key: str) -> Client:
        self._wake_clients()
        self.clients.append(Client(self.match, self.record.seats_of(key), key))
        return self.clients[-1]

    def is_here(self, key: str) -> bool:
        return any(client.who == key for client in self.clients)

    def disconnect(self, client: Client) -> None:
        self.clients.remove(client)
        self._wake_clients()
        self._announce()

    def _wake_clients(self) -> None:
        """Each connection catches up in its own task, so a fault in one cannot reach another."""
        for client in self.clients:
            client.on_change()

    def close(self) -> None:
        self.closed = True
        if self._announcing is not None:
            self._announcing.cancel()
        self.match.close()
        self._wake_clients()

    # Following the game.

    def match_changed(self, by: Subscriber | None) -> None:
        self._mover = next((client.who for client in self.clients if client is by), None)
        bots = self.match.bots
        if bots.trouble:
            log.error("Game %d: %s A report, with any hands, is in %s", self.number, bots.trouble, bots.report)
        if (request := self.record.request) and request.moves != self._moves():
            self._games.drop_request(self.number)
        self._announce()

    def _announce(self) -> None:
        """Once the game is on disk, tell the lobby how it stands."""
        if self._announcing is None and not self.closed:
            self._announcing = asyncio.create_task(self._announce_when_saved())

    async def _announce_when_saved(self) -> None:
        match = self.match
        await match.saved()
        self._announcing = None
        if match.autosave.problem:
            log.error("%s", match.autosave.problem)
        self._games.set_standing(self.number, Summary(**saves.summary(match.game)), self._mover)
        if not (self.clients or (match.next_bot() and not match.bots.trouble) or match.autosave.problem):
            self._on_idle(self.number)

    def leave_seats(self, key: str, seats: tuple[str, ...]) -> None:
        """Among three or more a bot takes over. Otherwise the game ends."""
        record, match = self.record, self.match
        plays_on = match.plays_on and match.game.result is None
        if match.game.result is None and not plays_on:
            match.give_up(seats[0])
            self._mover = key
            # The seat must not be given up on disk before the game has ended there.
            match.autosave.wait()
        for seat in seats:
            record = record.with_holder(seat, SeatHolder("bot", STAND_IN) if plays_on else SeatHolder("left", key))
        self.keep(evolve(record, departed=(*record.departed, key)) if plays_on else record)
        self._announce()

    # Going back by consent.

    def propose(self, client: Client, point: rewind.RewindPoint, what: str) -> None:
        client.check_points()
        if self.record.vacant:
            raise IllegalChoice("Going back needs every player's consent, and a seat is still empty.")
        request = Request(client.who, what, point.decisions, self._moves(), (client.who,))
        self.keep(evolve(self.record, request=request))

    def consent(self, key: str, request: Request, given: bool) -> None:
        record = self.record
        if record.request != request or key not in record.keys:
            raise IllegalChoice("That request no longer stands.")
        agreed = (*request.agreed, key)
        if not given:
            self._say(ChatMessage("", f"{self.players.name(key)} would rather play on."), request=None)
        elif record.keys - {*agreed}:
            self.keep(evolve(record, request=evolve(request, agreed=agreed)))
        else:
            points = rewind.rewind_points(self.match.game, record.seats_of(request.key))
            point = next(point for point in points if point.decisions == request.decisions)
            self._games.drop_request(self.number)
            self.match.replace_game(rewind.taken_back(self.match.game, point))
            self._mover = key

    # Chat.

    def chat(self, key: str, text: str) -> None:
        if key not in self.record.keys:
            raise KhgameError("Only the players can write here.")
        if not self._chatter.left(key):
            raise KhgameError(f"No more than {self.limits.chat_rate} messages in ten seconds. Wait a moment.")
        self._chatter.spend(key)
        self._say(
            ChatMessage(self.players.name(key), truncated(one_line(text), self.limits.chat_length)), self.record.request
        )

    def _say(self, said: ChatMessage, request: Request | None) -> None:
        chat = (*self.record.chat, said)[-self.limits.chat_kept :]
        self.keep(evolve(self.record, chat=chat, request=request))
