"""Drives a Unix terminal: its modes, its size, its input, and job control.

No Textual app runs here, as none does over SSH. Scenes need only rows painted and keys delivered, so an app would
add only its start-up time and the environment variables that it obeys. Of Textual, only its events and its tables of
keys are imported. That is done before the first frame, so that the first key does not wait for it.
"""

import asyncio
import io
import os
import select
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING, Any

from khgame.tui.input.modes import ENTER, LEAVE, REPAINT, SUSPEND
from khgame.tui.kit.canvas import Block, Canvas
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.local_terminal import LocalTerminal, Opening

if TYPE_CHECKING:
    from textual.events import Event

_IN, _OUT = 0, 1
_HUNG_UP = 129
#: How often a game that was put in the background looks whether it is back, in seconds.
_BACKGROUND_POLL = 0.2


class TtyDisplay:
    def __init__(self, opening: Opening, preferences: Preferences) -> None:
        # Not at the top: a browser or Windows must have Textual's variables cleared before it is imported.
        from khgame.tui.input.keyboard import Keyboard

        self._keyboard = Keyboard(self._write, self._deliver)
        self._encoding = sys.stdout.encoding
        theme = preferences.theme(os.environ, self._encoding)
        self.canvas = Canvas(theme, self._write)
        self.terminal = LocalTerminal(self, preferences, theme)
        self._opening = opening
        # A terminal that is slow to read must not hold up the keys, the bots or the saves.
        self._writer = ThreadPoolExecutor(1, "screen")
        self._stopped = asyncio.Event()
        #: The shell's settings, while the terminal is ours.
        self._shell_mode: list[Any] | None = None

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        handlers: dict[int, Callable[[], None]] = {
            signal.SIGHUP: self._hang_up,
            signal.SIGTERM: self.stop,
            signal.SIGINT: self.stop,
            signal.SIGQUIT: self.stop,
            signal.SIGWINCH: self._resize,
            signal.SIGTSTP: self._suspend_self,
            signal.SIGCONT: self._repaint,
        }
        for number, handler in handlers.items():
            loop.add_signal_handler(number, handler)
        # A library's warning would be written across the map.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            try:
                self._enter()
                self.canvas.reset(_size())
                self.after_frame(self._listen)
                self.terminal.begin(self._opening, self.canvas.size)
                await self._stopped.wait()
            except Exception as error:
                self.fail(error)
            finally:
                self._stopped.set()
                self._leave()

    def fail(self, error: BaseException) -> None:
        """Stop on an unexpected error. Whoever runs the display tells of it, once the terminal is restored."""
        self.stop()
        self.terminal.record_failure(error)

    # What the scenes' terminal calls.

    def show(self, blocks: Sequence[Block]) -> None:
        self.canvas.show(blocks)

    def target_at(self, x: int, y: int) -> str | None:
        return self.canvas.target_at(x, y)

    def after_frame(self, work: Callable[[], object]) -> None:
        loop = asyncio.get_running_loop()

        def once_written() -> None:
            written = loop.run_in_executor(self._writer, lambda: None)
            written.add_done_callback(lambda _: self._stopped.is_set() or work())

        loop.call_soon(once_written)

    def stop(self) -> None:
        self._stopped.set()

    # Input and output.

    def _listen(self) -> None:
        if self._shell_mode is not None:
            self._keyboard.reader.ask()
            asyncio.get_running_loop().add_reader(_IN, self._read)

    def _write(self, text: str) -> None:
        if self._shell_mode is not None:
            self._writer.submit(_write_all, text.encode(self._encoding, "replace"))

    def _read(self) -> None:
        if not _in_foreground():
            self._repaint()
            return
        try:
            data = os.read(_IN, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._keyboard.feed(data)
        else:
            # A terminal that is not the process's controlling one closes without sending a signal.
            self._hang_up()

    def _deliver(self, given: list["Event"]) -> None:
        from khgame.tui.kit.gestures import Input

        for event in given:
            if self._stopped.is_set() or not isinstance(event, Input):
                continue
            key = getattr(event, "key", "")
            if key not in (REPAINT, SUSPEND) or self.terminal.preferences.binds(key):
                self.terminal.give(event)
            elif key == REPAINT:
                self._repaint()
            else:
                self._suspend_job()
                return

    def _resize(self) -> None:
        self.canvas.reset(_size())
        self.terminal.resize(self.canvas.size)

    # Taking the terminal, and giving it back.

    def _enter(self) -> None:
        import termios
        import tty

        mode = termios.tcgetattr(_IN)
        self._shell_mode = self._shell_mode or termios.tcgetattr(_IN)
        mode[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        mode[tty.IFLAG] &= ~(termios.IXON | termios.IXOFF | termios.ISTRIP)
        mode[tty.IFLAG] &= ~(termios.ICRNL | termios.INLCR | termios.IGNCR)
        mode[tty.CC][termios.VMIN], mode[tty.CC][termios.VTIME] = 1, 0
        termios.tcsetattr(_IN, termios.TCSANOW, mode)
        self._write(ENTER)

    def _leave(self) -> None:
        import termios

        asyncio.get_running_loop().remove_reader(_IN)
        self._keyboard.stop()
        self._write(LEAVE)
        mode, self._shell_mode = self._shell_mode, None
        if mode is not None:
            self._writer.submit(lambda: None).result()
            if _in_foreground():
                # Flushed, so that reports still waiting to be read are not typed at the shell.
                with suppress(termios.error):
                    termios.tcsetattr(_IN, termios.TCSAFLUSH, mode)

    def _repaint(self) -> None:
        """Another program may have changed anything: the modes, the size and what is shown."""
        if self._stopped.is_set():
            return
        if _in_foreground():
            self._enter()
            self._resize()
            self._listen()
        else:
            self._leave()
            asyncio.get_running_loop().call_later(_BACKGROUND_POLL, self._repaint)

    def _suspend_self(self) -> None:
        self._leave()
        os.kill(os.getpid(), signal.SIGSTOP)

    def _suspend_job(self) -> None:
        """As the terminal would on Ctrl+Z, stop the whole job: the shell may be waiting for a script that ran us."""
        self._leave()
        if os.getpgrp() != os.getsid(0):
            os.killpg(0, signal.SIGTSTP)
            return
        # No shell with job control stands behind us, so something else must send the signal to carry on.
        import subprocess

        script = 'echo "khgame is suspended. Press Enter to carry on."; while read -r _; do kill -CONT $PPID; done'
        with subprocess.Popen(["/bin/sh", "-c", script]) as waiter:
            self._suspend_self()
            waiter.kill()

    def _hang_up(self) -> None:
        # There is no terminal left to restore.
        try:
            self.terminal.close_scenes()
        finally:
            os._exit(_HUNG_UP)


def _size() -> Size:
    """The terminal's own, whatever COLUMNS and LINES say. A serial line has none."""
    columns, rows = os.get_terminal_size(_OUT)
    return Size(columns or 80, rows or 24)


def _in_foreground() -> bool:
    try:
        return os.tcgetpgrp(_IN) == os.getpgrp()
    except OSError:
        return True


def _write_all(data: bytes) -> None:
    while data:
        # Another program may have left the terminal in non-blocking mode.
        select.select([], [_OUT], [])
        with suppress(BlockingIOError):
            data = data[os.write(_OUT, data) :]
