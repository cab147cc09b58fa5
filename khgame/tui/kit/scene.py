"""A scene fills the terminal: the menu, a game or a replay. This base routes keys and keeps the panels."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Protocol

from khgame.engine.errors import KhgameError
from khgame.tui.kit.actions import BY_ID, Keymap
from khgame.tui.kit.canvas import Block
from khgame.tui.kit.config import Preferences
from khgame.tui.kit.geometry import Offset, Size
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Hint, Menu, Panel, Reader
from khgame.tui.kit.text import FAINT, KEY, WARNING, Ink, Row, Span, fit, key_hints, on, rule, width_of, wrap
from khgame.tui.kit.theme import Theme


class Terminal(Protocol):
    """What a scene needs of the app."""

    theme: Theme
    keymap: Keymap
    preferences: Preferences

    def redraw(self) -> None:
        """Paint again after a change that no key caused."""

    def after_frame(self, work: Callable[[], object]) -> None:
        """Do something slow once the next frame is on the screen, and paint again."""

    def now(self) -> float:
        """The clock that stamps keys."""

    def visit(self, scene: "Scene") -> None:
        """Show a scene until it leaves."""

    def leave(self) -> None:
        """Close the present scene, for the one before it or else the menu."""

    def stop(self) -> None: ...


class Scene:
    """An action is done by the method `do_` + its id, and exists in a scene only if that method does."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.keys = terminal.keymap
        self.panels: list[Panel] = []
        #: A remark that takes the footer's place until the next key.
        self.notice = ""
        self._footer: tuple[object, Row] = None, ()

    def start(self) -> None:
        """The scene is on the screen, for the first time or again."""

    def pause(self) -> None:
        """Another scene is about to cover it."""

    def close(self) -> None:
        """It will not be shown again."""

    @property
    def unfinished(self) -> Path | None:
        """Where its game is saved, if it has one to carry on with."""
        return None

    def blocks(self, size: Size) -> list[Block]:
        raise NotImplementedError

    @property
    def scopes(self) -> Sequence[str]:
        return ("any",)

    @property
    def panel(self) -> Panel | None:
        return self.panels[-1] if self.panels else None

    def open(self, panel: Panel) -> None:
        self.panels.append(panel)

    def say(self, notice: str) -> None:
        self.notice = notice

    def confirm(self, title: str, question: str, yes: str, run: Callable[[], object]) -> None:
        """Ask first. "No" is the marked answer, so that a doubled Enter does no harm."""
        items = (
            Item(yes, run, self.keys.shown("yes"), action="yes"),
            Item("No", lambda: None, self.keys.shown("no"), action="no"),
        )
        self.open(Menu(title, lambda: items, lead=question, index=1))

    def press(self, key: str, time: float) -> None:
        self._attempt(lambda: self._press(key, time))

    def click(self, target: str | None, at: Offset, right: bool, time: float) -> None:
        self._attempt(lambda: self._click(target, at, right, time))

    def _attempt(self, step: Callable[[], None]) -> None:
        self.notice = ""
        try:
            step()
        except KhgameError as error:
            self.fail(error)
        self.panels = [panel for panel in self.panels if not panel.done]
        self.settle()

    def fail(self, error: KhgameError) -> None:
        """Say in full why something could not be done."""

        def page(width: int) -> list[Row]:
            return [row for line in str(error).splitlines() for row in wrap(line, width, WARNING)]

        self.open(Reader("It cannot be done", {"": page}))

    def settle(self) -> None:
        """Tidy up after a key or a click."""

    def _press(self, key: str, time: float) -> None:
        panel, action = self.panel, self.keys.action(key, self.scopes)
        if panel and panel.typing and panel.pick(key):
            return
        if action:
            self.act(action)
        elif panel:
            panel.pick(key)
        else:
            self.pick(key)

    def act(self, action: str) -> None:
        if self.panel and self.panel.act(action):
            return
        if self.panel and action == "back":
            self.panels.pop()
        elif self.can(action):
            self.perform(action)

    def perform(self, action: str) -> None:
        getattr(self, f"do_{action}")()

    def can(self, action: str) -> bool:
        return hasattr(self, f"do_{action}")

    def pick(self, key: str) -> None:
        """A key that is no action's, with no panel open."""

    def _click(self, target: str | None, at: Offset, right: bool, time: float) -> None:
        kind, _, value = (target or "").partition(":")
        if kind == "action":
            self.act(value)
        elif self.panel and kind in ("item", "page"):
            self.panel.click(kind, int(value))

    def hover(self, target: str | None, at: Offset) -> None:
        kind, _, value = (target or "").partition(":")
        if self.panel and kind == "item":
            self.panel.hover(int(value))

    def wheel(self, at: Offset, by: Offset) -> None:
        if self.panel and by.y:
            for _ in range(1 if isinstance(self.panel, Menu) else 3):
                self.panel.act("down" if by.y > 0 else "up")
            self.settle()

    def drag(self, start: Offset, by: Offset) -> None:
        """The mouse moved with its button down."""

    def do_quit(self) -> None:
        self.terminal.stop()

    def panel_rows(self, panel: Panel, width: int, height: int) -> list[Row]:
        close = (Span(self.keys.shown("back"), KEY, "action:back"), Span(" back", FAINT, "action:back"))
        return [rule(panel.title, width, close), *panel.rows(width, height - 1)]

    def footer(self, hints: Iterable[Hint], always: Iterable[str], width: int) -> Row:
        """As many of `hints` as fit before the actions that are `always` shown."""
        if self.notice:
            return fit((Span(f" {self.notice}", Ink("black", "tag")),), width, "tag")
        wanted = tuple(hints), tuple(always), width
        if self._footer[0] != wanted:
            self._footer = wanted, self._hint_bar(*wanted)
        return self._footer[1]

    def _hint_bar(self, hints: Iterable[Hint], always: Iterable[str], width: int) -> Row:
        (tail,) = self._hint_rows([(id, BY_ID[id].label) for id in always], 1000) or [()]
        room = width - width_of(tail) - 3
        head, *_ = self._hint_rows(hints, room) or [()]
        return on(fit((*fit((Span(" "), *head), max(room + 2, 0)), *tail), width), "bar")

    def _hint_rows(self, hints: Iterable[Hint], width: int) -> list[Row]:
        shown = {"down": "↑↓", "right": "←→", "left": "←↑↓→"}
        spelt: list[tuple[str, str, str | None]] = []
        for id, label in hints:
            key = self.keys.shown(id)
            if key and id in shown and key in shown[id]:
                spelt.append((shown[id], label, None))
            elif key:
                spelt.append((key, label, f"action:{id}"))
        return key_hints(spelt, width)
