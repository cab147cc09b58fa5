"""A connection as the scenes see it: bytes in, frames out.

No Textual app runs here. Scenes need only rows painted and keys delivered, and an app would bring commands
that act on the server, a crash report, and a hold on the whole process's output.
"""

import asyncio
import codecs
import logging
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from time import monotonic, thread_time
from typing import Protocol

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message
from textual.strip import Strip

from khgame.ssh.screens.scene import RemoteScene
from khgame.ssh.screens.typeahead import TypeaheadGuard
from khgame.ssh.state.records import Player
from khgame.ssh.state.server_state import ServerState
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.canvas import Frame
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.kit.gestures import Gestures, Input
from khgame.tui.kit.scene import Scene

log = logging.getLogger(__name__)

# The other screen, no cursor, no wrapping, the mouse, and marked pastes.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h"
_LEAVE = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
_KEYMAP = Keymap()
#: How long a lone Esc waits in case it begins a sequence, with a little to spare.
_ESCAPE = 0.11
#: The most time that one connection's keys get before the others have a turn.
_SLICE = 0.01
_BITE = 32
_SMALLEST = Size(20, 6)


class Line(Protocol):
    """What a terminal needs of its connection."""

    def send(self, text: str) -> None: ...

    def hang_up(self, words: str, status: int) -> None: ...


class RemoteTerminal:
    keymap = _KEYMAP

    def __init__(self, hall: ServerState, key: str, line: Line, environ: Mapping[str, str]) -> None:
        self.hall, self.key = hall, key
        self.scenes: list[Scene] = []
        self.typeahead = TypeaheadGuard()
        self.last_input = monotonic()
        self._line, self._environ = line, environ
        self._size = Size(80, 24)
        self._gestures = Gestures(lambda x, y: self._frame.target_at(x, y))
        self._parser = XTermParser()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unread: deque[tuple[str, float]] = deque()
        #: Characters that have come and have not yet been made into a key, as in a paste with no end.
        self._backlog = self._unparsed = 0
        self._escape: asyncio.TimerHandle | None = None
        self._wake = asyncio.Event()
        self._bell = self._ended = self._outdated = False
        self._task: asyncio.Task[None] | None = None
        self.restyle()

    def restyle(self) -> None:
        """Take up the player's settings. Few clients say more than TERM, so "auto" means 256 colours."""
        player, environ = self.hall.players.get(self.key, Player("")), self._environ
        self.preferences = Preferences(player.colours, player.background, player.symbols)
        term = environ.get("TERM", "")
        depth = None if term.startswith("vt") else "16" if term in ("linux", "ansi") else "256"
        if environ.get("COLORTERM") in ("truecolor", "24bit") or term.endswith("-direct"):
            depth = "truecolor"
        locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or "utf-8"
        self.theme = self.preferences.theme(depth, environ, locale)
        self._frame = Frame(self.theme)

    # What the connection calls.

    def begin(self, opening: Scene) -> None:
        self._line.send(_ENTER)
        self._task = asyncio.create_task(self._run(opening))

    def resize(self, columns: int, rows: int) -> None:
        limits = self.hall.limits
        columns, rows = min(columns or 80, limits.columns), min(rows or 24, limits.rows)
        self._size = Size(max(columns, _SMALLEST.width), max(rows, _SMALLEST.height))
        self._frame = Frame(self.theme)
        self.redraw()

    def receive(self, data: bytes) -> None:
        if self._backlog + self._unparsed + len(data) > self.hall.limits.unread_bytes:
            self.end(f"More than {self.hall.limits.unread_bytes} bytes of input came at once.")
        elif not self._ended:
            text, self.last_input = self._decoder.decode(data), monotonic()
            self._backlog += len(text)
            self._unread.extend((text[at : at + _BITE], self.last_input) for at in range(0, len(text), _BITE))
            self._wake.set()

    def end(self, words: str, status: int = 1) -> None:
        """Give the terminal back as it was, say why, and close the connection."""
        if not self._ended:
            self._ended = True
            if self._task is not None:
                self._task.cancel()
            self._line.send(_LEAVE)
            self._line.hang_up(words, status)
            # A scene may be in the middle of the key that ends it.
            asyncio.get_running_loop().call_soon(self._clear_away)

    def _clear_away(self) -> None:
        if self._escape is not None:
            self._escape.cancel()
        while self.scenes:
            self._close_scene()
        self.hall.depart(self)
        # A cache on the parser's class keeps it alive. This lets go of all that it holds.
        with suppress(Exception):
            list(self._parser.feed(""))

    # What the hall calls.

    def hall_changed(self) -> None:
        if self.scenes and isinstance(scene := self.scenes[-1], RemoteScene) and scene.shows_hall:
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

    def _close_scene(self) -> None:
        self.hall.litter += 1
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
            # Only the kind of error and the lines of code are told: its message might name a card.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("%s in the connection of %s\n%s", type(error).__name__, self.hall.name(self.key), frames)
            self.end("Something went wrong on the server. Your games are saved: connect again to carry on.")

    async def _catch_up(self) -> None:
        """Return with the scene up to date and its game on disk, so that what is painted is never lost."""
        while isinstance(scene := self._scene(), RemoteScene) and scene.table and scene.table.autosave.writing:
            await scene.table.saved()

    def _scene(self) -> Scene:
        """The scene on show, once it has taken in what others have done, which may close it."""
        scene = None
        while scene is not self.scenes[-1]:
            scene = self.scenes[-1]
            if isinstance(scene, RemoteScene):
                scene.catch_up()
        return self.scenes[-1]

    def _read(self, until: float) -> None:
        if not self._unread:
            self._deliver(self._parser.tick(), self.last_input)
            return
        while self._unread and thread_time() < until:
            text, time = self._unread.popleft()
            self._backlog -= len(text)
            self._unparsed += len(text)
            self._deliver(self._parser.feed(text), time)
        if self._unread:
            self._wake.set()
        if self._escape is not None:
            self._escape.cancel()
        self._escape = asyncio.get_running_loop().call_later(_ESCAPE, self._escape_due)

    def _escape_due(self) -> None:
        if self._parser._timeout_time is not None:
            self._wake.set()

    def _deliver(self, messages: Iterable[Message], time: float) -> None:
        for message in messages:
            self._unparsed = 0
            if isinstance(message, events.CursorPosition):
                self.typeahead.replied()
            elif isinstance(message, Input) and not self._ended:
                message.time, self._outdated = time, True
                self._gestures.give(self._scene(), message)

    def _paint(self) -> None:
        width, height = self._size
        changed = self._frame.show(self.scenes[-1].blocks(self._size))
        if changed is None:
            parts = [_placed(0, y, self._frame.line(y, width)) for y in range(height)]
        else:
            parts = [_placed(*at, strip) for at, strip in changed]
        parts += ["\a" * self._bell, self.typeahead.probe(monotonic())]
        self._bell = self._outdated = False
        if text := "".join(parts):
            self._line.send(text)


def _placed(x: int, y: int, strip: Strip) -> str:
    # Each `Look` has chosen colours that its terminal has, so they are sent as they are. Styles are shared
    # between connections and cache their codes, so downgrading here would leak from one to another.
    return f"\x1b[{y + 1};{x + 1}H" + "".join(style.render(text) if style else text for text, style, _ in strip)
