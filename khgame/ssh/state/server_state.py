"""All that a running server knows: its players, its games, and who is connected."""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any

from attrs import evolve

from khgame import catalog
from khgame.engine.errors import KhgameError, SaveError
from khgame.engine.game import Game
from khgame.engine.ruleset import AnyRuleset
from khgame.match.session import HUMAN
from khgame.ssh.state.bot_pool import Thinkers
from khgame.ssh.state.hosted_match import Table
from khgame.ssh.state.limits import Allowance, Limits
from khgame.ssh.state.records import Order, Place, Player, Record, Standing
from khgame.ssh.state.store import Store

if TYPE_CHECKING:
    from khgame.ssh.transport.terminal import RemoteTerminal

log = logging.getLogger(__name__)
LONGEST_NAME = 16


@lru_cache(maxsize=16)
def _scenario(id: str, options: tuple[tuple[str, str], ...]) -> tuple[AnyRuleset, Any]:
    """Games of one scenario share its content, and with it the text that each save holds of it."""
    return catalog.open_scenario(id, dict(options))


@contextmanager
def _discreetly(failure: str) -> Iterator[None]:
    """The cause names the server's files, so it goes to the host and not to the player."""
    try:
        yield
    except SaveError as error:
        # Later lines say what is wrong with a position, and could name a card.
        log.error("%s", str(error).splitlines()[0])
        raise KhgameError(f"{failure} The host's log says why.") from None


