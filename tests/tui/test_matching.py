"""What find and the palette put first."""

import pytest

from khgame.tui.kit.matching import best_matches, best_named_matches

PLACES = [
    ("Massacre Hill",),
    ("Plain of Acre",),
    ("Acrefield",),
    ("Acre", "Akka"),
    ("Jerusalem", "al-Quds"),
    ("Krak des Chevaliers",),
    ("Kerak",),
    ("Tiberias",),
    ("काम",),
    ("कम",),
]


def found(typed):
    return [names[0] for names in best_matches(typed, PLACES, lambda names: names)]


def test_a_whole_name_beats_a_prefix_a_word_and_a_part():
    assert found("ACRE") == ["Acre", "Acrefield", "Plain of Acre", "Massacre Hill"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("jeruslaem", "Jerusalem"),
        ("tyberias", "Tiberias"),
        ("acer", "Acre"),
        ("chevalliers", "Krak des Chevaliers"),
        ("kdchv", "Krak des Chevaliers"),
        ("krak", "Krak des Chevaliers"),
        ("al quds", "Jerusalem"),
        ("कम", "कम"),
    ],
)
def test_what_is_found_first(typed, first):
    assert found(typed)[0] == first


def test_nothing_typed_finds_all_in_order_and_nonsense_finds_none():
    assert found(" ") == [names[0] for names in PLACES]
    assert found("zzxw") == []


def test_it_says_which_name_matched_and_prefers_a_usual_name():
    items = [("Ptolemais", "Akka"), ("Akka",)]
    assert best_named_matches("akk", items, lambda names: names) == [(items[1], "Akka"), (items[0], "Akka")]


def test_a_held_key_does_not_set_off_a_search_of_every_placing():
    assert best_matches("e" * 20, ["exyz " * 60], lambda name: [name]) == []
