"""The codes that take a terminal over, and give it back, and the keys that do so."""

#: These act on the terminal and not on a scene, unless the player has given them to an action.
REPAINT, SUSPEND = "ctrl+l", "ctrl+z"

#: The other screen, no cursor, no wrapping, marked pastes, and the mouse.
_MODES = {1049: True, 25: False, 7: False, 2004: True, 1000: True, 1003: True, 1015: True, 1006: True}
_SET = "".join(f"\x1b[?{mode}{'h' if on else 'l'}" for mode, on in _MODES.items())
_UNSET = "".join(f"\x1b[?{mode}{'l' if on else 'h'}" for mode, on in reversed(_MODES.items()))

# The flags of kitty's keyboard protocol. Each screen has its own stack of them, so ours go on the other screen's.
_DISAMBIGUATE, _BASE_LAYOUT, _EVERY_KEY, _TEXT = 1, 4, 8, 16
_POP_FLAGS = "\x1b[<u"

# Entering twice, as Ctrl+L does, must not leave two sets of flags on the stack.
ENTER = f"{_SET}{_POP_FLAGS}\x1b[>{_DISAMBIGUATE | _BASE_LAYOUT | _EVERY_KEY | _TEXT}u"
#: Plain keys stay plain over SSH. Otherwise a line that died could not be closed with `~.`, nor `reset` be typed.
ENTER_REMOTE = f"{_SET}{_POP_FLAGS}\x1b[>{_DISAMBIGUATE | _BASE_LAYOUT}u"
#: Some terminals keep a cursor for each screen, so it is shown on both.
LEAVE = f"\x1b[0m{_POP_FLAGS}{_UNSET}\x1b[?25h"
