"""Turns a terminal's bytes into events, with the same result however the bytes are cut or delayed.

A pause cannot show whether an ESC is the Esc key, or whether an unfinished sequence will ever end. So after a pause the
reader asks the terminal for its status. The answer joins the queue behind all that the terminal has sent already:
either the rest of the sequence comes first, or there was none.

A terminal that has never answered is judged by the pause alone. What was given up is then remembered, so that its
late tail is dropped and not read as keys.
"""

import codecs
import re
from collections.abc import Callable

from attrs import define
from textual.events import CursorPosition, Event, Key, Paste

from khgame.tui.input import sequences
from khgame.tui.input.keys import keys_of
from khgame.tui.input.mouse import mouse_event
from khgame.tui.input.sequences import BEGUN, ESC, MAYBE_WHOLE, PASTE_START, WHOLE

STATUS_QUERY = "\x1b[5n"
#: The names of `Key` events that stand for no key, but for something that the player should be told.
LOST, NOT_UTF8, PASTE_CUT = "<lost>", "<not utf-8>", "<paste cut>"
QUIT_KEYS = ("ctrl+q", "ctrl+c")
LONGEST_PASTE = 65_536

_STATUS = re.compile(r"\x1b\[[03]n")
_CURSOR = re.compile(r"\x1b\[(\d{1,4});(\d{1,4})R", re.ASCII)
_UNDECODED = re.compile("[\udc80-\udcff]")
_CANCELS = "\x18\x1a"
#: No terminal's sequence goes on from its ESC like a name.
_NAME = re.compile(r"[A-Z][a-z]{2}[\w' -]*\r?")
#: Pauses in seconds: between a person's keys at the least, after Ctrl+Q in a paste, and in the middle of a sequence.
_BRIEF, _AFTER_QUIT, _PATIENCE = 0.04, 0.1, 0.6
_LONGEST_SEQUENCE = 4096


@define
class _Abandoned:
    """The start of a sequence whose end did not come."""

    text: str
    #: When its last byte came.
    time: float
    #: The terminal sent a report after it, so no more of it should be on the way.
    confirmed: bool


