"""One connection's place at a table. It gives out no seat's secrets but its own."""

import asyncio
from typing import TYPE_CHECKING

from khgame.engine.errors import IllegalChoice
from khgame.engine.game import Game
from khgame.engine.record import rewind
from khgame.engine.view import View
from khgame.match.session import Session
from khgame.ssh.state.hosted_match import Table
from khgame.tui.kit.config import Pace

if TYPE_CHECKING:
    from khgame.ssh.transport.terminal import RemoteTerminal


class Sitting(Session):
    """A session whose game, save and bots are the table's. With no seat of its own, it watches."""

    def __init__(self, table: Table, terminal: "RemoteTerminal") -> None:
        self.table, self.terminal, self.key = table, terminal, terminal.key
        self.rules, self.content, self.seats = table.rules, table.content, table.seats
        self.autosave = table.autosave
        self._mine = table.record.seats_of(self.key)
        self._listed = -1
        #: The last view, with the state that it is of, since following a move asks for it twice.
        self._seen: tuple[object, View] | None = None
        table.sittings.append(self)
        table.stir()

    @property
    def _game(self) -> Game:  # type: ignore[override]
        return self.table.game

    @property
    def trouble(self) -> str | None:  # type: ignore[override]
        return self.table.trouble

    @property
    def pace(self) -> Pace:
        return self.table.pace

    @pace.setter
    def pace(self, pace: Pace) -> None:
        self.table.pace = pace

    @property
    def mine(self) -> tuple[str, ...]:
        return self._mine

    @property
    def unseated(self) -> bool:
        """The game has been removed, or its seats are no longer those that this was made for."""
        table = self.table
        return table.hall.tables.get(table.number) is not table or table.record.seats_of(self.key) != self._mine

    @property
    def alone(self) -> bool:
        """No other person has a seat, or could come to have one."""
        return all(place.kind == "bot" or seat in self._mine for seat, place in self.table.record.places.items())

    def view(self, seat: str | None) -> View:
        seat, state = seat if seat in self._mine else None, self._game.state
        if self._seen is None or self._seen[0] is not state or self._seen[1].seat != seat:
            self._seen = state, super().view(seat)
        return self._seen[1]

    def resample(self, seat: str | None) -> Game:
        return super().resample(seat if seat in self._mine else None)

    def turning_points(self) -> list[rewind.TurningPoint]:
        self._listed = self.table.version
        return super().turning_points()

    def take_back(self, point: rewind.TurningPoint) -> None:
        if not self.alone:
            raise IllegalChoice("Going back needs the other player's consent.")
        self._check_listed()
        self.table.go_back(self.key, point)

    def propose(self, point: rewind.TurningPoint, what: str) -> None:
        self._check_listed()
        self.table.propose(self.key, point, what)

    def _check_listed(self) -> None:
        if self._listed != self.table.version:
            raise IllegalChoice("The game has moved on since that list was made. Open it again.")

    def reseat(self, seat: str, player: str) -> None:
        raise IllegalChoice("Only the host can give a seat to somebody else.")

    def ask_bot(self, name: str) -> "asyncio.Future[str]":
        return self.table.ask_bot(name)

    def hurry(self) -> None:
        self.table.hurry()

    def carry_on(self) -> None:
        self.table.moved(self.key)

    def halt(self) -> None:
        """The bots are the table's, and play on while this connection looks at a replay."""

    def close(self) -> None:
        table = self.table
        table.sittings.remove(self)
        table.stir()
        if table.hall.tables.get(table.number) is table:
            if self._mine and not table.trouble:
                # A bot that shows its moves one key at a time would wait for ever.
                table.hurry()
            table.announce()
