"""Turns a terminal's keys, pastes and mouse reports into presses, clicks and drags on a scene."""

from collections.abc import Callable

from textual import events

from khgame.engine.text import is_printable
from khgame.tui.input import reader
from khgame.tui.input.keys import is_foreign
from khgame.tui.kit.geometry import Offset
from khgame.tui.kit.scene import Scene

Input = events.Key | events.MouseEvent | events.Paste

_NOTICES = {
    reader.LOST: "A key came in pieces and was ignored. Press it again.",
    reader.NOT_UTF8: "That key was not sent as UTF-8, and was ignored. Set the terminal to UTF-8.",
    reader.PASTE_CUT: "The paste was too long, and its end was left out.",
}
_MIDDLE_BUTTON, _RIGHT_BUTTON = 2, 3
_WHEELS = {
    events.MouseScrollUp: Offset(0, -1),
    events.MouseScrollDown: Offset(0, 1),
    events.MouseScrollLeft: Offset(-1, 0),
    events.MouseScrollRight: Offset(1, 0),
}


class Gestures:
    def __init__(self, target_at: Callable[[int, int], str | None]) -> None:
        self._target_at = target_at
        self._pressed: Offset | None = None
        self._dragged: Offset | None = None
        self._button = 0

    def give(self, scene: Scene, event: Input) -> None:
        if isinstance(event, events.Key):
            _press(scene, event)
        elif isinstance(event, events.MouseEvent):
            self._mouse(scene, event)
        elif scene.panel and scene.typing:
            scene.paste(event.text)
        else:
            scene.say("There is nowhere to paste here.")

    def _mouse(self, scene: Scene, event: events.MouseEvent) -> None:
        at = Offset(*event.screen_offset)
        target = self._target_at(*at)
        if wheel := _WHEELS.get(type(event)):
            scene.wheel(at, Offset(wheel.y, wheel.x) if event.shift else wheel)
        elif isinstance(event, events.MouseDown):
            self._pressed, self._dragged, self._button = at, None, event.button
        elif isinstance(event, events.MouseUp):
            pressed, self._pressed = self._pressed, None
            # The middle button pastes, and a button let go far from where it went down was not a click.
            if pressed and self._dragged is None and pressed.distance_to(at) <= 1 and self._button != _MIDDLE_BUTTON:
                scene.click(target, at, self._button == _RIGHT_BUTTON, event.time)
        elif isinstance(event, events.MouseMove):
            if self._pressed is None or not event.button:
                scene.hover(target, at)
            elif self._dragged is not None or self._pressed.distance_to(at) > 1:
                scene.drag(self._pressed, at - (self._pressed if self._dragged is None else self._dragged))
                self._dragged = at


def _press(scene: Scene, event: events.Key) -> None:
    """A text field gets the character that was typed, and all else gets the key as a command."""
    if notice := _NOTICES.get(event.key):
        scene.say(notice)
        return
    key, typed = event.key, event.character
    if typed and typed != " " and is_printable(typed):
        # Textual spells signs out, as "question_mark", in older recordings and in headless runs.
        spelt_out = len(key) > 1 and key != "space"
        if scene.typing or spelt_out or (not typed.isascii() and scene.terminal.preferences.binds(typed)):
            key = typed
    scene.press(key, event.time)
    letter = key.rpartition("+")[2]
    was_text = scene.typing and key == letter
    if len(letter) == 1 and is_foreign(letter) and not was_text and not scene.terminal.preferences.binds(key):
        scene.say(f"The terminal does not say which key {letter} is. Use a Latin layout.")
