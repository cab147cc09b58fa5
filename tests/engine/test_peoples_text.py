"""People's text is kept in any script, and nothing in it can drive a terminal."""

import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from khgame.engine import text
from khgame.engine.loading.names import Index, simplified

KEPT = [
    "Guy\u00a0II",
    "東\u3000西",
    "می\u200cروم",
    "ශ්\u200dරී",
    "हिन्दी",
    "น้ำผึ้ง",
    "e\u0301",
    "葛\U000e0100",
    "❤\ufe0f",
    "👩\u200d🌾",
    "\U00011f04\U00011f05",  # Kawi, which Python 3.11 does not know
    "שלום\u200f",
]
OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@pytest.mark.parametrize("written", KEPT, ids=ascii)
def test_every_script_is_kept_in_messages_and_names(written):
    assert text.is_printable(written)
    for rule in (text.printable, text.printable_lines, text.one_line, text.player_name):
        assert rule(written) == written


def test_no_control_separator_or_override_gets_through():
    unsafe = [
        each
        for each in map(chr, range(min(sys.maxunicode, 0xFFFF)))
        if unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") or unicodedata.bidirectional(each) in OVERRIDES
    ]
    assert not any(map(text.is_printable, unsafe))
    everything = "".join(unsafe)
    assert set(text.printable(everything)) == {" ", "?"}
    assert set(text.printable_lines(everything)) == {"\n", "\t", "?"}
    assert set(text.one_line(everything)) == {" "}
    assert text.player_name(everything) == "player"


@pytest.mark.parametrize("between", ["\n", "\r", "\r\n", "\n\n", "\t", "\x85", "\u2028", "\u2029"], ids=ascii)
def test_lines_are_joined_with_a_space(between):
    assert text.one_line(f"take Acre{between}then Tyre") == "take Acre then Tyre"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("[b]../é" + "x" * 30, "b..é" + "x" * 12),
        ("  Guy   II ", "Guy II"),
        ("ann\u202e\x1b", "ann"),
        ("कि" * 20, "कि" * 16),
        ("", "player"),
        ("\u200d\u0301\u00a0\u3164", "player"),
    ],
    ids=ascii,
)
def test_a_players_name(typed, name):
    assert text.player_name(typed) == name


def test_a_heap_of_marks_makes_no_long_name():
    assert text.player_name("ann" + "\u0301" * 5000) == "an"


def test_names_that_look_alike_have_one_key_and_others_do_not():
    alike = ["Renée", "RENE\u0301E", "Re\u200dnée", "Renée\ufe0f", "Ren\u00a0ée", "Ｒenée"]
    assert len(set(map(text.name_key, alike))) == 1
    assert len(set(map(text.name_key, ["Renée", "Renee", "कम", "काम"]))) == 4


def test_text_is_cut_between_graphemes():
    assert [text.truncated("a🇫🇷e\u0301", n) for n in range(6)] == ["", "a", "a", "a🇫🇷", "a🇫🇷", "a🇫🇷e\u0301"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bohémond III", "bohemond-iii"),
        ("İznik", "ıznık"),
        ("Ḥiṣn al-ʾAkrād", "hisn al ʾakrad"),
        ("Ἀντιόχεια", "αντιοχεια"),
        ("عَكَّا", "عكا"),
        ("Пётр", "петр"),
        ("ｶﾞｻﾞ", "ガザ"),
        ("می\u200cروم", "میروم"),
    ],
    ids=ascii,
)
def test_a_name_is_found_as_people_type_it(one, other):
    assert simplified(one) == simplified(other)


def test_names_in_other_scripts_are_neither_erased_nor_confused():
    names = [
        "कम",
        "काम",
        "कोम",
        "ข้าว",
        "ขาว",
        "ガザ",
        "カサ",
        "мой",
        "мои",
        "🏰",
        "⛪",
        "\U00011f04",
        "\U00011f05",
        "城",
    ]
    index = Index("place", {f"p{number}": [name] for number, name in enumerate(names)})
    assert [index.find(name) for name in names] == [f"p{number}" for number in range(len(names))]
    assert all(map(simplified, names))


@given(st.text(st.sampled_from("".join(KEPT) + "Éßİǅ ёй-_★ガ한")))
def test_simplifying_twice_changes_nothing(name):
    assert simplified(simplified(name)) == simplified(name)
