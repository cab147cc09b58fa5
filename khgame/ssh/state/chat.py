"""What may be said, in a game or in the lobby, and what has been said in the lobby."""

from khgame.engine.errors import KhgameError
from khgame.engine.text import one_line, truncated
from khgame.ssh.state.database import Database
from khgame.ssh.state.limits import Allowance, Limits
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import ChatMessage
from khgame.ssh.state.save_errors import CANNOT_WRITE, logging_save_errors


class Chat:
    def __init__(self, database: Database, players: Players, limits: Limits) -> None:
        self._database, self._players, self._limits = database, players, limits
        self._allowance = Allowance(limits.chat_rate, 10)
        rows = database.rows("SELECT name, text FROM chat ORDER BY id")
        self.in_lobby = tuple(ChatMessage(*row) for row in rows[-limits.chat_kept :])

    def message(self, key: str, text: str) -> ChatMessage:
        if not self._allowance.left(key):
            raise KhgameError(f"No more than {self._limits.chat_rate} messages in ten seconds. Wait a moment.")
        self._allowance.spend(key)
        return ChatMessage(self._players.name(key), truncated(one_line(text), self._limits.chat_length))

    def say_in_lobby(self, key: str, text: str) -> None:
        said, kept = self.message(key, text), self._limits.chat_kept
        with logging_save_errors(CANNOT_WRITE), self._database.transaction(durable=False):
            self._database.write("INSERT INTO chat VALUES (NULL, ?, ?)", said.name, said.text)
            self._database.write("DELETE FROM chat WHERE id <= (SELECT max(id) FROM chat) - ?", kept)
        self.in_lobby = (*self.in_lobby, said)[-kept:]
        self._players.refresh_lobbies()
