"""The line editor against a simple model, and the panels that use it."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from khgame.engine.errors import KhgameError
from khgame.engine.text import graphemes, is_printable
from khgame.tui.kit.line_editor import LineEditor
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Finder, Form
from khgame.tui.kit.text import fold, width_of

#: Each is one grapheme, whatever stands beside it.
LETTERS = ["a", "7", "城", "e\u0301", "कि", "ی\u200c", "👩\u200d🌾", "🇫🇷", "❤\ufe0f"]
GAPS = [" ", "/", "\u00a0"]
MOVES = ["left", "right", "home", "end", "ctrl+a", "ctrl+e", "ctrl+left", "ctrl+right"]
DELETES = ["backspace", "delete", "ctrl+w", "alt+d", "ctrl+u", "ctrl+k"]
KEYS = MOVES + DELETES
PASTES = st.lists(st.sampled_from(LETTERS + GAPS), max_size=12)
EDITS = st.lists(st.sampled_from(KEYS) | PASTES, min_size=8, max_size=40)


class Model:
    """Two lists of graphemes, with the cursor between them."""

    def __init__(self, longest):
        self.before, self.after, self.longest, self.full = [], [], longest, False

    def paste(self, pasted):
        self.full = False
        for each in pasted:
            self.full = self.full or len("".join([*self.before, each, *self.after])) > self.longest
            self.before += [] if self.full else [each]

    def press(self, key):
        def word(side):
            return re.match("g*w*", "".join("g" if each in GAPS else "w" for each in side)).end()

        line, at, self.full = self.before + self.after, len(self.before), False
        to = {
            ("left", "backspace"): max(at - 1, 0),
            ("right", "delete"): at + 1,
            ("home", "ctrl+a", "ctrl+u"): 0,
            ("end", "ctrl+e", "ctrl+k"): len(line),
            ("ctrl+left", "ctrl+w"): at - word(reversed(self.before)),
            ("ctrl+right", "alt+d"): at + word(self.after),
        }
        (to,) = (place for keys, place in to.items() if key in keys)
        start, end = sorted((at, to)) if key in DELETES else (to, to)
        self.before, self.after = line[:start], line[end:]


def words(rows):
    return "\n".join("".join(span.text for span in row) for row in rows)


def cursors(rows):
    return [span.text for row in rows for span in row if span.ink.back == "cursor"]


def edit(editor, step):
    if isinstance(step, str):
        assert editor.press(step)
    else:
        editor.paste("".join(step))


@given(EDITS, st.integers(0, 80), st.integers(8, 30))
def test_it_edits_as_the_model_does_and_always_shows_its_cursor(edits, longest, width):
    editor, model = LineEditor(longest=longest), Model(longest)
    for step in edits:
        edit(editor, step)
        (model.press if isinstance(step, str) else model.paste)(step)
        assert (editor.before_cursor, editor.text) == ("".join(model.before), "".join(model.before + model.after))
        assert bool(editor.problem) == model.full
        for rows in ([editor.row(width)], editor.wrapped(width, 2)):
            assert cursors(rows) == [(model.after or " ")[0]]
            assert len(rows) <= 2 and max(map(width_of, rows)) <= width
        assert "".join(span.text for row in editor.wrapped(width, 99) for span in row[1:]) == editor.text + " "


@given(st.lists(st.sampled_from(KEYS) | st.lists(st.characters() | st.sampled_from("\u200d\u0301🇫\r\x1b\u202e"))))
@example([["🇫", "x", "🇷"], "left", "backspace"])
@example([["\u0301"], "home", ["e"]])
def test_whatever_is_pasted_the_line_is_safe_and_the_cursor_is_between_graphemes(edits):
    editor = LineEditor(longest=30)
    for step in edits:
        edit(editor, step)
        before = graphemes(editor.before_cursor)
        assert graphemes(editor.text)[: len(before)] == before
        assert is_printable(editor.text) and len(editor.text) <= 30
        assert len(cursors([editor.row(12)])) == 1


@pytest.mark.parametrize("written", ["می\u200cروم", "東\u3000西", "Guy\u00a0II", "हिन्दी", "👩\u200d🌾"], ids=ascii)
def test_text_typed_a_code_point_at_a_time_is_kept_and_shown(written):
    editor = LineEditor()
    assert all(map(editor.press, written))
    assert editor.text == written and written in words([editor.row(40)])
    assert fold(f"a {written}", 40) == (f"a {written}",)


def test_keys_that_are_not_its_own_are_left_for_the_scene():
    editor = LineEditor("x")
    assert not any(map(editor.press, ["enter", "escape", "up", "tab", "ctrl+q", "ctrl+c", "f1", "\x1b", "\u202e"]))
    assert editor.text == "x"


def test_a_long_line_scrolls_only_when_the_cursor_leaves_the_view():
    editor = LineEditor("abcdefghijklmnop")
    assert words([editor.row(10)]) == " ›…lmnop "
    for _ in range(5):
        editor.press("left")
    assert words([editor.row(10)]) == " ›…lmnop "
    editor.press("home")
    assert words([editor.row(10)]) == " › abcdef…"


def test_it_wraps_between_words():
    assert words(LineEditor("take Acre then Tyre").wrapped(15, 5)) == " › take Acre \n   then Tyre "


def test_a_form_takes_a_long_path_and_says_when_it_is_full():
    given, path = [], "/folder" * 100
    form = Form("Folder", "Where?", given.append)
    form.paste(path + "\n")
    form.act("accept")
    assert given == [path]
    form.paste("x" * 5000)
    assert "at most 4,096 characters" in words(form.rows(60, 10))


def test_a_secret_is_never_drawn_and_is_forgotten_once_tried():
    def refuse(password):
        raise KhgameError(f"Wrong, at {len(password)}.")

    form = Form("Door", "Password:", refuse, secret=True)
    form.paste("open sesame")
    form.pick("left")
    assert words(form.rows(40, 5)) == " Password:\n › *********** "
    form.act("accept")
    assert words(form.rows(40, 5)) == " Password:\n ›  \n Wrong, at 11."


def test_a_finder_narrows_on_a_paste_and_keeps_its_mark_while_the_cursor_moves():
    finder = Finder("Find", lambda typed: [Item(name) for name in ("acre", "tyre", "gaza") if typed in name])
    finder.paste("RE\n")
    finder.act("down")
    finder.pick("left")
    assert [item.label for item in finder.listing.items] == ["acre", "tyre"] and finder.listing.marked.label == "tyre"
