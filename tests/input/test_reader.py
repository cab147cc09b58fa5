"""The input reader alone: which events come of which bytes, however they are cut."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events
from textual.keys import Keys

from khgame.tui.input.reader import LOST, NOT_UTF8, PASTE_CUT, InputReader
from tests.input.samples import ALT_KEYS, BROKEN, DELAYS, NOISE, QUITS, SlowLine

#: The bytes, the key as a command, and the text that it types.
KEYS = [
    (b"h", "h", "h"),
    (b"?", "?", "?"),
    (b" ", "space", " "),
    (b"\r", "enter", "\r"),
    (b"\x1b[27u", "escape", None),
    (b"\x1b[A", "up", None),
    (b"\x1bOB", "down", None),
    (b"\x9bC", "right", None),
    (b"\x1b[1;2D", "shift+left", None),
    (b"\x1b[a", "shift+up", None),
    (b"\x1b[1;193A", "up", None),
    (b"\x1b[1;1:2A", "up", None),
    (b"\x1b[Z", "shift+tab", None),
    (b"\x1b[9;2u", "shift+tab", None),
    (b"\x1b[5~", "pageup", None),
    (b"\x1b[3^", "ctrl+delete", None),
    (b"\x1b[[B", "f2", None),
    (b"\x1b[13;65u", "enter", None),
    (b"\x1b[32;;32u", "space", " "),
    (b"\x1b[57400;129;49u", "1", "1"),
    (b"\x1b[57413u", "+", "+"),
    (b"\x1bOq", "1", "1"),
    (b"\x1b[47:63;2;63u", "?", "?"),
    (b"\x1b[104;65;72u", "h", "H"),  # Caps Lock
    (b"\x1b[104:72;66;104u", "H", "h"),  # Caps Lock and Shift
    (b"\x1b[1088::104;;1088u", "h", "р"),
    (b"\x1b[1088:1056:104;2;1056u", "H", "Р"),
    (b"\x1b[1088::104;65;1056u", "h", "Р"),
    (b"\x1b[1078:1046:59;2;1046u", ":", "Ж"),
    (b"\x1b[1081::113;5u", "ctrl+q", None),
    (b"\x1b[59::113;5u", "ctrl+q", None),  # Greek
    (b"\x1b[97::113;;97u", "a", "a"),  # French
    (b"\x1b[97::113;5u", "ctrl+a", None),
    (b"\x1b[233::50;;233u", "é", "é"),
    (b"\x1b[38:49:49;2;49u", "1", "1"),
    (b"\x1b[113;;64u", "@", "@"),  # AltGr
    (b"\x1b[108;3;64u", "@", "@"),  # Option
    (b"\x1b[0;;22478u", "城", "城"),
    (b"\x1b[27;5;115~", "ctrl+s", None),
    (b"\x1b[27;2;63~", "?", "?"),
    (b"\x1b[27;2;9~", "shift+tab", None),
    (b"\x1bd", "alt+d", None),
    ("２".encode(), "2", "２"),
    ("٣".encode(), "3", "٣"),
    ("\u200c".encode(), "\u200c", "\u200c"),
    ("🏰".encode(), "🏰", "🏰"),
]


class Rig:
    def __init__(self, answers=True, **limits):
        self.line, self.events = SlowLine(answers), []
        self.reader = InputReader(self.line.heard, **limits)
        self.reader.ask()
        self.send(b"")

    def wait(self, seconds):
        self.line.wait(seconds, self.reader, lambda: self.events.extend(self.reader.expire()))

    def send(self, data, cuts=(), rest=5):
        """`cuts` are the size of each piece with the delay after it. The terminal's answers are cut too."""
        self.line.queue += data
        cuts = iter(cuts)
        while self.line.queue:
            size, delay = next(cuts, (len(self.line.queue), rest))
            self.events += self.reader.feed(self.line.take(size), self.line.now)
            self.wait(delay if self.line.queue else rest)
        return self

    @property
    def keys(self):
        return [event.key for event in self.events if isinstance(event, events.Key)]

    @property
    def pastes(self):
        return [event.text for event in self.events if isinstance(event, events.Paste)]

    @property
    def seen(self):
        """All but the pastes, which a long pause may cut in two, and the notices that a pause brings."""
        facts = ("key", "character", "x", "y", "button")
        kept = [event for event in self.events if not isinstance(event, events.Paste)]
        kept = [event for event in kept if getattr(event, "key", "") != LOST]
        return [(type(event), *(getattr(event, fact, None) for fact in facts)) for event in kept]


