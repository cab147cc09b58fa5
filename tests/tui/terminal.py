"""A terminal for tests: keys go in to the real scenes, and the text of each frame comes out."""

import asyncio
import os
import time
from contextlib import asynccontextmanager

from textual import events

from khgame.games.kingdom.screen.selection import SelectionPrompt
from khgame.tui.kit.canvas import Canvas
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Size
from khgame.tui.local_terminal import LocalTerminal
from khgame.tui.menu.menu_scene import MenuScene
from khgame.tui.opening import play_scene

SMALL, LARGE = (80, 24), (120, 40)
#: Only so that a broken test ends: nothing here is timed.
PATIENCE = int(os.environ.get("KHGAME_TEST_PATIENCE", 90))


class _Display:
    """Frames go to a canvas and no further. Time passes only with keys, so a busy machine cannot make a double tap."""

    def __init__(self, preferences):
        theme = preferences.theme({}, "utf-8")
        self.canvas = Canvas(theme, None)
        self.target_at = self.canvas.target_at
        self.terminal = LocalTerminal(self, preferences, theme)
        self.terminal.clock = lambda: self.clock
        self.clock = 0.0
        self.frames = None
        self.stopped = False
        #: What has been raised in callbacks, where no test would see it.
        self.errors = []

    def show(self, blocks):
        self.canvas.show(blocks)
        if self.frames is not None:
            self.frames.append(text_of(self))

    def after_frame(self, work):
        asyncio.get_running_loop().call_soon(lambda: self.stopped or work())

    def stop(self):
        self.stopped = True


def text_of(app):
    return "\n".join(app.canvas.render_line(y).text.rstrip() for y in range(app.canvas.size.height))


class Terminal:
    def __init__(self, app):
        self.app = app

    @property
    def scene(self):
        return self.app.terminal.scene

    @property
    def session(self):
        return self.scene.match

    @property
    def decision(self):
        return self.session.game.decision

    @property
    def position(self):
        return self.session.game.view(None).position

    @property
    def text(self):
        return text_of(self.app)

    def within(self, region):
        rows = (self.app.canvas.render_line(y).crop(region.x, region.right).text for y in region.line_range)
        return "\n".join(rows)

    @property
    def side(self):
        """The words in the prompt's column, run together so that no line break comes between them."""
        return " ".join(self.within(self.scene.layout.side).split())

    @property
    def map(self):
        return self.within(self.scene.layout.map)

    @property
    def footer(self):
        return self.text.split("\n")[-1]

    def record(self):
        """A list to which every frame from now on is added."""
        self.app.frames = [self.text]
        return self.app.frames

    async def _send(self, event, after):
        self.app.clock += after
        event.time = self.app.clock
        if not self.app.stopped:
            self.app.terminal.give(event)
        await self._settle()

    async def _settle(self, seconds=0):
        await asyncio.sleep(seconds)
        if self.app.errors:
            raise self.app.errors.pop(0)

    async def press(self, *keys, after=1.0):
        """Each key comes `after` so many seconds."""
        for key in keys:
            await self._send(events.Key(key, " " if key == "space" else key if len(key) == 1 else None), after)

    async def command(self, words):
        await self.press(":", *words, "enter")

    def find(self, words):
        for y, line in enumerate(self.text.split("\n")):
            if words in line:
                return line.index(words), y
        raise AssertionError(f"{words!r} is not on the screen:\n{self.text}")

    def cell_of(self, place):
        scene = self.scene
        area, window = scene.camera.picture.areas[place], scene.camera.window
        assert window.intersection(area) == area, f"{place} is off the screen"
        return area.x - window.x + 2, area.y - window.y + scene.layout.map.y + 1

    async def mouse(self, kind, at, button=0, after=1.0):
        await self._send(kind(None, *at, 0, 0, button, False, False, False, *at), after)

    async def click(self, at, button=1, after=1.0):
        at = self.find(at) if isinstance(at, str) else at
        await self.mouse(events.MouseDown, at, button, after)
        await self.mouse(events.MouseUp, at, button, 0)

    async def hover(self, at):
        await self.mouse(events.MouseMove, self.find(at) if isinstance(at, str) else at)

    async def choose(self, words):
        """Mark the choice that starts with these words, by keys alone, and take it."""
        for _ in range(80):
            shown = self.scene.panel or self.scene.prompt
            if shown.listing.marked and shown.listing.marked.label.startswith(words):
                return await self.press("enter")
            await self.press("down" if self.scene.panel else "tab")
        raise AssertionError(f"{words!r} is not a choice:\n{self.text}")

    async def resize(self, width, height):
        self.app.canvas.reset(Size(width, height))
        self.app.terminal.resize(self.app.canvas.size)
        await self._settle()

    async def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"It never came about.\n{self.text}"
            await self._settle(0.01)


@asynccontextmanager
async def terminal(opening=MenuScene, size=LARGE, **preferences):
    settled = {"colours": "full", "background": "dark", "symbols": "unicode", "pace": "instant"}
    app, loop = _Display(Preferences(**settled | preferences)), asyncio.get_running_loop()
    screen, usual = Terminal(app), loop.get_exception_handler()

    def unexpected(loop, context):
        if "handle" in context and "exception" in context:
            app.errors.append(context["exception"])

    loop.set_exception_handler(unexpected)
    try:
        app.canvas.reset(Size(*size))
        app.terminal.begin(opening, app.canvas.size)
        await screen._settle()
        await screen.until(lambda: getattr(app.terminal.scene, "scenario", True))
        yield screen
        await screen._settle()
    finally:
        app.stop()
        app.terminal.close_scenes()
        loop.set_exception_handler(usual)


def playing(game, folder, size=LARGE, table="open", pace="instant", guided=False, **preferences):
    """A terminal with `game` on it, saved in `folder`."""
    return terminal(
        lambda app: play_scene(game, folder / "game.json", table, app, guided), size, pace=pace, **preferences
    )


def some_key(screen, dice):
    """A key that the prompt shows."""
    prompt = screen.scene.prompt
    if screen.scene.panel:
        return "y"
    if isinstance(prompt, SelectionPrompt):
        return dice.choice(["enter", "enter", "enter", "a", "c", "x", "left", "down"])
    shown = [item.key for item in prompt.listing.items if item.run and item.key]
    marked = prompt.listing.marked
    if screen.scene.typing or (marked and marked.key.isupper() and dice.random() < 0.7):
        return "enter"
    return dice.choice(shown).replace("Space", "space")
