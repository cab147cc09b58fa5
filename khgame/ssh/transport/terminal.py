"""A connection as the scenes see it: bytes in, frames out.

No Textual app runs here. Scenes need only rows painted and keys delivered, and an app would bring commands
that act on the server, a crash report, and a hold on the whole process's output.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from time import monotonic, thread_time
from typing import Protocol

from textual import events

from khgame.ssh.screens.lobby import Lobby
from khgame.ssh.screens.scene import RemoteScene
from khgame.ssh.screens.typeahead import TypeaheadGuard
from khgame.ssh.state.faults import log_fault
from khgame.ssh.state.records import Player
from khgame.ssh.state.server_state import ServerState
from khgame.tui.input.keyboard import Keyboard
from khgame.tui.input.modes import ENTER_REMOTE, LEAVE, REPAINT, SUSPEND
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.canvas import Canvas
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.gestures import Gestures, Input
from khgame.tui.kit.scene import Scene

_KEYMAP = Keymap()
#: The most time that one connection's keys get before the others have a turn.
_SLICE = 0.01
#: Input is read this many bytes at a time, so that a flood is noticed before much work is done on it.
_BITE = 1024
_SMALLEST = Size(20, 6)


class Line(Protocol):
    """What a terminal needs of its connection."""

    def send(self, text: str) -> None: ...

    def hang_up(self, words: str, status: int) -> None: ...


class RemoteTerminal:
    keymap = _KEYMAP

    def __init__(self, server: ServerState, key: str, line: Line, environ: Mapping[str, str]) -> None:
        self.server, self.key = server, key
        self.scenes: list[Scene] = []
        self.typeahead = TypeaheadGuard()
        self.last_input = monotonic()
        self._line, self._environ = line, environ
        self._size = Size(80, 24)
        self._gestures = Gestures(lambda x, y: self._canvas.target_at(x, y))
        self._keyboard = Keyboard(line.send, self._queue, server.limits.unread_bytes)
        self._unread: deque[events.Event] = deque()
        #: The bytes that have come since the scene last caught up. A paste is cut short instead of counted.
        self._backlog = 0
        self._output: list[str] = []
        self._wake = asyncio.Event()
        self._bell = self._ended = self._outdated = False
        self._task: asyncio.Task[None] | None = None
        self.restyle()

    def restyle(self) -> None:
        """Take up the player's settings."""
        player, environ = self.server.players.get(self.key, Player("")), self._environ
        self.preferences = Preferences(player.colours, player.background, player.symbols)
        locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or "utf-8"
        self.theme = self.preferences.theme(environ, locale)
        self._canvas = Canvas(self.theme, self._output.append)
        self._canvas.reset(self._size)

    # What the connection calls.

    def begin(self, opening: Scene) -> None:
        self._line.send(ENTER_REMOTE)
        self._keyboard.reader.ask()
        self._task = asyncio.create_task(self._run(opening))

    def resize(self, columns: int, rows: int) -> None:
        limits = self.server.limits
        columns, rows = min(columns or 80, limits.columns), min(rows or 24, limits.rows)
        self._size = Size(max(columns, _SMALLEST.width), max(rows, _SMALLEST.height))
        self._canvas.reset(self._size)
        self.redraw()

    def receive(self, data: bytes) -> None:
        self.last_input, limit = monotonic(), self.server.limits.unread_bytes
        for at in range(0, len(data), _BITE):
            if self._ended:
                return
            bite, pasting = data[at : at + _BITE], self._keyboard.reader.pasting
            self._keyboard.feed(bite)
            self._backlog += 0 if pasting and self._keyboard.reader.pasting else len(bite)
            if self._backlog > limit:
                self.end(f"More than {limit} bytes of input came at once.")
        self._wake.set()

    def _queue(self, given: list[events.Event]) -> None:
        self._unread += given
        self._wake.set()

    def end(self, words: str, status: int = 1) -> None:
        """Give the terminal back as it was, say why, and close the connection."""
        if not self._ended:
            self._ended = True
            if self._task is not None:
                self._task.cancel()
                self._keyboard.stop()
                self._line.send(LEAVE)
            self._line.hang_up(words, status)
            # A scene may be in the middle of the key that ends it.
            asyncio.get_running_loop().call_soon(self._clear_away)

    def _clear_away(self) -> None:
        while self.scenes:
            self._close_scene()
        self.server.players.depart(self)

    # What the server calls.

    def lobby_changed(self) -> None:
        if self.scenes and isinstance(scene := self.scenes[-1], RemoteScene) and scene.shows_lobby:
            self.redraw()

    def ring(self) -> None:
        self._bell = True
        self.redraw()

    # What scenes call.

    def redraw(self) -> None:
        self._outdated = True
        self._wake.set()

    def after_frame(self, work: Callable[[], object]) -> None:
        work()
        self.redraw()

    def now(self) -> float:
        return monotonic()

    def visit(self, scene: Scene) -> None:
        if self.scenes:
            self.scenes[-1].pause()
        self.scenes.append(scene)
        scene.start()

    def leave(self) -> None:
        self._close_scene()
        self.scenes[-1].start()

    def sit(self, number: int) -> None:
        while not isinstance(lobby := self.scenes[-1], Lobby):
            self._close_scene()
        lobby.sit(number)

    def _close_scene(self) -> None:
        self.server.closed_scenes += 1
        self.scenes.pop().close()

    def stop(self) -> None:
        self.end("Goodbye.", 0)

    # The connection's own task.

    async def _run(self, opening: Scene) -> None:
        try:
            self.visit(opening)
            while True:
                await self._wake.wait()
                self._wake.clear()
                await self._catch_up()
                started = thread_time()
                self._read(started + _SLICE)
                spent = thread_time() - started
                await self._catch_up()
                started = thread_time()
                if self._outdated:
                    self._paint()
                # Resting as long as it worked, no connection can take more than half of the server's time.
                await asyncio.sleep(spent + thread_time() - started)
        except Exception as error:
            log_fault(error, f"the connection of {self.server.players.name(self.key)}")
            self.end("Something went wrong on the server. Your games are saved: connect again to carry on.")

    async def _catch_up(self) -> None:
        """Return with the scene up to date and its game on disk, so that what is painted is never lost."""
        while isinstance(scene := self._scene(), RemoteScene) and scene.awaited and scene.awaited.autosave.writing:
            await scene.awaited.saved()

    def _scene(self) -> Scene:
        """The scene on show, once it has taken in what others have done, which may close it."""
        scene = None
        while scene is not self.scenes[-1]:
            scene = self.scenes[-1]
            if isinstance(scene, RemoteScene):
                scene.catch_up()
        return self.scenes[-1]

    def _read(self, until: float) -> None:
        while self._unread and not self._ended and thread_time() < until:
            self._deliver(self._unread.popleft())
        if self._unread:
            self._wake.set()
        else:
            self._backlog = 0

    def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.CursorPosition):
            self.typeahead.replied()
        elif isinstance(event, Input):
            self._outdated = True
            self.server.notices.heard_from(self.key)
            key = event.key if isinstance(event, events.Key) else None
            if key == REPAINT:
                self._line.send(ENTER_REMOTE)
                self._canvas.reset(self._size)
            elif key == SUSPEND:
                self._scene().say("A connection cannot be suspended. Quit instead: your games are saved.")
            else:
                self._gestures.give(self._scene(), event)

    def _paint(self) -> None:
        self._canvas.show(self.scenes[-1].blocks(self._size))
        text = "".join([*self._output, "\a" * self._bell, self.typeahead.probe(monotonic())])
        self._output.clear()
        self._bell = self._outdated = False
        if text and not self._ended:
            self._line.send(text)
