"""A scene fills the terminal: the menu, a game or a replay. This base keeps the panels and routes each key."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.tui.kit.actions import Keymap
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


class Focus(Protocol):
    """A layer of the focus stack: a panel, a prompt or the map."""

    @property
    def typing(self) -> bool:
        """Whether letters are text here, and not commands."""

    def act(self, action: str) -> bool:
        """Do an action, and say whether it meant anything here."""

    def pick(self, key: str) -> bool:
        """Take a key that is no action's."""


class Scene:
    """A key's action goes down the focus stack until a layer takes it, and then to the scene's table of actions."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.keys = terminal.keymap
        self.panels: list[Panel] = []
        self.actions: dict[str, Callable[[], object]] = {"quit": terminal.stop}
        #: A remark that takes the footer's place until the next key.
        self.notice = ""
        self._footer: tuple[object, Row] = None, ()

    def start(self) -> None:
        """The scene is on the screen, for the first time or again."""

    def pause(self) -> None:
        """Another scene is about to cover it."""

    def close(self) -> None:
        """It will not be shown again."""

    def catch_up(self) -> None:
        """Take in whatever has happened with no key pressed here. It is called before keys and before frames."""

    # For the local terminal, which saves what it can and writes a report when something goes wrong.

    def wait_for_disk(self) -> None:
        """Called before each frame, so that a save is never far behind the screen."""

    @property
    def game(self) -> Game | None:
        """The game on show, secrets included."""
        return None

    @property
    def unsaved(self) -> str | None:
        """Why that game is not saved, if it is not."""
        return None

    @property
    def restarts(self) -> int | None:
        """Goes up when the game becomes one that the same keys would not make again. None if no game is in play."""
        return None

    def start_recording(self, note: Callable[..., object]) -> dict[str, Any]:
        """What is needed, besides the game, to open this scene again. `note` is to be told of each bot's choice."""
        return {}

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

    def paste(self, text: str) -> None:
        """A paste is only ever text for a panel."""
        if panel := self.panel:
            self._attempt(lambda: panel.paste(text))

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

    @property
    def typing(self) -> bool:
        """Whether letters are text just now, and not commands."""
        return any(layer.typing for layer in self.focus()[:1])

    def focus(self) -> Sequence[Focus]:
        """The focus stack, the top first."""
        return self.panels[-1:]

    def _press(self, key: str, time: float) -> None:
        top = next(iter(self.focus()), None)
        if top and top.typing and top.pick(key):
            return
        if action := self.keys.action(key, self.scopes):
            self.act(action)
        elif top:
            top.pick(key)

    def act(self, action: str) -> None:
        if any(layer.act(action) for layer in self.focus()):
            return
        if self.panel and action == "back":
            self.close_panel()
        elif self.can(action):
            self.actions[action]()

    def close_panel(self) -> None:
        self.panels.pop()

    def can(self, action: str) -> bool:
        return action in self.actions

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
        (tail,) = self._hint_rows([(id, self.keys.actions[id].label) for id in always], 1000) or [()]
        room = width - width_of(tail) - 3
        head, *_ = self._hint_rows(hints, room) or [()]
        return on(fit((*fit((Span(" "), *head), max(room + 2, 0)), *tail), width), "bar")

    def _hint_rows(self, hints: Iterable[Hint], width: int) -> list[Row]:
        shown = {"down": "↑↓", "right": "←→", "left": "←↑↓→"}
        spelt: list[tuple[str, str, str | None]] = []
        # An action is told once, in the words of whatever is on top.
        labels: dict[str, str] = {}
        for id, label in hints:
            labels.setdefault(id, label)
        for id, label in labels.items():
            key = self.keys.shown(id)
            if key and id in shown and key in shown[id]:
                spelt.append((shown[id], label, None))
            elif key:
                spelt.append((key, label, f"action:{id}"))
        return key_hints(spelt, width)
