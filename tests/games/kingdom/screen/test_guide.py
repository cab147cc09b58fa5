"""The guide teaches what wins in the scenario that is being played."""

from types import SimpleNamespace

import pytest
from attrs import evolve

from khgame import catalog
from khgame.games.kingdom import GAME
from khgame.games.kingdom.screen import guide
from khgame.tui.kit.actions import Keymap
from khgame.tui.kit.text import fold

KEYS = Keymap(game="kingdom")
#: What the guide has on an 80x24 screen.
WIDTH, ROWS = 72, 3


def at(view, **changes):
    return SimpleNamespace(content=view.content, position=evolve(view.position, **changes))


def said(view, seat, **changes):
    text = guide.lesson(SimpleNamespace(kind="card", seat=seat), at(view, **changes))
    return text and with_keys(text)


def with_keys(text):
    return text.format_map({id: f"[{KEYS.shown(id)}]" for id in KEYS.actions})


def goodbye(view, seat):
    return with_keys(guide.closing_word(SimpleNamespace(**vars(at(view)), seat=seat, result=None)))


def test_the_first_lessons_say_how_many_points_win_and_where_they_are():
    view = catalog.new_game("A", 1).view()
    assert "you have 13 VP and you hold Jerusalem. You have 2." in said(view, "christian", round=1)
    assert "Antioch 5, Acre 5, Jerusalem 5, Edessa 3, Aleppo 3, Damascus 3" in said(view, "christian", round=2)
    assert "10 or fewer VP. He has 2." in said(view, "muslim", round=1)
    assert "VP to deny him: Antioch 5" in said(view, "muslim", round=2)
    view = catalog.new_game("D", 1).view()
    assert "at the end of 1192, you have 25 VP. You have 14." in said(view, "muslim", round=1)
    assert "Cairo" not in said(view, "muslim", round=2)


def test_a_year_s_lessons_cover_sieges_relief_foraging_and_winter_and_then_it_says_goodbye():
    view = catalog.new_game("A", 1).view()
    year = " ".join(said(view, "christian", round=round) for round in range(1, 8))
    assert all(word in year for word in ("siege", "relieve", "foraging", "Winter", "attrition"))
    assert "the guide ends here" in goodbye(view, "christian")
    assert said(view, "christian", turn=2, round=1) is None


def test_the_guide_s_figures_are_those_of_the_charts():
    content = catalog.new_game("A", 1).content
    surrender, house = content.charts.surrender, content.house
    assert f"takes {-surrender.failed_call} off later calls" in guide._LESSONS["summon"]
    assert f"takes {-surrender.relief_near} off a call" in guide._ROUNDS[1]
    assert f"at +{content.charts.battle.relief}" in guide._ROUNDS[1]
    assert f"you get +{content.charts.battle.interception}" in guide._LESSONS["intercept"]
    assert (house.units_foraging_free, surrender.small_army_under, surrender.small_army) == (4, 6, -2)
    assert (house.sail_ops, house.units_by_sea, house.assault_ratio) == (3, 5, 2)


@pytest.mark.parametrize("scenario", GAME.scenarios)
def test_every_scenario_s_lessons_fit_the_smallest_screen(scenario):
    view = catalog.new_game(scenario, 1).view()
    for seat in ("christian", "muslim"):
        for text in (*(said(view, seat, round=round) for round in (1, 2)), goodbye(view, seat)):
            assert len(fold(text, WIDTH)) <= ROWS, text


def test_every_other_lesson_fits_it_too():
    for text in (*guide._LESSONS.values(), *guide._ROUNDS):
        assert len(fold(with_keys(text), WIDTH)) <= ROWS, text


def test_braces_in_a_place_s_name_are_only_text(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('base = "A"\n[spaces.jerusalem]\nname = "{0} {quit"\n')
    assert "you hold {0} {quit" in said(catalog.new_game(path, 1).view(), "christian", round=1)
