"""The guided game's strip across the foot of the screen."""

from khgame.engine.decision import Decision
from khgame.engine.view import View
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.text import Ink, Row, Span, fit, on, wrap
from khgame.tui.play.presenter import Presenter

#: The strip keeps this height between lessons, so that the map does not jump.
_ROWS = 3


class Guide:
    def __init__(self, presenter: Presenter, keys: Keymap, on: bool) -> None:
        self._presenter, self._keys = presenter, keys
        self.on = on
        self._lesson = ""
        self._closing = False

    def teach(self, decision: Decision | None, view: View) -> None:
        """Take up the lesson for a decision that is in view, or None while the player waits."""
        if self.on and self._closing:
            self.on = self._closing = False
        if not self.on or (decision is None and view.result is None):
            self._lesson = ""
            return
        lesson = self._presenter.lesson(decision, view) if decision else None
        self._closing = lesson is None
        shown = {id: f"[{self._keys.shown(id)}]" for id in self._keys.actions}
        self._lesson = (self._presenter.closing_word(view) if lesson is None else lesson).format_map(shown)

    def toggle(self) -> None:
        self.on, self._closing = not self.on, False

    def rows(self, width: int) -> list[Row]:
        if not self.on:
            return []
        text = (
            self._lesson
            or f"The next lesson comes with your next decision. {self._keys.shown('palette')}guide ends them."
        )
        label = (Span(" Guide ", Ink("gold", bold=True), "action:guide"),)
        rows = wrap(text, width - 1, Ink("bright" if self._lesson else "faint"), label)
        return [on(fit(row, width), "bar") for row in (*rows, *[()] * (_ROWS - len(rows)))]