class ServerState:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store, self.limits = store, limits
        self.thinkers = Thinkers(limits.bot_processes)
        self.chatter = Allowance(limits.chat_rate, 10)
        self.synopses = catalog.scenarios()
        self.players = store.players()
        self.records: dict[int, Record] = {}
        self.standings: dict[int, Standing] = {}
        #: Only the games that somebody is at are in memory.
        self.tables: dict[int, Table] = {}
        self.present: dict[str, RemoteTerminal] = {}
        #: Goes up whenever a lobby might have something else to show.
        self.version = 0
        #: How many scenes have been closed since garbage was last collected.
        self.litter = 0
        numbers = store.numbers()
        self._numbers = count(max(numbers, default=0) + 1)
        for number in numbers:
            try:
                self.standings[number], self.records[number] = store.standing(number), store.record(number)
            except SaveError as error:
                log.error("Game %d is left out: %s", number, error)

    def _stir(self) -> None:
        self.version += 1
        for terminal in self.present.values():
            terminal.hall_changed()

    # Players.

    def name(self, key: str) -> str:
        return self.players[key].name if key in self.players else "a newcomer"

    def enrol(self, key: str, typed: str) -> None:
        """A key keeps the name that it first came with, and no other key can have it."""
        if key in self.players:
            return
        if len(self.players) >= self.limits.players:
            raise KhgameError(f"This server has its limit of {self.limits.players} players.")
        wanted = re.sub(r"[^\w.-]", "", typed)[:LONGEST_NAME] or "player"
        taken = {player.name.casefold() for player in self.players.values()}
        names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
        self.keep_player(key, Player(next(name for name in names if name.casefold() not in taken)))

    def keep_player(self, key: str, player: Player) -> None:
        players = {**self.players, key: player}
        with _discreetly("The server cannot write to its disk."):
            self.store.keep_players(players)
        self.players = players

    def arrive(self, terminal: "RemoteTerminal") -> None:
        if stale := self.present.get(terminal.key):
            stale.end("You have logged in from somewhere else, and that connection has taken over.")
        self.present[terminal.key] = terminal
        self._stir()

    def depart(self, terminal: "RemoteTerminal") -> None:
        if self.present.get(terminal.key) is terminal:
            del self.present[terminal.key]
            self._stir()

    # Games.

    def games_of(self, key: str) -> list[int]:
        """Those that wait on the player come first, and finished ones last."""
        numbers = [number for number, record in self.records.items() if key in record.keys]
        return sorted(numbers, key=lambda n: (not self.waits_on(n, key), bool(self.standings[n].result), -n))

    def waits_on(self, number: int, key: str) -> bool:
        record = self.records[number]
        asked = record.request is not None and key not in record.request.agreed
        return asked or self.standings[number].waiting in record.seats_of(key)

    def _check_room(self, key: str) -> None:
        if len(self.games_of(key)) >= (most := self.limits.games_a_player):
            raise KhgameError(f"You have the limit of {most} game{'s' * (most > 1)}. Abandon or put away one first.")

    def _record(self, number: int) -> Record:
        if number not in self.records:
            raise KhgameError("That game is no longer here.")
        return self.records[number]

    def start(self, key: str, scenario: str, options: Mapping[str, str], record: Record) -> int:
        if key not in record.keys:
            raise KhgameError("Take at least one seat yourself.")
        self._check_room(key)
        if len(self.records) >= self.limits.games:
            raise KhgameError(f"This server has its limit of {self.limits.games} games.")
        game = Game.start(*_scenario(scenario, tuple(options.items())))
        game.players = {seat: place.who if place.kind == "bot" else HUMAN for seat, place in record.places.items()}
        number = next(self._numbers)
        with _discreetly("The server cannot write to its disk."):
            catalog.save(game, self.store.save_path(number))
            self.standings[number] = self.store.standing(number)
        self.keep(number, record)
        self.tables[number] = Table(self, number, game)
        log.info("%s starts game %d", self.name(key), number)
        for place in record.places.values():
            if place.kind == "invited":
                self._ring(place.who)
        return number

    def join(self, key: str, number: int) -> None:
        record = self._record(number)
        seat = record.seat_for(key)
        if seat is None:
            raise KhgameError("That seat has been taken.")
        self._check_room(key)
        self.keep(number, record.with_place(seat, Place("taken", key)))
        for other in record.keys:
            self._ring(other)

    def table(self, number: int) -> Table:
        self._record(number)
        if number not in self.tables:
            with _discreetly("That game's save cannot be read."):
                self.tables[number] = Table(self, number, self.store.game(number))
        return self.tables[number]

    def abandon(self, key: str, number: int) -> None:
        """Resign if anybody else is playing. The game is deleted once no player has it on their list."""
        record = self._record(number)
        seats = record.seats_of(key)
        if not seats:
            return
        if record.keys == {key}:
            self.remove(number)
            return
        if not self.standings[number].result and (table := self.table(number)).decision:
            table.game.resign(seats[0])
            table.moved(key)
            # The seat must not be given up on disk before the game has ended there.
            table.autosave.wait()
        for seat in seats:
            record = record.with_place(seat, Place("left", key))
        self.keep(number, record)

    def remove(self, number: int) -> None:
        if table := self.tables.pop(number, None):
            table.close()
            table.stir()
        with _discreetly("The server cannot write to its disk."):
            self.store.remove(number)
        self.records.pop(number, None)
        self.standings.pop(number, None)
        log.info("Game %d is removed", number)
        self._stir()

    def keep(self, number: int, record: Record) -> None:
        """Nobody sees a change that is not on disk."""
        with _discreetly("The server cannot write to its disk."):
            self.store.keep_record(number, record)
        before, self.records[number] = self.records.get(number), record
        if record.request and before and not before.request:
            for key in record.keys - {record.request.key}:
                self._ring(key)
        if table := self.tables.get(number):
            table.stir()
        if before is None or (before.places, before.request) != (record.places, record.request):
            self._stir()

    def drop_request(self, number: int) -> None:
        """Play goes on even if the disk is full. A request left in the file no longer fits the game's length."""
        self.records[number] = evolve(self.records[number], request=None)
        with suppress(KhgameError):
            self.keep(number, self.records[number])
        self._stir()

    def stands(self, table: Table, standing: Standing) -> None:
        number = table.number
        before, self.standings[number] = self.standings[number], standing
        if standing != before:
            for key in self.records[number].keys - {table.mover}:
                if standing.result or (standing.waiting != before.waiting and self.waits_on(number, key)):
                    self._ring(key)
            self._stir()
        if not table.needed:
            self.tables.pop(number).close()

    def _ring(self, key: str) -> None:
        if key in self.present:
            self.present[key].ring()

    # The host.

    def obey_orders(self) -> None:
        for path in self.store.orders():
            try:
                self._obey(self.store.order(path))
            except KhgameError as error:
                log.error("An order of the host's failed: %s", error)
            path.unlink(missing_ok=True)

    def _obey(self, order: Order) -> None:
        if order.seat is None:
            self.remove(order.game)
        elif order.seat in (record := self._record(order.game)).places:
            self.keep(order.game, record.with_place(order.seat, Place("taken", order.key)))
            log.info("The %s seat of game %d passes to %s", order.seat, order.game, order.key)

    def close(self) -> None:
        while self.tables:
            _, table = self.tables.popitem()
            if table.autosave.problem:
                table.autosave.keep(table.game)
            table.close()
        self.thinkers.close()
