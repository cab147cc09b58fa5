"""Which key a character or a whole escape sequence stands for.

An event's `key` is the command: a letter's case follows Shift and not Caps Lock, and a letter of another script gives
way to the Latin one on the same key, where the terminal reports them. Its `character` is the text that was typed.
"""

import re
import unicodedata

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS, MODIFIER_FUNCTIONAL_KEYS
from textual.events import Key

# https://sw.kovidgoyal.net/kitty/keyboard-protocol/
_KITTY = re.compile(
    r"\x1b\[(?P<code>\d{1,7})(?::(?P<shifted>\d{0,7})(?::(?P<base>\d{0,7}))?)?"
    r"(?:;(?P<modifiers>\d{0,3})(?::(?P<event>\d))?(?:;(?P<text>\d{0,7}(?::\d{1,7})*))?)?(?P<end>[u~A-FHPQS])",
    re.ASCII,
)
_MODIFY_OTHER_KEYS = re.compile(r"\x1b\[27;(?P<modifiers>\d{1,3});(?P<code>\d{1,7})~", re.ASCII)
_MODIFIERS = ("shift", "alt", "ctrl", "super", "hyper", "meta")
_PRESS_OR_REPEAT = (None, "1", "2")
_SILENT = MODIFIER_FUNCTIONAL_KEYS | {"caps_lock", "num_lock", "scroll_lock"}
_KEYPAD = {"decimal": ".", "divide": "/", "multiply": "*", "subtract": "-", "add": "+", "equal": "=", "separator": ","}
#: Textual's names for the signs that Ctrl can be held with in any terminal, as config files have them.
_WITH_CTRL = {
    " ": "@",
    "\\": "backslash",
    "]": "right_square_bracket",
    "_": "underscore",
    "/": "underscore",
}
#: The base layout is the US one. These are its signs on which other scripts put letters.
_US_SHIFTED = str.maketrans("`-=[]\\;',./", '~_+{}|:"<>?')
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: " "}


def is_foreign(character: str) -> bool:
    """Whether it is a letter of a script other than the one that the commands are in."""
    return unicodedata.category(character)[0] in "LM" and not unicodedata.name(character, "").startswith("LATIN")


def keys_of(text: str) -> list[Key]:
    """Most sequences are one key. An input method may send several, and an unknown sequence is none."""
    if found := _KITTY.fullmatch(text):
        keys = _kitty(found)
        if keys is not None:
            return keys
    if found := _MODIFY_OTHER_KEYS.fullmatch(text):
        return _modified(int(found["code"]), _held(found["modifiers"]))
    known = ANSI_SEQUENCES_KEYS.get(text)
    if isinstance(known, tuple) and len(known) == 1:
        return [Key(known[0].value, text if len(text) == 1 else None)]
    if isinstance(known, str) and text.startswith("\x1bO"):
        return [_typed(known)]
    if len(text) == 2 and text[0] == "\x1b":
        return [Key(f"alt+{key.key}", None) for key in keys_of(text[1])]
    return [_typed(text)] if len(text) == 1 and _character(ord(text)) else []


def _typed(character: str) -> Key:
    key = str(unicodedata.decimal(character, character)).translate(_FULL_WIDTH)
    return Key("space" if key == " " else key, character)


def _character(code: int | str | None) -> str:
    """The character with this number, or nothing if there is none that could be typed."""
    number = int(code or 0)
    return chr(number) if number <= 0x10FFFF and unicodedata.category(chr(number)) not in ("Cc", "Cs") else ""


def _held(modifiers: str | None) -> set[str]:
    """The two locks have the bits above these."""
    bits = max(int(modifiers or 1) - 1, 0)
    return {name for bit, name in enumerate(_MODIFIERS) if bits >> bit & 1}


def _chord(held: set[str], name: str) -> Key:
    if "ctrl" in held:
        name = _WITH_CTRL.get(name, name)
    return Key("+".join([*sorted(held), "space" if name == " " else name]), None)


def _modified(code: int, held: set[str]) -> list[Key]:
    """xterm's modifyOtherKeys reports the character with Shift already applied."""
    if name := FUNCTIONAL_KEYS.get(f"{127 if code == 8 else code}u"):
        return [_chord(held, name)]
    if not (character := _character(code)):
        return []
    return [_typed(character) if held <= {"shift"} else _chord(held, character.lower())]


def _kitty(found: re.Match[str]) -> list[Key] | None:
    """None if it only has the shape of one of kitty's sequences."""
    held, name = _held(found["modifiers"]), FUNCTIONAL_KEYS.get(found["code"] + found["end"])
    if name is None and found["end"] != "u":
        return None
    if found["event"] not in _PRESS_OR_REPEAT or name in _SILENT:
        return []
    if name is not None:
        name = _KEYPAD.get(name, name)
        return [_chord(held, name)]
    plain, shifted, base = (_character(found[part]) for part in ("code", "shifted", "base"))
    text = "".join(map(_character, (found["text"] or "").split(":")))
    # AltGr and Option make new characters. Text that only repeats the key's own was not typed.
    if held - {"shift"} and text.lower() in ("", plain, shifted.lower()):
        if "ctrl" in held and base.isalpha() and not (plain.isascii() and plain.isalpha()):
            plain = base
        return [_chord(held, plain.lower())] if plain else []
    if not text and "shift" in held and not (shifted or plain.isalpha() or plain == " "):
        return [_chord(held, plain)] if plain else []
    text = text or ((shifted or plain.upper()) if held else plain)
    if len(text) != 1 or not plain:
        return [_typed(character) for character in text]
    if is_foreign(text) and base.isascii() and base and not base.isdigit():
        return [Key(base.upper().translate(_US_SHIFTED) if held else base, text)]
    if text.isalpha() and len(cased := text.upper() if held else text.lower()) == 1:
        return [Key(cased, text)]
    return [_typed(text)]
