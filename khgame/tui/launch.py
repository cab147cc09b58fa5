"""Runs the app in the terminal that khgame was started from."""

import asyncio
import gc
import os
import select
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.game import Game
from khgame.engine.loading.strict import UNPRINTABLE
from khgame.engine.saving import savefile
from khgame.match import crashes
from khgame.match.save_folder import SaveFolder
from khgame.tui.app import KhgameApp
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.text import printable
from khgame.tui.local_terminal import Opening

_HUNG_UP = 129


def launch(opening: Opening, preferences: Preferences) -> int:
    """Show a scene until the player quits, and return the exit status."""
    # Textual draws on stderr.
    streams = sys.stdin, sys.stdout, sys.stderr
    if not all(stream and stream.isatty() for stream in streams) or os.environ.get("TERM") == "dumb":
        raise KhgameError(
            "This command needs a terminal, with its input and output not redirected. "
            "`khgame show` and `khgame sim` work without one."
        )
    app = KhgameApp(opening, preferences)
    # All that has been loaded stays for good. Without this, a full collection stalls a frame now and then.
    gc.freeze()
    asyncio.run(_run(app))
    if failure := app.terminal.failure:
        report = crashes.write_report(failure.error, failure.game, screen=failure.screen)
        print(UNPRINTABLE.sub("?", crashes.apology(failure.error, report)), file=sys.stderr)
    if app.terminal.unsaved:
        game, problem = app.terminal.unsaved
        print(printable(f"The game is NOT SAVED. {problem}"), file=sys.stderr)
        if failure:
            app.terminal.left_in = _rescue(game)
    if path := app.terminal.left_in:
        shelved = os.path.abspath(path.parent) == os.path.abspath(saves_folder())
        how = "choose Continue in the menu" if shelved else "give that file to `khgame resume`"
        print(printable(f"The game is saved in {path}. To carry on, {how}."))
    return 1 if failure else app.return_code or 0


def _rescue(game: Game) -> Path | None:
    """The player was given no chance to choose another folder."""
    with suppress(Exception):
        path = SaveFolder(Path(tempfile.gettempdir())).fresh("khgame")
        savefile.write(path, game, in_play=True)
        return path
    return None


async def _run(app: KhgameApp) -> None:
    def unexpected(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # An error in a callback reaches neither Textual nor the player. A result that nobody wants is no error.
        if "handle" in context and "exception" in context:
            app.call_later(app.fail, context["exception"])

    def hang_up() -> None:
        # There is no terminal left to restore, and Textual would wait for ever to write to it.
        try:
            app.terminal.close_scenes()
        finally:
            os._exit(_HUNG_UP)

    loop = asyncio.get_running_loop()
    loop.set_exception_handler(unexpected)
    if sys.platform != "win32":
        loop.add_signal_handler(signal.SIGHUP, hang_up)
        loop.add_signal_handler(signal.SIGTERM, app.exit)
        loop.add_signal_handler(signal.SIGINT, app.exit)
        Thread(target=_watch_terminal, name="terminal", daemon=True).start()
    try:
        await app.run_async()
    finally:
        app.terminal.close_scenes()


def _watch_terminal() -> None:
    """A terminal that is not the process's controlling one closes without sending a signal."""
    watch = select.poll()
    watch.register(0, 0)
    if any(event & select.POLLHUP for _, event in watch.poll()):
        os.kill(os.getpid(), signal.SIGHUP)