class InputReader:
    """Give it bytes with `feed`, and call `expire` whenever the time `due` comes with none."""

    def __init__(self, send: Callable[[str], object], longest_paste: int = LONGEST_PASTE) -> None:
        self._send, self._longest_paste = send, longest_paste
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._events: list[Event] = []
        self._pending = ""
        self._paste: str | None = None
        self._quit_in_paste: Key | None = None
        self._now = self._heard = 0.0
        self._answers = self._asked = False
        self._abandoned: _Abandoned | None = None
        #: The sequence in hand was abandoned once.
        self._late = False
        #: An Esc has turned out to be no key, so the keys that came with its tail were meant for another screen.
        self._misled = False
        #: The last lone character that was dropped as a tail. Only a person would send it again.
        self._doubted = ""

    @property
    def pasting(self) -> bool:
        return self._paste is not None

    def ask(self) -> None:
        """Call it once at the start, to learn whether the terminal answers."""
        self._asked = True
        self._send(STATUS_QUERY)

    @property
    def due(self) -> float | None:
        if self._quit_in_paste:
            return self._heard + _AFTER_QUIT
        part_of_a_character = self._answers and self._decoder.getstate()[0]
        if not (self._pending or self.pasting or part_of_a_character) or (self._answers and self._asked):
            return None
        if self._answers and not self.pasting and MAYBE_WHOLE.fullmatch(self._pending):
            return self._heard + _BRIEF
        return self._heard + _PATIENCE

    def feed(self, data: bytes, now: float) -> list[Event]:
        self._now, self._misled = now, False
        text, at = self._decoder.decode(data), 0
        after_escape = self._pending in (ESC, ESC * 2) and not self.pasting and now > self._heard + _BRIEF
        second_key = after_escape and (text[:1] not in sequences.INTRODUCERS or _NAME.fullmatch(text))
        if second_key and not self._answers:
            self._abandon(self._pending, confirmed=False)
        else:
            text = self._pending + text
        self._pending = ""
        while at < len(text):
            if self.pasting:
                at = self._read_paste(text, at)
            elif self._abandoned and self._is_tail(self._abandoned, text[at:]):
                text, at = self._resume(self._abandoned, text[at:]), 0
            else:
                at = self._read(text, at)
        if second_key and self._answers and text[1:2] not in "\x03\x11\x1b":
            # It came before the answer, so it had to be read as Alt and a key. It was more likely Esc and that key.
            self._events.append(Key(LOST, None))
        self._heard = now
        return self._take_events()

    def expire(self) -> list[Event]:
        if self._answers and not self._quit_in_paste:
            self.ask()
        elif self.pasting:
            self._abandon_paste(confirmed=False)
        elif self._pending:
            self._abandon(self._pending, confirmed=False)
            self._pending = ""
        return self._take_events()

    def _take_events(self) -> list[Event]:
        events, self._events = self._events, []
        for event in events:
            event.time = self._now
        return events

    # Keys and sequences. Each `_read` returns where to go on from.

    def _read(self, text: str, at: int) -> int:
        if whole := WHOLE.match(text, at):
            self._interpret(sequences.seven_bit(whole[0]))
            return whole.end()
        if not (begun := BEGUN.match(text, at)):
            self._late = False
            self._interpret(text[at])
            return at + 1
        end = begun.end()
        if end == len(text):
            # Of a sequence that is too long to be used, enough is kept to find where it ends.
            self._pending = begun[0][:_LONGEST_SEQUENCE] + begun[0][_LONGEST_SEQUENCE:][-1:]
        elif text[end] in _CANCELS:
            return end + 1
        elif text[end] == ESC:
            self._abandon(begun[0], confirmed=True)
        elif begun[0] == ESC and text[end] not in "\x03\x11":
            self._interpret(ESC)
        return end

    def _abandon(self, text: str, confirmed: bool) -> None:
        if MAYBE_WHOLE.fullmatch(text):
            for key in text if text == ESC * 2 else [text]:
                self._interpret(key)
        self._late = False
        self._abandoned = _Abandoned(ESC if text == ESC * 2 else text, self._heard, confirmed)

    def _interpret(self, text: str) -> None:
        late, self._late = self._late, False
        if _STATUS.fullmatch(text):
            self._answers, self._asked = True, False
            return
        if found := _CURSOR.fullmatch(text):
            self._events.append(CursorPosition(int(found[2]) - 1, int(found[1]) - 1))
            return
        self._abandoned = None
        if text == PASTE_START:
            self._paste = ""
        elif _UNDECODED.fullmatch(text):
            self._events.append(Key(NOT_UTF8, None))
        elif len(text) > 2 and (mouse := mouse_event(text)):
            self._events += [] if late or self._misled else [mouse]
        elif len(text) <= _LONGEST_SEQUENCE and (keys := keys_of(text)):
            self._events += [key for key in keys if key.key in QUIT_KEYS or not (late or self._misled)]
            if not late:
                self._doubted = ""
            if text != ESC:
                # Should an answer ever be lost, the next pause asks again.
                self._asked = False

    # Late tails.

    def _is_tail(self, start: _Abandoned, text: str) -> bool:
        """A terminal sends the rest of a sequence together, and a person sends one character at a time."""
        several, recent = len(text) > 1, self._now < start.time + _PATIENCE
        if start.text.startswith(PASTE_START) and sequences.PASTE_ENDING.search(text.partition(PASTE_START)[0]):
            return True
        if text[0] in "\x03\x11\x1b" or (text == self._doubted and not recent):
            return False
        if start.text == ESC and text[0] != "[":
            # Esc is a common key, and all of these can be typed after it.
            fits, introduces = several and bool(WHOLE.fullmatch(ESC + text)), text[0] in sequences.INTRODUCERS
            begins = introduces and several and not _NAME.fullmatch(text)
            return (fits and introduces) if start.confirmed else fits or begins
        if start.confirmed:
            return several or (start.text == ESC and recent)
        # rxvt ends keys with a "$", which in a mode report has a "y" after it.
        was_a_key = start.text != ESC and MAYBE_WHOLE.fullmatch(start.text) and text != "y"
        return several or not was_a_key

    def _resume(self, start: _Abandoned, text: str) -> str:
        self._abandoned, self._late, self._misled = None, True, start.text == ESC
        self._doubted = text if len(text) == 1 else ""
        if self._doubted or self._misled:
            self._events.append(Key(LOST, None))
        return start.text + text

    # Pastes.

    def _read_paste(self, text: str, at: int) -> int:
        ending = sequences.PASTE_ENDING.search(text, at)
        if ending is None and self._asked and (answer := _STATUS.search(text, at)):
            self._add_to_paste(text[at : answer.start()])
            self._abandon_paste(confirmed=True)
            return answer.start()
        if ending is None:
            held = sequences.PASTE_HELD.search(text, max(at, len(text) - 40))
            self._pending = held[0] if held else ""
            self._add_to_paste(text[at : len(text) - len(self._pending)])
            return len(text)
        self._add_to_paste(text[at : ending.start()])
        self._quit_in_paste, self._asked = None, False
        self._end_paste()
        return ending.end()

    def _add_to_paste(self, text: str) -> None:
        assert self._paste is not None
        self._paste += text[: self._longest_paste + 1 - len(self._paste)]
        for found in sequences.PASTED_KEY.findall(text):
            for key in keys_of(found):
                if key.key in QUIT_KEYS:
                    self._quit_in_paste = key

    def _abandon_paste(self, confirmed: bool) -> None:
        self._abandoned = _Abandoned(PASTE_START + self._pending, self._heard, confirmed)
        self._pending = ""
        self._end_paste()
        # A paste that ends may hold any character. In one that does not, Ctrl+Q is a person who wants to leave.
        if self._quit_in_paste:
            self._events.append(self._quit_in_paste)
            self._quit_in_paste = None

    def _end_paste(self) -> None:
        assert self._paste is not None
        text = sequences.CONTROL_SEQUENCE.sub("", self._paste[: self._longest_paste])
        if text:
            self._events.append(Paste(_UNDECODED.sub("\ufffd", text)))
        if len(self._paste) > self._longest_paste:
            self._events.append(Key(PASTE_CUT, None))
        self._paste = None