def moves(keys):
    return [key for key in keys if (len(key) == 1 and key.isascii()) or key in ("enter", "space", "escape")]


def test_each_form_of_a_key_gives_its_command_and_its_text():
    found = [(data, event.key, event.character) for data, _, _ in KEYS for event in Rig().send(data).events]
    assert found == KEYS


def test_keys_have_the_names_that_config_files_use():
    codes = [bytes([code]) for code in range(1, 32)] + [b"\x1b[%d;5u" % ord(sign) for sign in "az\\]_ 5"]
    codes += [b"\x1b[1;6A", b"\x1b[15;5~", b"\x1b[3;2~", b"\x1b[3$"]
    assert {key for code in codes for key in Rig().send(code).keys} <= {key.value for key in Keys}


def test_an_input_method_may_send_a_whole_word():
    assert Rig().send(b"\x1b[0;;26481:35199u").keys == ["東", "西"]


@pytest.mark.parametrize(
    ("data", "kind", "button"),
    [
        (b"\x1b[<0;100;5M", events.MouseDown, 1),
        (b"\x1b[<2;100;5m", events.MouseUp, 3),
        (b"\x1b[<32;100;5M", events.MouseMove, 1),
        (b"\x1b[<65;100;5M", events.MouseScrollDown, 0),
        (b"\x1b[32;100;5M", events.MouseDown, 1),
        (b"\x1b[M \x84%", events.MouseDown, 1),
        (b"\x1b[M#\x84%", events.MouseUp, 0),
        (b"\x1b[MC\x84%", events.MouseMove, 0),
    ],
)
def test_the_mouse_is_read_in_each_of_its_forms(data, kind, button):
    assert Rig().send(data).seen == [(kind, None, None, 99, 4, button)]


@pytest.mark.parametrize("answers", [True, False])
def test_an_unknown_sequence_is_dropped_whole_and_the_next_key_is_kept(answers):
    for data in NOISE + ALT_KEYS:
        assert moves(Rig(answers).send(data).send(b"3").keys) == ["3"], data
        if data != b"\x1b.":
            assert moves(Rig(answers).send(data + b"3").keys) == ["3"], data


def test_a_sequence_is_dropped_whole_though_it_is_joined_to_an_unfinished_one():
    for head in [*BROKEN, b"\x1b"]:
        for data in (data for data in NOISE if data.startswith(b"\x1b")):
            assert set(moves(Rig().send(head + data).keys)) <= ({"escape"} if head == b"\x1b" else set()), head + data


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([data for data, _, _ in KEYS] + NOISE + ALT_KEYS + BROKEN + [b"\x1b"]), max_size=8),
    st.lists(st.tuples(st.integers(1, 5), st.sampled_from(DELAYS)), min_size=40, max_size=40),
)
def test_with_a_terminal_that_answers_no_cut_or_delay_changes_anything(parts, cuts):
    data = b"".join(parts)
    whole, cut = Rig().send(data), Rig().send(data, cuts)
    assert cut.seen == whole.seen
    assert cut.pastes == whole.pastes


def test_with_a_terminal_that_never_answers_a_late_tail_is_no_key():
    for data in NOISE:
        for at in range(1, len(data)):
            for delay in DELAYS:
                keys = moves(Rig(answers=False).send(data, [(at, delay)]).keys)
                # An ESC with nothing after it can only be taken for Esc.
                assert keys == ["escape"] * (data[:at] == b"\x1b" and delay > 0.6), (data, at, delay)


@pytest.mark.parametrize("delay", [0.07, 0.3, 1.5])
def test_nor_is_a_tail_that_comes_a_byte_at_a_time(delay):
    for data in (b"\x1b[2^", b"\x1b[1;2A", b"\x1b[?62;4c", b"\x1b[<35;12;21M", b"\x1b[49;3u"):
        assert set(moves(Rig(answers=False).send(data, [(1, delay)] * len(data)).keys)) <= {"escape"}, data


def test_keys_that_come_with_the_tail_of_a_false_escape_are_dropped_and_the_player_is_told():
    assert Rig(answers=False).send(b"\x1b[A1\r", [(1, 1.5)]).keys == ["escape", LOST]


