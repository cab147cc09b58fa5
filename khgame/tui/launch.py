"""Runs the app in the terminal that khgame was started from."""

import asyncio
import gc
import os
import select
import signal
import sys
from threading import Thread

from khgame.engine.errors import KhgameError
from khgame.tui.app import KhgameApp, Opening
from khgame.tui.config import Preferences
from khgame.tui.text import printable

_HUNG_UP = 129


def launch(opening: Opening, preferences: Preferences) -> int:
    """Show a scene until the player quits, and return the exit status."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise KhgameError("This command needs a terminal. `khgame show` and `khgame sim` work without one.")
    app = KhgameApp(opening, preferences)
    # All that has been loaded stays for good. Without this, a full collection stalls a frame now and then.
    gc.freeze()
    asyncio.run(_run(app))
    if app.left_in is not None:
        print(printable(f"The game is saved in {app.left_in}. To carry on, choose Continue in the menu."))
    return app.return_code or 0


async def _run(app: KhgameApp) -> None:
    def hang_up() -> None:
        # There is no terminal left to restore, and Textual would wait for ever to write to it.
        try:
            app.close_scenes()
        finally:
            os._exit(_HUNG_UP)

    if sys.platform != "win32":
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, hang_up)
        loop.add_signal_handler(signal.SIGTERM, app.exit)
        loop.add_signal_handler(signal.SIGINT, app.exit)
        Thread(target=_watch_terminal, name="terminal", daemon=True).start()
    try:
        await app.run_async()
    finally:
        app.close_scenes()


def _watch_terminal() -> None:
    """A terminal that is not the process's controlling one closes without sending a signal."""
    watch = select.poll()
    watch.register(0, 0)
    if any(event & select.POLLHUP for _, event in watch.poll()):
        os.kill(os.getpid(), signal.SIGHUP)
