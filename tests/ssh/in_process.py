"""The server's state and screens in a thread of the test, with the rig's interface and no SSH between.

It starts in no time, so the quick tests use it. The slow ones play the same scripts through real clients.
"""

import asyncio
import logging
from threading import Thread

import pytest

from khgame.ssh.screens.lobby import Lobby
from khgame.ssh.state.housekeeping import Housekeeping
from khgame.ssh.state.limits import Limits
from khgame.ssh.state.notices import read_command
from khgame.ssh.state.server_state import ServerState
from khgame.ssh.state.store import Store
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
        given = list(zip(flags[::2], flags[1::2], strict=True))
        assert set(flags[::2]) <= {"--limit", "--notify"}
        limits = (value.replace("-", "_").split("=") for flag, value in given if flag == "--limit")
        notify = next((read_command(value) for flag, value in given if flag == "--notify"), ())
        self._handler = logging.FileHandler(self.folder / "log", encoding="utf-8")
        for name in ("khgame", "asyncio"):
            logging.getLogger(name).addHandler(self._handler)
        logging.getLogger("khgame").setLevel(logging.INFO)
        self.loop = asyncio.new_event_loop()
        self._thread = Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        limits = Limits(**{name: int(value) for name, value in limits})
        self.state = self.call(ServerState, Store(self.store.folder), limits, notify)
        self.call(lambda: self._tick(Housekeeping(self.state)))
        return self

    def _tick(self, housekeeping):
        housekeeping.tick()
        self._ticker = self.loop.call_later(0.1, self._tick, housekeeping)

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
            self.call(lambda: self._ticker.cancel())
            asyncio.run_coroutine_threadsafe(self.state.notices.finish(0.5), self.loop).result(PATIENCE)
            self.call(self.state.close)
            self.loop.call_soon_threadsafe(self.loop.stop)
            self._thread.join()
            self.loop.close()
            for name in ("khgame", "asyncio"):
                logging.getLogger(name).removeHandler(self._handler)
            logging.getLogger("khgame").setLevel(logging.NOTSET)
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
