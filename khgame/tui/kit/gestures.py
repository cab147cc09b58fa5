"""Turns a terminal's keys, pastes and mouse reports into presses, clicks and drags on a scene."""

from collections.abc import Callable

from textual import events

from khgame.tui.kit.geometry import Offset
from khgame.tui.kit.scene import Scene

Input = events.Key | events.MouseEvent | events.Paste

_RIGHT_BUTTON = 3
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

    def give(self, scene: Scene, event: Input) -> None:
        if isinstance(event, events.Key):
            typed = event.is_printable and event.character != " "
            scene.press((typed and event.character) or event.key, event.time)
        elif isinstance(event, events.MouseEvent):
            self._mouse(scene, event)
        elif (panel := scene.panel) and panel.typing:
            for character in filter(str.isprintable, event.text[:200]):
                scene.press(character, event.time)

    def _mouse(self, scene: Scene, event: events.MouseEvent) -> None:
        at = Offset(*event.screen_offset)
        target = self._target_at(*at)
        if wheel := _WHEELS.get(type(event)):
            scene.wheel(at, Offset(wheel.y, wheel.x) if event.shift else wheel)
        elif isinstance(event, events.MouseDown):
            self._pressed, self._dragged = at, None
        elif isinstance(event, events.MouseUp):
            pressed, self._pressed = self._pressed, None
            if pressed is not None and self._dragged is None:
                scene.click(target, at, event.button == _RIGHT_BUTTON, event.time)
        elif isinstance(event, events.MouseMove):
            if self._pressed is None or not event.button:
                scene.hover(target, at)
            elif self._dragged is not None or self._pressed.distance_to(at) > 1:
                scene.drag(self._pressed, at - (self._pressed if self._dragged is None else self._dragged))
                self._dragged = at