def test_an_answer_that_overtakes_a_tail_does_not_make_keys_of_it():
    for head, tail in ((b"\x1b", b"[2^"), (b"\x1b[", b"2^"), (b"\x1b]11;", b"12\x07"), (b"\x1b[200~", b"12\x1b[201~")):
        assert set(moves(Rig().send(head).send(tail).keys)) <= {"escape"}


@pytest.mark.parametrize("answers", [True, False])
def test_escape_is_a_key_and_so_is_whatever_follows_it_after_a_pause(answers):
    for key in "1]OP":
        assert Rig(answers).send(b"\x1b").send(key.encode()).keys == ["escape", key]
    for data, key in ((b"1", "1"), (b"\x1b[A", "up")):
        assert Rig(answers).send(b"\x1b", rest=0.2).send(data).keys == ["escape", key]
    assert Rig(answers).send(b"\x1b\x1b").keys == ["escape", "escape"]
    assert Rig(answers).send(b"\x1b\x1b[<35;1;1M").keys == ["escape"]


@pytest.mark.parametrize("pause", [0.05, 0.3, 5])
def test_a_quick_key_or_a_whole_name_after_escape_is_kept_though_the_terminal_never_answers(pause):
    for text in ("v", "Nablus", "Paris", "Odo of Bayeux"):
        keys = Rig(answers=False).send(b"\x1b", rest=pause).send(text.encode()).keys
        assert keys == ["escape", *("space" if each == " " else each for each in text)]


def test_the_player_is_told_when_a_key_after_escape_overtakes_the_answer():
    assert Rig().send(b"\x1b1", [(1, 0.2)]).keys == ["alt+1", LOST]
    assert Rig().send(b"\x1b1").keys == ["alt+1"]


def test_a_bracket_after_escape_is_a_key_where_the_terminal_answers():
    assert Rig().send(b"\x1b").send(b"[").send(b"1").keys == ["escape", "[", "1"]


def test_after_a_sequence_that_never_ends_the_keyboard_is_alive():
    for data in BROKEN:
        assert moves(Rig().send(data).send(b"3").keys) == ["3"], data
        # With no answer to go by, one press may be lost, and the player is told.
        keys = Rig(answers=False).send(data).send(b"3").send(b"3").keys
        assert moves(keys) == ["3"] * (2 - keys.count(LOST)) != [], data
        assert Rig(answers=False).send(data).send(b"\x1b[A").keys[-1] == "up", data


@pytest.mark.parametrize("answers", [True, False])
def test_ctrl_q_gets_through_at_any_point_of_any_sequence(answers):
    heads = {data[:at] for data in NOISE + ALT_KEYS + BROKEN for at in range(len(data) + 1)}
    for head in sorted(heads):
        for data in QUITS:
            for delay in (0, 1.5):
                assert Rig(answers).send(head, rest=delay).send(data).keys[-1:] == ["ctrl+q"], (head, data, delay)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(list(b"\x1b\x1b\x1b[[O]P\\012;:$<Mu~\r\x07\x9b\xc2\xe2"))).map(bytes) | st.binary())
def test_no_bytes_raise_an_error_or_keep_ctrl_q_out(data):
    for answers in (True, False):
        assert Rig(answers).send(data + b"\x11").keys[-1] == "ctrl+q"


def test_a_byte_that_is_not_utf_8_is_reported_and_the_next_key_is_kept():
    assert Rig().send(b"\xe9j").keys == [NOT_UTF8, "j"]


def test_a_paste_comes_whole_whatever_it_holds():
    text = "Acre\r\x11 Tyre\u00a0城" * 2000
    rig = Rig().send(f"\x1b[200~{text}\x1b[201~".encode(), [(1001, 0.02)] * 100)
    assert (rig.pastes, rig.keys) == ([text], [])


def test_a_huge_paste_or_sequence_is_not_kept():
    rig = Rig(longest_paste=10).send(b"\x1b[200~" + b"1" * 500_000 + b"\x1b[201~", [(4096, 0)] * 200)
    assert (rig.pastes, rig.keys) == (["1" * 10], [PASTE_CUT])
    for head, end in ((b"\x1b[", b"u"), (b"\x1b]", b"\x1b\\"), (b"\x1b[0;;", b"u")):
        rig = Rig().send(head + b"49:" * 50_000 + b"49", [(4096, 0)] * 200, rest=0)
        assert len(rig.reader._pending) < 5000
        assert rig.send(end + b"j").keys == ["j"]
