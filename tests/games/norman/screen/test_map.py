"""The battle map: slopes, counters that stand apart, any script, and a view that keeps still."""

import re

import pytest
from attrs import evolve

import khgame
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.screen.painter import Painter
from khgame.hexes.map_file import Label
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.theme import Theme
from tests.games.norman.build import battle, play, skirmish, unit
from tests.tui.terminal import LARGE, SMALL, playing

THEMES = [Theme(), Theme("16"), Theme("none"), Theme("none", ascii=True)]


def drawn(game, theme, close=False, content=None):
    painter = Painter(content or game.content, close, theme)
    rows = painter.rows(game.view(None).position, Marks(), painter.size.region)
    return painter, [theme.spell("".join(span.text for span in row)) for row in rows]


@pytest.mark.parametrize("theme", THEMES)
def test_the_slope_before_the_shield_wall_shows_without_its_colour(theme):
    painter, lines = drawn(battle("hastings"), theme)
    below, level, hill = map(painter.areas.get, ("2111", "2311", "1908"))
    assert lines[below.y][below.x : below.right + 1] == theme.spell("▔▔▔▔")
    assert lines[level.y][level.x : level.right + 1] == theme.spell(" ·  ")
    assert lines[hill.y][hill.x + 1] == theme.spell("²")


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("close", [False, True])
@pytest.mark.parametrize("theme", THEMES)
def test_counters_stand_apart_whatever_is_with_them(theme, close):
    line = [unit(f"van PK {n}", f"20{n:02}", shield_wall=n % 2 == 0) for n in range(1, 21)]
    line[3] = unit("van PK 4", "2004", status="disordered")
    foes = [unit(f"foe AX {n}", f"19{n:02}") for n in range(3, 8)]
    game = skirmish(*line, *foes, leaders={"van": "2004", "foe": "1905"}, ratings={"van": {"range": 1}})
    play(game, "battle:van", "done", "shock:van-pk5:foe-ax5")
    painter, lines = drawn(game, theme, close)
    for each in game.view(None).position.units.values():
        area = painter.areas[each.hex]
        assert {lines[y][area.right] for y in area.line_range} <= {" ", "▀"}
    assert all(theme.spell(sign) in "".join(lines) for sign in "★»×⚑")


@pytest.mark.parametrize("theme", THEMES)
def test_retired_units_spell_no_words(theme):
    retired = [unit(f"van {code} 1", f"19{n:02}", status="retired") for n, code in enumerate(("A", "AX", "PK"), 9)]
    painter, lines = drawn(skirmish(*retired, unit("van PK 2", "1010"), unit("foe PK 1", "0202")), theme)
    row = lines[painter.areas["1909"].y]
    assert row.count(theme.spell("░░")) == 3 and not re.search("[A-Za-z]{2}", row)


def test_without_colour_each_armys_leaders_have_their_own_star():
    game = skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0910"), leaders={"van": "1010", "foe": "0910"})
    text = "".join(drawn(game, Theme("none"))[1])
    assert "★P↑" in text and "☆P↓" in text


def test_without_colour_a_unit_out_of_command_still_shows_its_side():
    game = skirmish(unit("van PK 1", "1002"), unit("foe PK 1", "0202"), ratings={"van": {"range": 1}})
    assert "V?↑" in "".join(drawn(play(game, "battle:van"), Theme("none"))[1])


async def test_the_inspector_says_which_way_is_uphill(saves):
    async with playing(battle("hastings"), saves) as screen:
        await screen.press("/", *"2111", "enter")
        assert "Uphill to the north-east and north-west" in screen.side


@pytest.mark.parametrize("close", [False, True])
def test_a_battle_files_names_are_drawn_in_any_script(close):
    game = khgame.new_game("hastings")
    scenario = game.content.scenario
    map = evolve(scenario.map, labels=(Label("関ヶ原" * 20, "0501"), Label("桃配山", "0823"), Label("صلاح", "1010")))
    text = "".join(drawn(game, Theme(), close, Content(evolve(scenario, map=map), game.content.charts, {}))[1])
    assert all(name in text for name in ("関ヶ原関ヶ原", "桃配山", "صلاح")) and "?" not in text


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("zoom", [(), ("m",)])
async def test_the_zoom_is_kept_through_an_activation(size, zoom, saves):
    async with playing(battle("hastings", [0] * 9), saves, size) as screen:
        await screen.press(*zoom)
        for key in ("2", "A", "enter", "enter", "enter", "w", "o", "escape", ".", "n"):
            await screen.press(key)
            assert screen.scene.camera.close == bool(zoom)
        assert screen.decision.seat == "saxon"


async def test_the_map_keeps_still_while_all_that_is_asked_about_is_in_sight(saves):
    line = [unit(f"van PK {n}", f"12{n + 7:02}") for n in range(1, 6)]
    async with playing(skirmish(*line, unit("foe PK 1", "0910"), leaders={"van": "1210"}), saves, SMALL) as screen:
        await screen.press("1")
        window = screen.scene.camera.window
        for key in ("w", "E", "enter", "up", "enter", "enter", "A", "enter", "escape", "l", "escape", ".", ".", "."):
            await screen.press(key)
            assert screen.scene.panel or screen.scene.camera.window == window, key
