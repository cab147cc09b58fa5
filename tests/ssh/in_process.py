"""The server's state and screens in a thread of the test, with the rig's interface and no SSH between.

It starts in no time, so the quick tests use it. The slow ones play the same scripts through real clients.
"""

import asyncio
import logging
from threading import Thread

import pytest

from khgame.ssh.screens.lobby import Lobby
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.transport.terminal import RemoteTerminal
from tests.ssh.rig import PATIENCE, Emulator, Server


class _Line:
    def __init__(self, client):
        self._client = client

    def send(self, text):
        self._client.feed(text.encode())

    def hang_up(self, words, status):
        self.send(words)
        self._client.status = status


class InProcessClient(Emulator):
    status = None

    def __init__(self, server, key, name, size, environ):
        super().__init__(size)
        self._server = server
        server.call(self._begin, key, name, size, {"TERM": "xterm-256color", **environ})

    def _begin(self, key, name, size, environ):
        state = self._server.state
        state.players.enrol(key, name)
        self._terminal = RemoteTerminal(state, key, _Line(self), environ)
        self._terminal.resize(*size)
        state.players.arrive(self._terminal)
        self._terminal.begin(Lobby(self._terminal))

    def send(self, keys):
        self._server.loop.call_soon_threadsafe(self._terminal.receive, keys.encode())

    def resize(self, columns, rows):
        super().resize(columns, rows)
        self._server.call(self._terminal.resize, columns, rows)

    def ended(self):
        self.wait(lambda: self.status is not None)
        return self.status

    def close(self):
        self._server.call(self._terminal.end, "")


class InProcessServer(Server):
    state = None

    def start(self, *flags):
        assert set(flags[::2]) <= {"--limit"}
        limits = (flag.replace("-", "_").split("=") for flag in flags[1::2])
        self._handler = logging.FileHandler(self.folder / "log", encoding="utf-8")
        for name in ("khgame", "asyncio"):
            logging.getLogger(name).addHandler(self._handler)
        self.loop = asyncio.new_event_loop()
        self._thread = Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self.state = self.call(ServerState, self.store, Limits(**{name: int(value) for name, value in limits}))
        return self

    def call(self, work, *arguments):
        """In the server's thread. Whatever `work` leaves to be done at once is done too."""

        async def run():
            result = work(*arguments)
            await asyncio.sleep(0)
            return result

        return asyncio.run_coroutine_threadsafe(run(), self.loop).result(PATIENCE)

    def connect(self, key, name=None, size=(80, 24), **environ):
        self._clients.append(InProcessClient(self, self.key(key).fingerprint, name or key, size, environ))
        return self._clients[-1]

    def close(self):
        super().close()
        if self.state is not None:
            self.call(self.state.close)
            self.loop.call_soon_threadsafe(self.loop.stop)
            self._thread.join()
            self.loop.close()
            for name in ("khgame", "asyncio"):
                logging.getLogger(name).removeHandler(self._handler)
            self._handler.close()
            self.state = None


#: Runs a test that has the `server` fixture in this process, and in the slow set over SSH as well.
both_ways = pytest.mark.parametrize(
    "server",
    [
        pytest.param(InProcessServer, id="in-process"),
        pytest.param(Server, id="ssh", marks=[pytest.mark.slow, pytest.mark.needs("ssh")]),
    ],
    indirect=True,
)
