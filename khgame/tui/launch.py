"""Shows a scene on whatever khgame was started from: a Unix terminal, the Windows console or a browser."""

import asyncio
import gc
import importlib
import os
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from khgame.engine.errors import KhgameError
from khgame.engine.files import saves_folder
from khgame.engine.game import Game
from khgame.engine.saving import savefile
from khgame.engine.text import printable, printable_lines
from khgame.match import crashes
from khgame.match.save_folder import SaveFolder
from khgame.tui.kit.config import Preferences
from khgame.tui.local_terminal import LocalTerminal, Opening
from khgame.tui.tty import TtyDisplay

if TYPE_CHECKING:
    from khgame.tui.app import KhgameApp

#: How `textual serve` asks for its protocol on stdin and stdout.
_WEB_DRIVER = "textual.drivers.web_driver:WebDriver"


def launch(opening: Opening, preferences: Preferences) -> int:
    """Show a scene until the player quits, and return the exit status."""
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    in_browser = not on_terminal and os.environ.get("TEXTUAL_DRIVER") == _WEB_DRIVER
    if not in_browser and (not on_terminal or os.environ.get("TERM") == "dumb"):
        raise KhgameError(
            "This command needs a terminal, with its input and output not redirected. "
            "`khgame show` and `khgame sim` work without one."
        )
    if in_browser or sys.platform == "win32":
        app = _textual_app(opening, preferences, in_browser)
        terminal = app.terminal
        asyncio.run(_run(terminal, app.run_async, lambda error: app.call_later(app.fail, error)))
    else:
        display = TtyDisplay(opening, preferences)
        terminal = display.terminal
        asyncio.run(_run(terminal, display.run, display.fail))
    return _report(terminal, in_browser)


def _textual_app(opening: Opening, preferences: Preferences, in_browser: bool) -> "KhgameApp":
    """Textual's variables can press keys, change colours and stop the app. Its server passes the size in COLUMNS."""
    for name in list(os.environ):
        if name.startswith("TEXTUAL") or name == "LINES" or (name == "COLUMNS" and not in_browser):
            del os.environ[name]
    # `Theme` has chosen the colours, so none are to be changed on the way out.
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
    importlib.reload(importlib.import_module("textual.constants"))
    from khgame.tui.app import KhgameApp
    from khgame.tui.drivers import BrowserDriver, windows_driver

    return KhgameApp(opening, preferences, BrowserDriver if in_browser else windows_driver())


async def _run(
    terminal: LocalTerminal, show: Callable[[], Awaitable[None]], fail: Callable[[BaseException], object]
) -> None:
    def unexpected(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # An error in a callback would reach nobody. A result that nobody wants is no error.
        if "handle" in context and "exception" in context:
            fail(context["exception"])

    # All that has been loaded stays for good. Without this, a full collection stalls a frame now and then.
    gc.freeze()
    gc.enable()
    asyncio.get_running_loop().set_exception_handler(unexpected)
    try:
        await show()
    finally:
        terminal.close_scenes()


def _report(terminal: LocalTerminal, in_browser: bool) -> int:
    """Say what went wrong, and where the game is."""
    if failure := terminal.failure:
        report = crashes.write_report(failure.error, failure.game, screen=failure.screen)
        print(printable_lines(crashes.apology(failure.error, report)), file=sys.stderr)
    if terminal.unsaved:
        game, problem = terminal.unsaved
        print(printable(f"The game is NOT SAVED. {problem}"), file=sys.stderr)
        if failure:
            terminal.left_in = _rescue(game)
    if path := terminal.left_in:
        in_menu = os.path.abspath(path.parent) == os.path.abspath(saves_folder())
        how = "choose Continue in the menu" if in_menu else "give that file to `khgame resume`"
        words = printable(f"The game is saved in {path}. To carry on, {how}.")
        print(words, file=sys.stderr if in_browser else sys.stdout)
    return 1 if failure else 0


def _rescue(game: Game) -> Path | None:
    """The player was given no chance to choose another folder."""
    with suppress(Exception):
        path = SaveFolder(Path(tempfile.gettempdir())).fresh("khgame")
        savefile.write(path, game, in_play=True)
        return path
    return None
