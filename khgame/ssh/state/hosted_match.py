"""A match that is open on the server, with keys in its seats, chat, and going back by consent."""

import asyncio
import logging
from collections.abc import Callable

from attrs import evolve

from khgame.engine.errors import IllegalChoice, KhgameError
from khgame.engine.record import history, rewind
from khgame.engine.saving import saves
from khgame.match.client import Client
from khgame.match.match import HUMAN, STAND_IN, Match, Subscriber
from khgame.ssh.state.chat import Chat
from khgame.ssh.state.clocks import duration
from khgame.ssh.state.game_list import GameList
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import ChatMessage, Record, Request, SeatHolder, Summary
from khgame.ssh.state.save_errors import CANNOT_WRITE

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
        chat: Chat,
        on_idle: Callable[[int], object],
    ) -> None:
        """`on_idle` is called once closing it would turn nobody out, stop no bot and lose no move."""
        self.number, self.match, self.players, self.limits = number, match, players, limits
        self.games, self._chat, self._on_idle = games, chat, on_idle
        #: Each connection that is playing or watching. Its `who` is its key.
        self.clients: list[Client] = []
        self.closed = False
        self._mover: str | None = None
        self._times_shown: object = None
        self._announcing: asyncio.Task[None] | None = None
        match.subscribers.append(self)
        if (request := self.record.request) and request.moves != self._moves():
            games.drop_request(number)
        self._follow_record()
        if match.next_bot():
            match.resume()

    @property
    def record(self) -> Record:
        return self.games.records[self.number]

    def keep(self, record: Record) -> None:
        self.games.keep(self.number, record)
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
        if all(map(self.is_here, self.record.keys)):
            self.games.start_clock(self.number)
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

    def time_shown(self, seat: str) -> str:
        left = self.games.time_left(self.number, seat)
        return "" if left is None else duration(left) if left > 0 else "no time"

    def show_time(self) -> None:
        if self.record.pace and (shown := list(map(self.time_shown, self.record.places))) != self._times_shown:
            self._times_shown = shown
            self._wake_clients()

    def close(self) -> None:
        self.closed = True
        if self._announcing is not None:
            self._announcing.cancel()
        self.match.close()
        if not self.match.autosave.problem:
            self.games.restamp(self.number, Summary(**saves.summary(self.match.game)))
        self._wake_clients()

    # Following the game.

    def match_changed(self, by: Subscriber | None) -> None:
        self._mover = next((client.who for client in self.clients if client is by), None)
        bots = self.match.bots
        if bots.trouble:
            log.error("Game %d: %s A report, with any hands, is in %s", self.number, bots.trouble, bots.report)
        if (request := self.record.request) and request.moves != self._moves():
            self.games.drop_request(self.number)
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
        self.post_standing()
        if not (self.clients or (match.next_bot() and not match.bots.trouble) or match.autosave.problem):
            self._on_idle(self.number)

    def post_standing(self) -> None:
        game, saved = self.match.game, not (self.match.autosave.problem or self.match.autosave.writing)
        self.games.set_standing(self.number, Summary(**saves.summary(game)), game.state.logged, self._mover, saved)
        if game.result or self.record.pace:
            self._wake_clients()

    def post_once_saved(self) -> None:
        """For whoever is about to act on the standing, which a move that is still being written may have changed."""
        self.match.autosave.wait()
        self.post_standing()

    def end_on_time(self, claimant: str | None) -> None:
        """With no `claimant` the server has waited long enough, and the seat that fell first loses."""
        self.post_once_saved()
        games, number = self.games, self.number
        if not (games.can_claim(number, claimant) if claimant else games.fallen(number)):
            raise IllegalChoice("The other side has moved, so there is nothing to claim.")
        self.match.give_up(min(games.fallen(number), key=lambda seat: games.time_left(number, seat) or 0), on_time=True)
        self._mover = claimant

    def leave_seats(self, key: str, seats: tuple[str, ...]) -> None:
        """Among three or more a bot takes over. Otherwise the game ends."""
        record, match = self.record, self.match
        plays_on = match.plays_on and match.game.result is None
        if match.game.result is None and not plays_on:
            match.give_up(seats[0])
            self._mover = key
            # The seat must not be given up on disk before the game has ended there.
            match.autosave.wait()
            if match.autosave.problem:
                raise KhgameError(CANNOT_WRITE)
        for seat in seats:
            record = record.with_holder(seat, SeatHolder("bot", STAND_IN) if plays_on else SeatHolder("left", key))
        if plays_on:
            record = evolve(record, departed=(*record.departed, key)).not_rated("a bot took over a seat")
        self.keep(record)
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
            self.keep(evolve(record, request=None).not_rated("play was taken back"))
            self.match.replace_game(rewind.taken_back(self.match.game, point))
            self._mover = key

    # Chat.

    def chat(self, key: str, text: str) -> None:
        if key not in self.record.keys:
            raise KhgameError("Only the players can write here.")
        self._say(self._chat.message(key, text), self.record.request)

    def _say(self, said: ChatMessage, request: Request | None) -> None:
        chat = (*self.record.chat, said)[-self.limits.chat_kept :]
        self.keep(evolve(self.record, chat=chat, request=request))
