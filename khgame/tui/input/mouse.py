"""Reads a mouse report in any of its three forms: SGR, urxvt and X10."""

import re

from textual import events

_SGR = re.compile(r"\x1b\[<(\d{1,3});(\d{1,4});(\d{1,4})([Mm])", re.ASCII)
_URXVT = re.compile(r"\x1b\[(\d{2,3});(\d{1,4});(\d{1,4})M", re.ASCII)
_X10 = re.compile(r"\x1b\[M(.)(.)(.)")
#: The older forms add this to their numbers, to make characters of them.
_OFFSET = 32
_SHIFT, _ALT, _CTRL, _MOVED, _WHEEL, _EXTRA_BUTTONS = 4, 8, 16, 32, 64, 128
_WHEELS = events.MouseScrollUp, events.MouseScrollDown, events.MouseScrollLeft, events.MouseScrollRight


def mouse_event(sequence: str) -> events.MouseEvent | None:
    """The older forms do not say which button was let go, so that `MouseUp` has button 0."""
    if found := _SGR.fullmatch(sequence):
        code, x, y = map(int, found.groups()[:3])
        released = found[4] == "m"
    elif found := _URXVT.fullmatch(sequence):
        code, x, y = int(found[1]) - _OFFSET, int(found[2]), int(found[3])
        released = code & 3 == 3
    elif found := _X10.fullmatch(sequence):
        # The low byte is the one that was sent, whether or not it was valid UTF-8.
        code, x, y = ((ord(each) & 0xFF) - _OFFSET for each in found.groups())
        released = code & 3 == 3
    else:
        return None
    if not 0 <= code < _EXTRA_BUTTONS or x < 1 or y < 1:
        return None
    kind: type[events.MouseEvent]
    button = (code + 1) & 3
    if code & _WHEEL:
        kind, button = _WHEELS[code & 3], 0
    elif released and not code & _MOVED:
        kind = events.MouseUp
    else:
        kind = events.MouseDown if button and not code & _MOVED else events.MouseMove
    shift, alt, ctrl = bool(code & _SHIFT), bool(code & _ALT), bool(code & _CTRL)
    return kind(None, x - 1, y - 1, 0, 0, button, shift, alt, ctrl, x - 1, y - 1)
