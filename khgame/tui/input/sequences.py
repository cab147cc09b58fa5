"""Where an escape sequence ends: the grammar of ECMA-48, and the ways in which real terminals depart from it.

The patterns match text decoded with `surrogateescape`, so each 8-bit control has two spellings besides its ESC one.
"""

import re

ESC = "\x1b"
#: The characters that make an ESC the start of something longer than Alt and a key.
INTRODUCERS = "[]NOPX^_"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"


def _control(letters: str) -> str:
    eight_bit = "".join(chr(ord(letter) + 0x40) + chr(ord(letter) + 0xDC40) for letter in letters)
    return rf"(?:\x1b[{re.escape(letters)}]|[{eight_bit}])"


_CSI, _SS2, _SS3, _OSC, _ST = map(_control, "[NO]\\")
_OTHER_STRING = _control("PX^_")
_C1 = r"\x80-\x9f\udc80-\udc9f"
#: Anything but a control or a final byte, so that a malformed sequence still runs to its end.
_PARAMETERS = rf"[^\x01-\x1f@-~\x7f{_C1}]*+"
_MOUSE_BYTE = r"[^\x01-\x1f]"
#: Ctrl+C, Ctrl+Q, CAN, SUB and ESC break a string off.
_NOT_IN_STRING = r"\x03\x11\x18\x1a\x1b\x9c\udc9c"
_OSC_BODY, _STRING_BODY = rf"[^\x07{_NOT_IN_STRING}]*+", rf"[^{_NOT_IN_STRING}]*+"

WHOLE = re.compile(
    rf"""
      {_CSI} M {_MOUSE_BYTE}{{3}}                       # the X10 mouse
    | {_CSI} \[ [\ -~]                                  # the Linux console's function keys
    | (?:\x1b\x1b\[|{_CSI}) [0-9]+ \$ (?=[^\ -/@-~])    # rxvt's shifted keys
    | {_CSI} (?![M\[]) {_PARAMETERS} [@-~]
    | {_SS3} [0-9;]*+ [\ -~]
    | {_SS2} [\ -~]
    | {_OSC} {_OSC_BODY} (?:\x07|{_ST})
    | {_OTHER_STRING} {_STRING_BODY} {_ST}
    | \x1b [\ -/]+ [0-~]
    | \x1b\x1b \[ (?!20[01]~|27;) [0-9;]* [A-Ha-dZ~^@]  # Alt and a cursor key, in rxvt and others
    | \x1b\x1b O [0-9;]*+ [@-~]
    | \x1b [^\x03\x11\x1b\ -/{re.escape(INTRODUCERS)}{_C1}]  # Alt and a key
    """,
    re.VERBOSE,
)
#: As much as could be the start of a sequence. Use it where `WHOLE` does not match.
BEGUN = re.compile(
    rf"""
      {_CSI} (?:M {_MOUSE_BYTE}* | \[ | {_PARAMETERS})
    | {_SS3} [0-9;]*
    | {_SS2}
    | (?:{_OSC}|{_OTHER_STRING}) {_STRING_BODY} (?:\x1b\Z)?
    | \x1b\x1b (?:[\[O][0-9;]* | \[[0-9]+\$)? \Z
    | \x1b [\ -/]*
    """,
    re.VERBOSE,
)
#: Keys that are also the start of a longer sequence.
MAYBE_WHOLE = re.compile(r"\x1b\x1b?|\x1b[ -/]|\x1b\[[0-9]+\$")
PASTE_ENDING = re.compile(rf"{_CSI}201~")
#: The start of a CSI sequence at the end of a paste that is still coming.
PASTE_HELD = re.compile(rf"(?:{_CSI}[0-9:;]*|\x1b)\Z")
CONTROL_SEQUENCE = re.compile(rf"{_CSI}[0-?]*+[ -/]*+[@-~]")
#: Whatever in a paste could be Ctrl+C or Ctrl+Q.
PASTED_KEY = re.compile(r"[\x03\x11]|\x1b\[[0-9:]+;[0-9:;]+[u~]")
_EIGHT_BIT = re.compile(f"[{_C1}]")


def seven_bit(sequence: str) -> str:
    """The same sequence, beginning with ESC."""
    if len(sequence) > 1 and _EIGHT_BIT.match(sequence):
        return ESC + chr((ord(sequence[0]) & 0xFF) - 0x40) + sequence[1:]
    return sequence
